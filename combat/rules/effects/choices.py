"""Changing the choice of an effect that lets its bearer choose each round."""

from combat.rules.commands.step import Step
from combat.rules.effects.making import choice_of, new_effect
from combat.rules.model.combatant import Combatant, Effect
from combat.rules.model.copying import replace
from combat.rules.model.rule.form import Rule
from combat.rules.modifiers.facts import figures_of


def choose_again(step: Step, who: Combatant, effect: Effect, rule: Rule, typed: str | None) -> None:
    """Its length and its source stay as they are."""
    level = effect.caster_level or 1
    choice = choice_of(rule, typed, level)
    new = new_effect(step.dice, rule.name, [rule], figures_of(who, level), choice)
    who.replace_effect(
        replace(effect, bonuses=new.bonuses, dice=new.dice, wards=new.wards, reminder=new.reminder)
    )
    step.say("effect", who, f" chooses {choice} for {rule.name.lower()}.", topic="numbers")

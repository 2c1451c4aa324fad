"""Holds: a pair of effects with one id, on the holder and on the held."""

from combat.rules.commands.step import Step
from combat.rules.data import CONDITIONS, feature_rule
from combat.rules.effects.making import new_effect
from combat.rules.effects.putting_on import attach
from combat.rules.model.combatant import Combatant, Cost, Effect, Hold
from combat.rules.model.copying import replace
from combat.rules.model.events import Shown
from combat.rules.model.stat_block.attack import Attack
from combat.rules.modifiers.in_force import has_flag


def link(
    step: Step, who: Combatant, held: Combatant, names: tuple[str, str], hold: Hold | None = None
) -> None:
    """In place of any hold between them. `names` has the held one's rule, and the holder's."""
    unlink(who, held)
    id = step.dice.new_id()
    attach(held, replace(side_of(step, names[0]), id=id, partner=who.id, source=who.id))
    own = replace(side_of(step, names[1]), id=id, partner=held.id, source=who.id)
    attach(who, replace(own, hold=hold or Hold()))


def side_of(step: Step, name: str) -> Effect:
    if name in CONDITIONS:
        return Effect("", CONDITIONS[name].name, conditions=(name,))
    rule = feature_rule(name)
    return new_effect(step.dice, rule.name, [rule], {"level": 1}) if rule else Effect("", name)


def unlink(who: Combatant, other: Combatant) -> None:
    for one, partner in (who, other), (other, who):
        one.effects = tuple(effect for effect in one.effects if effect.partner != partner.id)


def let_go(step: Step, who: Combatant, held: Combatant) -> None:
    unlink(who, held)
    step.say("effect_end", who, " lets go of ", held, ".")


def cost_of_grappling(who: Combatant, other: Combatant) -> Cost:
    return "move" if who.hold_on(other) and has_flag(who, "keeps holds as a move") else "standard"


def holding_attack(who: Combatant, held: Combatant) -> Attack | None:
    """The one that took hold, or else the first that could have."""
    effect = who.hold_on(held)
    attacks = *who.block.follow_ups, *who.block.attacks
    named = (each for each in attacks if effect and each.swing_name == effect.hold.attack)
    return next(named, None) or next(filter(grabs, who.block.attacks), None)


def grabs(attack: Attack) -> bool:
    return any(rule.has("repeats in a hold") for rule in attack.rules)


def cut_from_inside(step: Step, who: Combatant, holder: Combatant, damage: int) -> None:
    effect = holder.hold_on(who)
    if not (effect and effect.hold.hp and damage):
        return
    if (left := effect.hold.hp - damage) > 0:
        holder.replace_effect(replace(effect, hold=replace(effect.hold, hp=left)))
        step.say("effect", who, f" has {left} hp left to cut through.", topic="bookkeeping")
        return
    unlink(who, holder)
    shown = Shown(f"cuts a way out of {holder.public_name}", sort="swallowing")
    step.say("effect_end", who, " cuts a way out of ", holder, ".", source=who, shown=shown)
    step.occur("cut through", holder, who, rules=[effect])

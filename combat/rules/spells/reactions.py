"""Abilities that answer a result of this turn: a save rolled again, a hit negated, a swing parried.

Each makes a ruling, as the GM's correction does, and the engine then plays the turn again.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from combat.rules.actions.economy import opportunities_left
from combat.rules.actions.opportunity import has_melee
from combat.rules.checks import CheckQuestion, working
from combat.rules.commands.step import Step
from combat.rules.data import spell_named
from combat.rules.model.combatant import Combatant
from combat.rules.model.copying import replace
from combat.rules.model.fight import Fight, Ruling
from combat.rules.model.refusals import AgainstTheRules
from combat.rules.model.rule.form import Rule
from combat.rules.model.secrecy import details
from combat.rules.model.swings import Swing, Typed
from combat.rules.modifiers import status
from combat.rules.modifiers.abilities import printed_modifier
from combat.rules.modifiers.in_force import d20_of
from combat.rules.modifiers.numbers import Modifiers
from combat.rules.outcomes.triggers import ask_repeated_saves
from combat.rules.outcomes.use import rule_of_casting
from combat.rules.swings.matchup import attack_of
from combat.rules.swings.parry import PARRY


class Reaction(NamedTuple):
    who: Combatant
    rule: Rule
    targets: Sequence[Combatant]
    typed: Typed
    choice: str = ""
    bonus: int = 0


def reroll_save(step: Step, reaction: Reaction) -> Ruling:
    """The last that it failed, of those that the rule's descriptors name."""
    who, rule = reaction.who, reaction.rule
    failed = (
        casting
        for casting in reversed(step.fight.castings)
        if rule_of_casting(casting).saving_throw in rule.descriptors and not casting.secret
        if any(t.who == who.id and t.saved is False and t.impact for t in casting.targets)
    )
    if (casting := next(failed, None)) is None:
        raise AgainstTheRules(who, f" has failed no save in this turn that {rule.name} is for.")
    die = reaction.typed.die or d20_of(who, step.dice)
    earlier = step.fight.ruling(casting.id, who.id)
    return replace(earlier, saved=None, amount=None, total=reaction.typed.total, save_die=die)


def hits_on(fight: Fight, whom: Sequence[Combatant]) -> Iterator[tuple[Ruling, Swing]]:
    """The latest first."""
    for record in reversed(fight.attacks):
        for swing in reversed(record.swings):
            is_rolled = swing.attack is not None and swing.total is not None
            if is_rolled and swing.landed and swing.hits and swing.target in {w.id for w in whom}:
                yield fight.ruling(record.id, swing.key), swing


def negate_hit(step: Step, reaction: Reaction) -> Ruling:
    """Of the last attack's hits on its mount, the one with the lowest roll."""
    who, typed = reaction.who, reaction.typed
    hits = list(hits_on(step.fight, [each for each in reaction.targets if each is not who]))
    if not hits:
        raise AgainstTheRules("Name the mount. It must have been hit in this turn.")
    last = (each for each in hits if each[0].about == hits[0][0].about)
    ruling, swing = min(last, key=lambda each: each[1].total or 0)
    ride = printed_modifier(who, "dex") if who.block.ride is None else who.block.ride
    ride = Modifiers(step.fight.rules, who).skill("ride", ride).value or 0
    rolled = step.dice.check(ride, typed.total, typed.die)
    made = rolled.total > (swing.total or 0)
    guess = ", with only its Dex bonus" * (who.block.ride is None and typed.total is None)
    figures = details(who, " ", working(rolled, rolled), guess)
    step.say("roll", who, " rolls", figures, f" for Ride, and {'succeeds' if made else 'fails'}.")
    return replace(ruling, verdict="miss", amount=None) if made else ruling


def halve_blow(step: Step, reaction: Reaction) -> Ruling:
    who, typed = reaction.who, reaction.typed
    ruling, swing = next(hits_on(step.fight, [who]), (None, None))
    if not (ruling and swing and swing.landed) or (status.hp(who) or 0) > 0:
        raise AgainstTheRules(f"{reaction.rule.name} is for a blow that leaves no hit points.")
    taken = swing.landed.taken
    awake = replace(who, wounds=max(0, who.wounds - taken))  # It rolls before it falls.
    bonus = Modifiers(step.fight.rules, awake).modifier("ref")
    rolled = step.dice.check(bonus, typed.total, typed.die)
    made = CheckQuestion("", who.id, check="ref", dc=taken).succeeds(rolled)
    figures = details(who, " ", working(rolled, rolled))
    step.say("roll", who, " rolls", figures, f" for Reflex, and {'succeeds' if made else 'fails'}.")
    return replace(ruling, amount=taken // 2) if made else ruling


def parry(step: Step, reaction: Reaction) -> Ruling:
    """Its choices count the swings of the last melee attack on it."""
    fight, who, typed = step.fight, reaction.who, reaction.typed
    at_it = [
        (record.id, swing)
        for record in fight.attacks
        for swing in record.swings
        if swing.target == who.id and swing.total is not None and swing.attacker in fight.combatants
        if (attack := attack_of(fight.combatants[swing.attacker], swing)) and not attack.ranged
    ]
    last = [swing for about, swing in at_it if about == at_it[-1][0]]
    nth = reaction.rule.choices.index(reaction.choice) if reaction.choice else 0
    if nth >= len(last):
        raise AgainstTheRules("No such melee swing has been made at ", who, " in this turn.")
    ruling = fight.ruling(at_it[-1][0], last[nth].key + PARRY)
    if ruling in fight.rulings:
        raise AgainstTheRules(who, " has already tried to parry that swing.")
    taken = sum(each.landed.taken for each in last[nth:] if each.landed)
    awake = replace(who, wounds=max(0, who.wounds - taken), out=None)
    if not (has_melee(who) and opportunities_left(fight, awake)):
        raise AgainstTheRules(who, " has no attack of opportunity to parry with.")
    return replace(ruling, die=typed.die, total=typed.total, amount=reaction.bonus)


def save_again(step: Step, reaction: Reaction) -> None:
    """Against the last harmful spell on it, at the same DC. It changes no earlier result."""
    who, rule = reaction.who, reaction.rule
    for effect in reversed(who.effects):
        spell = spell_named(effect.name) if effect.dc and not effect.secret else None
        is_harmful = spell and spell.saving_throw and not spell.harmless
        if spell and is_harmful and set(rule.descriptors) <= set(spell.descriptors):
            ask_repeated_saves(step, who, [replace(effect, save=spell.saving_throw)])
            return
    raise AgainstTheRules(who, f" is under no spell that {rule.name} is for.")


REACTIONS: dict[str, Callable[[Step, Reaction], Ruling | None]] = {
    "saves again": save_again,
    "rerolls a save": reroll_save,
    "negates a hit": negate_hit,
    "parries": parry,
    "halves a felling blow": halve_blow,
}


def react(step: Step, reaction: Reaction) -> bool:
    """False when the turn is being played again, and the ruling has been made already."""
    mark = step.dice.named("reaction").new_id()
    if any(each.part == mark for each in step.fight.rulings):
        return False
    flag = next(each for each in reaction.rule.flags if each in REACTIONS)
    deed = details(reaction.who, f" uses {reaction.rule.name}", otherwise=" reacts")
    step.say("revision", reaction.who, deed, ".")
    if ruling := REACTIONS[flag](step, reaction):
        step.fight.rule_on(ruling)
        step.fight.rule_on(Ruling(ruling.about, mark))
    return True

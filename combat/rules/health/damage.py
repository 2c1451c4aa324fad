"""Dealing damage."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, Self

from combat.rules.commands.base import Sourced
from combat.rules.commands.fields import DamageTypes, Hits
from combat.rules.commands.step import Step
from combat.rules.health.defences import DamageResult, apply_defences, overcomes
from combat.rules.health.dying import update_health
from combat.rules.model.combatant import Combatant, Effect, id_of
from combat.rules.model.damage import DamageRoll
from combat.rules.model.question import Reply
from combat.rules.model.secrecy import details, if_seen, line
from combat.rules.modifiers import status


class DamageFields(Sourced):
    amount: Hits
    """A number or a roll, or several hits: `12,9,14`."""
    types: DamageTypes = ()
    """Such as `slashing magic` or `fire`. With none, the amount is final."""
    nonlethal: bool = False
    bypass: bool = False
    """Ignore damage reduction, resistance and immunity."""

    def describe(self) -> str:
        words = [", ".join(map(str, self.amount)), *self.types]
        words.append("nonlethal damage" if self.nonlethal else "damage")
        return " ".join([*words, "past all defences"] if self.bypass else words)

    def amended(self, reply: Reply) -> Self:
        return self if reply.amount is None else self.changed(amount=(reply.amount,))


class Damage(DamageFields):
    """Deal damage. Typed damage meets the target's defences hit by hit."""

    type: Literal["damage"] = "damage"

    def run(self, step: Step) -> None:
        targets, blow = step.find_all(self.who), roll_damage(step, self)
        for target in targets:
            deal(step, target, blow)


def roll_damage(step: Step, command: DamageFields) -> DamageRoll:
    rolls = [step.dice.roll(hit) for hit in command.amount]
    dice = ", ".join(roll.working for roll in rolls if roll.working)
    source = step.source(command.source)
    hits = tuple(max(0, roll.total) for roll in rolls)
    return DamageRoll(hits, command.types, command.nonlethal, id_of(source), dice, command.bypass)


def deal(step: Step, who: Combatant, blow: DamageRoll, halved: bool = False) -> None:
    was, stats = status.health(step.fight.rules, who), who.stats
    toll = apply_defences(stats, blow, halved)
    hurt(step, who, toll.taken, blow.nonlethal)
    tell_damage(step, who, blow, toll)
    stopped = any(overcomes(each, blow.types) for each in stats.regeneration_stopped_by)
    if stopped and toll.taken and stats.regeneration:
        who.regeneration = "stopped"
        step.say("health", who, "’s regeneration is stopped for a turn.", topic="numbers")
    update_health(step, who, was)


def tell_damage(step: Step, who: Combatant, blow: DamageRoll, toll: DamageResult) -> None:
    """Players hear only that one of the GM's creatures is hit."""
    kind = " ".join([*blow.types, "nonlethal damage" if blow.nonlethal else "damage"])
    working = f" ({'; '.join(toll.notes)})" if toll.notes else ""
    source = step.fight.combatants.get(blow.source or "")
    numbers, hit = line(f" takes {toll.taken} {kind}"), line(" is hit")
    if source and source is not who:
        numbers, hit = line(numbers, if_seen(" from ", source)), line(hit, if_seen(" by ", source))
    step.say(
        "damage",
        who,
        details(who, numbers, working, otherwise=hit.public or ""),
        ".",
        source=source,
        amount=toll.taken,
        absorbed=toll.absorbed,
        nonlethal=blow.nonlethal,
    )


def hurt(step: Step, who: Combatant, amount: int, nonlethal: bool = False) -> None:
    fight, most = step.fight, status.max_hp(who)
    fight.held = tuple(
        replace(held, damage=held.damage + amount) if held.who == who.id else held
        for held in fight.held
    )
    padded = min(amount, who.temp_hp)
    who.temp_hp -= padded
    amount -= padded
    if nonlethal:
        bruise = amount if most is None else min(amount, max(0, most - who.nonlethal))
        who.nonlethal += bruise
        amount -= bruise
    who.wounds += amount
    who.stable &= not amount


def bleed(step: Step, who: Combatant, effects: Sequence[Effect]) -> None:
    """Of several bleeds, only the worst counts."""
    bleeds = [effect for effect in effects if effect.bleed]
    if who.out == "dead" or not bleeds:
        return
    rolls = [(step.dice.roll(effect.bleed), effect) for effect in bleeds]
    rolled, effect = max(rolls, key=lambda each: each[0].total)
    was, lost = status.health(step.fight.rules, who), max(0, rolled.total)
    hurt(step, who, lost)
    source = step.fight.combatants.get(effect.source or "")
    told = details(who, f" for {lost}{rolled.aside}")
    step.say("damage", who, " bleeds", told, ".", source=source, amount=lost, secret=effect.secret)
    update_health(step, who, was)

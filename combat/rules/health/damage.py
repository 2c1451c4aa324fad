"""Dealing damage."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import Field

from combat.rules.commands.base import Harmful, Sourced
from combat.rules.commands.step import Step
from combat.rules.health.defences import DamageResult, apply_defences, overcomes
from combat.rules.health.dying import update_health
from combat.rules.health.effects_on_damage import wear_effects
from combat.rules.health.healing import TempHp, restore
from combat.rules.model import limits
from combat.rules.model.combatant import Combatant, Effect, id_of
from combat.rules.model.copying import replace
from combat.rules.model.damage import QUALITIES, WEAPON_TYPES, DamagePart, DamageRoll
from combat.rules.model.events import Shown
from combat.rules.model.fields import DamageTypes, Hits, Model, Points
from combat.rules.model.fight import Fight
from combat.rules.model.hp_input import read_types
from combat.rules.model.question import Reply
from combat.rules.model.rule.traits import Facts
from combat.rules.model.secrecy import (
    Line,
    details,
    disguised,
    gm_note,
    if_seen,
    knows_numbers,
    line,
    sees_effect,
    small_print,
)
from combat.rules.model.stats import Save
from combat.rules.model.wording import length
from combat.rules.modifiers import status
from combat.rules.modifiers.numbers import Modifiers


class PartField(Model):
    """More damage, of another type."""

    amount: Points
    types: DamageTypes = ()


class DamageFields(Sourced):
    amount: Hits
    """A number or a roll, or several hits: `12,9,14`."""
    types: DamageTypes = ()
    """Such as `slashing magic` or `fire`. With none, the amount is final."""
    plus: Annotated[tuple[PartField, ...], Field(max_length=limits.LIST)] = ()
    """Parts of other types, each of which meets its own defence."""
    nonlethal: bool = False
    bypass: bool = False
    """Ignore damage reduction, resistance and immunity."""

    def describe(self) -> str:
        words = [", ".join(map(str, self.amount)), *self.types]
        words += (" ".join(["and", str(part.amount), *part.types]) for part in self.plus)
        words.append("nonlethal damage" if self.nonlethal else "damage")
        return " ".join([*words, "past all defences"] if self.bypass else words)

    def amended(self, reply: Reply) -> Self:
        return self if reply.amount is None else self.changed(amount=(reply.amount,), plus=())


class Damage(DamageFields, Harmful):
    """Deal damage. Typed damage meets the target's defences hit by hit."""

    type: Literal["damage"] = "damage"

    def run(self, step: Step) -> None:
        harms = ["nonlethal damage"] if self.nonlethal and not (self.bypass or self.plus) else []
        targets, roll = self.susceptible(step, *harms), roll_damage(step, self)
        for target in targets:
            deal(step, target, replace(roll, bypass=self.bypass or self.overrule))


def roll_damage(step: Step, command: DamageFields) -> DamageRoll:
    hits = [step.dice.roll(hit) for hit in command.amount]
    plus = [(step.dice.roll(part.amount), part.types) for part in command.plus]
    return DamageRoll(
        tuple(max(0, hit.total) for hit in hits),
        command.types,
        command.nonlethal,
        id_of(step.source(command.source)),
        ", ".join(each.working for each in [*hits, *(part for part, _ in plus)] if each.working),
        command.bypass,
        plus=tuple(DamagePart(max(0, part.total), types) for part, types in plus),
    )


def deal(step: Step, who: Combatant, roll: DamageRoll, halved: bool = False) -> DamageResult:
    was, rolled = status.by_wounds(step.fight.rules, who), roll.as_rolled
    result = met = apply_defences(who, rolled, halved)
    if roll.in_place_of and met.healed and not (met.taken or roll.attack):
        result = met._replace(healed=sum(roll.hits))
    elif roll.in_place_of:
        result = apply_defences(who, roll, halved=False)._replace(healed=met.healed)
    of_the_hits = sum(part.amount for part in result.parts[: len(roll.hits)])
    hurt(step, who, of_the_hits, roll.nonlethal)
    hurt(step, who, result.taken - of_the_hits)
    log_damage(step, who, roll, result)
    wear_effects(step, who, met.worn, is_hurt=result.taken > 0)
    if result.taken and stops_regeneration(who, rolled, met):
        who.regeneration = "stopped"
        step.say("health", who, "’s regeneration is stopped for a turn.", topic="numbers")
    update_health(step, who, was)
    if result.healed:
        mend(step, who, result.healed)
    source = step.fight.combatants.get(roll.source or "")
    types = Facts.of(*(kind for part in met.parts for kind in part.types))
    step.occur("exposed", who, source, types.plus(hp=status.hp(who) or 0))
    if result.taken:
        step.occur("damaged", who, source, types)
    return result


def stops_regeneration(who: Combatant, roll: DamageRoll, result: DamageResult) -> bool:
    stoppers = who.stats.regeneration_stopped_by if who.stats.regeneration else ()
    aligned = tuple(each for each in roll.qualities if each != "magic")
    felt = (part.types + aligned for part in result.parts if part.amount)
    return any(overcomes(each, types) for types in felt for each in stoppers)


def mend(step: Step, who: Combatant, amount: int) -> None:
    """By an energy that heals it. What it has no room for is temporary hit points."""
    spare = amount - who.wounds
    restore(step, who, amount)
    if spare > 0 and who.out != "dead":
        TempHp(who=(who.id,), amount=spare).run(step)


def log_damage(step: Step, who: Combatant, roll: DamageRoll, result: DamageResult) -> None:
    """Players hear the party's numbers: what one of them takes, and what one of them rolled."""
    source = step.fight.combatants.get(roll.source or "")
    other = source if source is not who else None
    is_theirs = source is not None and knows_numbers(source, gm=False)
    rolled = (
        sum(part.amount for part in roll.parts)
        if is_theirs and (roll.attack or roll.label)
        else None
    )
    # The dice of an enemy's attack or spell would tell how strong it is.
    open_dice = is_theirs or not (source or roll.attack or roll.label)
    shown = [each for each in result.notes if open_dice or each != roll.working]
    working = Line(*(f" ({'; '.join(notes)})" if notes else "" for notes in (result.notes, shown)))
    # A bite is of all three weapon types, which says nothing.
    several = sum(each in WEAPON_TYPES for each in roll.types) > 1 and roll.attack
    words = [
        *(() if roll.plus or several else roll.types),
        *["nonlethal"] * roll.nonlethal,
        "damage",
    ]
    # That an enemy's weapon is magic or evil does not show.
    felt = [each for each in words if is_theirs or not roll.attack or each not in QUALITIES]
    kind = Line(" ".join(words), " ".join(felt))
    taken = line(f" takes {result.taken} ", kind, if_seen(" from ", other) if other else "")
    hit = line(" is hit", if_seen(" by ", other) if other else "", f" for {rolled}" * bool(rolled))
    is_typed = any(part.types for part in roll.parts)
    step.say(
        "damage",
        who,
        details(who, taken, small_print(working), otherwise=hit.public or ""),
        ".",
        source=source,
        amount=result.taken,
        absorbed=result.absorbed,
        nonlethal=roll.nonlethal,
        rolled=rolled,
        left_out=who.block.yours_to_apply("damage") if is_typed else (),
        shown=Shown(roll.label, amount=result.taken if knows_numbers(who, gm=False) else rolled),
    )


def hurt(step: Step, who: Combatant, amount: int, nonlethal: bool = False) -> None:
    most = status.max_hp(who)
    note_damage(step.fight, who, amount)
    padded = min(amount, who.temp_hp)
    who.temp_hp -= padded
    # They overlap, so each effect's share goes down by as much.
    for each in (each for each in who.effects if padded and each.temp_hp):
        who.replace_effect(replace(each, temp_hp=max(0, each.temp_hp - padded)))
    amount -= padded
    if nonlethal:
        bruise = amount if most is None else min(amount, max(0, most - who.nonlethal))
        who.nonlethal += bruise
        amount -= bruise
    who.wounds += amount
    who.stable &= not amount


def note_damage(fight: Fight, who: Combatant, amount: int) -> None:
    """What it takes while an action of its own is held decides its concentration check."""
    fight.held = tuple(
        replace(held, damage=max(0, held.damage + amount)) if held.who == who.id else held
        for held in fight.held
    )


def bleed(step: Step, who: Combatant, effects: Sequence[Effect], rounds: int = 1) -> None:
    """Of several bleeds, only the worst counts, or all those that stack."""
    bleeds = [effect for effect in effects if effect.bleed]
    if who.out == "dead" or not (bleeds and rounds):
        return
    was, lost = status.by_wounds(step.fight.rules, who), 0
    for _ in range(rounds):
        rolls = [(step.dice.roll(effect.bleed), effect) for effect in bleeds]
        rolled, effect = max(rolls, key=lambda each: each[0].total)
        stack = [roll.total for roll, each in rolls if "bleed stacks" in each.flags]
        lost += max(0, rolled.total, sum(stack))
    hurt(step, who, lost)
    source = step.fight.combatants.get(effect.source or "")
    how = gm_note(rolled.aside) if rounds == 1 else f" in {length(rounds)}"
    told = " bleeds", details(who, f" for {lost}", how), "."
    shown = Shown("bleed", amount=lost if knows_numbers(who, gm=False) else None)
    step.say("damage", who, *told, source=source, amount=lost, shown=shown, secret=effect.secret)
    update_health(step, who, was)


def burn(step: Step, who: Combatant, effects: Sequence[Effect]) -> None:
    for effect in effects:
        if effect.burn and who.out != "dead":
            rolled, types = step.dice.roll(effect.burn), read_types(effect.burn_type)
            seen = sees_effect(step.fight.combatants, who, effect)
            label = disguised(effect).name if seen else "something unseen"
            roll = DamageRoll((max(0, rolled.total),), types, False, effect.source, rolled.working)
            deal(step, who, replace(roll, label=label))


def deal_after_save(step: Step, who: Combatant, roll: DamageRoll, save: Save, *made: bool) -> None:
    """For a save that halves the damage. Of several, each is for an equal share of it."""
    of = Modifiers(step.fight.rules, who)
    nimble = save == "ref" and "helpless" not in of.condition_keys
    evasion = of.having("evades") if nimble else None
    failed = 1 if nimble and of.has("half evades") else 2
    halves = [(0 if evasion else 1) if saved else failed for saved in made]
    if evasion and all(made):
        step.say("roll", who, " takes no damage", details(who, f", by {evasion.name.lower()}"), ".")
    elif len(set(halves)) == 1:
        deal(step, who, roll, halved=halves[0] == 1)
    else:
        left = sum(roll.hits) * sum(halves) // (2 * len(made))
        working = f"{sum(roll.hits)}, with {sum(made)} of {len(made)} saves made"
        deal(step, who, replace(roll, hits=(left,), working=working))

"""A combatant's true numbers, each with its parts."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from combat.rules.model.combatant import Bonus, BonusTarget, Combatant, Effect
from combat.rules.model.fight import Check
from combat.rules.model.rule_sets import RuleSet
from combat.rules.model.stats import ABILITIES, Ability, Save, ability_modifier
from combat.rules.modifiers import status
from combat.rules.modifiers.conditions import CONDITIONS, Condition
from combat.rules.modifiers.size import TO_AC_AND_ATTACKS, size_of

Modifier = tuple[str, int]

STACKING = ("", "dodge")
NOT_AGAINST_TOUCH = ("armor", "armour", "shield", "natural", "natural armor", "natural armour")
SAVE_ABILITIES: dict[Save, Ability] = {"fort": "con", "ref": "dex", "will": "wis"}
DEX_0 = -5


class Breakdown(NamedTuple):
    value: int | None
    parts: tuple[Modifier, ...] = ()

    @property
    def changed(self) -> bool:
        return len(self.parts) > 1


def breakdown(base: int | None, *changes: Modifier) -> Breakdown:
    if base is None:
        return Breakdown(None)
    parts = (("base", base), *(part for part in changes if part[1]))
    return Breakdown(sum(amount for _, amount in parts), parts)


def slot_of(source: str, bonus: Bonus) -> tuple[object, ...]:
    """Bonuses that share a slot do not stack."""
    if bonus.kind in STACKING:
        return bonus.kind, bonus.amount > 0, source, bonus.to
    return bonus.kind, bonus.amount > 0


@dataclass(frozen=True)
class Modifiers:
    """Each is worked out only when asked for."""

    rules: RuleSet
    who: Combatant

    @cached_property
    def conditions(self) -> list[Condition]:
        keys = status.conditions_of(self.rules, self.who)
        return [CONDITIONS[key] for key in sorted(keys)]

    def bonuses(self, *to: BonusTarget, but: tuple[str, ...] = ()) -> list[Modifier]:
        """Of one type only the best bonus and the worst penalty count; nor does a spell stack."""
        sources: list[Condition | Effect] = [*self.conditions, *self.who.effects]
        best: dict[object, Modifier] = {}
        for source in sources:
            for bonus in source.bonuses:
                if bonus.to not in to or (bonus.kind in but and bonus.amount > 0):
                    continue
                slot = slot_of(source.name, bonus)
                if slot not in best or abs(bonus.amount) > abs(best[slot][1]):
                    best[slot] = source.name, bonus.amount
        return list(best.values())

    def ability(self, ability: Ability) -> Iterator[Modifier]:
        yield f"{ABILITIES[ability]} lost", status.ability_penalty(self.who, ability)
        for each in self.conditions:
            yield each.name, {"str": each.strength, "dex": each.dex}.get(ability, 0)

    @property
    def levels(self) -> Modifier:
        return "negative levels", -self.who.negative_levels

    @property
    def size(self) -> int:
        return TO_AC_AND_ATTACKS[size_of(self.who)] - TO_AC_AND_ATTACKS[self.who.stats.size]

    def guard(self, but: tuple[str, ...] = (), caught: str = "") -> list[Modifier]:
        """What changes AC. A creature caught off guard loses its Dex and dodge bonuses."""
        stats = self.who.stats
        dex, lost = ability_modifier(stats.dex), list(self.ability("dex"))
        caught = next((each.name for each in self.conditions if each.loses_dex), caught)
        if not caught:
            return [*lost, *self.bonuses("ac", but=but)]
        nimbleness = max(0, dex)
        # With uncanny dodge, a stat block's flat-footed AC still has the Dex bonus in it.
        if stats.ac is not None and stats.flat_footed_ac is not None and not stats.uncanny_dodge:
            nimbleness = stats.ac - stats.flat_footed_ac
        helpless = CONDITIONS["helpless"] in self.conditions
        now = DEX_0 if helpless else dex + sum(amount for _, amount in lost)
        clumsiness = "Dex 0" if helpless else "low Dex", min(0, now) - min(0, dex)
        return [(caught, -nimbleness), clumsiness, *self.bonuses("ac", but=(*but, "dodge"))]

    @property
    def ac(self) -> Breakdown:
        who = self.who
        if who.unscathed and not (who.flat_footed or who.out):
            return breakdown(who.stats.ac)
        return breakdown(who.stats.ac, *self.guard(), ("size", self.size))

    @property
    def touch(self) -> Breakdown:
        return breakdown(self.who.stats.touch, *self.guard(NOT_AGAINST_TOUCH), ("size", self.size))

    @property
    def flat_footed_ac(self) -> Breakdown:
        return breakdown(self.who.stats.ac, *self.guard(caught="Flat-footed"), ("size", self.size))

    @property
    def cmd(self) -> Breakdown:
        changes = [*self.guard(NOT_AGAINST_TOUCH), *self.ability("str"), ("size", -self.size)]
        return breakdown(self.who.stats.cmd, *changes)

    @property
    def cmb(self) -> Breakdown:
        changes = [*self.bonuses("attack"), *self.ability("str"), self.levels]
        return breakdown(self.who.stats.cmb, *changes, ("size", -self.size))

    @property
    def attack(self) -> Breakdown:
        """What is added to every attack in its stat block."""
        return breakdown(0, *self.bonuses("attack"), self.levels, ("size", self.size))

    @property
    def melee(self) -> Breakdown:
        return breakdown(0, *self.attack.parts, *self.ability("str"))

    @property
    def ranged(self) -> Breakdown:
        return breakdown(0, *self.attack.parts, *self.ability("dex"))

    def save(self, save: Save, unknown: int | None = None) -> Breakdown:
        base = getattr(self.who.stats, save)
        changes = [*self.bonuses("saves", save), *self.ability(SAVE_ABILITIES[save]), self.levels]
        return breakdown(unknown if base is None else base, *changes)

    def skill(self, base: int | None, ability: Ability) -> Breakdown:
        rattled = ((each.name, each.skills) for each in self.conditions)
        return breakdown(base, *rattled, *self.ability(ability), self.levels)

    @property
    def initiative(self) -> Breakdown:
        deaf = "Deafened", -4 * (CONDITIONS["deafened"] in self.conditions)
        return breakdown(self.who.stats.initiative, *self.ability("dex"), deaf)

    @property
    def speed(self) -> Breakdown:
        quickened = breakdown(self.who.stats.speed, *self.bonuses("speed"))
        if quickened.value is None:
            return quickened
        feet, slowings = quickened.value, []
        paces = {each.name: each.pace for each in self.conditions if each.pace != 1}
        paces |= {each.name: 0.5 for each in self.who.effects if each.half_speed}
        for name, pace in paces.items():
            slowed = int(max(0, feet) * pace) // 5 * 5
            slowings.append((name, slowed - feet))
            feet = slowed
        changes = [*quickened.parts[1:], *slowings, ("standing still", max(0, -feet))]
        return breakdown(self.who.stats.speed, *changes)

    def check(self, check: Check, unknown: int | None = None) -> Breakdown:
        """The modifier of a d20 roll. `unknown` stands in for a figure that nobody gave."""
        stats = self.who.stats
        match check:
            case "perception":
                return self.skill(unknown if stats.perception is None else stats.perception, "wis")
            case "stealth":
                return self.skill(unknown if stats.stealth is None else stats.stealth, "dex")
            case "attack":
                return self.melee
            case "cmb":
                return self.cmb
        return self.save(check, unknown)

    def modifier(self, check: Check) -> int:
        return self.check(check, unknown=0).value or 0


class AllNumbers(NamedTuple):
    """Every figure at once, as a value."""

    ac: Breakdown
    touch: Breakdown
    flat_footed_ac: Breakdown
    cmd: Breakdown
    cmb: Breakdown
    attack: Breakdown
    melee: Breakdown
    ranged: Breakdown
    speed: Breakdown
    fort: Breakdown
    ref: Breakdown
    will: Breakdown
    perception: Breakdown
    stealth: Breakdown


def all_numbers(rules: RuleSet, who: Combatant) -> AllNumbers:
    of = Modifiers(rules, who)
    checks: tuple[Check, ...] = ("fort", "ref", "will", "perception", "stealth")
    defences = of.ac, of.touch, of.flat_footed_ac, of.cmd
    return AllNumbers(
        *defences, of.cmb, of.attack, of.melee, of.ranged, of.speed, *map(of.check, checks)
    )

"""A combatant's true numbers, each with its parts."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from combat.rules.model.combatant import Bonus, BonusTarget, Combatant, Effect
from combat.rules.model.fight import Check
from combat.rules.model.rule_sets import RuleSet
from combat.rules.model.stats import SIZES, Ability, Save
from combat.rules.modifiers import status
from combat.rules.modifiers.abilities import (
    LEAST,
    ability_changes,
    ability_of_skill,
    life_force,
    printed_modifier,
    score,
)
from combat.rules.modifiers.conditions import CONDITIONS, Condition
from combat.rules.modifiers.size import TO_AC_AND_ATTACKS, size_of
from combat.rules.modifiers.stacking import Breakdown, Modifier, breakdown, stacked, total

NOT_AGAINST_TOUCH = ("armor", "armor enhancement", "shield", "natural", "natural enhancement")
ALSO_TO_CMD = (
    "circumstance", "dodge", "deflection", "insight", "luck", "morale", "profane", "sacred",
)  # fmt: skip
SAVE_ABILITIES: dict[Save, Ability] = {"ref": "dex", "will": "wis"}
BONUSES_TO: dict[Check, tuple[BonusTarget, ...]] = {
    "fort": ("saves", "fort"),
    "ref": ("saves", "ref"),
    "will": ("saves", "will"),
    "perception": ("skills",),
    "stealth": ("skills",),
    "attack": ("attack", "melee"),
    "cmb": ("attack", "melee", "cmb"),
}
STEALTH_A_SIZE = 4


@dataclass(frozen=True)
class Modifiers:
    """Each is worked out only when asked for. `against` says which conditional bonuses count."""

    rules: RuleSet
    who: Combatant
    against: frozenset[str] = frozenset({"melee"})

    @cached_property
    def condition_keys(self) -> frozenset[str]:
        return status.conditions_of(self.rules, self.who)

    @cached_property
    def conditions(self) -> list[Condition]:
        return [CONDITIONS[key] for key in sorted(self.condition_keys)]

    @cached_property
    def counting(self) -> list[tuple[str, Bonus]]:
        sources: list[Condition | Effect] = [*self.conditions, *self.who.effects]
        return [
            (source.name, bonus)
            for source in sources
            for bonus in source.bonuses
            if not bonus.against or bonus.against in self.against
        ]

    def given(self, *to: BonusTarget) -> list[tuple[str, Bonus]]:
        """Every bonus that counts here, with its cause, before any stacking."""
        return [each for each in self.counting if each[1].to in to]

    def bonuses(self, *to: BonusTarget) -> list[Modifier]:
        return stacked(self.given(*to))

    def conditional(self, *to: BonusTarget) -> list[str]:
        """What its effects' bonuses are against, for someone to say whether that applies."""
        bonuses = (bonus for effect in self.who.effects for bonus in effect.bonuses)
        return list(dict.fromkeys(b.against for b in bonuses if b.against and b.to in to))

    def ability(self, ability: Ability | None) -> list[Modifier]:
        """The changes to an ability's modifier."""
        useless = {"dex": "helpless", "str": "paralyzed"}.get(ability or "")
        if ability and useless in self.condition_keys:
            return [(f"{ability.title()} 0", LEAST - printed_modifier(self.who, ability))]
        return ability_changes(self.who, ability, self.conditions)

    def ability_modifier(self, ability: Ability) -> int:
        return printed_modifier(self.who, ability) + total(self.ability(ability))

    def score(self, ability: Ability) -> int | None:
        """With bonuses, penalties and drain. Damage is counted beside a score, not in it."""
        drained = score(self.who, ability)
        return drained and max(1, drained + total(self.bonuses(ability)))

    @property
    def levels(self) -> Modifier:
        return "negative levels", -self.who.negative_levels

    @property
    def size(self) -> int:
        """What a change of size does to attacks and AC."""
        return TO_AC_AND_ATTACKS[size_of(self.who)] - TO_AC_AND_ATTACKS[self.who.stats.size]

    @property
    def loses_dex(self) -> str:
        """The condition that denies it its Dex bonus to AC, if one does."""
        return next((each.name for each in self.conditions if each.loses_dex), "")

    def guard(self, counts: Callable[[str], bool], caught: str) -> list[Modifier]:
        """What changes a defence, given which types of bonus it `counts`.

        A creature that is `caught` off guard loses its Dex and dodge bonuses.
        """
        stats, caught = self.who.stats, self.loses_dex or caught
        bonuses = stacked(
            (
                (name, bonus)
                for name, bonus in self.given("ac")
                if bonus.amount < 0
                or (counts(bonus.kind) and not (caught and bonus.kind == "dodge"))
            ),
            self.who.block.ac_bonuses,
        )
        if not caught:
            return [*self.ability("dex"), *bonuses]
        dex = printed_modifier(self.who, "dex")
        nimbleness = max(0, dex)
        # With uncanny dodge, a stat block's flat-footed AC still has the Dex bonus in it.
        if stats.ac is not None and stats.flat_footed_ac is not None and not stats.uncanny_dodge:
            nimbleness = stats.ac - stats.flat_footed_ac
        clumsiness = "low Dex", min(0, self.ability_modifier("dex")) - min(0, dex)
        return [(caught, -nimbleness), clumsiness, *bonuses]

    def armor_class(self, touch: bool = False, caught: str = "") -> Breakdown:
        who = self.who
        base = who.stats.touch if touch else who.stats.ac
        if who.unscathed and not (who.flat_footed or who.out or caught):
            return breakdown(base)
        guard = self.guard(lambda kind: not (touch and kind in NOT_AGAINST_TOUCH), caught)
        return breakdown(base, *guard, ("size", self.size))

    @property
    def ac(self) -> Breakdown:
        return self.armor_class()

    def cmd_against(self, manoeuvre: str = "", caught: str = "") -> Breakdown:
        printed = (
            each.figure for each in self.who.block.cmd_against if each.manoeuvre == manoeuvre
        )
        changes = *self.guard(ALSO_TO_CMD.__contains__, caught), *self.bonuses("cmd")
        base = next(printed, self.who.stats.cmd)
        return breakdown(base, *changes, *self.ability("str"), self.levels, ("size", -self.size))

    def cmb_for(self, manoeuvre: str = "", unknown: int | None = None) -> Breakdown:
        who = self.who
        printed = (each.figure for each in who.block.cmb_for if each.manoeuvre == manoeuvre)
        base = next(printed, unknown if who.stats.cmb is None else who.stats.cmb)
        agile = SIZES.index(who.stats.size) <= SIZES.index("tiny")
        ability = self.ability("dex" if agile or "agile maneuvers" in who.block.feats else "str")
        bonuses = self.bonuses(*BONUSES_TO["cmb"])
        if manoeuvre == "grapple":  # Being grappled is no hindrance to that.
            bonuses = [each for each in bonuses if each[0] != CONDITIONS["grappled"].name]
        return breakdown(base, *bonuses, *ability, self.levels, ("size", -self.size))

    def to_hit(self, ranged: bool) -> list[Modifier]:
        """What is added to every such attack, besides its ability."""
        bonuses = self.bonuses("attack", "ranged" if ranged else "melee")
        return [*bonuses, self.levels, ("size", self.size)]

    @property
    def melee(self) -> Breakdown:
        return breakdown(0, *self.to_hit(ranged=False), *self.ability("str"))

    @property
    def ranged(self) -> Breakdown:
        return breakdown(0, *self.to_hit(ranged=True), *self.ability("dex"))

    def save(self, save: Save, unknown: int | None = None) -> Breakdown:
        base = getattr(self.who.stats, save)
        ability = self.ability(SAVE_ABILITIES.get(save) or life_force(self.who))
        changes = *self.bonuses(*BONUSES_TO[save]), *ability, self.levels
        return breakdown(unknown if base is None else base, *changes)

    def skill(self, name: str, base: int | None) -> Breakdown:
        smaller = SIZES.index(self.who.stats.size) - SIZES.index(size_of(self.who))
        size = "size", STEALTH_A_SIZE * smaller * (name.lower() == "stealth")
        ability = self.ability(ability_of_skill(name))
        return breakdown(base, *self.bonuses("skills"), *ability, self.levels, size)

    @property
    def initiative(self) -> Breakdown:
        changes = *self.ability("dex"), *self.bonuses("initiative")
        return breakdown(self.who.stats.initiative, *changes)

    @property
    def speed(self) -> Breakdown:
        base = self.who.stats.speed
        if base is None:
            return Breakdown(None)
        hasted = {effect.name for effect in self.who.effects if effect.hasted}
        changes = [
            (n, min(feet, base) if n in hasted else feet) for n, feet in self.bonuses("speed")
        ]
        feet = base + total(changes)
        paces = {each.name: each.pace for each in self.conditions if each.pace != 1}
        paces |= {each.name: 0.5 for each in self.who.effects if each.half_speed}
        for name, pace in paces.items():
            slowed = int(max(0, feet) * pace) // 5 * 5
            changes.append((name, slowed - feet))
            feet = slowed
        return breakdown(base, *changes, ("standing still", max(0, -feet)))

    def check(self, check: Check, unknown: int | None = None) -> Breakdown:
        """The modifier of a d20 roll. `unknown` stands in for a figure that nobody gave."""
        match check:
            case "perception" | "stealth":
                base = getattr(self.who.stats, check)
                return self.skill(check, unknown if base is None else base)
            case "attack":
                return self.melee
            case "cmb":
                return self.cmb_for()
        return self.save(check, unknown)

    def modifier(self, check: Check) -> int:
        return self.check(check, unknown=0).value or 0


class AllNumbers(NamedTuple):
    """Every figure at once, as a value."""

    ac: Breakdown
    touch: Breakdown
    flat_footed_ac: Breakdown
    cmd: Breakdown
    melee: Breakdown
    ranged: Breakdown
    speed: Breakdown
    cmb: Breakdown
    fort: Breakdown
    ref: Breakdown
    will: Breakdown
    perception: Breakdown
    stealth: Breakdown


def all_numbers(rules: RuleSet, who: Combatant) -> AllNumbers:
    of = Modifiers(rules, who)
    checks: tuple[Check, ...] = ("cmb", "fort", "ref", "will", "perception", "stealth")
    armor = of.ac, of.armor_class(touch=True), of.armor_class(caught="Flat-footed")
    return AllNumbers(
        *armor, of.cmd_against(), of.melee, of.ranged, of.speed, *map(of.check, checks)
    )

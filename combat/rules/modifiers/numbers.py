"""A combatant's true numbers, each with its parts."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

from combat.rules.model.combatant import Combatant
from combat.rules.model.copying import replace
from combat.rules.model.fight import Check
from combat.rules.model.rule.active import ActiveRule, Bonus
from combat.rules.model.rule.traits import Facts, is_judged
from combat.rules.model.rule.vocabulary import BonusTarget
from combat.rules.model.rule_sets import RuleSet
from combat.rules.model.stat_block.attack import Attack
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
from combat.rules.modifiers.in_force import by_flag, flags_under, in_force, rules_on
from combat.rules.modifiers.size import TO_AC_AND_ATTACKS, size_of
from combat.rules.modifiers.stacking import Breakdown, Modifier, breakdown, stacked, total

NOT_AGAINST_TOUCH = ("armor", "armor enhancement", "shield", "natural", "natural enhancement")
MELDING = ("armor", "shield", "natural")
ALSO_TO_CMD = (
    "circumstance", "dodge", "deflection", "insight", "luck", "morale", "profane", "sacred",
)  # fmt: skip
SAVE_ABILITIES: dict[Save, Ability] = {"ref": "dex", "will": "wis"}
BONUSES_TO: dict[Check, tuple[BonusTarget, ...]] = {
    "fort": ("saves", "fort"),
    "ref": ("saves", "ref"),
    "will": ("saves", "will"),
    "perception": ("skills", "perception"),
    "stealth": ("skills", "stealth"),
    "attack": ("attack", "melee"),
    "cmb": ("attack", "melee", "cmb"),
}
SKILLS_WITH_BONUSES: tuple[BonusTarget, ...] = ("perception", "stealth")
STEALTH_A_SIZE = 4
PACES = {"half speed": 0.5, "no speed": 0}
IN_MELEE = Facts.of("melee")


@dataclass(frozen=True)
class Modifiers:
    """Each is worked out only when asked for. `facts` says which conditional bonuses count."""

    rules: RuleSet
    who: Combatant
    facts: Facts = IN_MELEE
    extra: tuple[ActiveRule, ...] = ()  # an attack's own rules, or an ally's aura

    @cached_property
    def condition_keys(self) -> frozenset[str]:
        return status.conditions_of(self.rules, self.who)

    @cached_property
    def in_force(self) -> tuple[ActiveRule, ...]:
        rules = *in_force(self.who, self.condition_keys), *self.extra
        return tuple(
            [each for each in rules if not (each.weapon and self.facts.lacks(each.weapon))]
        )

    def when(self, *words: str, extra: tuple[ActiveRule, ...] = ()) -> "Modifiers":
        """With more that is so."""
        if not extra and self.facts.words.issuperset(filter(None, words)):
            return self
        more = Modifiers(self.rules, self.who, self.facts.plus(*words), self.extra + extra)
        vars(more)["condition_keys"] = self.condition_keys
        return more

    def wielding(self, attack: Attack) -> "Modifiers":
        return self.when(*attack.words, extra=attack.rules)

    @cached_property
    def with_own(self) -> Facts:
        """The facts, with what is so of the bearer: its conditions and its effects."""
        own = *self.condition_keys, *(each.name.lower() for each in self.who.effects)
        return self.facts.plus(*(f"own {word}" for word in own))

    def holds(self, only: Iterable[str]) -> bool:
        return all((self.with_own if "own " in each else self.facts).has(each) for each in only)

    @cached_property
    def flagged(self) -> dict[str, list[ActiveRule]]:
        if any(rule.flags for rule in self.extra):
            return by_flag(self.in_force)
        return flags_under(rules_on(self.who), self.condition_keys)

    def having(self, flag: str) -> ActiveRule | None:
        """The first rule that gives it this flag here."""
        for rule in self.flagged.get(flag, ()):
            gives = flag in rule.flags or rule.has(flag, self.with_own)
            if gives and not self.facts.lacks(rule.weapon):
                return rule
        return None

    def has(self, flag: str) -> bool:
        return self.having(flag) is not None

    @cached_property
    def counting(self) -> list[tuple[str, Bonus]]:
        return [
            (rule.name, self.following(bonus) if bonus.follows else bonus)
            for rule in self.in_force
            for bonus in rule.bonuses
            if not bonus.only or self.holds(bonus.only)
        ]

    def following(self, bonus: Bonus) -> Bonus:
        change = total(ability_changes(self.who, bonus.follows, self.in_force))
        return replace(bonus, amount=bonus.amount + change)

    def given(self, *to: BonusTarget) -> list[tuple[str, Bonus]]:
        """Every bonus that counts here, with its cause, before any stacking."""
        return [each for each in self.counting if each[1].to in to]

    def bonuses(self, *to: BonusTarget) -> list[Modifier]:
        given = self.given(*to)
        return stacked(given, self.worn(*to)) if given else []

    def worn(self, *to: BonusTarget) -> list[tuple[str, int]]:
        """The bonuses of its gear that this figure already counts, by their types."""
        worn = self.who.block.worn
        return [(b.kind, b.amount) for b in worn if b.to in to and self.holds(b.only)]

    def ticks(self, judged: Collection[str], *to: BonusTarget) -> list[str]:
        """The traits that these bonuses hang on and that nobody can judge but the table."""
        wanted = [b.only for rule in self.in_force for b in rule.bonuses if b.only and b.to in to]
        open_traits = (
            trait
            for only in wanted
            if self.holds(each for each in only if is_judged(each, judged))
            for trait in only
            if not (is_judged(trait, judged) or self.facts.has(trait))
        )
        return list(dict.fromkeys(open_traits))

    def ability(self, ability: Ability | None) -> list[Modifier]:
        """The changes to an ability's modifier."""
        useless = {"dex": "helpless", "str": "paralyzed"}.get(ability or "")
        if ability and useless in self.condition_keys:
            return [(f"{ability.title()} 0", LEAST - printed_modifier(self.who, ability))]
        return ability_changes(self.who, ability, self.in_force)

    def ability_modifier(self, ability: Ability) -> int:
        return printed_modifier(self.who, ability) + total(self.ability(ability))

    def score(self, ability: Ability) -> int | None:
        """With bonuses, penalties and drain. Damage is counted beside a score, not in it."""
        drained = score(self.who, ability)
        return drained and max(1, drained + total(self.bonuses(ability)))

    @property
    def levels(self) -> Modifier:
        return "negative levels", -status.levels_lost(self.who)

    @property
    def size(self) -> int:
        """What a change of size does to attacks and AC."""
        return TO_AC_AND_ATTACKS[size_of(self.who)] - TO_AC_AND_ATTACKS[self.who.stats.size]

    @property
    def loses_dex(self) -> str:
        """The condition that denies it its Dex bonus to AC, if one does."""
        return next((each.name for each in self.in_force if "loses dex" in each.flags), "")

    def guard(self, counts: Callable[[str], bool], caught: str) -> list[Modifier]:
        """What changes a defence, given which types of bonus it `counts`.

        A creature that is `caught` off guard loses its Dex and dodge bonuses.
        """
        caught = self.loses_dex or caught
        melded = MELDING if self.has("melds gear") else ()
        bonuses = stacked(
            (
                (name, bonus)
                for name, bonus in self.given("ac")
                if bonus.amount < 0
                or (counts(bonus.kind) and not (caught and bonus.kind == "dodge"))
            ),
            (
                each
                for each in (*self.who.block.ac_bonuses, *self.worn("ac"))
                if each[0] not in melded
            ),
        )
        bonuses += (
            (f"{kind}, melded", -amount)
            for kind, amount in self.who.block.ac_bonuses
            if kind in melded and counts(kind)
        )
        if not caught:
            return [*self.ability("dex"), *bonuses]
        dex = printed_modifier(self.who, "dex")
        clumsiness = "low Dex", min(0, self.ability_modifier("dex")) - min(0, dex)
        return [(caught, -self.nimbleness), clumsiness, *bonuses]

    @property
    def nimbleness(self) -> int:
        """The Dex and dodge bonuses in its printed AC."""
        stats, parts = self.who.stats, dict(self.who.block.ac_bonuses)
        dex = parts.get("dex", 0) if parts else printed_modifier(self.who, "dex")
        summed = max(0, dex) + parts.get("dodge", 0)
        if stats.ac is None or stats.flat_footed_ac is None:
            return summed
        # One who is never caught flat-footed can be printed with those in that AC too.
        lost = stats.ac - stats.flat_footed_ac
        return max(lost, summed) if self.has("keeps dex") else lost

    def armor_class(self, touch: bool = False, caught: str = "") -> Breakdown:
        who = self.who
        base = who.stats.touch if touch else who.stats.ac
        ruled = who.block.rules or who.block.while_off
        if who.unscathed and not (who.flat_footed or who.out or caught or ruled):
            return breakdown(base)
        of = self.when("touch") if touch else self
        guard = of.guard(lambda kind: not (touch and kind in NOT_AGAINST_TOUCH), caught)
        return breakdown(base, *guard, ("size", self.size))

    @property
    def ac(self) -> Breakdown:
        return self.armor_class()

    def cmd_against(self, manoeuvre: str = "", caught: str = "") -> Breakdown:
        printed = (
            each.figure for each in self.who.block.cmd_against if each.manoeuvre == manoeuvre
        )
        changes = (
            *self.guard(ALSO_TO_CMD.__contains__, caught),
            *self.when(manoeuvre).bonuses("cmd"),
        )
        base = next(printed, self.who.stats.cmd)
        return breakdown(base, *changes, *self.ability("str"), self.levels, ("size", -self.size))

    def cmb_for(self, manoeuvre: str = "", unknown: int | None = None) -> Breakdown:
        who = self.who
        printed = (each.figure for each in who.block.cmb_for if each.manoeuvre == manoeuvre)
        base = next(printed, unknown if who.stats.cmb is None else who.stats.cmb)
        agile = SIZES.index(who.stats.size) <= SIZES.index("tiny")
        ability = self.ability("dex" if agile or self.has("dex to cmb") else "str")
        bonuses = self.when(manoeuvre).bonuses(*BONUSES_TO["cmb"])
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
        own = (to for to in SKILLS_WITH_BONUSES if to == name.lower())
        return breakdown(base, *self.bonuses("skills", *own), *ability, self.levels, size)

    @property
    def initiative(self) -> Breakdown:
        changes = *self.ability("dex"), *self.bonuses("initiative")
        return breakdown(self.who.stats.initiative, *changes)

    @property
    def speed(self) -> Breakdown:
        return self._speed_from(self.who.stats.speed)

    @property
    def fastest(self) -> int | None:
        """On land or in the air. The board does not know which it takes."""
        flight = self.who.block.fly_speed
        if not flight or self.has("shape"):
            return self.speed.value
        return max(self.speed.value or 0, self._speed_from(flight).value or 0)

    def _speed_from(self, base: int | None) -> Breakdown:
        if base is None:
            return Breakdown(None)
        # A creature has one speed here, so a faster flight takes its place.
        flights = [(name, each.amount - base) for name, each in self.given("fly_speed")]
        changes = [max([("", 0), *flights], key=itemgetter(1))]
        usual = base + total(changes)
        capped = {each.name for each in self.in_force if "at most doubles speed" in each.flags}
        changes += (
            (n, min(feet, usual) if n in capped else feet) for n, feet in self.bonuses("speed")
        )
        feet = base + total(changes)
        paces = {r.name: pace for r in self.in_force for f, pace in PACES.items() if f in r.flags}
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

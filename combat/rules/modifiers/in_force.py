"""The rules in force on a creature: its effects, its stat block's, and its conditions'."""

from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter

from combat.rules.data import CONDITIONS, feature_rule
from combat.rules.model.combatant import Combatant, own_conditions, unsuppressed
from combat.rules.model.dice import Dice
from combat.rules.model.rule.active import ActiveRule, Bonus, activated
from combat.rules.model.rule.flags import WHEN
from combat.rules.model.rule.traits import NO_FACTS, Facts
from combat.rules.model.stats import ABILITIES, PrintedStats

ACTIVE_CONDITIONS = {key: activated(rule, {"level": 0}) for key, rule in CONDITIONS.items()}
# These stats can be ticked for a creature with no stat block. Each grants the rule of its name.
TICKED = tuple(name for name, each in PrintedStats.model_fields.items() if each.annotation is bool)
_ticks = attrgetter("immunities", *TICKED)
MOST_RECENT = 512
_recent: dict[tuple[int, ...], "InForce"] = {}


class InForce:
    """What follows from a combatant's effects, stats and stat block, whatever its wounds."""

    def __init__(self, who: Combatant) -> None:
        self.effects, self.stats, self.block = who.effects, who.stats, who.block
        self.conditions = frozenset(own_conditions(who))
        effects, off = unsuppressed(who.effects), lapsed(who)
        self.borne = (*effects, *who.block.rules, *off, *_from_stats(*_ticks(who.stats)))
        self.rules = (*_from_conditions(with_implied(self.conditions)), *self.borne)
        self.flagged = [rule for rule in self.rules if rule.flags]
        self.wards = [(ward, rule) for rule in self.rules for ward in rule.wards]
        self.to_scores = bonuses_to_scores((*effects, *off))

    def under(self, conditions: frozenset[str]) -> tuple[ActiveRule, ...]:
        return _from_conditions(conditions) + self.borne


def rules_on(who: Combatant) -> InForce:
    """One swing asks for this dozens of times. Its sources never change, so their ids will do."""
    key = id(who.effects), id(who.stats), id(who.block), bool(who.joined)
    if (found := _recent.get(key)) is None:
        if len(_recent) >= MOST_RECENT:
            _recent.clear()
        found = _recent[key] = InForce(who)  # It holds them, so that no id is used again.
    return found


def in_force(who: Combatant, conditions: frozenset[str] | None = None) -> tuple[ActiveRule, ...]:
    """`conditions` is by default only those that its rules give it, and none that its wounds do."""
    found = rules_on(who)
    return found.rules if conditions is None else found.under(conditions)


def bonuses_to_scores(rules: Iterable[ActiveRule]) -> dict[str, list[tuple[str, Bonus]]]:
    """By ability, each with the name of its rule."""
    found: dict[str, list[tuple[str, Bonus]]] = {}
    for rule in rules:
        for bonus in rule.bonuses:
            if bonus.to in ABILITIES and not bonus.only:
                found.setdefault(bonus.to, []).append((rule.name, bonus))
    return found


def by_flag(rules: Iterable[ActiveRule]) -> dict[str, list[ActiveRule]]:
    """By each flag that they give, on whatever condition."""
    found: dict[str, list[ActiveRule]] = {}
    for rule in rules:
        for flag in rule.flags:
            found.setdefault(flag.partition(WHEN)[0], []).append(rule)
    return found


@lru_cache(maxsize=256)
def flags_under(rules: InForce, conditions: frozenset[str]) -> dict[str, list[ActiveRule]]:
    return by_flag(rules.under(conditions))


def lapsed(who: Combatant) -> list[ActiveRule]:
    """What takes a printed switch off its figures. A stand-in, in no fight, is as printed."""
    if not (who.joined and (off := who.block.while_off)):
        return []
    return [rule for rule in off if not any(e.switch and e.name == rule.id for e in who.effects)]


def has_flag(who: Combatant, flag: str, facts: Facts = NO_FACTS) -> bool:
    return any(rule.has(flag, facts) for rule in rules_on(who).flagged)


def d20_of(who: Combatant, dice: Dice) -> int:
    """For an attack, a save or a check."""
    return min(dice.die(20) for _ in range(1 + has_flag(who, "rolls twice for the worse")))


@lru_cache(maxsize=256)
def with_implied(keys: frozenset[str]) -> frozenset[str]:
    """With the conditions that these imply, and without the milder ones that they replace."""
    keys = keys.union(*(CONDITIONS[key].conditions for key in keys))
    return keys.difference(*(CONDITIONS[key].suspends for key in keys))


@lru_cache(maxsize=256)
def _from_conditions(keys: frozenset[str]) -> tuple[ActiveRule, ...]:
    return tuple(ACTIVE_CONDITIONS[key] for key in sorted(keys))


@lru_cache(maxsize=256)
def _from_stats(immunities: tuple[str, ...], *ticks: bool) -> tuple[ActiveRule, ...]:
    names = [name.replace("_", " ") for name, tick in zip(TICKED, ticks, strict=True) if tick]
    rules = map(feature_rule, [*names, *(each for each in immunities if each.endswith(" traits"))])
    return tuple(activated(rule, {"level": 0}) for rule in rules if rule)

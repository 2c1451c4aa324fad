"""A rule in force: its amounts worked out, and its choice made. Every field is immutable."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from combat.rules.model.dice import Amount, Dice
from combat.rules.model.rule.amounts import Figures, amount_at, number_at
from combat.rules.model.rule.flags import WHEN, has_among
from combat.rules.model.rule.form import Elements, Rule, Trigger
from combat.rules.model.rule.traits import NO_FACTS, Facts, words_in
from combat.rules.model.rule.vocabulary import CHOSEN, BonusTarget, WardKind
from combat.rules.model.stats import Ability


@dataclass(frozen=True, slots=True)
class Bonus:
    """A bonus, or below 0 a penalty. `kind` is its type, such as "morale"; "" is untyped."""

    to: BonusTarget
    amount: int
    kind: str = ""
    only: tuple[str, ...] = ()
    by_hands: bool = False
    follows: Ability | None = None


@dataclass(frozen=True, slots=True)
class ExtraDice:
    name: str
    amount: Amount
    what: str = ""
    only: tuple[str, ...] = ()
    rule: str = ""  # that gives them, once they are known to count


@dataclass(frozen=True, slots=True)
class Ward:
    kind: WardKind
    against: str = ""  # for damage reduction, what bypasses it
    amount: int = 0
    absorbs: int = 0  # the points that it has yet to stop before it ends; 0 for no limit

    @property
    def strength(self) -> int:
        return min(filter(None, (self.amount, self.absorbs)), default=0)


@dataclass(frozen=True, slots=True)
class ActiveRule:
    """`Elements` says what the fields mean."""

    id: str
    name: str
    _: KW_ONLY
    conditions: tuple[str, ...] = ()
    suspends: tuple[str, ...] = ()
    bonuses: tuple[Bonus, ...] = ()
    dice: tuple[ExtraDice, ...] = ()
    attacks: tuple[str, ...] = ()  # with no bonus to hit: "2 claws (1d6 plus grab)"
    wards: tuple[Ward, ...] = ()
    flags: tuple[str, ...] = ()
    size_steps: int = 0
    miss_chance: int = 0  # per cent
    triggers: tuple[Trigger, ...] = ()
    aura: int = 0  # in feet
    weapon: tuple[str, ...] = ()  # it counts only for an attack with these traits
    level: int = 0  # of its triggers
    dc: int | None = None  # of its triggers, and of the save to end it

    @property
    def is_gaze(self) -> bool:
        return any("gaze" in each.descriptors for each in self.triggers)

    def has(self, flag: str, facts: Facts = NO_FACTS) -> bool:
        return has_among(self.flags, flag, facts)


def worked_out(
    rule: Elements, figures: Figures, choice: str = "", dice: Dice | None = None
) -> dict[str, Any]:
    """The fields of an `ActiveRule`. Traits that speak of its level or its choice are settled."""
    choices = rule.choices if isinstance(rule, Rule) else ()
    known = Facts(frozenset({choice}), {"level": figures["level"]})

    def is_settled(trait: str) -> bool:
        return all(word in choices or word.endswith(" level") for word in words_in(trait))

    def counts(only: Iterable[str]) -> bool:
        return not known.lacks(filter(is_settled, only))

    def unsettled(only: Iterable[str]) -> tuple[str, ...]:
        return tuple(each.replace(CHOSEN, choice) for each in only if not is_settled(each))

    def settled(trigger: Trigger) -> Trigger:
        # A trigger is run as a rule of its own, which knows nothing of this one's choices.
        outcomes = (
            each.model_copy(update={"only": unsettled(each.only)})
            for each in trigger.outcomes
            if counts(each.only)
        )
        kept = tuple(outcomes) if choices else trigger.outcomes
        return trigger.model_copy(update={"only": unsettled(trigger.only), "outcomes": kept})

    def number(formula: Amount | None) -> int:
        return number_at(formula or 0, figures, dice)

    bonuses = (
        Bonus(b.to, number(b.amount), _kind(b.kind), unsettled(b.only), b.by_hands, b.follows)
        for b in rule.bonuses
        if counts(b.only)
    )
    attacks = (
        f"{each.name} ({f'{amount_at(each.amount, figures)} {each.what}'.strip()})"
        for each in rule.attacks
        if counts(each.only)
    )
    more_damage = (
        ExtraDice(each.name or what or "extra", amount, what, unsettled(each.only))
        for each in rule.dice
        if counts(each.only) and (amount := amount_at(each.amount, figures))
        for what in [each.what.replace(CHOSEN, choice)]
    )
    wards = (
        Ward(w.kind, w.against.replace(CHOSEN, choice), number(w.amount), number(w.absorbs))
        for w in rule.wards
        if counts(w.only)
    )
    flags = (
        WHEN.join([flag, *unsettled(only)])
        for flag, *only in (each.split(WHEN) for each in rule.flags)
        if counts(only)
    )
    fields = {
        "conditions": rule.conditions,
        "suspends": rule.suspends,
        "bonuses": tuple(bonus for bonus in bonuses if bonus.amount or bonus.follows),
        "attacks": tuple(each.replace(CHOSEN, choice) for each in attacks),
        "dice": tuple(more_damage),
        "wards": (*wards, *(Ward("immunity", each) for each in rule.immune)),
        "flags": tuple(flags),
        "size_steps": rule.size_steps,
        "miss_chance": rule.miss_chance,
    }
    if isinstance(rule, Rule) and (rule.triggers or rule.aura):
        triggers = tuple(
            settled(each) for each in rule.triggers if each.on != "landing" and counts(each.only)
        )
        fields |= {"triggers": triggers, "aura": number(rule.aura), "level": figures["level"]}
    return fields


def activated(rule: Rule, figures: Figures, dc: int | None = None) -> ActiveRule:
    """For a rule that is always in force. Of its choices, it has the first."""
    choice = next(iter(rule.choices), "")
    return ActiveRule("", rule.name, dc=dc, **worked_out(rule, figures, choice))


def _kind(written: str) -> str:
    kind = written.replace("armour", "armor")
    return {"untyped": "", "natural armor": "natural"}.get(kind, kind)

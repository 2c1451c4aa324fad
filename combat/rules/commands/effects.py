"""Commands about effects, counters and the passing of time."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from .. import combatant, limits
from ..combatant import BonusTarget, Edge
from ..conditions import CONDITIONS
from ..stats import Save
from .fields import (
    AboutOne,
    AnyCase,
    BaseCommand,
    Length,
    Model,
    Name,
    Natural,
    Number,
    Points,
    Positive,
    Several,
    Text,
    Total,
    Who,
    Word,
    one_or_many,
)
from .harm import Sourced


def _a_condition(name: str) -> str:
    if name not in CONDITIONS:
        raise ValueError(f"{name!r} is not one of the built-in conditions.")
    return name


class Bonus(Model):
    """A bonus, or below 0 a penalty. Those of one `kind` do not stack, but dodge and untyped do."""

    to: Annotated[BonusTarget, AnyCase]
    amount: Number
    kind: Word = ""

    def value(self) -> combatant.Bonus:
        return combatant.Bonus(self.to, self.amount, "" if self.kind == "untyped" else self.kind)


class Workings(Model):
    """What an effect does while it lasts."""

    conditions: Annotated[
        tuple[Annotated[Word, AfterValidator(_a_condition)], ...],
        Field(max_length=limits.LIST),
        BeforeValidator(one_or_many, json_schema_input_type=str | list[str]),
    ] = ()
    """Conditions that it brings, besides the one that it may be named after."""
    bonuses: Annotated[tuple[Bonus, ...], Field(max_length=limits.LIST)] = ()
    size_steps: Annotated[int, Field(ge=-8, le=8)] = 0
    """Size categories gained, or below 0 lost."""
    half_speed: bool = False
    bleed: Points = 0
    """Damage at each upkeep, until healed."""
    save: Annotated[Save, AnyCase] | None = None
    """A save that is repeated each turn to end it."""

    @property
    def is_blank(self) -> bool:
        return not any(getattr(self, name) for name in Workings.model_fields)

    @property
    def hinders(self) -> bool:
        penalty = any(bonus.amount < 0 for bonus in self.bonuses)
        condition = any(CONDITIONS[key].harmful for key in self.conditions)
        return penalty or condition or bool(self.bleed or self.half_speed or self.save)


class Preset(Workings):
    """A spell, or an effect that a GM uses often. It counts down on its caster's turn."""

    name: Name
    rounds: Natural = 0
    rounds_per_level: Natural = 0
    """Added to `rounds` for each caster level. With neither, it is open-ended."""
    reminder: Text = ""
    level: Annotated[int, Field(ge=0, le=9)] = 0
    """Its spell level. Whoever casts it is taken to be of a level that can."""

    @property
    def least_caster_level(self) -> int:
        return max(1, 2 * self.level - 1)

    def lasts(self, caster_level: int) -> int | None:
        return min(self.rounds + self.rounds_per_level * caster_level, limits.ROUNDS) or None


class Timespan(Model):
    rounds: Length | None = None
    minutes: Length | None = None
    hours: Length | None = None


class AddEffect(Workings, Timespan, Sourced):
    """Put a condition, a spell or anything else on one or many. With no length it is open-ended."""

    type: Literal["effect"] = "effect"
    name: Name | None = None
    """Required, unless a preset gives it. A built-in condition's or spell's brings its workings."""
    clock: Who | None = None
    """Whose turn counts it down. By default, as the rule set says."""
    edge: Edge | None = None
    """Count down at the `start` of that turn, or at its `end`."""
    preset: Name | Preset | None = None
    """The name of a built-in spell, or a preset of one's own."""
    caster_level: Positive | None = None
    """For a preset's length. By default, the caster's level."""
    dc: Number | None = None
    """Of the repeated save."""
    secret: bool = False

    @model_validator(mode="after")
    def _named(self) -> Self:
        if not (self.name or self.preset):
            raise ValueError("An effect needs a `name` or a `preset`.")
        return self


class EndEffect(BaseCommand):
    """End an effect on some of its targets, or with no `who` on all of them."""

    type: Literal["end_effect"] = "end_effect"
    effect: Who
    """Its id or name."""
    who: Several = ()


class Cast(AboutOne):
    """Begin a spell that takes a round. It completes just before the caster's next turn."""

    type: Literal["cast"] = "cast"
    name: Name


class Grapple(AboutOne):
    """Link two combatants in a grapple. Ending it on either frees both."""

    type: Literal["grapple"] = "grapple"
    target: Who
    pin: bool = False


class SetCounter(AboutOne):
    """Make, change or remove a counter."""

    type: Literal["counter"] = "counter"
    name: Name
    value: Points | None = None
    change: Total | None = None
    """Added to the value: -1 uses one."""
    maximum: Natural | None = None
    each_round: Number | None = None
    """Added at each upkeep: -1 for rounds of rage, and 0 to stop."""
    recharge: Length | None = None
    """Once it is empty, it refills after this many rounds: `1d4`."""
    remove: bool = False


class PassTime(Timespan, BaseCommand):
    """Let time pass between fights."""

    type: Literal["pass_time"] = "pass_time"

    @model_validator(mode="after")
    def _some_time(self) -> Self:
        if not (self.rounds or self.minutes or self.hours):
            raise ValueError("Give `rounds`, `minutes` or `hours`.")
        return self


class Rest(BaseCommand):
    """A night's rest: a hit point a level, a point of each ability's damage, and full counters."""

    type: Literal["rest"] = "rest"
    full: bool = False
    """Heal all hit points and ability damage instead."""

"""What an effect does while it lasts, as commands and presets give it."""

from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from combat.rules.commands.fields import AnyCase, Model, Name, Points, Text, Word, one_or_many
from combat.rules.model import limits
from combat.rules.model.combatant import Bonus, BonusTarget
from combat.rules.model.number_types import Natural, Number
from combat.rules.model.stats import Save
from combat.rules.modifiers.conditions import CONDITIONS


def _a_condition(name: str) -> str:
    if name not in CONDITIONS:
        raise ValueError(f"{name!r} is not one of the built-in conditions.")
    return name


class BonusField(Model):
    """A bonus, or below 0 a penalty. Those of one `kind` do not stack, but dodge and untyped do."""

    to: Annotated[BonusTarget, AnyCase]
    amount: Number
    kind: Word = ""

    def value(self) -> Bonus:
        return Bonus(self.to, self.amount, "" if self.kind == "untyped" else self.kind)


class Workings(Model):
    """What an effect does while it lasts."""

    conditions: Annotated[
        tuple[Annotated[Word, AfterValidator(_a_condition)], ...],
        Field(max_length=limits.LIST),
        BeforeValidator(one_or_many, json_schema_input_type=str | list[str]),
    ] = ()
    """Conditions that it brings, besides the one that it may be named after."""
    bonuses: Annotated[tuple[BonusField, ...], Field(max_length=limits.LIST)] = ()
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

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
    against: Word = ""
    """It counts only against this, such as `fear` or `evil`."""
    every: Natural = 0
    """It grows by 1 for so many caster levels `above` a level, to at `most` an amount."""
    above: Number = 0
    most: Natural = limits.NUMBER

    def at_level(self, level: int) -> Bonus:
        growth = max(0, level - self.above) // self.every if self.every else 0
        size = min(abs(self.amount) + growth, self.most)
        kind = self.kind.replace("armour", "armor")
        kind = {"untyped": "", "natural armor": "natural"}.get(kind, kind)
        return Bonus(self.to, size if self.amount >= 0 else -size, kind, self.against)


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
    hasted: bool = False
    """One more swing in a full attack. Its bonus to speed at most doubles the speed."""
    miss_chance: Annotated[int, Field(ge=0, le=100)] = 0
    mirror_images: bool = False
    """1d4 of them, and one more for every three caster levels, up to 8."""
    ends_on_attack: bool = False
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
    obvious: bool = False
    """Anyone would see it, so players are shown it on an enemy too, without its duration."""
    level: Annotated[int, Field(ge=0, le=9)] = 0
    """Its spell level. Whoever casts it is taken to be of a level that can."""

    @property
    def scales(self) -> bool:
        return bool(self.rounds_per_level or any(bonus.every for bonus in self.bonuses))

    @property
    def least_caster_level(self) -> int:
        return max(1, 2 * self.level - 1)

    def lasts(self, caster_level: int) -> int | None:
        return min(self.rounds + self.rounds_per_level * caster_level, limits.ROUNDS) or None

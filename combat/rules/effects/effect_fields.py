"""What an effect does while it lasts, as commands and presets give it."""

from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from combat.rules.commands.fields import AnyCase, Formula, Model, Points, Word, one_or_many
from combat.rules.commands.hp_input import read_types
from combat.rules.model import limits
from combat.rules.model.combatant import Bonus, BonusTarget, Ward, WardKind
from combat.rules.model.damage import ENERGY_TYPES
from combat.rules.model.dice import Dice
from combat.rules.model.number_types import Natural, Number
from combat.rules.model.spells.formulas import amount_at
from combat.rules.model.stats import Save
from combat.rules.modifiers.conditions import CONDITIONS

CHOSEN = "chosen"  # stands for whatever the caster picks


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


class WardField(Model):
    """A defence that an effect lends."""

    kind: WardKind
    against: Word = ""
    """An energy, what it is immune to, or what bypasses damage reduction."""
    amount: Formula | None = None
    absorbs: Formula | None = None
    """The effect ends once it has stopped this many points."""

    @model_validator(mode="after")
    def _complete(self) -> Self:
        of_energy = self.kind in ("resistance", "half damage")
        if of_energy and self.against not in (*ENERGY_TYPES, CHOSEN):
            raise ValueError(f"Say which energy: {', '.join(ENERGY_TYPES)}.")
        if self.kind == "immunity" and not self.against:
            raise ValueError("Say what it is immune to.")
        if self.kind not in ("immunity", "half damage") and not (self.amount or self.absorbs):
            raise ValueError(f"Give an amount for {self.kind}.")
        return self

    def at_level(self, dice: Dice, level: int, choice: str) -> Ward:
        amount, absorbs = (
            dice.roll(amount_at(each, level)).total if each else 0
            for each in (self.amount, self.absorbs)
        )
        return Ward(self.kind, choice if self.against == CHOSEN else self.against, amount, absorbs)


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
    ends_on_damage: bool = False
    undispellable: bool = False
    wards: Annotated[tuple[WardField, ...], Field(max_length=limits.LIST)] = ()
    temp_hp: Formula | None = None
    """Temporary hit points, which go when it ends."""
    burn: Points = 0
    """Damage at each upkeep, which healing does not stop."""
    burn_type: Annotated[Word, AfterValidator(lambda word: " ".join(read_types(word)))] = ""
    bleed: Points = 0
    """Damage at each upkeep, until healed."""
    save: Annotated[Save, AnyCase] | None = None
    """A save that is repeated each turn to end it."""

    @property
    def is_blank(self) -> bool:
        doing = Workings.model_fields.keys() - {"undispellable"}
        return not any(getattr(self, name) for name in doing)

    @property
    def hinders(self) -> bool:
        penalty = any(bonus.amount < 0 for bonus in self.bonuses)
        condition = any(CONDITIONS[key].harmful for key in self.conditions)
        return penalty or condition or bool(self.bleed or self.burn or self.half_speed or self.save)

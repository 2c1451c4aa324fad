"""Commands about hit points, ability scores and dice."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, model_validator

from ..entries import read_entry
from ..state import Check
from ..stats import Ability, Save
from .fields import (
    AboutSeveral,
    AnyCase,
    BaseCommand,
    DamageTypes,
    Face,
    Hits,
    Name,
    Number,
    Points,
    Several,
    Text,
    Total,
    Totals,
    Who,
)


class Sourced(AboutSeveral):
    source: Who | None = None
    """Who does it. By default, whoever is acting."""


class Harm(Sourced):
    amount: Hits
    """A number or a roll, or several hits: `12,9,14`."""
    types: DamageTypes = ()
    """Such as `slashing magic` or `fire`. With none, the amount is final."""
    nonlethal: bool = False
    bypass: bool = False
    """Ignore damage reduction, resistance and immunity."""


class Damage(Harm):
    """Deal damage. Typed damage meets the target's defences hit by hit."""

    type: Literal["damage"] = "damage"


class Area(Harm):
    """One roll of damage on several, each with a save for half."""

    type: Literal["area"] = "area"
    save: Annotated[Save, AnyCase] = "ref"
    dc: Number | None = None
    """With a DC, saves that are not given are rolled. Without, only those in `saved` save."""
    saved: Several = ()
    totals: Totals = {}
    """Saves rolled with real dice."""
    ask: bool = True
    """Ask players for their own saves."""
    negates: bool = False
    """A successful save means no damage."""

    @model_validator(mode="after")
    def _something_to_beat(self) -> Self:
        if self.totals and self.dc is None:
            raise ValueError("Save totals need a `dc` to be held against.")
        return self


class Heal(Sourced):
    """Heal hit points and as much nonlethal damage. Stabilises, and stops bleed."""

    type: Literal["heal"] = "heal"
    amount: Points


class TempHp(Sourced):
    """Give temporary hit points. The higher of old and new stays; 0 takes them away."""

    type: Literal["temp_hp"] = "temp_hp"
    amount: Points


def _readable(text: str) -> str:
    read_entry(text)
    return text


class Hp(Sourced):
    """The one hit point field: `7`, `+5`, `t10`, `n4`, `2d6+3` or `12,9 fire`."""

    type: Literal["hp"] = "hp"
    entry: Annotated[Name, AfterValidator(_readable)]

    def meaning(self) -> Damage | Heal | TempHp:
        """The command that the entry stands for."""
        entry = read_entry(self.entry)
        common = self.model_dump(include={"key", "turn", "who", "source"}, exclude_none=True)
        if entry.does == "damage":
            return Damage(
                **common, amount=entry.amounts, types=entry.types, nonlethal=entry.nonlethal
            )
        return (Heal if entry.does == "heal" else TempHp)(**common, amount=entry.amounts[0])


class Stabilise(AboutSeveral):
    """Make the dying stable, as first aid does."""

    type: Literal["stabilise"] = "stabilise"


class AbilityDamage(AboutSeveral):
    """Deal ability damage or drain. An amount below 0 restores it."""

    type: Literal["ability"] = "ability"
    ability: Annotated[Ability, AnyCase]
    amount: Total
    drain: bool = False


class NegativeLevels(AboutSeveral):
    """Give negative levels. An amount below 0 takes them away."""

    type: Literal["negative_levels"] = "negative_levels"
    amount: Total = 1


class Roll(BaseCommand):
    """Roll `dice`, or a `check` with each combatant's true modifier."""

    type: Literal["roll"] = "roll"
    dice: Total | None = None
    """By default, a d20."""
    who: Several = ()
    check: Annotated[Check, AnyCase] | None = None
    dc: Number | None = None
    die: Face | None = None
    """The face of a real d20, for a check."""
    label: Text = ""
    secret: bool = False
    ask: bool = False
    """Ask players to make the check themselves."""

    @model_validator(mode="after")
    def _someone_checks(self) -> Self:
        if self.check and not self.who:
            raise ValueError("Say `who` makes the check.")
        return self

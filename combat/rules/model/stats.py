"""What a creature brings to a fight. A figure that nobody gave is None."""

from dataclasses import dataclass
from typing import Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field

from combat.rules.model import limits
from combat.rules.model.number_types import Feet, Natural, Number

Size = Literal[
    "fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"
]
Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
Save = Literal["fort", "ref", "will"]

SIZES: tuple[Size, ...] = get_args(Size)
ABILITIES: dict[Ability, str] = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
SCORE_FIELDS: dict[Ability, str] = {
    "str": "strength",
    "dex": "dex",
    "con": "con",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
SAVES: dict[Save, str] = {"fort": "Fortitude", "ref": "Reflex", "will": "Will"}


def ability_modifier(score: int | None) -> int:
    """The modifier of an ability score; a missing score gives +0."""
    return 0 if score is None else (score - 10) // 2


@dataclass(frozen=True, slots=True)
class Reduction:
    """Damage reduction. `bypass` is as printed: "magic", "cold iron or good", "" for DR/—."""

    amount: int
    bypass: str = ""

    def __str__(self) -> str:
        return f"DR {self.amount}/{self.bypass or '—'}"


@dataclass(frozen=True, slots=True)
class Resistance:
    """Energy resistance, such as fire 10."""

    energy: str
    amount: int

    def __str__(self) -> str:
        return f"resist {self.energy} {self.amount}"


@dataclass(frozen=True, slots=True)
class ShareResisted:
    """5e resists half of a type's damage, or all of it. `bypass` is as for damage reduction."""

    kind: str
    whole: bool = False
    bypass: str = ""


class PrintedStats(BaseModel):
    """The stats that a fight and a sheet hold alike.

    One that is added here is in `add` and `edit`, on sheets and in both editors, under its title.
    """

    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)

    modifier: Number | None = Field(None, title="Initiative")
    """To initiative. By default, the Dex modifier."""
    ac: Number | None = Field(None, title="AC")
    touch: Number | None = Field(None, title="Touch AC")
    flat_footed_ac: Number | None = Field(None, title="Flat-footed")
    cmb: Number | None = Field(None, title="CMB")
    cmd: Number | None = Field(None, title="CMD")
    sr: Number | None = Field(None, title="SR")
    fort: Number | None = Field(None, title="Fortitude")
    ref: Number | None = Field(None, title="Reflex")
    will: Number | None = Field(None, title="Will")
    perception: Number | None = Field(None, title="Perception")
    stealth: Number | None = Field(None, title="Stealth")
    strength: Natural | None = Field(None, title="Str")
    intelligence: Natural | None = Field(None, title="Int")
    wisdom: Natural | None = Field(None, title="Wis")
    charisma: Natural | None = Field(None, title="Cha")
    level: Natural | None = Field(None, title="Level")
    xp: int | None = Field(None, title="XP", ge=0, le=limits.XP)
    space: Feet | None = Field(None, title="Space, ft.")
    """By default, that of its size."""
    reach: Feet | None = Field(None, title="Reach, ft.")
    uncanny_dodge: bool = Field(False, title="Uncanny dodge")
    evasion: bool = Field(False, title="Evasion")
    improved_evasion: bool = Field(False, title="Improved evasion")
    combat_reflexes: bool = Field(False, title="Combat Reflexes")
    ferocity: bool = Field(False, title="Ferocity")


class PlainStats(PrintedStats):
    """With those that a sheet may leave out, and that a fight then has a default for."""

    dex: Natural | None = Field(10, title="Dex")
    con: Natural | None = Field(10, title="Con")
    """Null for a creature with no Con score."""
    hit_dice: Natural | None = Field(None, title="Hit Dice")
    speed: Natural | None = Field(30, title="Speed")
    regeneration: Natural = Field(0, title="Regeneration")
    fast_healing: Natural = Field(0, title="Fast healing")
    long: bool = Field(False, title="Long, not tall")
    reach_weapon: bool = Field(False, title="Reach weapon")


class Stats(PlainStats):
    """A creature's own numbers, before anything happens to it. Words are in lower case.

    The fields below are text on a sheet, and are typed more freely in a command.
    """

    hp: int | None = None  # the maximum
    cr: str | None = None  # as printed: "1/3", "7"
    size: Size = "medium"
    dr: tuple[Reduction, ...] = ()
    resistances: tuple[Resistance, ...] = ()
    shares_resisted: tuple[ShareResisted, ...] = ()
    immunities: tuple[str, ...] = ()
    vulnerabilities: tuple[str, ...] = ()
    regeneration_stopped_by: tuple[str, ...] = ()

    def changed(self, **stats: object) -> Self:
        return self.model_copy(update=stats)

    @property
    def initiative(self) -> int:
        """The initiative modifier: the sheet's own, or else the Dex modifier."""
        return ability_modifier(self.dex) if self.modifier is None else self.modifier

    def score(self, ability: Ability) -> int | None:
        """One ability score, by its short name."""
        score: int | None = getattr(self, SCORE_FIELDS[ability])
        return score

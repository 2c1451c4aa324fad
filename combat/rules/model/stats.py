"""What a creature brings to a fight. A figure that nobody gave is None."""

from dataclasses import dataclass
from typing import Literal, get_args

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
class Stats:
    """A creature's own numbers, before anything that happens to it. Words are in lower case."""

    modifier: int | None = None  # to initiative; None means the Dex modifier
    dex: int | None = 10
    con: int | None = 10  # None means no Con score: undead and constructs
    strength: int | None = None
    intelligence: int | None = None
    wisdom: int | None = None
    charisma: int | None = None

    hp: int | None = None  # the maximum
    hit_dice: int | None = None  # how many
    level: int | None = None
    cr: str | None = None  # as printed: "1/3", "7"
    xp: int | None = None

    ac: int | None = None
    touch: int | None = None
    flat_footed_ac: int | None = None
    cmb: int | None = None
    cmd: int | None = None
    sr: int | None = None
    fort: int | None = None
    ref: int | None = None
    will: int | None = None
    perception: int | None = None
    stealth: int | None = None

    speed: int | None = 30
    size: Size = "medium"
    long: bool = False  # on four legs or more, with the shorter reach
    space: float | None = None  # in feet; None means the figure for its size
    reach: float | None = None
    reach_weapon: bool = False

    dr: tuple[Reduction, ...] = ()
    resistances: tuple[Resistance, ...] = ()
    immunities: tuple[str, ...] = ()
    vulnerabilities: tuple[str, ...] = ()
    regeneration: int = 0
    regeneration_stopped_by: tuple[str, ...] = ()
    fast_healing: int = 0

    evasion: bool = False
    improved_evasion: bool = False
    uncanny_dodge: bool = False
    combat_reflexes: bool = False
    ferocity: bool = False

    @property
    def initiative(self) -> int:
        """The initiative modifier: the sheet's own, or else the Dex modifier."""
        return ability_modifier(self.dex) if self.modifier is None else self.modifier

    def score(self, ability: Ability) -> int | None:
        """One ability score, by its short name."""
        score: int | None = getattr(self, _SCORE_FIELDS.get(ability, ability))
        return score


_SCORE_FIELDS = {"str": "strength", "int": "intelligence", "wis": "wisdom", "cha": "charisma"}

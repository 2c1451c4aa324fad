"""Commands about who is in the fight."""

from dataclasses import asdict, dataclass, fields, replace
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from .. import limits, stats
from ..combatant import OutReason
from ..state import Hero
from ..stats import Size, Stats
from .fields import (
    AboutOne,
    AboutSeveral,
    AboutSide,
    AnyCase,
    BaseCommand,
    Feet,
    Length,
    LongText,
    Model,
    Name,
    Natural,
    Number,
    Points,
    Positive,
    Text,
    Total,
    Who,
    Word,
    Words,
)


class Reduction(Model):
    """Damage reduction: 10/magic is `{"amount": 10, "bypass": "magic"}`."""

    amount: Natural
    bypass: Text = ""


class Resistance(Model):
    energy: Word
    amount: Natural


class StatFields(Model):
    """A creature's numbers, flat. All are optional."""

    modifier: Number | None = None
    """To initiative. By default, the Dex modifier."""
    dex: Natural | None = 10
    con: Natural | None = 10
    """Null for a creature with no Con score."""
    strength: Natural | None = None
    intelligence: Natural | None = None
    wisdom: Natural | None = None
    charisma: Natural | None = None
    hp: Points | None = None
    """Maximum hit points. Dice are rolled for each combatant."""
    hit_dice: Natural | None = None
    level: Natural | None = None
    cr: Text | None = None
    xp: Annotated[int, Field(ge=0, le=1_000_000_000)] | None = None
    ac: Number | None = None
    touch: Number | None = None
    flat_footed_ac: Number | None = None
    cmb: Number | None = None
    cmd: Number | None = None
    sr: Number | None = None
    fort: Number | None = None
    ref: Number | None = None
    will: Number | None = None
    perception: Number | None = None
    stealth: Number | None = None
    speed: Natural | None = 30
    size: Annotated[Size, AnyCase] = "medium"
    long: bool = False
    space: Feet | None = None
    reach: Feet | None = None
    reach_weapon: bool = False
    dr: Annotated[tuple[Reduction, ...], Field(max_length=limits.LIST)] = ()
    resistances: Annotated[tuple[Resistance, ...], Field(max_length=limits.LIST)] = ()
    immunities: Words = ()
    vulnerabilities: Words = ()
    regeneration: Natural = 0
    regeneration_stopped_by: Words = ()
    fast_healing: Natural = 0
    evasion: bool = False
    improved_evasion: bool = False
    uncanny_dodge: bool = False
    combat_reflexes: bool = False
    ferocity: bool = False

    def over(self, base: Stats, hp: int | None) -> Stats:
        """`base`, with the numbers that were given here. `hp` is the result of rolling it."""
        given: dict[str, Any] = {
            name: getattr(self, name) for name in self.model_fields_set & STAT_NAMES
        }
        if "dr" in given:
            given["dr"] = tuple(stats.Reduction(dr.amount, dr.bypass.lower()) for dr in self.dr)
        if "resistances" in given:
            given["resistances"] = tuple(
                stats.Resistance(each.energy, each.amount) for each in self.resistances
            )
        if "hp" in given:
            given["hp"] = hp
        return replace(base, **given)


STAT_NAMES = frozenset(each.name for each in fields(Stats))


class Add(StatFields, BaseCommand):
    """Add a combatant, or several alike, at any time."""

    type: Literal["add"] = "add"
    name: Name
    side: Word = "enemy"
    """`party`, `enemy` or any other word. Those with a `master` are on its side."""
    total: Total | None = None
    """Its initiative total."""
    count: Length | None = None
    """How many. They are numbered, carrying on from any of the same name."""
    group: bool = False
    """They share one initiative and one turn."""
    master: Who | None = None
    """A mount, companion or summons acts with its master."""
    rounds: Length | None = None
    """A summons leaves after this many rounds."""
    casting: bool = False
    """The master takes a round to summon it: it arrives just before their next turn."""
    arrives: Positive | None = None
    """The round in which it enters. Until then it is in no order."""
    hidden: bool = False
    until_turn: bool = False
    """Hidden until its first turn begins."""
    public_name: Text = ""
    """What players see instead of its name."""
    notes: LongText = ""
    creature: Name | None = None
    """The id of its stat block."""

    @model_validator(mode="after")
    def _one_way_in(self) -> Self:
        if self.casting and not self.master:
            raise ValueError("A summons that takes a round to cast needs a `master`.")
        if self.master and self.arrives:
            raise ValueError("Give `master` or `arrives`, not both.")
        return self

    @classmethod
    def of(cls, name: str, creature_stats: Stats, /, **more: object) -> Self:
        """The command that adds a creature with these stats. `more` holds any other fields."""
        usual = asdict(Stats())
        given = {key: value for key, value in asdict(creature_stats).items() if value != usual[key]}
        return cls.model_validate({"name": name, **given, **more})


class Edit(StatFields, AboutOne):
    """Change a combatant. Only the fields that are given change."""

    may_be_blank = ("public_name", "notes")

    type: Literal["edit"] = "edit"
    name: Name | None = None
    side: Word | None = None
    public_name: Text | None = None
    """Blank to show its true name."""
    notes: LongText | None = None


class Remove(AboutOne):
    """Take a combatant or a timed event out of the fight. If it is acting, the turn passes on."""

    type: Literal["remove"] = "remove"


class Arrive(AboutOne):
    """Bring in a waiting wave now."""

    type: Literal["arrive"] = "arrive"


class Out(AboutSide):
    """Mark as dead, captured or fled. The row stays and its turns are passed over."""

    type: Literal["out"] = "out"
    reason: Annotated[OutReason, AnyCase] = "dead"


class Back(AboutSide):
    """Reverse `out`."""

    type: Literal["back"] = "back"


class Hide(AboutSide):
    """Hide from the players and the table screen."""

    type: Literal["hide"] = "hide"
    until_turn: bool = False
    """It shows itself when its turn next begins."""


class Reveal(AboutSide):
    """Show to the players."""

    type: Literal["reveal"] = "reveal"


class Group(AboutSeveral):
    """Have several share the place of the first. Nobody gains or loses a turn."""

    type: Literal["group"] = "group"


class Ungroup(AboutSeveral):
    """Give each its own place, on the same count."""

    type: Literal["ungroup"] = "ungroup"


@dataclass(frozen=True, slots=True)
class Muster:
    """Bring the fight's heroes in line with the campaign's party. No client can send this."""

    heroes: tuple[Hero, ...]

"""Commands about who is in the fight."""

from dataclasses import asdict, dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import model_validator

from ..combatant import OutReason
from ..state import Hero
from ..stats import Stats
from .fields import (
    AboutOne,
    AboutSeveral,
    AboutSide,
    AnyCase,
    BaseCommand,
    Length,
    LongText,
    Name,
    Positive,
    Text,
    Total,
    Who,
    Word,
)
from .numbers import STAT_NAMES, StatFields, cleared, in_step_with_ac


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
    """Change a combatant. Only the fields that are given change, and a blank one is cleared.

    A new `ac` is taken for a change of armour: unless they are given too, flat-footed AC moves with
    it, and touch AC stays but is never above it. CMD moves with touch AC.
    """

    may_be_blank = ("name", "side", "public_name", "notes")

    type: Literal["edit"] = "edit"
    name: Name | None = None
    side: Word | None = None
    public_name: Text | None = None
    """Blank to show its true name."""
    notes: LongText | None = None

    @model_validator(mode="before")
    @classmethod
    def _clear_blank_stats(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        blank = (name for name in STAT_NAMES if data.get(name) == "")
        return data | {name: cleared(name) for name in blank}

    def over(self, base: Stats, hp: int | None) -> Stats:
        return in_step_with_ac(base, super().over(base, hp), self.model_fields_set)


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
    overrule: bool = False
    """They flee although they cannot act, as when they are carried off."""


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

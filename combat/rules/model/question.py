"""What every open question has. Each kind is a subclass, declared in the package that asks it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from types import MappingProxyType
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import PlainSerializer, PlainValidator, TypeAdapter

from combat.rules.model.dice import Amount

if TYPE_CHECKING:
    from combat.rules.commands.step import Step
    from combat.rules.model.fight import Fight


class Wording(NamedTuple):
    """How a question is put: as a roll with its modifier, or with the words of two buttons."""

    text: str
    roll: bool = False
    modifier: int = 0
    yes: str = ""
    no: str = ""
    changes: str = ""  # the field of `Reply` that can be typed beside the yes
    field: Literal["total", "die", "amount"] = "total"  # of `Reply`, that a roll is typed into
    dice: str = ""  # what is rolled, if that is not a d20
    others: tuple[tuple[str, str], ...] = ()  # more fields that can be typed, with their labels
    ticks: tuple[tuple[str, int], ...] = ()  # conditional bonuses, by what they are against
    choices: tuple[tuple[str, str], ...] = ()  # more ways to say yes, with their labels
    picks: tuple[tuple[str, str, bool], ...] = ()  # whom it can be for: id, name, and if ticked
    note: str = ""  # in small print


class Reply(NamedTuple):
    accept: bool = True
    total: Amount | None = None
    die: int | None = None
    amount: Amount | None = None
    rounds: Amount | None = None
    against: tuple[str, ...] = ()
    overrule: bool = False
    extras: Mapping[str, Amount] = MappingProxyType({})
    by_player: bool = False
    choice: str | None = None
    targets: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Question:
    """A question about `who`. The GM can answer any; their player can unless it is `gm_only`."""

    kinds: ClassVar[dict[str, type["Question"]]] = {}
    kind: ClassVar[str]
    # It decides whether something interrupts the turn, so no player may end the turn over it.
    interrupts: ClassVar[bool] = False
    # A player's deed that waits for the GM. Only the GM's word drops it.
    proposes: ClassVar[bool] = False

    id: str
    who: str
    gm_only: bool = False

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            cls.kinds[cls.kind] = cls

    @property
    def lands(self) -> bool:
        """Whether it is harm on its way, which is rolled and lands even if the fight ends."""
        return False

    @property
    def purpose(self) -> str:
        """What the API calls it."""
        return self.kind

    @property
    def holds(self) -> str | None:
        """The id of the held action that waits for the answer."""
        return None

    def wording(self, fight: "Fight", gm: bool) -> Wording:
        raise NotImplementedError

    def answer(self, step: "Step", reply: Reply) -> None:
        """Do what follows from the reply. The question is closed afterwards."""
        raise NotImplementedError

    def stands(self, fight: "Fight") -> bool:
        """False once it no longer makes sense, which drops it."""
        return True

    def is_open(self, fight: "Fight") -> bool:
        """False while it has to wait for another."""
        return True

    def lapses(self, fight: "Fight", everyones: bool) -> bool:
        """Whether the turn that is ending closes it. The GM's Next closes `everyones` questions."""
        return not self.proposes and (everyones or fight.is_acting(fight.combatants[self.who]))

    def lapse(self, step: "Step") -> None:
        """What comes of it when it is closed with no answer."""


@cache
def _adapter(kind: str) -> TypeAdapter[Question]:
    return TypeAdapter(Question.kinds[kind])


def _dump(question: Question) -> dict[str, Any]:
    own = _adapter(question.kind).dump_python(question, mode="json", exclude_defaults=True)
    return {"kind": question.kind, **own}


def _load(data: dict[str, Any]) -> Question:
    if data.get("kind") not in Question.kinds:
        raise ValueError("There is no such kind of question.")
    return _adapter(data["kind"]).validate_python(data)


AnyQuestion = Annotated[Question, PlainValidator(_load), PlainSerializer(_dump)]

"""The fight: who is in it, their order, whose turn it is and what it is waiting for."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from typing import Any, Literal, TypeVar

from pydantic import model_validator

from combat.rules.model.combatant import (
    NEVER,
    Combatant,
    Deed,
    Readied,
)
from combat.rules.model.copying import replace
from combat.rules.model.hero_between_fights import Hero
from combat.rules.model.question import AnyQuestion, Question
from combat.rules.model.rule_sets import RuleSet
from combat.rules.model.secrecy import Line
from combat.rules.model.spells.castings import Casting, Stop
from combat.rules.model.stat_block.trap import Trap
from combat.rules.model.swings import AttackRecord, Verdict
from combat.rules.model.upgrades import upgrade_fight

Square = tuple[int, int]

Phase = Literal["camp", "setup", "initiative", "surprise", "round", "last_call", "ended"]
Check = Literal["fort", "ref", "will", "perception", "stealth", "attack", "cmb"]


@dataclass(frozen=True, slots=True)
class TimedEvent:
    name: str
    round: int  # when it is next announced
    repeats: bool = False
    secret: bool = False


@dataclass(slots=True)
class Place:
    """A place in the order: one combatant, several, or none (an event, a clock left behind)."""

    id: str
    members: tuple[str, ...] = ()
    count: int | None = None
    came_up: int = NEVER
    reason: Line | None = None  # why the count stands where it does
    explained: bool = False  # that reason is more than its roll
    roll_off: tuple[int, ...] = ()
    grouped: bool = False  # set up as a group, which it stays even with one member left
    tied: bool = False  # and the tied have yet to decide
    provisional: bool = False  # the count was rolled for a late player, who is asked for theirs
    anchor: str | None = None  # of a clock: the place at which it began, until that moves
    event: TimedEvent | None = None
    arrives: int | None = None  # in `Fight.waiting`: the round in which this wave enters
    casting: str | None = None  # in `Fight.waiting`: the effect whose end summons these
    lasts: int | None = None  # in `Fight.waiting`: the rounds for which a summons will stay

    @property
    def is_clock(self) -> bool:
        return not self.members and self.event is None


@dataclass(slots=True)
class Turn:
    """A turn under way, or with `readied` an interrupt."""

    members: tuple[str, ...]
    readied: Readied | None = None
    used: bool = False  # the readied action has been logged
    seen: bool = True  # the players know of this interrupt
    seed: int | None = None  # of the dice for what follows it, if players cannot see it


@dataclass(frozen=True, slots=True)
class Held:
    """Something declared, which waits unresolved while readiers are asked and act."""

    id: str
    who: str
    deed: Deed
    depth: int  # how many turns were under way
    interrupted: bool = False
    seen: bool = False  # the players know of the interrupt
    damage: int = 0  # taken meanwhile
    spell_level: int | None = None
    route: tuple[Square, ...] = ()  # what is left of a move on the board
    stepping: bool = False
    provoked: tuple[str, ...] = ()  # enemies that the move has provoked already
    command: str = ""  # as JSON, if it is one that goes on by itself
    words: str = ""  # for what it does, where its deed's would mislead
    seed: int | None = None  # of the dice with which it goes on

    @property
    def may_be_spoiled(self) -> bool:
        return self.interrupted and self.deed != "turn" and not self.command


@dataclass(frozen=True, slots=True)
class Ruling:
    """The GM's word on one swing of an attack, or on one target of a casting or all of it."""

    about: str  # the attack's id, or the casting's
    part: str = ""  # the swing's key, or the target's id
    die: int | None = None
    total: int | None = None
    verdict: Verdict | None = None
    stopped: bool | None = None
    still_to_pass: tuple[Stop, ...] = ()  # although `stopped` is False
    saved: bool | None = None
    on_answer: bool = False  # `saved` takes the place of an answer, and counts when that did
    save_die: int | None = None  # of a save that is rolled again
    amount: int | None = None
    was_critical: bool = False  # damage that was typed for the swing holds only while that is so

    def lifts(self, stop: Stop) -> bool:
        return self.stopped is False and stop not in self.still_to_pass


@dataclass(frozen=True, slots=True)
class Replay:
    """What it takes to play the turn again: see `rules.replay`."""

    start: "Fight"  # less the combatants and the order that are still the same
    commands: tuple[tuple[str, int], ...] = ()  # as JSON, each with the seed of its dice
    owed: tuple[tuple[int, str], ...] = ()  # who came to be owed a turn, by the command's place


@dataclass(slots=True)
class Fight:
    """`Fight(rules)` is a new encounter, and `Fight(rules, "camp")` the time between fights."""

    rules: RuleSet = RuleSet()  # noqa: RUF009 (frozen)
    phase: Phase = "setup"
    round: int = 0
    seconds: int = 0
    marker: int = 0  # rises whenever the phase, the round or the actor changes
    turns_taken: int = 0  # in this round, that players have seen
    added: int = 0  # combatants, ever
    combatants: dict[str, Combatant] = field(default_factory=dict)
    order: list[Place] = field(default_factory=list)
    waiting: list[Place] = field(default_factory=list)
    turns: list[Turn] = field(default_factory=list)  # the outermost first
    prompts: tuple[AnyQuestion, ...] = ()
    held: tuple[Held, ...] = ()
    attacks: tuple[AttackRecord, ...] = ()  # of this turn, and any that wait for an answer
    castings: tuple[Casting, ...] = ()  # the same, and any that are still being cast
    board: Square | None = None  # its width and height, if it is switched on
    lined_up: tuple[str, ...] = ()  # tokens that nobody has moved since it was laid out
    traps: tuple[Trap, ...] = ()
    heroes: tuple[Hero, ...] = ()  # who was called in, and who was absent, at the last sync_party
    before_turn: "Fight | None" = None  # kept only while a delayer could still step in ahead
    rulings: tuple[Ruling, ...] = ()
    replay: Replay | None = field(default=None, compare=False)  # while a result can be changed

    _upgrade = model_validator(mode="before")(staticmethod(upgrade_fight))

    def ruling(self, about: str, part: str = "") -> Ruling:
        ruled = (each for each in self.rulings if (each.about, each.part) == (about, part))
        return next(ruled, None) or _unruled(about, part)

    def rule_on(self, ruling: Ruling) -> None:
        earlier = self.ruling(ruling.about, ruling.part)
        self.rulings = (*(each for each in self.rulings if each is not earlier), ruling)

    def copy(self) -> "Fight":
        """A copy that can be changed freely. It has no `before_turn` and no `replay`."""
        return replace(
            self,
            combatants={key: _copy_combatant(each) for key, each in self.combatants.items()},
            order=[_copy_place(place) for place in self.order],
            waiting=[_copy_place(place) for place in self.waiting],
            turns=[_copy_turn(turn) for turn in self.turns],
            before_turn=None,
            replay=None,
        )

    def put(self, who: Combatant, square: Square | None) -> None:
        """Whoever is inside it goes along."""
        who.at, self.lined_up = square, tuple(id for id in self.lined_up if id != who.id)
        for held in filter(None, (self.combatants.get(e.partner or "") for e in who.effects)):
            if square and held.at and held.inside == who.id:
                self.put(held, square)

    def with_earlier(self) -> list["Fight"]:
        return [self, *self.before_turn.with_earlier()] if self.before_turn else [self]

    def share_unchanged(self, earlier: "Fight") -> None:
        """Hold the very same objects where they are equal, so that `is` tells what changed."""
        for key, who in self.combatants.items():
            was = earlier.combatants.get(key, who)
            if was is not who and was == who and was.block is who.block:
                self.combatants[key] = was
        places = {place.id: place for place in earlier.order}
        self.order = [
            same if (same := places.get(each.id, each)) == each else each for each in self.order
        ]
        if self.before_turn and self.before_turn is not earlier.before_turn:
            self.before_turn.share_unchanged(self)

    def members(self, of: Place | Turn) -> list[Combatant]:
        return [self.combatants[member] for member in of.members]

    def in_order(self) -> Iterator[Combatant]:
        """Everyone who has arrived, highest first."""
        return map(self.combatants.__getitem__, chain.from_iterable(map(_members, self.order)))

    def is_hidden(self, place: Place) -> bool:
        """Whether it has a row for the GM and none for the players."""
        if place.event:
            return place.event.secret
        return bool(place.members) and not any(who.visible for who in self.members(place))

    def index(self, place: Place) -> int:
        return next(at for at, each in enumerate(self.order) if each is place)

    def clock_before(self, place: Place, new_id: str) -> Place:
        """A new clock just before a place. It first comes up in the next round."""
        at = self.index(place)
        self.order.insert(at, Place(new_id, count=place.count, came_up=self.round, anchor=place.id))
        return self.order[at]

    def place_of_turn(self) -> Place | None:
        """Whose turn it is. During an interrupt, that is still the outermost actor's."""
        members = next((turn.members for turn in self.turns if turn.members), None)
        return self.place_of(self.combatants[members[0]]) if members else None

    def place_of(self, who: Combatant) -> Place:
        places = self.waiting if who.waiting else self.order
        return next(place for place in places if who.id in place.members)

    def turn_of(self, who: Combatant) -> Turn | None:
        """The turn or interrupt that it is in, whether under way or suspended."""
        return next((turn for turn in self.turns if who.id in turn.members), None)

    def close_question(self, question: Question) -> None:
        self.prompts = tuple(each for each in self.prompts if each.id != question.id)

    def is_asked(self, who: Combatant, kind: type[Question]) -> bool:
        return any(isinstance(each, kind) and each.who == who.id for each in self.prompts)

    def is_present(self, held: Held) -> bool:
        """Whether it belongs to the turn under way, and not to one that is suspended."""
        return held.depth == len(self.turns)

    def is_acting(self, who: Combatant) -> bool:
        return bool(self.turns) and who.id in self.turns[-1].members

    def is_companion(self, who: Combatant) -> bool:
        """It belongs to a character from fight to fight, whether or not she is in this one."""
        return any(hero.master and hero.character == who.character for hero in self.heroes)

    @property
    def current(self) -> Combatant | None:
        """Whoever is acting; of a group, its first member."""
        if self.turns and self.turns[-1].members:
            return self.combatants[self.turns[-1].members[0]]
        return None

    @property
    def started(self) -> bool:
        return self.phase not in ("camp", "setup")

    @property
    def running(self) -> bool:
        """Whether a round, the surprise round included, is under way."""
        return self.phase in ("surprise", "round", "last_call")

    @property
    def countless(self) -> bool:
        """Whether this is a surprise round that comes before initiative."""
        return self.running and self.round == 0 and self.rules.ambush_precedes_initiative


T = TypeVar("T", Combatant, Place, Turn)


def _copier(kind: type[T]) -> Callable[[T], T]:
    """Several times quicker than `copy.copy`, and every command copies every row."""
    values: Callable[[T], Any] = attrgetter(*(each.name for each in fields(kind)))
    return lambda original: kind(*values(original))


_members = attrgetter("members")
_unruled = lru_cache(maxsize=64)(Ruling)
_copy_combatant = _copier(Combatant)
_copy_place = _copier(Place)
_copy_turn = _copier(Turn)


def results_in(fight: Fight) -> set[str]:
    """The ids of the attacks and castings that have gone off, and that the GM could rule on."""
    gone_off = (each.id for each in fight.castings if each.stage in ("proposed", "landing"))
    return {*(each.id for each in fight.attacks), *gone_off}

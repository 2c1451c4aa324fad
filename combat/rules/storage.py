"""Fights and events as JSON, with defaults left out.

Changing a default therefore changes what stored fights mean, and needs a new `FORMAT`.
Each combatant and each place has a line of its own, and is written again only if it has changed.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

from pydantic import TypeAdapter, ValidationError

from combat.rules import registry  # noqa: F401 (it loads the kinds of question)
from combat.rules.model.combatant import Combatant, Effect
from combat.rules.model.copying import replace
from combat.rules.model.events import Event
from combat.rules.model.fight import Fight, Place
from combat.rules.model.stats import Stats

FORMAT = 3  # `model.upgrades` reads the earlier ones.


class UnknownFormat(ValueError):
    """A fight saved by a newer version."""


@dataclass(slots=True)
class _Header:
    format: int


@dataclass(slots=True)
class _Stored(_Header):
    fight: Fight


_HEADER = TypeAdapter(_Header)
_STORED = TypeAdapter(_Stored)
_FIGHT = TypeAdapter(Fight)
_COMBATANTS = TypeAdapter(dict[str, Combatant])
_PLACE = TypeAdapter(Place)
_EVENTS = TypeAdapter(list[Event])

_ROSTER = b'{"combatants":{'
_COMBATANT_START, _PLACE_START = b'"', b'{"id"'


class Dumped:
    """A fight with its JSON."""

    def __init__(self, fight: Fight, data: bytes, lines: list[bytes] | None = None) -> None:
        self.fight, self.data, self._lines = fight, data, lines

    @property
    def lines(self) -> list[bytes]:
        self._lines = self._lines or self.data.split(b"\n")
        return self._lines

    @classmethod
    def of(cls, fight: Fight, earlier: "Dumped | None" = None) -> Self:
        known = (
            dict(zip(map(id, earlier.items()), earlier.item_lines(), strict=False))
            if earlier
            else {}
        )
        lines = [b'{"format":%d,"fight":' % FORMAT, *_lines(fight, known), b"}"]
        return cls(fight, b"\n".join(lines), lines)

    @classmethod
    def read(cls, data: bytes, earlier: "Dumped | None" = None) -> Self:
        """Whatever is the same as in `earlier` is shared with it."""
        if earlier is None:
            return cls(_sharing_alike(load(data)), data)
        lines = data.split(b"\n")
        pairs = zip(earlier.item_lines(), earlier.items(), strict=False)
        known = {line: item for line, item in pairs if isinstance(item, Combatant)}
        rest, rosters = _without_combatants(lines)
        fight = load(rest)
        for each, roster in zip(fight.with_earlier(), rosters, strict=False):
            everyone = (known.get(line) or _read_combatant(line) for line in roster)
            each.combatants = {who.id: who for who in everyone}
        fight.share_unchanged(earlier.fight)
        return cls(fight, data, lines)

    def items(self) -> Iterator[Combatant | Place]:
        fights = self.fight.with_earlier()
        return chain.from_iterable((*each.combatants.values(), *each.order) for each in fights)

    def item_lines(self) -> list[bytes]:
        """Those of `items`, or of as many as the JSON has on lines of their own."""
        return [line for line in self.lines if line.startswith((_COMBATANT_START, _PLACE_START))]


def dump(fight: Fight) -> bytes:
    return Dumped.of(fight).data


def _lines(fight: Fight, known: Mapping[int, bytes]) -> list[bytes]:
    combatants = [
        known.get(id(who)) or _COMBATANTS.dump_json({key: who}, exclude_defaults=True)[1:-1]
        for key, who in fight.combatants.items()
    ]
    places = [
        known.get(id(place)) or _PLACE.dump_json(place, exclude_defaults=True)
        for place in fight.order
    ]
    bare = replace(fight, combatants={}, order=[], before_turn=None)
    rest = _FIGHT.dump_json(bare, exclude_defaults=True)[1:-1]
    before_turn = (
        [b',"before_turn":', *_lines(fight.before_turn, known)] if fight.before_turn else []
    )
    return [
        _ROSTER,
        *_with_commas(combatants),
        b'},"order":[',
        *_with_commas(places),
        b"]," + rest if rest else b"]",
        *before_turn,
        b"}",
    ]


def _with_commas(lines: list[bytes]) -> list[bytes]:
    separated = [b","] * (2 * len(lines) - 1)
    separated[::2] = lines
    return separated


def _sharing_alike(fight: Fight) -> Fight:
    """As before it was stored, creatures of a kind share their stats, and targets their effects."""
    stats: dict[Stats, Stats] = {}
    effects: dict[Effect, Effect] = {}
    for who in (who for each in fight.with_earlier() for who in each.combatants.values()):
        who.stats = stats.setdefault(who.stats, who.stats)
        who.effects = tuple(map(effects.setdefault, who.effects, who.effects))
    return fight


def _without_combatants(lines: list[bytes]) -> tuple[bytes, list[list[bytes]]]:
    """The rest of the JSON, and the combatants' lines of each fight in it."""
    rest: list[bytes] = []
    rosters: list[list[bytes]] = []
    for line in lines:
        if line.startswith(_COMBATANT_START):
            rosters[-1].append(line)
        elif line != b"," or not rest[-1].endswith(_ROSTER):
            rest.append(line)
            if line.endswith(_ROSTER):
                rosters.append([])
    return b"".join(rest), rosters


def _read_combatant(line: bytes) -> Combatant:
    (who,) = _COMBATANTS.validate_json(b"{%b}" % line).values()
    return who


def load(data: bytes | str) -> Fight:
    try:
        stored = _STORED.validate_json(data)
    except ValidationError:
        _check_format(_HEADER.validate_json(data))
        raise
    _check_format(stored)
    return stored.fight


def _check_format(header: _Header) -> None:
    if header.format > FORMAT:
        raise UnknownFormat("This fight was saved by a newer version of Six Seconds.")


def dump_events(events: Sequence[Event]) -> bytes:
    return _EVENTS.dump_json(list(events), exclude_defaults=True)


def load_events(data: bytes | str) -> list[Event]:
    return _EVENTS.validate_json(data)

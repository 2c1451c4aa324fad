"""Fights and events as JSON, with defaults left out.

Changing a default therefore changes what stored fights mean, and needs a new `FORMAT`.
Each combatant has a line of its own, so that only those who changed are written or parsed again.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from combat.rules import registry  # noqa: F401 (it loads the kinds of question)
from combat.rules.model.combatant import Combatant
from combat.rules.model.events import Event
from combat.rules.model.fight import Fight

FORMAT = 2  # It only adds fields and kinds of question to format 1.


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
_EVENTS = TypeAdapter(list[Event])
_OPENING = b'{"format":%d,"fight":{"combatants":{' % FORMAT


class Dumped(NamedTuple):
    """A fight with its JSON."""

    data: bytes
    fight: Fight

    def lines(self) -> Iterator[tuple[bytes, Combatant]]:
        """None for JSON that is all on one line."""
        return zip(_split(self.data)[1], self.fight.combatants.values(), strict=False)


def dump(fight: Fight, earlier: Dumped | None = None) -> bytes:
    known = {id(who): line for line, who in earlier.lines()} if earlier else {}
    lines = [
        known.get(id(who)) or _COMBATANTS.dump_json({key: who}, exclude_defaults=True)[1:-1]
        for key, who in fight.combatants.items()
    ]
    rest = _FIGHT.dump_json(replace(fight, combatants={}), exclude_defaults=True)[1:-1]
    return _join(_OPENING, lines, b"}%b%b}}" % (b"," if rest else b"", rest))


def load(data: bytes | str, earlier: Dumped | None = None) -> Fight:
    if not (earlier and isinstance(data, bytes) and data.startswith(_OPENING + b"\n")):
        return _parse(data)
    known = dict(earlier.lines())
    opening, lines, ending = _split(data)
    fight = _parse(_join(opening, [line for line in lines if line not in known], ending))
    parsed = iter(fight.combatants.values())
    everyone = (known.get(line) or next(parsed) for line in lines)
    return replace(fight, combatants={who.id: who for who in everyone})


def _join(opening: bytes, lines: list[bytes], ending: bytes) -> bytes:
    return b"\n".join([opening, b"\n,\n".join(lines), ending]) if lines else opening + ending


def _split(data: bytes) -> tuple[bytes, list[bytes], bytes]:
    parts = data.split(b"\n")
    return parts[0], parts[1:-1:2], parts[-1]


def _parse(data: bytes | str) -> Fight:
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

"""Fights and events as JSON, with defaults left out.

Changing a default therefore changes what stored fights mean, and needs a new `FORMAT`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter, ValidationError

from combat.rules import registry  # noqa: F401 (it loads the kinds of question)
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
_EVENTS = TypeAdapter(list[Event])


def dump(fight: Fight) -> bytes:
    return _STORED.dump_json(_Stored(FORMAT, fight), exclude_defaults=True)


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

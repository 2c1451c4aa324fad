"""What a hub is told of a committed step: enough to follow it without asking the database."""

from copy import copy
from datetime import datetime
from typing import Any, Literal, TypedDict

from combat.models import Encounter

COLUMNS = (
    "state",
    "phase",
    "round",
    "turn_began",
    "undos",
    "redos",
    "party_revision",
    "public_clock",
)


class StepMessage(TypedDict):
    type: Literal["step"]
    encounter: str
    version: int
    columns: dict[str, Any]
    turn_began_at: str
    events: bytes | None  # None after an undo, a redo or a reset
    undone: int | None  # the version of the step that an undo took back


def of(encounter: Encounter, events: bytes | None, undone: int | None) -> StepMessage:
    return {
        "type": "step",
        "encounter": encounter.id.hex,
        "version": encounter.version,
        "columns": {column: getattr(encounter, column) for column in COLUMNS},
        "turn_began_at": encounter.turn_began_at.isoformat(),
        "events": events,
        "undone": undone,
    }


def apply_to(earlier: Encounter, message: StepMessage) -> Encounter:
    encounter = copy(earlier)
    encounter.version = message["version"]
    encounter.turn_began_at = datetime.fromisoformat(message["turn_began_at"])
    for column, value in message["columns"].items():
        setattr(encounter, column, value)
    return encounter

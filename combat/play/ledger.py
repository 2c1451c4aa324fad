"""Writing a step down: the new state and its entry, in the caller's transaction."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from django.db import connection
from django.utils import timezone

from combat import broadcast
from combat.models import Campaign, Encounter, Entry
from combat.play import statements
from combat.play.scenes import Scene, keep, stored
from combat.rules import storage
from combat.rules.events import Event
from combat.rules.state import Fight

# What a hub needs to move its copy of an encounter on without asking the database.
PUSHED = ("state", "version", "phase", "round", "turn_began", "undos", "redos")


@dataclass(frozen=True)
class Step:
    fight: Fight
    command: dict[str, Any]
    events: Sequence[Event] = ()
    sender: str = ""
    key: str | None = None
    snapshot: bytes | None = None
    # An undo, a redo or a reset: the turn is a new one, and the log is to be read afresh.
    leaps: bool = False


def lock(
    campaign_id: UUID, encounter_id: UUID, key: str | None = None, sender: str = ""
) -> tuple[Encounter, bool]:
    """Read an encounter once its campaign's earlier commands are done, on whichever process.

    Also tells whether the sender has used this key before.
    """
    if connection.features.has_select_for_update:  # SQLite's transactions queue by themselves.
        Campaign.objects.select_for_update(no_key=True).values("id").filter(id=campaign_id).first()
    return statements.select(campaign_id, encounter_id, key, sender)


def record(encounter: Encounter, before: Fight, step: Step, *, was_live: bool) -> Scene:
    fight = step.fight
    changes = stored(fight) | {"version": encounter.version + 1}
    if step.leaps or moment(before) != moment(fight):
        changes |= {"turn_began": changes["version"], "turn_began_at": timezone.now()}
    if before.phase == "setup" != fight.phase and not step.leaps:
        Encounter.objects.filter(id=encounter.id).update(prepared=storage.dump(before))
    for column, value in changes.items():
        setattr(encounter, column, value)
    keep(encounter, fight)

    # What the GM did while preparing is not part of the story that the players hear.
    backstage = fight.phase == "setup" or (before.phase, fight.phase) == ("setup", "ended")
    events = storage.dump_events([replace(e, public=None) if backstage else e for e in step.events])
    entry = Entry(
        encounter=encounter,
        version=encounter.version,
        round=fight.round,
        sender=step.sender,
        key=step.key,
        command=step.command,
        events=json.loads(events),
        snapshot=step.snapshot,
    )
    statements.save(encounter, entry)

    if encounter.live != was_live:
        broadcast.campaign_changed(encounter.campaign_id)
    else:
        message = {
            "type": "step",
            "encounter": encounter.id.hex,
            "columns": {column: getattr(encounter, column) for column in PUSHED},
            "turn_began_at": encounter.turn_began_at.isoformat(),
            "events": None if step.leaps else events,
        }
        broadcast.after_commit(encounter.campaign_id, message)
    return Scene(encounter, fight, step.events)


def moment(fight: Fight) -> tuple[object, ...]:
    return fight.marker, fight.phase, fight.round, fight.current and fight.current.id

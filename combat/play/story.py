"""Reading the log back: what has happened since the last reset, less what was undone."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from combat.models import Encounter
from combat.rules import storage
from combat.rules.events import Event

RECENT_ENTRIES = 300


@dataclass(frozen=True, slots=True)
class Passage:
    """The events of one command."""

    version: int
    round: int
    events: Sequence[Event]


def story(encounter: Encounter, after_version: int = 0) -> list[Passage]:
    """Oldest first."""
    versions = after_version + 1, encounter.version
    entries = encounter.entries.filter(undone=False, version__range=versions)
    rows = entries.order_by("-version").values_list("version", "round", "command__type", "events")
    this_run = takewhile(lambda row: row[2] != "reset", rows)
    passages = [
        Passage(version, round, storage.load_events(json.dumps(events)))
        for version, round, _, events in this_run
        if events
    ]
    return passages[::-1]


def recent(encounter: Encounter) -> list[Passage]:
    return trimmed(story(encounter, encounter.version - RECENT_ENTRIES), encounter)


def trimmed(passages: Sequence[Passage], encounter: Encounter) -> list[Passage]:
    """This round and the last, which is as much as a live screen shows."""
    round, version = encounter.round - 1, encounter.version - RECENT_ENTRIES
    return [each for each in passages if each.round >= round and each.version > version]

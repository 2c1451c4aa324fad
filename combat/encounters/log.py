"""Reading the log back: what has happened since the last reset, less what was undone."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from django.db.models import TextField
from django.db.models.functions import Cast

from combat.models import Encounter
from combat.rules import storage
from combat.rules.model.events import Event

RECENT_ENTRIES = 300


@dataclass(frozen=True, slots=True)
class LoggedCommand:
    """The events of one command."""

    version: int
    round: int
    events: Sequence[Event]

    def told_at(self, event: Event) -> int:
        """The players' version when they heard of it, which a look-ahead can make earlier."""
        return self.version if event.public_version is None else event.public_version


def read_log(
    encounter: Encounter, after_version: int = 0, from_round: int = 0
) -> list[LoggedCommand]:
    """Oldest first."""
    versions = after_version + 1, encounter.version
    entries = encounter.entries.filter(undone=False, version__range=versions).order_by("-version")
    # As text, which pydantic parses once, where Django would parse it first.
    rows = entries.values_list("version", "round", "command__type", Cast("events", TextField()))
    log = [
        LoggedCommand(version, round, storage.load_events(events))
        for version, round, _, events in takewhile(lambda row: row[2] != "reset", rows)
        if round >= from_round
    ]
    return log[::-1]


def recent(encounter: Encounter) -> list[LoggedCommand]:
    """This round and the last, which is as much as a live screen shows."""
    return read_log(encounter, encounter.version - RECENT_ENTRIES, encounter.round - 1)


def extend(
    log: Sequence[LoggedCommand], encounter: Encounter, events: list[Event]
) -> list[LoggedCommand]:
    """What `recent` would give after the encounter's latest command."""
    round, version = encounter.round - 1, encounter.version - RECENT_ENTRIES
    kept = [each for each in log if each.round >= round and each.version > version]
    return [*kept, LoggedCommand(encounter.version, encounter.round, events)]

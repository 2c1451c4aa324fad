"""Reading an encounter's fight, without parsing again the one that was last stored."""

import random
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from threading import Lock
from typing import NamedTuple
from uuid import UUID

from combat.encounters.lookup import SheetLookup
from combat.models import Encounter
from combat.rules.model.dice import Dice
from combat.rules.model.events import Event
from combat.rules.model.fight import Fight
from combat.rules.storage import Dumped

DICE = Dice(random.SystemRandom())
FIGHTS_KEPT = 300


@dataclass(frozen=True)
class EncounterState:
    encounter: Encounter
    fight: Fight
    events: Sequence[Event] = ()
    # After an undo or a redo, the first line of the step that was taken back or made again.
    retraced: str = ""


class Kept(NamedTuple):
    dumped: Dumped
    lookup: SheetLookup


# The last fight read or stored for each encounter. Nothing changes a fight in place, so the hub and
# the next command can share this one instead of parsing it, and its stat blocks, again.
keeping = Lock()
latest: OrderedDict[UUID, Kept] = OrderedDict()


def keep(encounter: Encounter, dumped: Dumped, lookup: SheetLookup | None = None) -> None:
    kept = Kept(dumped, lookup or lookup_for(encounter))
    with keeping:
        latest[encounter.id] = kept
        latest.move_to_end(encounter.id)
        if len(latest) > FIGHTS_KEPT:
            latest.popitem(last=False)


def lookup_for(encounter: Encounter) -> SheetLookup:
    kept = latest.get(encounter.id)
    if kept and kept.lookup.changed_at == encounter.campaign.changed_at:
        return kept.lookup
    return SheetLookup(encounter.campaign)


def already_read(encounter: Encounter) -> Fight | None:
    """It asks the database nothing, and so can be called on the event loop."""
    kept = latest.get(encounter.id)
    return kept.dumped.fight if kept and kept.dumped.data == bytes(encounter.state) else None


def read(encounter: Encounter) -> Fight:
    """With its stat blocks as their sheets now have them."""
    return read_dumped(encounter).fight


def read_dumped(encounter: Encounter) -> Dumped:
    lookup, kept = lookup_for(encounter), latest.get(encounter.id)
    earlier = kept.dumped if kept and kept.lookup is lookup else None
    if earlier and earlier.data == bytes(encounter.state):
        return earlier
    dumped = Dumped.read(bytes(encounter.state), earlier)
    lookup.attach(dumped.fight)
    keep(encounter, dumped, lookup)
    return dumped


def stored(dumped: Dumped) -> dict[str, object]:
    """The columns that hold a fight."""
    return {"state": dumped.data, "phase": dumped.fight.phase, "round": dumped.fight.round}

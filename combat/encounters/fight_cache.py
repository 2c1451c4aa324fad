"""Reading an encounter's fight, without parsing again the one that was last stored."""

import random
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from threading import Lock
from uuid import UUID

from combat.models import Encounter
from combat.rules import storage
from combat.rules.model.dice import Dice
from combat.rules.model.events import Event
from combat.rules.model.fight import Fight

DICE = Dice(random.SystemRandom())
FIGHTS_KEPT = 300


@dataclass(frozen=True)
class EncounterState:
    encounter: Encounter
    fight: Fight
    events: Sequence[Event] = ()
    # After an undo or a redo, the first line of the step that was taken back or made again.
    retraced: str = ""


# The last fight stored for each encounter, beside its bytes. Nothing changes a fight in place, so
# the hub and the next command can share this one instead of parsing it again.
keeping = Lock()
latest: OrderedDict[UUID, tuple[bytes, Fight]] = OrderedDict()


def keep(encounter: Encounter, fight: Fight) -> None:
    with keeping:
        latest[encounter.id] = bytes(encounter.state), fight
        latest.move_to_end(encounter.id)
        if len(latest) > FIGHTS_KEPT:
            latest.popitem(last=False)


def read(encounter: Encounter) -> Fight:
    state, kept = bytes(encounter.state), latest.get(encounter.id)
    return kept[1] if kept and kept[0] == state else storage.load(state)


def stored(fight: Fight) -> dict[str, object]:
    """The columns that hold a fight."""
    return {"state": storage.dump(fight), "phase": fight.phase, "round": fight.round}

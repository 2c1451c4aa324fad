"""An encounter together with its fight."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from combat.models import Campaign, Encounter
from combat.rules import storage
from combat.rules.dice import Dice
from combat.rules.events import Event
from combat.rules.state import Fight

DICE = Dice(random.SystemRandom())


@dataclass(frozen=True)
class Scene:
    encounter: Encounter
    fight: Fight
    events: Sequence[Event] = ()
    # After an undo or a redo, the first line of the step that was taken back or made again.
    retraced: str = ""


def read(encounter: Encounter) -> Fight:
    return storage.load(bytes(encounter.state))


def stored(fight: Fight) -> dict[str, object]:
    """The columns that hold a fight."""
    return {"state": storage.dump(fight), "phase": fight.phase, "round": fight.round}


def camp(campaign: Campaign) -> Encounter:
    """Where the party stands between fights, so that the same commands and screens serve there."""
    fresh = {"name": "Between fights", **stored(Fight(campaign.rule_set, "camp"))}
    return campaign.encounters.get_or_create(phase="camp", defaults=fresh)[0]

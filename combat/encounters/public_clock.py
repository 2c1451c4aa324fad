"""The version, turn and timer of the players' screens. No secret command moves them."""

import time
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from combat.models import Encounter
from combat.rules.initiative.turn_queries import public_moment
from combat.rules.look_ahead import look_ahead
from combat.rules.model.copying import replace
from combat.rules.model.events import Event
from combat.rules.model.fight import Fight


class PublicClock(NamedTuple):
    version: int
    turn_began: int  # the version at which the turn that players see began
    turn_began_at: float
    foretold: int  # the version at which players were told of what the look-ahead holds


def read(encounter: Encounter) -> PublicClock:
    """An encounter that is new, imported or upgraded sets out from the GM's."""
    if encounter.public_clock:
        return PublicClock(*encounter.public_clock)
    version = encounter.version
    return PublicClock(version, encounter.turn_began, encounter.turn_began_at.timestamp(), version)


def turn(encounter: Encounter) -> str:
    """What `Encounter.turn` is to the GM."""
    return f"{encounter.id.hex[:8]}-{read(encounter).turn_began}"


def advance(
    encounter: Encounter, before: Fight, after: Fight, events: Sequence[Event], restores: bool
) -> list[Event]:
    """Move the clock on if players notice this step, and mark each event with when they hear it."""
    clock, was, now = read(encounter), look_ahead(before), look_ahead(after)
    following = clock.version + 1
    foretold = Counter(event.public for event in was.events if event.public)
    marked = []
    for event in events:
        if event.public is None:
            marked.append(event)
            continue
        is_old = foretold[event.public] > 0
        foretold[event.public] -= is_old
        marked.append(replace(event, public_version=clock.foretold if is_old else following))

    if any(event.public_version == following for event in marked):
        clock = clock._replace(version=following)
    if public_moment(was.fight) != public_moment(now.fight):
        clock = PublicClock(following, following, time.time(), following)
    elif not (restores or foretold.total()) and any(event.public for event in now.events):
        clock = clock._replace(version=following, foretold=following)
    encounter.public_clock = list(clock)
    return marked

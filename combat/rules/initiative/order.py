"""The order: a stored list, highest first, which nothing sorts again by itself."""

from itertools import pairwise
from typing import Literal

from combat.rules.commands.base import AboutOne
from combat.rules.commands.fields import Who
from combat.rules.commands.step import Step
from combat.rules.model.combatant import Combatant
from combat.rules.model.fight import Fight, Place
from combat.rules.model.refusals import AgainstTheRules
from combat.rules.model.secrecy import Line, Part, gm_note, line, names


class Move(AboutOne):
    """Put a combatant or a timed event elsewhere in the order. Never costs or doubles a turn."""

    type: Literal["move"] = "move"
    before: Who | None = None
    """Last, if absent."""

    def run(self, step: Step) -> None:
        step.in_a_fight()
        fight, place = step.fight, step.find_place(self.who)
        before = step.find_place(self.before) if self.before else None
        if place is before:
            raise AgainstTheRules("Nobody can be put before themselves, or before their own group.")
        counts = not fight.countless
        if counts and before and (place.count is None) != (before.count is None):
            raise AgainstTheRules("Those who have no initiative total yet stand behind the others.")
        remove_place(fight, place)
        if counts and place.count is not None:
            unrolled = (each for each in occupied(fight) if each.count is None)
            put_before(fight, place, before or next(unrolled, None))
            fit(fight, place, place.count, "moved by the GM")
        else:
            put_before(fight, place, before)
        where = line(" before ", title(fight, before)) if before else " last"
        step.say("move", "The GM puts ", title(fight, place), where, ".", topic="bookkeeping")


def leader(fight: Fight, place: Place) -> Combatant:
    return fight.combatants[place.members[0]]


def occupied(fight: Fight) -> list[Place]:
    return [place for place in fight.order if place.members]


def known_to(fight: Fight, place: Place, others: list[Place]) -> list[Place]:
    """Those whose counts it may take. A count that players see must not tell of a hidden one."""
    if fight.is_hidden(place):
        return others
    return [each for each in others if not fight.is_hidden(each)]


def remove_place(fight: Fight, place: Place) -> None:
    """Take a place out of the order. Its clocks stay where they are."""
    del fight.order[fight.index(place)]
    for clock in fight.order:
        if clock.anchor == place.id:
            clock.anchor = None


def put_before(fight: Fight, place: Place, other: Place | None) -> None:
    """Last, with no `other`. It also goes before the clocks of `other` and of lower counts."""
    at = fight.index(other) if other else len(fight.order)
    while at and fight.order[at - 1].is_clock:
        clock = fight.order[at - 1]
        if not ((other and clock.anchor == other.id) or _is_lower(fight, clock, place)):
            break
        at -= 1
    fight.order.insert(at, place)


def _is_lower(fight: Fight, clock: Place, place: Place) -> bool:
    if fight.countless or place.count is None:
        return False
    return clock.count is None or clock.count < place.count


def recount(fight: Fight, place: Place, count: int | None, *why: Part) -> None:
    """Give a place a new count. A surprise round before initiative leaves the totals alone.

    The reason stays on show, so it names others to the GM alone: they may be hidden later.
    """
    if not fight.countless:
        place.count, place.tied, place.roll_off = count, False, ()
        place.reason = line(*why, f" in round {fight.round}" if fight.round else "")
        place.explained = True


def step_in(fight: Fight, place: Place, before: Place, *why: Part) -> None:
    """Move to just before another place, and take its count."""
    recount(fight, place, before.count, *why)
    if place is not before:
        remove_place(fight, place)
        put_before(fight, place, before)


def prune_clocks(fight: Fight) -> None:
    """Drop the clocks that count nothing down, and fit the others' counts between neighbours."""
    if not any(place.is_clock for place in fight.order):
        return
    present = {who.id: who for who in fight.in_order()}
    used = {effect.clock for who in present.values() for effect in who.effects if effect.rounds}
    used -= present.keys()
    fight.order = [place for place in fight.order if not place.is_clock or place.id in used]
    if fight.countless:
        return
    known = [place for place in fight.order if not fight.is_hidden(place)]
    for above, clock in pairwise(known):
        if clock.is_clock and above.count is not None:
            clock.count = above.count if clock.count is None else min(above.count, clock.count)
    for below, clock in pairwise(reversed(known)):
        if clock.is_clock and below.count is not None:
            clock.count = below.count if clock.count is None else max(below.count, clock.count)


def fit(fight: Fight, place: Place, count: int, *why: Part) -> None:
    """Change its count only as far as its neighbours need. Hidden ones give way to it."""
    counted = [each for each in fight.order if each.count is not None and not each.is_clock]
    for above, below in pairwise(known_to(fight, place, counted)):
        if below is place:
            count = min(count, above.count or 0)
        if above is place:
            count = max(count, below.count or 0)
    recount(fight, place, count, *why)
    at = counted.index(place)
    too_low = [each for each in counted[:at] if (each.count or 0) < count]
    too_high = [each for each in counted[at:] if (each.count or 0) > count]
    for hidden in too_low + too_high:
        recount(fight, hidden, count, "gave way to ", gm_note(title(fight, place)))


def title(fight: Fight, place: Place) -> Line:
    if place.event:
        return Line(place.event.name, None if place.event.secret else place.event.name)
    return names(fight.members(place))

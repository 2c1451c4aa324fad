"""The order: a stored list, highest first, which nothing sorts again by itself."""

from dataclasses import replace

from .combatant import Combatant
from .commands import Group, Move, Tie, Ungroup
from .refusals import AgainstTheRules
from .state import Fight, Place
from .step import Step
from .words import Line, Part, if_seen, line, names, private


def occupied(fight: Fight) -> list[Place]:
    return [place for place in fight.order if place.members]


def lift(fight: Fight, place: Place) -> None:
    del fight.order[fight.index(place)]


def put_before(fight: Fight, place: Place, other: Place | None) -> None:
    """The clocks that stand just before `other` stay there."""
    at = fight.index(other) if other else len(fight.order)
    while (
        other
        and at
        and fight.order[at - 1].is_clock
        and _belongs(fight.order[at - 1], place, other)
    ):
        at -= 1
    fight.order.insert(at, place)


def _belongs(clock: Place, newcomer: Place, other: Place) -> bool:
    if clock.count is None or newcomer.count is None:
        return True
    return clock.count == other.count or clock.count < newcomer.count


def recount(fight: Fight, place: Place, count: int | None, *why: Part) -> None:
    """Give a place a new count. A surprise round before initiative leaves the totals alone."""
    if not fight.countless:
        place.count, place.tied, place.roll_off = count, False, ()
        place.reason = line(*why, f" in round {fight.round}" if fight.round else "")


def step_in(fight: Fight, place: Place, before: Place, *why: Part) -> None:
    """Move to just before another place, and take its count."""
    recount(fight, place, before.count, *why)
    if place is not before:
        lift(fight, place)
        put_before(fight, place, before)


def tidy(fight: Fight) -> None:
    """Drop the clocks that count nothing down, and fit the others' counts between neighbours."""
    if not any(place.is_clock for place in fight.order):
        return
    present = {each.id: each for each in fight.in_order()}
    used = {effect.clock for each in present.values() for effect in each.effects if effect.rounds}
    fight.order = [p for p in fight.order if not p.is_clock or p.id in used - present.keys()]
    if fight.countless:
        return
    for neighbours, fit in (zip(fight.order, fight.order[1:], strict=False), min), (
        zip(fight.order[::-1], fight.order[-2::-1], strict=False), max,
    ):  # fmt: skip
        for known, clock in neighbours:
            if clock.is_clock and known.count is not None and (fit is min or not known.is_clock):
                clock.count = known.count if clock.count is None else fit(known.count, clock.count)


def move(step: Step, command: Move) -> None:
    step.in_a_fight()
    fight, place = step.fight, step.find_place(command.who)
    before = step.find_place(command.before) if command.before else None
    if place is before:
        raise AgainstTheRules("Nobody can be put before themselves, or before their own group.")
    if not fight.countless and None in (place.count, (before or place).count):
        raise AgainstTheRules("Only those who have an initiative total can be moved.")
    lift(fight, place)
    unrolled = (p for p in fight.order if p.count is None and p.members and not fight.countless)
    put_before(fight, place, before or next(unrolled, None))
    if not fight.countless and place.count is not None:
        at, count = fight.index(place), place.count
        above, below = (
            [p.count for p in part if p.count is not None and not p.is_clock]
            for part in (fight.order[:at], fight.order[at + 1 :])
        )
        recount(fight, place, max([min([count, *above[-1:]]), *below[:1]]), "moved by the GM")
    where = if_seen(" before ", title(fight, before)) if before else " last"
    step.say("move", title(fight, place), " is moved", where, ".", secret=True)


def title(fight: Fight, place: Place) -> Line:
    if place.event:
        return Line(place.event.name, None if place.event.secret else place.event.name)
    return names(fight.members(place))


def tied_places(fight: Fight, place: Place) -> list[Place]:
    if not place.tied or fight.countless:
        return []
    return [p for p in fight.order if p.tied and p.count == place.count and p is not place]


def tie(step: Step, command: Tie) -> None:
    fight, who = step.fight, step.find(command.who)
    place = fight.place_of(who)
    rivals = tied_places(fight, place)
    other = step.find_place(command.swap_with) if command.swap_with else None
    if not rivals or (other and not any(other is rival for rival in rivals)):
        raise AgainstTheRules(who, " has no such tie to settle.")
    if other:
        first, second = fight.index(place), fight.index(other)
        fight.order[first], fight.order[second] = other, place
    for each in place, *rivals:
        each.tied = False
        each.reason = Line(f"tied at {place.count}, and settled by the tied", public(each))
    step.say("tie", who, " settles the tie", private(f" at {place.count}"), ".")


def public(place: Place) -> str | None:
    return place.reason.public if place.reason else None


def retinue(fight: Fight, who: Combatant) -> list[Combatant]:
    """A combatant, and those in its place who act with it."""
    place = fight.place_of(who)
    return [each for each in fight.members(place) if each is who or each.master == who.id]


def split_off(step: Step, leaving: list[Combatant]) -> Place:
    """Give some of a place's members a place of their own, just after it."""
    fight, ids = step.fight, tuple(each.id for each in leaving)
    place = fight.place_of(leaving[0])
    if len(ids) == len(place.members):
        return place
    own = replace(place, id=step.dice.new_id(), members=ids, group="", tied=False)
    place.members = tuple(member for member in place.members if member not in ids)
    fight.order.insert(fight.index(place) + 1, own)
    return own


def join(fight: Fight, who: Combatant, place: Place) -> None:
    old = fight.place_of(who)
    if old is not place:
        old.members = tuple(member for member in old.members if member != who.id)
        place.members += (who.id,)
        if not old.members:
            lift(fight, old)


def group(step: Step, command: Group) -> None:
    step.in_a_fight()
    fight, everyone = step.fight, step.find_all(command.who)
    if len(everyone) < 2:
        raise AgainstTheRules("A group needs at least two members.")
    place = fight.place_of(everyone[0])
    if any(each.delaying or each.returning for each in [*everyone, *fight.members(place)]):
        raise AgainstTheRules("Someone who is delaying cannot be grouped until their turn is over.")
    for who in everyone[1:]:
        join(fight, who, place)
    place.group = command.name
    step.say("group", names(everyone), " act together.", secret=True)


def ungroup(step: Step, command: Ungroup) -> None:
    for who in reversed(step.find_all(command.who)):
        split_off(step, [who])
        step.say("group", who, " acts alone.", secret=True)

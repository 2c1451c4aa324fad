"""The list of places. Counts never rise down it, and nothing re-sorts it by itself."""

from collections.abc import Callable, Sequence

from .combatant import Combatant
from .commands import Group, Move, Ungroup
from .refusals import AgainstTheRules
from .scene import Scene
from .state import Fight, Place
from .words import Line, if_seen, line, names


def with_followers(fight: Fight, who: Combatant) -> list[Combatant]:
    """A combatant and those in its place who act with it."""
    found = {who.id: who}
    for member in fight.members(fight.place_of(who)):
        if member.master in found:
            found[member.id] = member
    return list(found.values())


def detach(scene: Scene, movers: Sequence[Combatant]) -> Place:
    """Take some out of their place, which stays behind with its clocks, into an unseated one."""
    old, ids = scene.fight.place_of(movers[0]), tuple(each.id for each in movers)
    old.members = tuple(member for member in old.members if member not in ids)
    new = Place(scene.new_id(), ids, old.count, old.came_up, old.reason, old.roll_off)
    new.group = old.group if len(ids) > 1 else ""
    for turn in scene.fight.turns:
        if turn.members and set(turn.members) <= set(ids):
            turn.place = new.id
    return new


def seat(fight: Fight, place: Place, before: Place | None) -> None:
    """Put a place just before another, or last. Events and clocks keep to their own counts."""
    index = fight.order.index(before) if before else len(fight.order)
    if place.count is not None and not fight.countless:
        while index and _belongs_below(fight.order[index - 1], place.count):
            index -= 1
    fight.order.insert(index, place)


def _belongs_below(other: Place, count: int) -> bool:
    return bool(other.members) if other.count is None else other.count < count


def seat_by(fight: Fight, place: Place, beats: Callable[[Place], bool]) -> None:
    """Put a place before the first combatant that it beats."""
    seat(fight, place, next((p for p in fight.order if p.members and beats(p)), None))


def take_count(fight: Fight, place: Place, count: int | None, reason: Line) -> None:
    """Before initiative there are no counts to take, and a total typed earlier is kept."""
    if not fight.countless:
        place.count, place.reason = count, reason


def is_due(fight: Fight, place: Place) -> bool:
    """Whether it has yet to come up in this round."""
    if not place.members:
        return place.came_up < fight.round
    return any(fight.combatants[member].came_up < fight.round for member in place.members)


def sweep(fight: Fight) -> None:
    """Drop the places that hold nothing any more."""
    fight.waiting = [place for place in fight.waiting if place.members]
    if all(place.members or place.event for place in fight.order):
        return
    used = {effect.clock for each in fight.combatants.values() for effect in each.effects}
    used.update(turn.place for turn in fight.turns)
    fight.order = [p for p in fight.order if p.members or p.event or p.id in used]


def event_named(fight: Fight, name: str) -> Place | None:
    """The timed event with this id or name, unless a combatant has it."""
    if any(each.name == name for each in fight.combatants.values()):
        return None
    return next((p for p in fight.order if p.event and name in (p.id, p.event.name)), None)


def _place_named(scene: Scene, name: str) -> Place:
    return event_named(scene.fight, name) or scene.fight.place_of(scene.present(name))


def _title(fight: Fight, place: Place) -> Line:
    if place.event:
        return Line(place.event.name, None if place.event.secret else place.event.name)
    return names(fight.members(place))


def move(scene: Scene, command: Move) -> None:
    fight = scene.fight
    place = _place_named(scene, command.who)
    before = _place_named(scene, command.before) if command.before else None
    if place is before:
        raise AgainstTheRules("Nobody can be moved before their own place.")
    if place.tied:
        settle(fight, place)
    if place.event:
        fight.order.remove(place)
    else:
        place = detach(scene, fight.members(place))
    if not fight.countless:
        _fit(fight, place, before)
    seat(fight, place, before)
    where = if_seen(" before ", _title(fight, before)) if before else line(" to the end")
    scene.say("move", "The GM moves ", _title(fight, place), where, ".")


def _fit(fight: Fight, place: Place, before: Place | None) -> None:
    """Change a count only as far as its new neighbours need."""
    index = fight.order.index(before) if before else len(fight.order)
    above = [p.count for p in fight.order[:index] if p.members and p.count is not None]
    rest = (p for p in fight.order[index:] if p.count is not None and (p.members or p.event))
    below = next(rest, None)
    count = place.count
    if count is not None and above:
        count = min(count, above[-1])
    if below and below.count is not None and (before is below or count is not None):
        count = below.count if count is None else max(count, below.count)
    if count != place.count:
        place.count, place.reason = count, line("moved here by the GM")


def settle(fight: Fight, place: Place) -> None:
    """The tie on this place's count is decided."""
    for other in fight.order:
        if other.count == place.count:
            other.tied = False


def group(scene: Scene, command: Group) -> None:
    fight = scene.fight
    leader, *others = (scene.present(each.id) for each in scene.several(command.who))
    place = fight.place_of(leader)
    for other in others:
        if other.id not in place.members:
            place.members += detach_for_good(fight, other)
    place.group = command.name or place.group
    scene.say("group", "One place now holds ", names(fight.members(place)), ".", secret=True)


def detach_for_good(fight: Fight, who: Combatant) -> tuple[str, ...]:
    """Take a combatant and its followers out of their place, and give their ids."""
    old, ids = fight.place_of(who), tuple(each.id for each in with_followers(fight, who))
    old.members = tuple(member for member in old.members if member not in ids)
    return ids


def ungroup(scene: Scene, command: Ungroup) -> None:
    fight = scene.fight
    for who in reversed(scene.several(command.who)):
        old = fight.place_of(scene.present(who.id))
        movers = with_followers(fight, who)
        if len(movers) < len(old.members):
            fight.order.insert(fight.order.index(old) + 1, detach(scene, movers))
    scene.say("group", "Ungrouped: ", names(scene.several(command.who)), ".", secret=True)

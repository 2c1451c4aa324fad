"""Initiative totals, ties, and where a newcomer goes."""

from itertools import count

from .combatant import NEVER, Combatant
from .commands import Initiative
from .dice import Amount
from .figures import Figures
from .order import lift, occupied, public, put_before, title
from .state import Fight, Place
from .step import Step
from .words import Line, party_only


def leader(fight: Fight, place: Place) -> Combatant:
    return fight.combatants[place.members[0]]


def modifier(fight: Fight, who: Combatant, gm: bool = True) -> int:
    return Figures(fight.rules, who, gm).initiative.value or 0


def initiative(step: Step, command: Initiative) -> None:
    step.in_a_fight()
    fight, who = step.fight, step.find(command.who)
    place = fight.place_of(who)
    roll(step, place, command.total, command.die)
    if fight.countless:
        return
    lift(fight, place)
    seat(step, place)
    # A latecomer whose total is corrected before it has acted is still a latecomer.
    if fight.running and all(each.upkept == NEVER for each in fight.members(place)):
        mind_the_turn(fight, place)


def roll(step: Step, place: Place, total: Amount | None = None, die: int | None = None) -> None:
    who = leader(step.fight, place)
    rolled = step.dice.check(modifier(step.fight, who), total, die)
    place.count, place.roll_off, place.tied = rolled.total, (), False
    told = f"rolled {rolled.total}"
    place.reason = Line(told + rolled.aside, told + rolled.aside if who.in_party else told)
    sentence = f": initiative {rolled.total}", party_only(who, rolled.aside), "."
    step.say("initiative", title(step.fight, place), *sentence)


def seat(step: Step, place: Place) -> None:
    """Put a place before the first that it beats. Nobody else moves."""
    fight = step.fight
    others = [each for each in fight.order if not each.is_clock]
    if fight.countless:
        rank = readiness(fight, place)
        beaten = (each for each in others if rank > readiness(fight, each))
    else:
        beaten = (each for each in others if beats(step, place, each))
    put_before(fight, place, next(beaten, None))


def readiness(fight: Fight, place: Place) -> tuple[int, ...]:
    """The order of a surprise round that comes before initiative. Timed events stand last."""
    if not place.members:
        return (0,)
    who = leader(fight, place)
    return 1, who.stats.initiative, who.stats.dex or 0, -who.joined


def beats(step: Step, place: Place, other: Place) -> bool:
    if place.count is None or other.count is None:
        return place.count is not None
    if place.count != other.count or not (place.members and other.members):
        return (place.count, bool(place.members)) > (other.count, bool(other.members))
    fight = step.fight
    ours, theirs = leader(fight, place), leader(fight, other)
    mine, yours = ours.stats.initiative, theirs.stats.initiative
    if fight.rules.ties == "decide":
        place.tied = other.tied = True
        return (mine, -ours.joined) > (yours, -theirs.joined)
    measure = "modifier"
    if fight.rules.ties == "dex":
        measure, mine, yours = "Dex", ours.stats.dex or 0, theirs.stats.dex or 0
    if mine == yours:
        measure, (mine, yours) = "roll-off", roll_off(step, place, other)
    why = f"tied at {place.count}: {measure} {max(mine, yours)} beats {min(mine, yours)}"
    for each in place, other:
        if not each.reason or each.reason.gm.startswith("rolled") or each is place:
            each.reason = Line(why, public(each))
    return mine > yours


def roll_off(step: Step, one: Place, other: Place) -> tuple[int, int]:
    """Each place keeps its dice, and rolls again only against one that has matched them all."""
    for attempt in count():
        for place in one, other:
            if len(place.roll_off) <= attempt:
                place.roll_off += (step.dice.die(20),)
                told = f" rolls {place.roll_off[-1]} to break the tie at {place.count}."
                step.say("tie", title(step.fight, place), told, secret=True)
        if one.roll_off[attempt] != other.roll_off[attempt]:
            break
    return one.roll_off[attempt], other.roll_off[attempt]


def mind_the_turn(fight: Fight, place: Place) -> None:
    """A latecomer above the turn, or at last call, first acts next round."""
    turn = fight.place_of_turn()
    missed = turn is None or fight.index(place) < fight.index(turn)
    place.came_up = fight.round if missed else NEVER
    for who in fight.members(place):
        who.came_up = place.came_up


def admit(step: Step, place: Place, total: Amount | None = None) -> None:
    """Bring a new place into the order, at any time."""
    fight = step.fight
    asked = not place.members or any(each.in_party for each in fight.members(place))
    due = (fight.running and not fight.countless) or (fight.phase == "initiative" and not asked)
    if total is not None or (due and place.count is None):
        roll(step, place, total)
    seat(step, place)
    if fight.running:
        mind_the_turn(fight, place)


def roll_missing(step: Step, party_too: bool) -> None:
    fight = step.fight
    for place in occupied(fight):
        if place.count is None and (party_too or not leader(fight, place).in_party):
            lift(fight, place)
            roll(step, place)
            seat(step, place)


def reseat(step: Step) -> None:
    """Into a surprise round with no counts, and out of it. A clock stays before its place."""
    fight = step.fight
    places, fight.order = fight.order, []
    if not fight.countless:
        for place in places:
            if place.members and place.count is None and not leader(fight, place).in_party:
                roll(step, place)
    for place in places:
        if not place.is_clock:
            seat(step, place)
    for clock, following in reversed(list(zip(places, [*places[1:], None], strict=False))):
        if clock.is_clock:
            clock.count = following.count if following else None
            fight.order.insert(fight.index(following) if following else len(fight.order), clock)

"""Why things are as they are, in the game's words."""

from . import health
from .combatant import Combatant, Edge, Effect
from .lineup import count_of, is_fallen
from .order import tied_places
from .state import Fight, Place
from .words import length


def why_count(fight: Fight, place: Place, gm: bool) -> str:
    if fight.countless:
        return "no counts yet: the aware act by initiative modifier, then by Dex"
    if place.count is None:
        return "has no initiative yet"
    if gm and place.tied and tied_places(fight, place):
        return f"tied at {place.count}: the tied decide, and stand by modifier until they do"
    return (place.reason and place.reason.tell(gm)) or f"on count {place.count}"


def why_passed_over(fight: Fight, who: Combatant) -> str | None:
    if is_fallen(fight, who):
        hindrance = health.hindrance(fight.rules, who)
        return f"passed over while {hindrance.cause if hindrance else 'down'}"
    return "surprised, and so sits this round out" if who.surprised else None


def why_flat_footed(fight: Fight, who: Combatant) -> str | None:
    if not who.flat_footed:
        return None
    if who.delaying:
        return "flat-footed until it acts, since it delayed its first turn"
    return "flat-footed until its first turn begins"


def ending(fight: Fight, effect: Effect, gm: bool) -> str:
    """Such as "ends as Ana's turn starts, round 4"."""
    saving = ", or on a save" if effect.save else ""
    if effect.rounds is None:
        return f"lasts until it is ended{saving}"
    verb = "completes" if effect.role == "casting" else "ends"
    if fight.phase in ("camp", "ended"):
        return f"{verb} in {length(effect.rounds)}"
    keeper = fight.combatants.get(effect.clock)
    if not (gm or _is_known(fight, effect)):
        return f"{verb} in about {length(effect.rounds)}{saving}"
    if keeper and not keeper.waiting:
        when = f"as {keeper.called(gm)}’s turn {effect.edge}s"
        last_counted = _last_counted(fight, keeper, effect.edge)
    else:
        place = next((each for each in fight.order if each.id == effect.clock), Place(""))
        count = count_of(fight, place)
        when = "where it began" if count is None else f"on count {count}"
        last_counted = place.came_up
    counts_this_round = fight.running and max(last_counted, effect.counted) < fight.round
    last = max(fight.round - counts_this_round, effect.counted) + effect.rounds
    return f"{verb} {when}, round {last}{saving}"


def _is_known(fight: Fight, effect: Effect) -> bool:
    """Whether its clock gives away nobody's name or count."""
    keeper = fight.combatants.get(effect.clock) or fight.combatants.get(effect.source or "")
    return keeper is None or keeper.visible


def _last_counted(fight: Fight, keeper: Combatant, edge: Edge) -> int:
    """The last round in which this edge of its turn came, or was missed by a latecomer."""
    if keeper.upkept < keeper.came_up and not fight.turn_of(keeper):
        return keeper.came_up
    return keeper.upkept if edge == "start" else keeper.closed


def happening(fight: Fight, place: Place) -> str:
    if place.event is None:
        return ""
    if place.event.repeats and place.event.round <= fight.round + 1:
        return "every round"
    return f"round {place.event.round}"

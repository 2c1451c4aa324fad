"""Why things are as they are, in the game's words."""

from combat.rules.initiative.ties import tied_places
from combat.rules.initiative.turn_queries import is_fallen
from combat.rules.model.combatant import Combatant
from combat.rules.model.fight import Fight, Place
from combat.rules.model.wording import FEW_ROUNDS, roughly
from combat.rules.modifiers import status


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
        hindrance = status.hindrance(fight.rules, who)
        return f"passed over while {hindrance.cause if hindrance else 'down'}"
    return "surprised, and so sits this round out" if who.surprised else None


def why_flat_footed(fight: Fight, who: Combatant) -> str | None:
    if not who.flat_footed:
        return None
    if who.delaying:
        return "flat-footed until it acts, since it delayed its first turn"
    return "flat-footed until its first turn begins"


def happening(fight: Fight, place: Place) -> str:
    if place.event is None:
        return ""
    if place.event.repeats and place.event.round <= fight.round + 1:
        return "every round"
    wait = place.event.round - fight.round
    return f"round {place.event.round}" if wait < FEW_ROUNDS else f"in {roughly(wait)}"

"""Why things are as they are, in the game's words."""

from . import health
from .combatant import Combatant, Effect
from .lineup import is_fallen
from .order import tied_places
from .state import Fight, Place
from .words import length


def why_count(fight: Fight, place: Place, gm: bool) -> str:
    if fight.countless:
        return "no counts yet: the aware act by initiative modifier, then by Dex"
    if place.count is None:
        return "has no initiative yet"
    if gm and tied_places(fight, place):
        return f"tied at {place.count}: the tied decide, and stand by modifier until they do"
    return (place.reason and place.reason.tell(gm)) or f"on count {place.count}"


def why_passed_over(fight: Fight, who: Combatant) -> str | None:
    if is_fallen(fight, who):
        state = who.out or health.health(fight.rules, who).replace("up", "unconscious")
        return f"passed over while {'gone' if state == 'fled' else state}"
    return "surprised, and so sits out the first round" if who.surprised else None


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
    who = fight.combatants.get(effect.clock)
    if who and not who.waiting:
        done = who.upkept if effect.edge == "start" else who.closed
        # A latecomer's place does not come up in the round that it has missed.
        done = max(
            done, who.came_up if who.upkept < who.came_up and not fight.turn_of(who) else done
        )
        when = f"as {who.called(gm)}’s turn {effect.edge}s"
    else:
        place = next((each for each in fight.order if each.id == effect.clock), Place(""))
        done = place.came_up
        when = (
            "where it began"
            if place.count is None or fight.countless
            else f"on count {place.count}"
        )
    if who and not (gm or who.visible):
        return f"{verb} in about {length(effect.rounds)}{saving}"
    counts_this_round = fight.running and max(done, effect.counted) < fight.round
    return f"{verb} {when}, round {fight.round + effect.rounds - counts_this_round}{saving}"


def happening(fight: Fight, place: Place) -> str:
    if place.event is None:
        return ""
    if place.event.repeats and place.event.round <= fight.round + 1:
        return "every round"
    return f"round {place.event.round}"

"""Why things stand as they do, in the game's words."""

from .clocks import has_counted
from .combatant import Combatant, Effect
from .health import has_fallen, health, is_flat_footed
from .initiative import leader, tie_break
from .lineup import tied_with
from .state import Fight, Place
from .words import length, listed


def why_count(fight: Fight, place: Place, gm: bool) -> str:
    if place.event:
        return happening(fight, place)
    if fight.countless:
        return "no counts yet: the aware act by initiative modifier, then Dex"
    if place.count is None:
        return "initiative has not been rolled"
    reason = (place.reason and place.reason.tell(gm)) or f"on count {place.count}"
    if tied := tied_with(fight, place, gm):
        return f"{reason}; tied with {listed(who.called(gm) for who in tied)}, and the tied decide"
    return reason + _why_tie(fight, place, gm)


def _rolled(place: Place) -> bool:
    return place.reason is not None and place.reason.gm.startswith("rolled")


def _why_tie(fight: Fight, place: Place, gm: bool) -> str:
    tied = [
        other
        for other in fight.order
        if other.count == place.count and other.members and _rolled(other)
        if gm or leader(fight, other).visible
    ]
    if len(tied) < 2 or place not in tied or fight.rules.ties == "decide":
        return ""
    index = min(tied.index(place), len(tied) - 2)
    first, second = tied[index : index + 2]
    high, low = tie_break(fight, first), tie_break(fight, second)
    what = "Dex" if fight.rules.ties == "dex" else "modifier"
    if not (gm or all(leader(fight, each).in_party for each in (first, second))):
        return f"; tied at {place.count}: the higher {what} goes first, then a roll-off"
    if high > low:
        return f"; tied at {place.count}: {what} {high} beats {low}"
    dice = next(
        ((a, b) for a, b in zip(first.roll_off, second.roll_off, strict=False) if a != b), None
    )
    if high == low and dice and dice[0] > dice[1]:
        return f"; tied at {place.count}: roll-off {dice[0]} beats {dice[1]}"
    return f"; tied at {place.count}: in the order that the GM set"


def why_passed_over(fight: Fight, who: Combatant) -> str | None:
    if who.out:
        return who.out
    if who.surprised:
        return "surprised"
    if has_fallen(fight.rules, who):
        state = health(fight.rules, who)
        return state if state in ("dying", "stable") else "unconscious"
    return None


def why_flat_footed(fight: Fight, who: Combatant) -> str | None:
    if not who.flat_footed:
        return "made flat-footed by an effect" if is_flat_footed(who) else None
    if who.surprised:
        return "surprised, and flat-footed until its first turn begins"
    if who.delaying:
        return "delayed its first turn, and is flat-footed until it acts"
    if who.acted_at and fight.rules.surprise_keeps_flat_footed:
        return "flat-footed until its first turn after the surprise round"
    return "has not acted yet, and is flat-footed until its first turn begins"


def ending(fight: Fight, effect: Effect, gm: bool) -> str:
    """When an effect ends: "ends as Ana's turn starts, round 4"."""
    if effect.rounds is None:
        return "lasts until a save succeeds" if effect.save else "lasts until it is ended"
    if fight.phase in ("camp", "ended"):
        return f"ends in {length(effect.rounds)}"
    first = fight.round + 1 if not fight.running or has_counted(fight, effect) else fight.round
    last = first + effect.rounds - 1
    when = f"round {last}" if last else "the surprise round"
    keeper = fight.combatants.get(effect.clock)
    if not keeper:
        place = fight.place(effect.clock)
        if not place.members:
            shown = gm and place.count is not None and not fight.countless
            return f"ends on count {place.count}, {when}" if shown else f"ends in {when}"
        keeper = leader(fight, place)
    if not (gm or keeper.visible):
        return f"ends in {when}"
    edge = "starts" if effect.edge == "start" else "ends"
    return f"ends as {keeper.called(gm)}'s turn {edge}, {when}"


def happening(fight: Fight, place: Place) -> str:
    """When a timed event happens."""
    if not place.event:
        return ""
    if place.event.repeats and place.event.round <= max(fight.round, 1):
        return "every round"
    return f"{'every round from' if place.event.repeats else 'in'} round {place.event.round}"

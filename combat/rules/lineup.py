"""Who is acting and who comes next. With `gm` false, hidden combatants are left out."""

from dataclasses import dataclass

from .awareness import is_ambush
from .combatant import Combatant
from .health import conditions_of, has_fallen, health, is_bleeding
from .state import Fight, Place


def takes_turns(fight: Fight, who: Combatant) -> bool:
    return not who.out and not has_fallen(fight.rules, who)


def anyone_could_act(fight: Fight) -> bool:
    soon = (p for p in fight.waiting if p.arrives and p.arrives <= fight.round + 1)
    arriving = (who for place in soon for who in fight.members(place))
    return any(takes_turns(fight, who) for some in (fight.in_order(), arriving) for who in some)


def acting(fight: Fight, gm: bool) -> list[Combatant]:
    members = fight.members(fight.turns[-1]) if fight.turns else []
    return [who for who in members if gm or who.visible]


def marked(fight: Fight) -> Combatant | None:
    """Where the players' marker stands: on the last visible combatant who acted."""
    if not fight.turns:
        return None
    if seen := acting(fight, gm=False):
        return seen[0]
    acted = (who for who in fight.in_order() if who.visible and who.acted_at)
    return max(acted, key=lambda who: who.acted_at, default=None)


def interrupted(fight: Fight, gm: bool) -> list[Combatant]:
    """The suspended actors, outermost first."""
    if not acting(fight, gm):
        return []
    suspended = ([w for w in fight.members(turn) if gm or w.visible] for turn in fight.turns[:-1])
    return [members[0] for members in suspended if members]


def upcoming(fight: Fight, gm: bool) -> list[list[Combatant]]:
    """Everyone's next turn, in the order in which they will come."""
    if not fight.running and fight.phase != "initiative":
        return []
    sitting_out = fight.running or is_ambush(fight)
    this_round: list[list[Combatant]] = []
    next_round: list[list[Combatant]] = []
    for place in fight.order:
        able = [w for w in fight.members(place) if (gm or w.visible) and takes_turns(fight, w)]
        due = [
            who
            for who in able
            if (who.came_up < fight.round or not fight.running)
            and not (who.surprised and sitting_out)
        ]
        if due:
            this_round.append(due)
        elif not fight.countless and (later := [w for w in able if not fight.turn_of(w)]):
            next_round.append(later)
    return this_round + next_round


def turns_away(fight: Fight, gm: bool) -> dict[str, int]:
    """By id: 0 for whoever is acting, 1 for on deck, and so on."""
    turns = [acting(fight, gm), *upcoming(fight, gm)]
    return {who.id: away for away, turn in enumerate(turns) for who in turn}


def count_of(fight: Fight, place: Place) -> int | None:
    return None if fight.countless else place.count


def tied_with(fight: Fight, place: Place, gm: bool) -> list[Combatant]:
    """Those with whom a tie is still to be decided."""
    if not place.tied or fight.countless:
        return []
    rivals = (p for p in fight.order if p.tied and p.count == place.count and p is not place)
    return [who for rival in rivals for who in fight.members(rival) if gm or who.visible]


@dataclass(frozen=True, slots=True)
class Standing:
    side: str | None  # None if nobody can act
    at_risk: list[Combatant]  # the dying and the bleeding


def last_side(fight: Fight) -> Standing | None:
    """Given when no more than one side can still act, so that the GM can be offered the end."""
    if not fight.running:
        return None
    rules, sides = fight.rules, set()
    for who in fight.combatants.values():
        if not who.out and "unconscious" not in conditions_of(rules, who):
            sides.add(who.side)
            if len(sides) > 1:
                return None
    living = (who for who in fight.in_order() if who.out != "dead")
    at_risk = [who for who in living if health(rules, who) == "dying" or is_bleeding(who)]
    return Standing(next(iter(sides), None), at_risk)

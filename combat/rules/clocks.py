"""Which moment of the round counts an effect down."""

from dataclasses import replace

from . import limits
from .combatant import NEVER, Combatant, Edge, Effect
from .conditions import CONDITIONS
from .refusals import TooMany
from .state import Fight, Place


def choose(
    fight: Fight,
    bearer: Combatant,
    effect: Effect,
    caster: Combatant | None = None,
    edge: Edge | None = None,
) -> tuple[str, Edge]:
    """The clock of an effect that names none. `caster` is given for a spell."""
    rules = fight.rules
    if rules.durations == "place" and fight.turns:
        return fight.turns[-1].place, edge or "start"
    if caster and not caster.waiting:
        return caster.id, edge or "start"
    disabling = any(CONDITIONS[key].disabling for key in effect.conditions)
    if not disabling or rules.disabling_uses_ordinary_clock:
        return bearer.id, edge or "start"
    return (fight.current.id, edge or "start") if fight.current else (bearer.id, edge or "end")


def attach(fight: Fight, bearer: Combatant, effect: Effect, clock: str, edge: Edge) -> Effect:
    """Put an effect on its bearer. It never counts down in the turn in which it was added."""
    if len(bearer.effects) >= limits.EFFECTS:
        raise TooMany(f"One combatant can carry at most {limits.EFFECTS} effects.")
    under_way = any(clock == turn.place or clock in turn.members for turn in fight.turns)
    counted = fight.round if under_way else NEVER
    effect = replace(effect, clock=clock, edge=edge, counted=counted, added=fight.marker)
    bearer.effects += (effect,)
    return effect


def has_counted(fight: Fight, effect: Effect) -> bool:
    """Whether its moment in this round has gone by."""
    if effect.counted >= fight.round:
        return True
    if keeper := fight.combatants.get(effect.clock):
        return (keeper.upkept if effect.edge == "start" else keeper.closed) >= fight.round
    return False


def leave_behind(fight: Fight, who: Combatant, place: Place) -> None:
    """What a departing combatant's turn counted down goes on counting at its old place."""
    stays = not who.waiting and (fight.running or place.count is not None)
    for bearer in fight.combatants.values():
        bearer.effects = tuple(
            replace(
                effect,
                clock=place.id if stays else bearer.id,
                counted=fight.round if has_counted(fight, effect) else effect.counted,
            )
            if effect.clock == who.id
            else effect
            for effect in bearer.effects
        )
    if not place.members:
        place.came_up = min(who.came_up, who.upkept)

"""Passing the turn. Each place comes up once a round; when none is left, the round ends."""

from dataclasses import replace

from . import initiative
from .combatant import Combatant
from .durations import count_down, shorten
from .explain import why_passed_over
from .health import health
from .lineup import anyone_could_act
from .order import detach, is_due, seat_by, with_followers
from .presence import enter, refresh
from .scene import Scene
from .state import Phase, Place, Turn
from .upkeep import close_turn, upkeep
from .watches import hold
from .words import line, names, party_only

ROUND_SECONDS = 6


def enter_phase(scene: Scene, phase: Phase) -> None:
    scene.fight.phase = phase
    scene.fight.marker += 1


def round_phase(scene: Scene) -> Phase:
    return "round" if scene.fight.round else "surprise"


def begin_round(scene: Scene, number: int) -> None:
    fight = scene.fight
    fight.round, fight.turns_taken = number, 0
    enter_phase(scene, round_phase(scene))
    if not number:
        scene.say("surprise_round", "Surprise round")
        return
    scene.say("round", f"Round {number}")
    for place in [p for p in fight.waiting if p.members and p.arrives and p.arrives <= number]:
        enter(scene, place)


def advance(scene: Scene) -> None:
    """With no turn under way, go on until one begins or the fight has to wait."""
    fight = scene.fight
    while not fight.turns and fight.phase in ("surprise", "round") and anyone_could_act(fight):
        if place := next((place for place in fight.order if is_due(fight, place)), None):
            come_up(scene, place)
        elif not scene.rules.delay_carries and (delayers := _delayers(scene)):
            enter_phase(scene, "last_call")
            scene.say("last_call", "Last call for ", names(delayers), ".")
        else:
            end_round(scene)


def _delayers(scene: Scene) -> list[Combatant]:
    return [who for who in scene.fight.in_order() if who.delaying]


def come_up(scene: Scene, place: Place) -> None:
    """A place is reached: upkeep runs, and a turn begins unless all there are passed over."""
    fight = scene.fight
    for who in fight.members(place):
        if who.came_up < fight.round:
            who.delayed_in = None
    not_begun = fight.copy() if place.members and _delayers(scene) else None
    place.came_up = fight.round
    count_down(scene, place.id, "start")
    _announce(scene, place)
    while waiting := [w for w in fight.members(place) if max(w.came_up, w.upkept) < fight.round]:
        upkeep(scene, waiting[0])
    due = [who for who in fight.members(place) if who.came_up < fight.round]
    place.returning, takers = False, []
    for who in due:
        who.came_up = fight.round
        lapse(scene, who)
        if reason := why_passed_over(fight, who):
            _pass_over(scene, who, reason)
        else:
            takers.append(who)
    if takers := [who for who in takers if who.id in fight.combatants]:
        _begin_turn(scene, place, takers)
        fight.before_turn = not_begun
    else:
        count_down(scene, place.id, "end")


def _announce(scene: Scene, place: Place) -> None:
    event = place.event
    if event and event.round <= scene.fight.round:
        scene.say("timed", event.name, secret=event.secret)
        place.event = replace(event, round=scene.fight.round + 1) if event.repeats else None


def _pass_over(scene: Scene, who: Combatant, reason: str) -> None:
    if not who.out:
        why = line(reason) if who.surprised else party_only(who, reason, otherwise="down")
        scene.say("passed", who, " is ", why, ", and is passed over.")
    lose_turn(scene, who)


def lose_turn(scene: Scene, who: Combatant) -> None:
    who.swift_owed = False
    close_turn(scene, who)


def lapse(scene: Scene, who: Combatant) -> None:
    if who.readied:
        who.readied = None
        scene.say("lapse", who, "'s readied action lapses.")


def _begin_turn(scene: Scene, place: Place, takers: list[Combatant]) -> None:
    fight = scene.fight
    fight.marker += 1
    fight.turns_taken += 1
    fight.turns.append(Turn(place.id, tuple(who.id for who in takers), fight.marker))
    for who in takers:
        refresh(scene, who)
    scene.say("turn", takers[0] if len(takers) == 1 else names(takers), "'s turn.")
    for who in takers:
        if health(scene.rules, who) == "dying" and not (
            who.stats.ferocity or who.stats.regeneration
        ):
            scene.ask("dying", who, dc=10)
        for effect in who.effects:
            if effect.save:
                asked = {"check": effect.save, "dc": effect.dc, "label": effect.name}
                scene.ask("repeated_save", who, about=effect.id, gm_only=effect.secret, **asked)
        hold(scene, who, "turn")


def step_aside(scene: Scene, who: Combatant, finished: bool = True) -> None:
    """One combatant leaves the turn under way. A delayer has not finished."""
    fight = scene.fight
    turn = fight.turn_of(who)
    if not turn:
        return
    turn.members = tuple(member for member in turn.members if member != who.id)
    scene.withdraw(lambda p: p.who == who.id and p.kind in ("dying", "repeated_save"))
    if turn.readied:
        upkeep(scene, who, added_before=turn.began)
    if finished:
        close_turn(scene, who)


def carry_on(scene: Scene) -> None:
    """Pass on from every turn that has nobody left in it."""
    fight = scene.fight
    while fight.turns and not fight.turns[-1].members:
        depth = len(fight.turns)
        fight.held = tuple(held for held in fight.held if held.depth < depth)
        turn = fight.turns.pop()
        fight.marker += 1
        count_down(scene, turn.place, "end")
        if not fight.turns:
            advance(scene)
        elif fight.current:
            scene.say("turn", "Back to ", names(fight.members(fight.turns[-1])), ".")


def end_round(scene: Scene) -> None:
    fight = scene.fight
    countless, now = fight.countless, fight.round
    if not scene.rules.delay_carries:
        for who in _delayers(scene):
            _lose_delay(scene, who)
    for who in list(fight.in_order()):
        close_turn(scene, who)
        who.surprised = False
        if scene.rules.ready_lapses_with_round:
            lapse(scene, who)
    # Clocks on places whose turn never came to an end there.
    shorten(
        scene,
        1,
        lambda e: e.edge == "end" and e.clock not in fight.combatants and e.counted < now,
        now,
    )
    fight.seconds += ROUND_SECONDS
    if countless:
        enter_phase(scene, "initiative")
        scene.say("start", "Roll initiative.")
        initiative.order_by_totals(scene)
    else:
        begin_round(scene, now + 1)


def _lose_delay(scene: Scene, who: Combatant) -> None:
    fight = scene.fight
    if not who.delaying:
        return  # it went with its master
    movers = with_followers(fight, who)
    for each in movers:
        each.delayed_in, each.swift_owed = None, False
    if fight.countless:
        scene.say("delay", who, " delayed too long, and loses the turn.")
        return
    place = detach(scene, movers)
    count = place.count = min(place.count or 0, 0)
    place.reason = line(f"delayed past the end of round {fight.round}")
    seat_by(fight, place, lambda other: (other.count or 0) < count)
    scene.say("delay", who, f" delayed too long, loses the turn and drops to count {count}.")

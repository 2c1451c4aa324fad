"""Delay, which never interrupts, and the three ways of coming back from it."""

from .actions import incapacity
from .combatant import NEVER, Combatant
from .commands import Delay, Resume
from .order import detach, seat, take_count, with_followers
from .refusals import AgainstTheRules, NoSuchAction, NotYourTurn, Refusal
from .scene import Scene
from .state import Fight, Place
from .turns import come_up, enter_phase, lose_turn, round_phase, step_aside
from .upkeep import upkeep
from .words import if_seen, line, names


def cannot_wait(fight: Fight, who: Combatant, verb: str) -> Refusal | None:
    """What stands against both delaying and readying."""
    if not fight.is_acting(who):
        return NotYourTurn(who, f" can {verb} only on its own turn.")
    if fight.turns[-1].readied:
        return AgainstTheRules(f"Nobody can {verb} in the middle of a readied action.")
    if unable := incapacity(fight, who):
        return (AgainstTheRules if who.out else NoSuchAction)(
            who, " ", unable, f", so cannot {verb}."
        )
    return None


def cannot_delay(fight: Fight, who: Combatant) -> Refusal | None:
    refusal = cannot_wait(fight, who, "delay")
    if not refusal and (who.spent.costs or who.spent.feet):
        return NoSuchAction(who, " has already acted. A delay comes before all but free actions.")
    return refusal


def insist(refusal: Refusal | None, overrule: bool = False) -> None:
    if refusal and not (overrule and refusal.can_overrule):
        raise refusal


def delay(scene: Scene, command: Delay) -> None:
    fight = scene.fight
    who = scene.present(command.who)
    insist(cannot_delay(fight, who), command.overrule)
    company = fight.members(fight.turns[-1]) if command.group else with_followers(fight, who)
    delayers = [each for each in company if each is who or not cannot_delay(fight, each)]
    scene.say("delay", names(delayers), " delays." if len(delayers) == 1 else " delay.")
    for each in delayers:
        each.delayed_in, each.swift_owed = fight.round, each.spent.swift_forfeit
        if not scene.rules.delay_ends_flat_footed:
            each.flat_footed = each.spent.was_flat_footed
        step_aside(scene, each, finished=False)


def cannot_resume(fight: Fight, who: Combatant, when: str) -> Refusal | None:
    if not who.delaying:
        return AgainstTheRules(who, " is not delaying.")
    if when == "top" and (not fight.rules.delay_carries or fight.countless):
        return AgainstTheRules("Here a delay cannot be carried to the top of the next round.")
    if fight.phase == "last_call":
        return None
    if not fight.turns:
        return AgainstTheRules("Nobody is acting, so there is no turn to come back beside.")
    if when == "now" and not fight.before_turn:
        return AgainstTheRules("That turn is under way, and a delay never interrupts. Act next.")
    return None


def resume(scene: Scene, command: Resume) -> None:
    who, before = scene.present(command.who), scene.before
    insist(cannot_resume(before, who, command.when))
    carried = who.delayed_in != before.round
    first_turn = before.turns_taken == 1 and before.before_turn is not None
    if before.phase == "last_call":
        _at_last_call(scene, who, command.group)
    elif command.when == "now" or (command.when == "top" and carried and first_turn):
        _ahead(scene, who, command.group)
    elif command.when == "top":
        _to_the_top(scene, who, command.group)
    else:
        _after_this_turn(scene, who, command.group)


def _come_back(scene: Scene, who: Combatant, group: bool) -> tuple[Place, list[Combatant]]:
    """A new, unseated place, and those in it who were delaying."""
    fight = scene.fight
    movers = with_followers(fight, who)
    if group:
        movers = [w for w in fight.members(fight.place_of(who)) if w.delaying or w in movers]
    movers = [each for each in movers if not fight.turn_of(each)]
    returning = [each for each in movers if each.delaying]
    for each in returning:
        each.delayed_in, each.came_up = None, NEVER
    return detach(scene, movers), returning


def _after_this_turn(scene: Scene, who: Combatant, group: bool) -> None:
    fight = scene.fight
    place, _ = _come_back(scene, who, group)
    current = fight.place(fight.turns[0].place)
    index = fight.order.index(current) + 1
    for at, other in enumerate(fight.order[index:], index + 1):
        if other.members and other.returning and (other.count == current.count or fight.countless):
            index = at
        elif other.members:
            break
    after = if_seen(", after ", names(fight.members(current)))
    take_count(fight, place, current.count, line(f"delayed in round {fight.round}", after))
    place.returning = True
    fight.order.insert(index, place)
    scene.say("resume", who, " stops delaying, and will act next.")


def _ahead(scene: Scene, who: Combatant, group: bool) -> None:
    before = scene.before
    assert before.before_turn
    fight = scene.fight = before.before_turn.copy()
    fight.marker = before.marker
    who, other = fight.combatants[who.id], fight.place(before.turns[0].place)
    if not who.delaying:
        raise AgainstTheRules(who, " is not delaying.")
    place, _ = _come_back(scene, who, group)
    put_back = names(fight.members(other))
    reason = line(f"delayed in round {fight.round}", if_seen(", before ", put_back))
    take_count(fight, place, other.count, reason)
    fight.order.insert(fight.order.index(other), place)
    scene.say("put_back", "The turn of ", put_back, " is put back.")
    scene.say("resume", who, " stops delaying, and steps in ahead.")
    come_up(scene, place)


def _to_the_top(scene: Scene, who: Combatant, group: bool) -> None:
    fight = scene.fight
    first = next(place for place in fight.order if place.members)
    place, returning = _come_back(scene, who, group)
    place.came_up = fight.round
    take_count(fight, place, first.count, line(f"delayed to the top of round {fight.round + 1}"))
    seat(fight, place, first)
    scene.say("resume", who, " gives up this round, and will act first in the next.")
    for each in returning:
        each.came_up = fight.round
        upkeep(scene, each)
        lose_turn(scene, each)


def _at_last_call(scene: Scene, who: Combatant, group: bool) -> None:
    fight = scene.fight
    last = next(place for place in reversed(fight.order) if place.members)
    place, _ = _come_back(scene, who, group)
    take_count(fight, place, last.count, line(f"delayed to the end of round {fight.round}"))
    seat(fight, place, None)
    enter_phase(scene, round_phase(scene))
    scene.say("resume", who, " stops delaying, and acts last.")
    come_up(scene, place)

"""One turn after another. Each place comes up once a round, and upkeep runs once a round."""

from collections.abc import Iterator

from combat.rules.actions import watches
from combat.rules.actions.readied import start_acting
from combat.rules.attacks.hold_offers import offer_holds
from combat.rules.attacks.resolving import forget_attacks, settle_rules
from combat.rules.commands.step import Step
from combat.rules.effects.durations import close_turn, count_down
from combat.rules.effects.switches import end_spent_switches
from combat.rules.initiative.explanations import why_passed_over
from combat.rules.initiative.timed_events import announce
from combat.rules.initiative.turn_queries import anyone_could_act, due, is_fallen, is_passed_over
from combat.rules.model.combatant import Combatant, Spent, alone
from combat.rules.model.copying import replace
from combat.rules.model.fight import Fight, Place, Turn
from combat.rules.model.secrecy import names
from combat.rules.outcomes.auras import tend_auras
from combat.rules.outcomes.use import forget_castings
from combat.rules.roster.visibility import show
from combat.rules.sequence.interrupts import break_off
from combat.rules.sequence.rounds import call_for_initiative, close_round, open_round
from combat.rules.sequence.upkeep import regain_reactions, upkeep
from combat.rules.spells.concentration import check_the_hurt


def advance(step: Step, after_hidden: bool = False) -> None:
    """With nobody acting, go on to the next place that has a turn to take."""
    fight = step.fight
    forget_attacks(fight)
    forget_castings(fight)
    # Now, so that auras begin at the same moment whether or not a hidden turn comes between.
    is_unmeasured = fight.lined_up or (fight.board and not fight.turns_taken)
    if is_unmeasured and not after_hidden:
        fight.lined_up = ()
        tend_auras(step)
    fight.marker += 1
    if not anyone_could_act(fight):
        return
    while not begin_next_turn(step):
        if not end_round(step):
            return


def begin_next_turn(step: Step) -> bool:
    """False if this round has no turn left in it."""
    fight, before, after_a_clock = step.fight, None, False
    settle_the_fallen(step, 0)
    for place in due_places(fight):
        # A delayer who steps in ahead of a turn also comes before the clocks at its place.
        if not after_a_clock:
            before = fight.copy() if might_be_put_back(fight, place) else None
        after_a_clock = place.is_clock
        since = len(step.events)
        if come_up(step, place):
            step.before_turn = before
            return True
        settle_the_fallen(step, since)
    return False


def settle_the_fallen(step: Step, since: int) -> None:
    """Whoever fell after line `since` lets go now. A hidden turn would show if it did so sooner."""
    if any(event.kind not in ("passed", "round") for event in step.events[since:]):
        end_spent_switches(step)
        break_off(step)
    settle_rules(step)
    check_the_hurt(step)


def might_be_put_back(fight: Fight, place: Place) -> bool:
    """Copying a large fight is slow, so it is done only where a delayer could step in."""
    if place.members and all(stays_down(fight, who) for who in fight.members(place)):
        return False
    return any(who.delaying for who in fight.combatants.values())


def stays_down(fight: Fight, who: Combatant) -> bool:
    """It is fallen, and nothing in its upkeep could raise it or bring in a summons."""
    may_change = who.stats.fast_healing or any(each.conditions or each.role for each in who.effects)
    return bool(who.out) or (is_fallen(fight, who) and not may_change)


def due_places(fight: Fight) -> Iterator[Place]:
    """In one pass, though an upkeep on the way may leave a clock where a summons stood."""
    at = 0
    while at < len(fight.order):
        if is_due(fight, fight.order[at]):
            yield fight.order[at]
        else:
            at += 1


def is_due(fight: Fight, place: Place) -> bool:
    return bool(due(fight, place)) if place.members else place.came_up < fight.round


def end_round(step: Step) -> bool:
    """False if the fight stops here: at last call, for initiative, or with nobody left to act."""
    fight = step.fight
    delayers = [who for who in fight.in_order() if who.delaying]
    if delayers and not fight.rules.delay_carries and fight.phase != "last_call":
        fight.phase = "last_call"
        step.say("last_call", "Last call for ", names(delayers), ".")
        return False
    if not anyone_could_act(fight):
        return False
    for who in list(fight.in_order()):
        if who.upkept == fight.round:
            close_turn(step, who)
    close_round(step)
    if fight.countless:
        call_for_initiative(step)
        return False
    open_round(step, fight.round + 1)
    return True


def come_up(step: Step, place: Place) -> bool:
    """True if a turn has begun."""
    fight = step.fight
    place.came_up = fight.round
    if place.event:
        announce(step, place, place.event)
    elif place.is_clock:
        count_down(step, place.id, None)
    since = len(step.events)
    takers = []
    for who in run_upkeep(step, place):
        if is_passed_over(fight, who):
            pass_over(step, who)
        else:
            takers.append(who)
    if takers:
        begin(step, takers, since)
    return bool(takers)


def run_upkeep(step: Step, place: Place) -> list[Combatant]:
    """Upkeep for all who are due at a place. It can bring in a summons, or send one away."""
    fight, kept = step.fight, []
    while whom := due(fight, place):
        who = whom[0]
        who.came_up, who.returning, who.delayed_in = fight.round, False, None
        lapse(step, who)
        upkeep(step, who)
        kept.append(who)
    return [who for who in kept if who.id in fight.combatants]


def lapse(step: Step, who: Combatant) -> None:
    if who.readied:
        who.readied, who.owed_turn = None, False
        step.say("lapse", who, "’s readied action lapses.")


def pass_over(step: Step, who: Combatant) -> None:
    if not who.out:
        why = why_passed_over(step.fight, who)
        step.say("passed", who, f" is {why}.", topic="deed" if who.surprised else "bookkeeping")
    close_turn(step, who)


def begin(step: Step, takers: list[Combatant], since: int) -> None:
    """The log names the turn before it tells of its upkeep, which began at line `since`."""
    fight = step.fight
    fight.marker += 1
    fight.turns.append(Turn(tuple(who.id for who in takers)))
    upkept, step.events = step.events[since:], step.events[:since]
    for who in takers:
        if who.until_turn:
            show(step, who)
        who.spent = Spent(swift_forfeit=who.swift_owed, was_flat_footed=who.flat_footed)
        who.swift_owed = False
        # A summons that was to begin in round 1 can find itself in a surprise round.
        who.effects = tuple(
            replace(each, counted=fight.round) if each.counted > fight.round else each
            for each in who.effects
        )
        regain_reactions(who)
        start_acting(step, who)
    fight.turns_taken += any(who.visible for who in takers)
    step.say("turn", names(takers), "’s turn.", who=alone(takers))
    step.events += upkept
    for who in takers:
        offer_holds(step, who)
        watches.declare(step, who, "turn")


def finish(step: Step) -> None:
    """End the turn or the interrupt that is under way, and go on."""
    fight = step.fight
    turn = fight.turns.pop()
    step.reseed(turn.seed)
    for who in fight.members(turn):
        turn.seen |= who.visible
        # A readied action in a later round was that round's turn.
        if turn.readied and who.upkept < fight.round:
            upkeep(step, who)
        if not fight.turn_of(who) and not who.delaying:
            close_turn(step, who)
    fight.turns = [each for each in fight.turns if each.members]
    if not fight.turns:
        advance(step, after_hidden=turn.seed is not None)
        return
    fight.marker += 1
    for who in fight.members(fight.turns[-1]):
        who.acted_at = fight.marker
    resumed = names(fight.members(fight.turns[-1]))
    step.say("turn", "Back to ", resumed, ".", secret=not turn.seen)


def end_turn_of(step: Step, whom: list[Combatant]) -> None:
    """Any others who share the turn go on with it."""
    seed = step.fight.turns[-1].seed
    for who in whom:
        with step.rolling(step.dice.seed if seed is None else seed, who.id):
            close_turn(step, who)
    leave_turn(step, whom)


def leave_turn(step: Step, whom: list[Combatant]) -> None:
    """Some of those who share a turn are done with it, or put it off."""
    turn, done = step.fight.turns[-1], {who.id for who in whom}
    turn.members = tuple(member for member in turn.members if member not in done)
    step.fight.marker += 1
    if not turn.members:
        finish(step)

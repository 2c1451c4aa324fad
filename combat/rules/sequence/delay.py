"""Delay, and the three ways back from it. A delayer never interrupts."""

from typing import Literal

from combat.rules.actions.economy import inability, require_able
from combat.rules.actions.readied import wait_for_readiers
from combat.rules.commands.base import Command, OwnCommand
from combat.rules.commands.sender import Sender
from combat.rules.commands.step import Step
from combat.rules.effects.durations import close_turn
from combat.rules.initiative.groups import split_off, with_followers
from combat.rules.initiative.order import fit, known_to, occupied, recount, remove_place, step_in
from combat.rules.initiative.turn_queries import acting, public_moment
from combat.rules.merge import merge
from combat.rules.model.combatant import Combatant
from combat.rules.model.copying import replace
from combat.rules.model.fight import Fight, Place
from combat.rules.model.refusals import AgainstTheRules, NoSuchAction, NotYourTurn, Refusal, uphold
from combat.rules.model.secrecy import gm_note, if_seen, names, seen, subject
from combat.rules.modifiers import status
from combat.rules.sequence.interrupts import close_questions
from combat.rules.sequence.turns import advance, end_turn_of, leave_turn
from combat.rules.sequence.upkeep import upkeep

When = Literal["next", "now", "top"]

REFUSED: dict[When, str] = {
    "next": "A delayer comes back during a round, and initiative is still being rolled.",
    "now": "A delayer cannot step into a turn that is under way. Act next instead.",
    "top": "Under these rules a delay does not carry into the next round.",
}


class Delay(OwnCommand):
    """Put off one's turn."""

    type: Literal["delay"] = "delay"
    group: bool = False
    """Everyone who shares the turn delays."""
    overrule: bool = False

    def run(self, step: Step) -> None:
        fight, who = step.fight, step.find(self.who)
        uphold(objection(fight, who), self.overrule)
        close_questions(step, everyones=False)
        together = fight.members(fight.place_of(who)) if self.group else with_followers(fight, who)
        willing = (each for each in together if each is who or not objection(fight, each))
        whom = [each for each in willing if not each.out]
        if not whom:
            end_turn_of(step, [who])
            return
        split_off(step, whom)
        for each in whom:
            each.delayed_in, each.swift_owed = fight.round, each.spent.swift_forfeit
            each.flat_footed |= (
                each.spent.was_flat_footed and not fight.rules.delay_ends_flat_footed
            )
        step.say("delay", subject(whom, "delays", "delay"), ".")
        leave_turn(step, whom)

    def for_player(self, sender: Sender) -> Command:
        wait_for_readiers(sender)
        return super().for_player(sender)


class Resume(OwnCommand):
    """Come back from a delay: after this turn, ahead of it, or at the top of the next round."""

    type: Literal["resume"] = "resume"
    when: Literal["next", "now", "top"] = "next"

    def run(self, step: Step) -> None:
        fight, who, when = step.fight, step.find(self.who), self.when
        ways = ways_back(fight, who, step.put_back_to)
        if not who.delaying:
            raise AgainstTheRules(who, " is not delaying.")
        require_able(fight, who, "stop delaying")
        if when not in ways:
            raise AgainstTheRules(REFUSED[when])
        carried = who.delayed_in is not None and who.delayed_in < fight.round
        first_turn = fight.turns_taken == (1 if acting(fight, gm=False) else 0)
        if when == "top" and carried and first_turn and "now" in ways:
            when = "now"
        ahead_of = fight.place_of_turn()
        if when == "now" and step.put_back_to and ahead_of:
            put_back(step, step.put_back_to, who.id)
        elif when == "top":
            to_the_top(step, come_back(step, who))
        else:
            follow(step, come_back(step, who), ahead_of)


def turn_objection(fight: Fight, who: Combatant, verb: str) -> Refusal | None:
    """What forbids Delay and Ready alike."""
    if not fight.is_acting(who):
        return NotYourTurn(who, f" can {verb} only on their own turn.")
    if fight.turns[-1].readied:
        return AgainstTheRules(f"Nobody can {verb} during a readied action.")
    return inability(fight, who, verb)


def objection(fight: Fight, who: Combatant) -> Refusal | None:
    if refusal := turn_objection(fight, who, "delay"):
        return refusal
    if who.spent.costs or who.spent.feet:
        return NoSuchAction("A turn can be delayed only before anything but free actions.")
    return None


def ways_back(fight: Fight, who: Combatant, before_turn: Fight | None) -> tuple[When, ...]:
    if not (who.delaying and fight.running and status.can_act(fight.rules, who)):
        return ()
    then = before_turn.combatants.get(who.id) if before_turn else None
    ways: dict[When, bool] = {
        "next": True,
        "now": bool(then and then.delaying and len(fight.turns) == 1) or not fight.turns,
        "top": fight.rules.delay_carries,
    }
    return tuple(when for when, offered in ways.items() if offered)


def goes_unnoticed(before: Fight, step: Step) -> bool:
    """Whether players cannot notice this command, so that a delayer may still step in."""
    after = step.fight
    if not all(event.secret for event in step.events) or not after.turns:
        return False
    everyone = after.members(after.turns[0])
    actors = {who.id: who for who in seen(everyone, gm=False) or everyone}
    return (
        public_state(before) == public_state(after)
        # One of a group who has ended her turn must not be given it again.
        and all(who.id in actors for who in seen(before.members(before.turns[0]), gm=False))
        and all(who.spent == before.combatants.get(who.id, who).spent for who in actors.values())
        and all(
            held in before.held for held in after.held if held.who in actors and held.deed != "turn"
        )
    )


def public_state(fight: Fight) -> object:
    """Whose turn it is, and what players can see change without a line in their log."""
    places = ((place.count, seen(fight.members(place), gm=False)) for place in fight.order)
    rows = [(count, [(who.id, who.at) for who in whom]) for count, whom in places if whom]
    turn = fight.place_of_turn()
    return turn and turn.id, public_moment(fight), fight.board, rows


def without_turn_start(now: Fight, started: Fight, before_turn: Fight) -> Fight | None:
    """`now`, less only what the start of the turn did, so that stepping in undoes no secret."""
    fight = merge(now.copy(), started.copy(), before_turn).copy()
    fight.turns, fight.held = [], ()
    for done in set(started.turns[0].members) - set(now.turns[0].members):
        if done in now.combatants:  # A hidden member of the group, which has had its turn.
            fight.combatants[done] = replace(now.combatants[done])
    placed = [member for place in fight.order + fight.waiting for member in place.members]
    # Not so if the GM has since regrouped or removed a summons that came or went with the turn.
    return fight if sorted(placed) == sorted(fight.combatants) else None


def come_back(step: Step, who: Combatant) -> Place:
    """Those who delayed together come back together."""
    fight = step.fight
    place = split_off(step, [each for each in fight.members(fight.place_of(who)) if each.delaying])
    for each in fight.members(place):
        each.delayed_in, each.returning = None, True
    return place


def follow(step: Step, place: Place, turn: Place | None) -> None:
    """Go just after the turn under way, behind any who came back there; at last call, go last."""
    fight = step.fight
    after = turn or known_to(fight, place, occupied(fight))[-1]
    if after is not place:
        remove_place(fight, place)
        at = fight.index(after) + 1
        while at < len(fight.order) and any(w.returning for w in fight.members(fight.order[at])):
            at += 1
        fight.order.insert(at, place)
        after = fight.order[at - 1]
    whose = gm_note(" after ", names(fight.members(after))) if turn else " at last call"
    known = known_to(fight, place, occupied(fight))
    if fight.is_hidden(after) and after not in known and not fight.countless:
        # To players, she steps in ahead of the next whom they see, or else goes last.
        at = known.index(place)
        beside = known[at + 1] if at + 1 < len(known) else known[at - 1]
        fit(fight, place, beside.count or 0, "came back from a delay", whose)
    else:
        recount(fight, place, after.count, "came back from a delay", whose)
    step.say("resume", subject(fight.members(place), "stops", "stop"), " delaying.")
    if not fight.turns:
        fight.phase = "round" if fight.round else "surprise"
        advance(step)


def put_back(step: Step, before: Fight, delayer: str) -> None:
    """Return to the moment before the present turn began, and go in ahead of it."""
    marker, takers = step.fight.marker, step.fight.members(step.fight.turns[0])
    # What a spell summoned as that turn began is not there yet.
    others = [
        each.id if each.id in before.combatants else each.master or delayer for each in takers
    ]
    fight = step.fight = replace(before.copy(), marker=marker, rulings=step.fight.rulings)
    for other in others:
        # If that turn ended a delay which had carried on, the delay stays ended.
        fight.combatants[other].delayed_in = None
    place = come_back(step, fight.combatants[delayer])
    ahead_of = fight.combatants[others[0]]
    if ahead_of.waiting and ahead_of.master:  # A summons that came with that turn.
        ahead_of = fight.combatants[ahead_of.master]
    why = "came back from a delay", gm_note(" ahead of ", ahead_of)
    step_in(fight, place, fight.place_of(ahead_of), *why)
    steps = subject(fight.members(place), "steps", "step")
    step.say("put_back", steps, " in", if_seen(" ahead of ", ahead_of), ".")
    advance(step)


def to_the_top(step: Step, place: Place) -> None:
    fight = step.fight
    top = known_to(fight, place, occupied(fight))[0]
    step_in(fight, place, top, "delayed to the top of the order")
    step.say("resume", names(fight.members(place)), " will act first next round.")
    for who in fight.members(place):
        who.returning, who.came_up = False, fight.round
        upkeep(step, who)
        close_turn(step, who)

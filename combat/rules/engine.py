"""The way in to the rules: `apply`."""

from collections.abc import Callable
from typing import Any

from . import (
    answers,
    arrivals,
    awareness,
    board,
    camp,
    checks,
    clocks,
    counters,
    deeds,
    delay,
    effects,
    groups,
    harm,
    holding,
    initiative,
    order,
    party,
    phases,
    proposals,
    ready,
    standing,
    timed,
    turns,
    walking,
)  # fmt: skip
from . import commands as c
from .dice import Dice
from .events import Event
from .refusals import NoLongerOpen, Refusal, Unknown, WrongPhase
from .state import Fight, Turn
from .step import Step


def apply(fight: Fight, command: c.Command | c.Muster, dice: Dice) -> tuple[Fight, list[Event]]:
    """The fight after a command, and what happened; or a `Refusal`. `fight` is never changed."""
    if fight.phase == "ended":
        raise WrongPhase("The fight is over. Undo opens it again.")
    if isinstance(command, c.Batch):
        events: list[Event] = []
        for each in command.commands:
            fight, happened = apply(fight, each, dice)
            events += happened
        return fight, events
    then = fight.before_turn
    dice, twin = dice.twins() if then else (dice, dice)
    step = Step(fight.copy(), dice, put_back_to=then)
    carry_out(step, command)
    settle(step)
    if then and delay.goes_unnoticed(fight, step):
        step.before_turn = backdate(then, fight.turns, command, twin)
    step.fight.before_turn = step.before_turn
    return step.fight, step.events


def backdate(
    then: Fight, turns: list[Turn], command: c.Command | c.Muster, dice: Dice
) -> Fight | None:
    """Do a secret thing before the turn too, so that a delayer who steps in does not undo it."""
    step = Step(then.copy(), dice)
    # Whose turn it is decides an effect's source and a latecomer's place.
    there = {who.id for who in then.in_order()}
    step.fight.turns = [Turn(tuple(filter(there.__contains__, turn.members))) for turn in turns]
    try:
        carry_out(step, command)
    except NoLongerOpen:  # The question came with the turn, and would come again.
        return then
    except Refusal:
        return None
    step.fight.turns = []
    settle(step)
    return step.fight


def carry_out(step: Step, command: c.Command | c.Muster) -> None:
    if type(command) not in HANDLERS:
        raise Unknown("Undo, redo and reset need a fight's history, which the rules do not keep.")
    HANDLERS[type(command)](step, command)


def settle(step: Step) -> None:
    """Put right what any command may have left: a turn with nobody in it, a stale question."""
    fight = step.fight
    standing.break_off(step)
    for depth in reversed(range(len(fight.turns) - 1)):
        if not fight.turns[depth].members:
            holding.drop_turn(fight, depth)
    holding.settle(step)
    if fight.turns and not fight.turns[-1].members:
        holding.let_pass(step, everyones=False)
        turns.finish(step)
        holding.settle(step)
    clocks.drop_spoiled_summons(fight)
    order.tidy(fight)


def answer(step: Step, command: c.Answer) -> None:
    if accepted := answers.answer(step, command):
        carry_out(step, accepted)


def hp(step: Step, command: c.Hp) -> None:
    carry_out(step, command.meaning())


HANDLERS: dict[type, Callable[[Step, Any], None]] = {
    c.Add: arrivals.add, c.Edit: arrivals.edit, c.Remove: arrivals.remove,
    c.Arrive: arrivals.arrive, c.Timed: timed.schedule,
    c.Out: standing.out, c.Back: standing.back, c.Hide: standing.hide, c.Reveal: standing.reveal,
    c.Surprise: awareness.surprise, c.Awareness: awareness.awareness,
    c.Initiative: initiative.initiative,
    c.Move: order.move, c.Tie: order.tie, c.Group: groups.group, c.Ungroup: groups.ungroup,
    c.Start: phases.start, c.Next: phases.next_turn, c.End: phases.end,
    c.Act: deeds.act, c.Declare: deeds.declare, c.Opportunity: deeds.opportunity,
    c.Delay: delay.delay, c.Resume: delay.resume,
    c.Ready: ready.ready, c.Fire: ready.fire, c.Trigger: ready.trigger,
    c.Damage: harm.damage, c.Heal: harm.heal, c.TempHp: harm.temp_hp, c.Stabilise: harm.stabilise,
    c.AbilityDamage: harm.ability_damage, c.NegativeLevels: harm.negative_levels,
    c.Hp: hp,
    c.Area: checks.area, c.Roll: checks.roll,
    c.AddEffect: effects.add_effect, c.EndEffect: effects.end_effect, c.Cast: effects.cast,
    c.Grapple: effects.grapple, c.SetCounter: counters.set_counter,
    c.Board: board.switch_board, c.PlaceToken: board.place_token, c.Walk: walking.walk,
    c.Muster: party.muster, c.PassTime: camp.pass_time, c.Rest: camp.rest,
    c.Propose: proposals.propose, c.Answer: answer,
}  # fmt: skip

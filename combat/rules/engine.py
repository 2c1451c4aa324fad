"""The way in to the rules: `apply`."""

from collections.abc import Callable
from typing import Any

from . import (
    arrivals,
    awareness,
    board,
    checks,
    clocks,
    deeds,
    delay,
    effects,
    harm,
    holding,
    initiative,
    limits,
    order,
    party,
    phases,
    ready,
    standing,
    turns,
    walking,
)  # fmt: skip
from . import commands as c
from .dice import Dice
from .events import Event
from .prompts import open_prompts, proposed
from .refusals import TooMany, Unknown, WrongPhase
from .state import Fight, Prompt
from .step import Step
from .words import private


def apply(fight: Fight, command: c.Command | c.Muster, dice: Dice) -> tuple[Fight, list[Event]]:
    """The fight after a command, and what happened; or a `Refusal`. `fight` is never changed."""
    if fight.phase == "ended":
        raise WrongPhase("The fight is over. Undo opens it again.")
    step = Step(fight.copy(), dice, put_back_to=fight.before_turn)
    carry_out(step, command)
    settle(step)
    step.fight.before_turn = step.before_turn
    return step.fight, step.events


def carry_out(step: Step, command: c.Command | c.Muster) -> None:
    if type(command) not in HANDLERS:
        raise Unknown("Undo, redo and reset need a fight's history, which the rules do not keep.")
    HANDLERS[type(command)](step, command)


def settle(step: Step) -> None:
    """Put right what any command may have left: a turn with nobody in it, a stale question."""
    fight = step.fight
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


def propose(step: Step, command: c.Propose) -> None:
    fight, who = step.fight, step.find(command.who)
    if sum(prompt.kind == "proposal" for prompt in fight.prompts) >= limits.PROPOSALS:
        raise TooMany("The GM has too many proposals to look at. Wait for an answer.")
    asked = command.command
    whom = (
        asked.who if isinstance(asked, c.Grapple) else tuple(w.id for w in step.find_all(asked.who))
    )
    asked = asked.model_copy(update={"who": whom, "key": None, "turn": None})
    checks.ask(
        fight, Prompt(step.dice.new_id(), "proposal", who.id, True, proposal=c.to_json(asked))
    )
    what = private(f" proposes {proposed(fight, asked)}", otherwise=" puts something to the GM")
    step.say("proposal", who, what, ".")


def answer(step: Step, command: c.Answer) -> None:
    fight = step.fight
    prompt = next((each for each in open_prompts(fight) if each.id == command.prompt), None)
    if prompt is None:
        raise Unknown("That question is no longer open.")
    who, held = fight.combatants[prompt.who], holding.held_by(fight, prompt)
    if prompt.kind in ("watch", "trigger") and command.accept:
        ready.fire(step, c.Fire(who=who.id))
        return
    fight.prompts = tuple(each for each in fight.prompts if each is not prompt)
    match prompt.kind:
        case "initiative":
            initiative.initiative(
                step, c.Initiative(who=who.id, total=command.total, die=command.die)
            )
        case "held" if held:
            holding.let_go(step, held, command.accept)
        case "opportunity" if command.accept:
            deeds.strike(step, who, fight.combatants.get(prompt.about or ""))
        case "watch" | "trigger" | "opportunity":
            step.say("watch", who, " lets it pass.", secret=prompt.gm_only or not who.in_party)
        case "proposal" if command.accept:
            carry_out(step, amended(prompt, command))
        case "proposal":
            step.say("proposal", "The GM drops what ", who, " proposed.")
        case _:
            checks.resolve(step, prompt, command.total, command.die)


def amended(prompt: Prompt, answer: c.Answer) -> c.Command:
    """A proposal, with whatever the GM changed in accepting it."""
    asked = c.COMMAND.validate_json(prompt.proposal or "")
    if isinstance(asked, c.AddEffect) and answer.rounds is not None:
        return asked.model_copy(update={"rounds": answer.rounds, "minutes": None, "hours": None})
    if answer.amount is not None and "amount" in type(asked).model_fields:
        hits = isinstance(asked, c.Damage | c.Area)
        return asked.model_copy(update={"amount": (answer.amount,) if hits else answer.amount})
    return asked


HANDLERS: dict[type, Callable[[Step, Any], None]] = {
    c.Add: arrivals.add, c.Edit: arrivals.edit, c.Remove: arrivals.remove,
    c.Arrive: arrivals.arrive, c.Timed: arrivals.timed,
    c.Out: standing.out, c.Back: standing.back, c.Hide: standing.hide, c.Reveal: standing.reveal,
    c.Surprise: awareness.surprise, c.Awareness: awareness.awareness,
    c.Initiative: initiative.initiative,
    c.Move: order.move, c.Tie: order.tie, c.Group: order.group, c.Ungroup: order.ungroup,
    c.Start: phases.start, c.Next: phases.next_turn, c.End: phases.end,
    c.Act: deeds.act, c.Declare: deeds.declare, c.Opportunity: deeds.opportunity,
    c.Delay: delay.delay, c.Resume: delay.resume,
    c.Ready: ready.ready, c.Fire: ready.fire, c.Trigger: ready.trigger,
    c.Damage: harm.damage, c.Heal: harm.heal, c.TempHp: harm.temp_hp, c.Stabilise: harm.stabilise,
    c.AbilityDamage: harm.ability_damage, c.NegativeLevels: harm.negative_levels,
    c.Hp: lambda step, command: carry_out(step, command.meaning()),
    c.Area: checks.area, c.Roll: checks.roll,
    c.AddEffect: effects.add_effect, c.EndEffect: effects.end_effect, c.Cast: effects.cast,
    c.Grapple: effects.grapple, c.SetCounter: effects.set_counter,
    c.Board: board.switch_board, c.PlaceToken: board.place_token, c.Walk: walking.walk,
    c.Muster: party.muster, c.PassTime: party.pass_time, c.Rest: party.rest,
    c.Propose: propose, c.Answer: answer,
}  # fmt: skip

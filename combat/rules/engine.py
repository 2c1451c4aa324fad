"""`apply`: the one way in which a fight changes."""

from collections.abc import Callable
from typing import Any

from . import (
    actions,
    awareness,
    checks,
    counters,
    damage,
    delay,
    effects,
    initiative,
    limits,
    order,
    party,
    phases,
    ready,
    roster,
    turns,
    watches,
)
from . import commands as c
from .dice import Dice
from .durations import finish
from .events import Event
from .health import health
from .naming import christen
from .prompts import held_for, open_prompts, proposed
from .refusals import AgainstTheRules, TooMany, Unknown, WrongPhase
from .scene import Scene
from .state import Fight, Prompt


def apply(fight: Fight, command: c.Command | c.Muster, dice: Dice) -> tuple[Fight, list[Event]]:
    """The fight after a command, and what happened; or a `Refusal`. `fight` is never changed."""
    if fight.phase == "ended":
        raise WrongPhase("The fight is over. Undo its end to carry on.")
    if fight.phase == "camp" and isinstance(command, _NEED_A_FIGHT):
        raise WrongPhase("There is no fight on.")
    scene = Scene(fight, dice)
    _carry_out(scene, command)
    _settle(scene)
    return scene.fight, scene.events


def _carry_out(scene: Scene, command: c.Command | c.Muster) -> None:
    if isinstance(command, c.Undo | c.Redo | c.Reset):
        raise AgainstTheRules("The rules keep no history to go back through.")
    _HANDLERS[type(command)](scene, command)


def _settle(scene: Scene) -> None:
    """What follows from any command."""
    fight = scene.fight
    turns.carry_on(scene)
    if fight.phase == "initiative":
        initiative.collect(scene)
    watches.review(scene)
    scene.withdraw(
        lambda p: p.kind == "dying" and health(fight.rules, fight.combatants[p.who]) != "dying"
    )
    order.sweep(fight)
    christen(fight)
    was, now = scene.before.current, fight.current
    if (was and was.id) != (now and now.id):
        fight.marker += 1
    for who in fight.members(fight.turns[-1]) if fight.turns else ():
        if who.visible:
            who.acted_at = fight.marker


def _hp(scene: Scene, command: c.Hp) -> None:
    _carry_out(scene, command.meaning())


def _propose(scene: Scene, command: c.Propose) -> None:
    fight, who, inner = scene.fight, scene.present(command.who), command.command
    if sum(prompt.kind == "proposal" for prompt in fight.prompts) >= limits.PROPOSALS:
        raise TooMany("The GM has too many proposals waiting.")
    if isinstance(inner, c.Grapple):
        ids: dict[str, Any] = {"target": scene.find(inner.target).id}
    else:
        ids = {"who": tuple(each.id for each in scene.several(inner.who))}
    proposal = c.to_json(inner.model_copy(update=ids))
    scene.ask("proposal", who, gm_only=True, proposal=proposal)
    scene.say("proposal", who, " proposes ", proposed(fight, proposal), ".")


def _answer(scene: Scene, command: c.Answer) -> None:
    prompt = next((p for p in open_prompts(scene.fight) if p.id == command.prompt), None)
    if not prompt:
        raise Unknown("That question is no longer open.")
    who = scene.fight.combatants[prompt.who]
    if prompt.kind == "initiative":
        initiative.initiative(scene, c.Initiative(who=who.id, total=command.total, die=command.die))
    elif prompt.kind in ("watch", "trigger") and command.accept:
        ready.fire(scene, c.Fire(who=who.id))
    elif prompt.kind in ("watch", "trigger"):
        scene.say("watch", who, " lets it pass.", secret=prompt.gm_only or not who.in_party)
    elif prompt.kind == "held":
        _go_on(scene, prompt, command.accept)
    elif prompt.proposal:
        _judge(scene, prompt, prompt.proposal, command)
    elif prompt.kind == "perception":
        awareness.perceive(scene, who, command.total, command.die)
    elif prompt.kind == "dying":
        checks.dying_check(scene, who, command.total, command.die)
    else:
        checks.answer_check(scene, prompt, command.total, command.die)
    scene.withdraw(lambda each: each.id == prompt.id)


def _go_on(scene: Scene, prompt: Prompt, goes_on: bool) -> None:
    who, held = scene.fight.combatants[prompt.who], held_for(scene.fight, prompt)
    watches.release(scene.fight, held.id)
    what = {"cast": "spell", "attack": "attack"}.get(held.deed, "move")
    scene.say("held", who, f"'s {what} {'goes on' if goes_on else 'is spoiled'}.")
    for effect in who.effects:
        if effect.role == "casting" and held.deed == "cast" and not goes_on:
            finish(scene, who, effect)


def _judge(scene: Scene, prompt: Prompt, proposal: str, answer: c.Answer) -> None:
    if not answer.accept:
        who = scene.fight.combatants[prompt.who]
        scene.say("proposal", "The GM drops ", who, "'s ", proposed(scene.fight, proposal), ".")
        return
    command = c.COMMAND.validate_json(proposal)
    given = {"type": command.type, **command.model_dump(exclude_unset=True)}
    if answer.amount is not None and "amount" in type(command).model_fields:
        given["amount"] = answer.amount
    if answer.rounds is not None and isinstance(command, c.AddEffect):
        given.update(rounds=answer.rounds, minutes=None, hours=None)
    _carry_out(scene, c.COMMAND.validate_python(given))


_NEED_A_FIGHT = (c.Start, c.Next, c.End, c.Initiative, c.Timed, c.Surprise, c.Awareness)
_HANDLERS: dict[type, Callable[[Scene, Any], None]] = {
    c.Add: roster.add,
    c.Edit: roster.edit,
    c.Remove: roster.remove,
    c.Arrive: roster.arrive,
    c.Out: roster.out,
    c.Back: roster.back,
    c.Hide: roster.hide,
    c.Reveal: roster.reveal,
    c.Group: order.group,
    c.Ungroup: order.ungroup,
    c.Move: order.move,
    c.Surprise: awareness.surprise,
    c.Awareness: awareness.awareness,
    c.Initiative: initiative.initiative,
    c.Tie: initiative.tie,
    c.Start: phases.start,
    c.Next: phases.next_turn,
    c.End: phases.end,
    c.Act: actions.act,
    c.Opportunity: actions.opportunity,
    c.Declare: watches.declare,
    c.Delay: delay.delay,
    c.Resume: delay.resume,
    c.Ready: ready.ready,
    c.Fire: ready.fire,
    c.Trigger: ready.trigger,
    c.Damage: damage.damage,
    c.Heal: damage.heal,
    c.TempHp: damage.temp_hp,
    c.Hp: _hp,
    c.Stabilise: damage.stabilise,
    c.AbilityDamage: damage.ability_damage,
    c.NegativeLevels: damage.negative_levels,
    c.Area: checks.area,
    c.Roll: checks.roll,
    c.AddEffect: effects.add_effect,
    c.EndEffect: effects.end_effect,
    c.Cast: effects.cast,
    c.Grapple: effects.grapple,
    c.Timed: effects.timed,
    c.SetCounter: counters.set_counter,
    c.PassTime: party.pass_time,
    c.Rest: party.rest,
    c.Muster: party.muster,
    c.Propose: _propose,
    c.Answer: _answer,
}

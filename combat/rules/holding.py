"""Keeping the open questions true, and letting a held action go on once it may."""

from dataclasses import replace

from . import health
from .actions import opportunities_left
from .checks import resolve
from .state import Fight, Held, Prompt
from .step import Step
from .walking import walk_on

ROLLED_IF_PASSED = ("perception", "save", "repeated_save", "dying")


def held_by(fight: Fight, prompt: Prompt) -> Held | None:
    return next((held for held in fight.held if held.id == prompt.about), None)


def still_stands(fight: Fight, prompt: Prompt) -> bool:
    who = fight.combatants.get(prompt.who)
    if who is None or who.waiting:
        return False
    match prompt.kind:
        case "watch":
            return bool(who.readied and held_by(fight, prompt)) and health.can_act(fight.rules, who)
        case "trigger":
            return who.readied is not None and health.can_act(fight.rules, who)
        case "held":
            return held_by(fight, prompt) is not None
        case "repeated_save":
            return any(effect.id == prompt.about for effect in who.effects)
        case "dying":
            return health.health(fight.rules, who) == "dying"
        case "opportunity":
            return prompt.about in fight.combatants and opportunities_left(fight, who) > 0
    return True


def settle(step: Step) -> None:
    """Drop what no longer stands, and go on with each held action that nobody is asked about."""
    fight = step.fight
    while fight.prompts or fight.held:
        fight.held = tuple(held for held in fight.held if is_pending(fight, held))
        fight.prompts = tuple(prompt for prompt in fight.prompts if still_stands(fight, prompt))
        asked = {prompt.about for prompt in fight.prompts}
        free = [held for held in fight.held if fight.is_present(held) and held.id not in asked]
        if not free:
            return
        held = free[0]
        if held.may_be_spoiled:
            step.ask(
                Prompt(step.dice.new_id(), "held", held.who, gm_only=not held.seen, about=held.id),
            )
        else:
            let_go(step, held, goes_on=True)


def is_pending(fight: Fight, held: Held) -> bool:
    """Its turn is not over, and its actor is still in the fight."""
    actor = fight.combatants.get(held.who)
    return held.depth <= len(fight.turns) and actor is not None and not (actor.out or actor.waiting)


def let_go(step: Step, held: Held, goes_on: bool) -> None:
    fight, actor = step.fight, step.fight.combatants[held.who]
    fight.held = tuple(each for each in fight.held if each.id != held.id)
    if held.may_be_spoiled:
        what = {"cast": "spell", "attack": "attack"}.get(held.deed, "move")
        fate = "goes on" if goes_on else "is spoiled"
        step.say("held", actor, f"’s {what} {fate}.", secret=goes_on and not held.seen)
    if held.deed == "cast":
        actor.spent = replace(actor.spent, casting=False)
        if not goes_on:
            actor.effects = tuple(each for each in actor.effects if each.role != "casting")
    if goes_on and held.route:
        walk_on(step, actor, held)


def let_pass(step: Step, everyones: bool) -> None:
    """Close what a turn that ends has left open. A roll that something hangs on is rolled.

    Only the GM's word drops a proposal, and only the GM's Next an attack of opportunity.
    """
    fight = step.fight
    ending = fight.turns[-1].members if fight.turns else ()

    def lapses(prompt: Prompt) -> bool:
        if held := held_by(fight, prompt):
            return held.depth >= len(fight.turns)
        if prompt.kind in ("proposal", "opportunity"):
            return everyones and prompt.kind == "opportunity"
        return everyones or prompt.kind == "trigger" or prompt.who in ending

    while prompt := next(filter(lapses, fight.prompts), None):
        fight.close_prompt(prompt)
        held = held_by(fight, prompt)
        if prompt.kind in ROLLED_IF_PASSED:
            resolve(step, prompt)
        elif prompt.kind == "held" and held:
            let_go(step, held, goes_on=True)
        settle(step)


def drop_turn(fight: Fight, depth: int) -> None:
    """Forget a suspended turn that nobody is left in, and what it held."""
    del fight.turns[depth]
    fight.held = tuple(
        replace(held, depth=held.depth - 1) if held.depth > depth + 1 else held
        for held in fight.held
        if held.depth != depth + 1
    )

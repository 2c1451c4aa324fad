"""Ready, and the interrupt when it fires."""

from dataclasses import replace

from . import actions, watches
from .combatant import Combatant, Cost, Readied, Watch
from .commands import Fire, Ready, Trigger, WatchFor
from .delay import turn_objection
from .groups import retinue, split_off
from .holding import held_by, let_pass
from .order import step_in
from .refusals import AgainstTheRules, NoSuchAction, Refusal, WrongPhase, uphold
from .state import Fight, Held, Prompt, Turn
from .step import Step
from .turns import end_turn_of, take_the_stage
from .words import if_seen, party_only, private

READIABLE: dict[str, tuple[Cost, ...]] = {
    "standard": ("standard",),
    "any": ("standard", "move", "swift", "free"),
}


def objection(fight: Fight, who: Combatant) -> Refusal | None:
    if refusal := turn_objection(fight, who, "ready"):
        return refusal
    rule = actions.objection(fight, who, "standard")
    return NoSuchAction(f"Readying takes the standard action. {rule}") if rule else None


def ready(step: Step, command: Ready) -> None:
    fight, who = step.fight, step.find(command.who)
    uphold(objection(fight, who), command.overrule)
    if command.cost not in READIABLE[fight.rules.readiable] and not command.overrule:
        raise NoSuchAction(f"{actions.COSTS[command.cost].capitalize()} cannot be readied.")
    watch, watched = watch_for(step, who, command.watch) if command.watch else (None, "")
    let_pass(step, everyones=False)
    if not who.out:  # A roll that was still open can have killed it.
        actions.spend(fight, who, "standard")
        who.readied = Readied(command.trigger or watched, command.action, command.cost, watch)
        step.say("ready", who, " readies an action", party_only(who, plan_of(who.readied)), ".")
    end_turn_of(step, [who])


def watch_for(step: Step, readier: Combatant, wanted: WatchFor) -> tuple[Watch, str]:
    """A watch, and the trigger that says it in words."""
    deed = watches.DEEDS[wanted.does]
    if wanted.who in watches.ANY:
        return Watch(wanted.who, wanted.does), f"{watches.ANY[wanted.who]} {deed}"
    watched = step.find(wanted.who)
    name = watched.name
    if readier.in_party:
        name = watched.public_name if watched.visible else "someone"
    return Watch(watched.id, wanted.does), f"{name} {deed}"


def plan_of(readied: Readied) -> str:
    action = f" ({readied.action})" if readied.action else ""
    return f"{action} for when {readied.trigger}" if readied.trigger else action


def fire_objection(fight: Fight, who: Combatant) -> Refusal | None:
    if who.readied is None:
        return AgainstTheRules(who, " has no readied action.")
    if not fight.turns:
        return WrongPhase("A readied action interrupts someone, and nobody is acting.")
    return actions.inability(fight, who, "take a readied action")


def fire(step: Step, command: Fire) -> None:
    fight, who = step.fight, step.find(command.who)
    uphold(fire_objection(fight, who), command.overrule)
    held = watched_by(fight, who)
    by = step.find(command.by or (held.who if held else fight.turns[-1].members[0]))
    if by is who:
        raise AgainstTheRules("Nobody sets off their own readied action.")
    interrupt_held(step, who, by, held)

    together = [each for each in retinue(fight, who) if each is not by and not fight.turn_of(each)]
    why = "readied", private(" against ", by, otherwise=" an action")
    step_in(fight, split_off(step, together), fight.place_of(by), *why)

    action = who.readied.action if who.readied else ""
    fight.marker += 1
    fight.turns.append(Turn((who.id,), who.readied, seen=who.visible))
    who.readied, who.came_up = None, fight.round
    take_the_stage(step, who)
    whom = if_seen(" interrupts ", by, otherwise=" takes a readied action")
    step.say("interrupt", who, whom, party_only(who, action and f": {action}"), ".")


def watched_by(fight: Fight, readier: Combatant) -> Held | None:
    """The held action that this readier is being asked about."""
    for prompt in fight.prompts:
        held = held_by(fight, prompt)
        if prompt.kind == "watch" and prompt.who == readier.id and held and fight.is_present(held):
            return held
    return None


def interrupt_held(step: Step, readier: Combatant, by: Combatant, held: Held | None) -> None:
    """A spell that was declared is held too when the readier had no watch for it."""
    fight = step.fight
    casting = by.spent.casting and fight.is_acting(by)
    if held is None and casting and all(each.who != by.id for each in fight.held):
        held = Held(step.dice.new_id(), by.id, "cast", len(fight.turns))
        fight.held += (held,)
    if held:
        stopped = replace(held, interrupted=True, seen=held.seen or readier.visible)
        fight.held = tuple(stopped if each is held else each for each in fight.held)


def trigger(step: Step, command: Trigger) -> None:
    fight, who = step.fight, step.find(command.who)
    if refusal := fire_objection(fight, who):
        raise AgainstTheRules(refusal.line)
    if fight.is_asked(who, "trigger"):
        raise AgainstTheRules("The GM has been asked already.")
    step.ask(Prompt(step.dice.new_id(), "trigger", who.id, gm_only=True))
    step.say("proposal", who, " asks the GM whether the trigger has happened.")

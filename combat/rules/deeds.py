"""Logging what a combatant does, and declaring it to those who watch."""

from dataclasses import replace

from . import actions, watches
from .combatant import Combatant, Cost
from .commands import Act, Declare, Opportunity
from .refusals import AgainstTheRules, NoSuchAction, NotYourTurn, WrongPhase
from .step import Step
from .words import if_seen

VERBS = {"attack": "attacks", "cast": "casts a spell"}


def require_a_round(step: Step) -> None:
    if not step.fight.running:
        raise WrongPhase("Actions are taken during a round.")


def act(step: Step, command: Act) -> None:
    fight, who = step.fight, step.find(command.who)
    require_a_round(step)
    cost = command.cost or ("move" if command.feet or command.kind == "move" else "standard")
    if (rule := actions.objection(fight, who, cost, command.feet)) and not command.overrule:
        raise NoSuchAction(rule)
    actions.spend(fight, who, cost, command.feet)
    kind = command.kind or ("move" if command.feet or cost == "step" else "other")
    who.spent = replace(who.spent, casting=kind == "cast")
    step.say("act", who, f" {wording(kind, cost, command.feet)}.")
    if kind != "other":
        watches.declare(step, who, kind, command.spell_level)


def wording(kind: str, cost: Cost, feet: int) -> str:
    if kind == "other" or cost == "step":
        deed = f"takes {actions.COSTS[cost]}"
    elif kind == "move":
        return f"moves {feet} ft" if feet else "moves"
    else:
        deed = f"{VERBS[kind]} as {actions.COSTS[cost]}"
    return f"{deed}, moving {feet} ft" if feet and cost != "step" else deed


def declare(step: Step, command: Declare) -> None:
    who = step.find(command.who)
    if not step.fight.is_acting(who):
        raise NotYourTurn("It is not ", who, "’s turn.")
    if refusal := actions.inability(step.fight, who, "act"):
        raise AgainstTheRules(refusal.line)
    who.spent = replace(who.spent, casting=command.does == "cast")
    step.say("watch", who, f" {watches.DEEDS[command.does]}.")
    watches.declare(step, who, command.does, command.spell_level)


def opportunity(step: Step, command: Opportunity) -> None:
    require_a_round(step)
    strike(step, step.find(command.who), overrule=command.overrule)


def strike(
    step: Step, who: Combatant, target: Combatant | None = None, overrule: bool = False
) -> None:
    if not (actions.opportunities_left(step.fight, who) or overrule):
        raise NoSuchAction(who, " has no attack of opportunity to make.")
    who.opportunities_used += 1
    whom = if_seen(" on ", target) if target else ""
    step.say("act", who, " makes an attack of opportunity", whom, ".")

"""Logging what a combatant does, and declaring it to those who watch."""

from typing import Literal

from combat.rules.actions import economy, watches
from combat.rules.actions.economy import require_able
from combat.rules.actions.opportunity import log_opportunity
from combat.rules.commands.base import OwnCommand
from combat.rules.commands.step import Step
from combat.rules.model.combatant import DEEDS, Cost, Deed
from combat.rules.model.copying import replace
from combat.rules.model.fields import SpellLevel
from combat.rules.model.number_types import Natural
from combat.rules.model.refusals import NotYourTurn, WrongPhase
from combat.rules.modifiers.in_force import has_flag

VERBS = {"attack": "attacks", "cast": "casts a spell", "draw": "draws a weapon"}


class Act(OwnCommand):
    """Log an action."""

    type: Literal["act"] = "act"
    cost: Cost | None = None
    """By default `move` for movement, and otherwise `standard`."""
    feet: Natural = 0
    kind: Literal["attack", "cast", "move", "draw", "other"] | None = None
    """To `draw` a weapon is by default a move action, or free with a feat for that."""
    spell_level: SpellLevel | None = None
    overrule: bool = False
    """The GM allows it although the turn does not."""

    def run(self, step: Step) -> None:
        fight, who = step.fight, step.find(self.who)
        require_a_round(step)
        cost = self.cost or ("move" if self.feet or self.kind in ("move", "draw") else "standard")
        if self.kind == "draw" and cost == "move" and not self.feet:
            cost = "free" if has_flag(who, "draws freely") else cost
        economy.take(fight, who, cost, self.overrule, self.feet)
        kind = self.kind or ("move" if self.feet or cost == "step" else "other")
        who.spent = replace(who.spent, casting=kind == "cast")
        step.say("act", who, f" {wording(kind, cost, self.feet)}.")
        if kind not in ("other", "draw"):
            watches.declare(step, who, kind, self.spell_level)


class Declare(OwnCommand):
    """Say what a combatant is about to do, so that watching readiers are asked. Costs nothing."""

    type: Literal["declare"] = "declare"
    does: Deed
    spell_level: SpellLevel | None = None

    def run(self, step: Step) -> None:
        who = step.find(self.who)
        if not step.fight.is_acting(who):
            raise NotYourTurn("It is not ", who, "’s turn.")
        require_able(step.fight, who, "act")
        who.spent = replace(who.spent, casting=self.does == "cast")
        step.say("watch", who, f" {DEEDS[self.does]}.")
        watches.declare(step, who, self.does, self.spell_level)


class Opportunity(OwnCommand):
    """Use an attack of opportunity."""

    type: Literal["opportunity"] = "opportunity"
    overrule: bool = False

    def run(self, step: Step) -> None:
        require_a_round(step)
        log_opportunity(step, step.find(self.who), overrule=self.overrule)


def require_a_round(step: Step) -> None:
    if not step.fight.running:
        raise WrongPhase("Actions are taken during a round.")


def wording(kind: str, cost: Cost, feet: int) -> str:
    if kind == "other" or cost == "step":
        deed = f"takes {economy.COSTS[cost]}"
    elif kind == "move":
        return f"moves {feet} ft" if feet else "moves"
    else:
        deed = f"{VERBS[kind]} as {economy.COSTS[cost]}"
    return f"{deed}, moving {feet} ft" if feet and cost != "step" else deed

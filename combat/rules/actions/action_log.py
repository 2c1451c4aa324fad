"""Logging what a combatant does, and declaring it to those who watch."""

from dataclasses import dataclass, replace
from typing import Literal

from combat.rules.actions import economy, watches
from combat.rules.actions.economy import require_able
from combat.rules.actions.readied import let_it_pass
from combat.rules.commands.base import OwnCommand
from combat.rules.commands.fields import SpellLevel
from combat.rules.commands.step import Step
from combat.rules.model.combatant import DEEDS, Combatant, Cost, Deed
from combat.rules.model.fight import Fight
from combat.rules.model.number_types import Natural
from combat.rules.model.question import Question, Reply, Wording
from combat.rules.model.refusals import NoSuchAction, NotYourTurn, WrongPhase
from combat.rules.model.secrecy import if_seen, name_for

VERBS = {"attack": "attacks", "cast": "casts a spell"}


class Act(OwnCommand):
    """Log an action."""

    type: Literal["act"] = "act"
    cost: Cost | None = None
    """By default `move` for movement, and otherwise `standard`."""
    feet: Natural = 0
    kind: Literal["attack", "cast", "move", "other"] | None = None
    spell_level: SpellLevel | None = None
    overrule: bool = False
    """The GM allows it although the turn does not."""

    def run(self, step: Step) -> None:
        fight, who = step.fight, step.find(self.who)
        require_a_round(step)
        cost = self.cost or ("move" if self.feet or self.kind == "move" else "standard")
        if (rule := economy.objection(fight, who, cost, self.feet)) and not self.overrule:
            raise NoSuchAction(rule)
        economy.spend(fight, who, cost, self.feet)
        kind = self.kind or ("move" if self.feet or cost == "step" else "other")
        who.spent = replace(who.spent, casting=kind == "cast")
        step.say("act", who, f" {wording(kind, cost, self.feet)}.")
        if kind != "other":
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
        strike(step, step.find(self.who), overrule=self.overrule)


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


def strike(
    step: Step, who: Combatant, target: Combatant | None = None, overrule: bool = False
) -> None:
    if not (economy.opportunities_left(step.fight, who) or overrule):
        raise NoSuchAction(who, " has no attack of opportunity to make.")
    who.opportunities_used += 1
    whom = if_seen(" on ", target) if target else ""
    step.say("act", who, " makes an attack of opportunity", whom, ".")


@dataclass(frozen=True, kw_only=True)
class OpportunityQuestion(Question):
    kind = "opportunity"

    about: str  # the id of whoever provokes

    def wording(self, fight: Fight, gm: bool) -> Wording:
        mover, name = (
            name_for(fight.combatants[self.about], gm),
            fight.combatants[self.who].called(gm),
        )
        return Wording(f"{mover} provokes {name}.", yes="Attack", no="Let it pass")

    def answer(self, step: Step, reply: Reply) -> None:
        combatants = step.fight.combatants
        if reply.accept:
            strike(step, combatants[self.who], combatants[self.about])
        else:
            let_it_pass(step, self)

    def stands(self, fight: Fight) -> bool:
        left = economy.opportunities_left(fight, fight.combatants[self.who])
        return self.about in fight.combatants and left > 0

    def lapses(self, fight: Fight, everyones: bool) -> bool:
        """A player's End turn leaves it for the GM."""
        return everyones

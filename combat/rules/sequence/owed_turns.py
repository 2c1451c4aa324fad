"""Turns that hidden creatures are owed, because a player acted before the GM had played them."""

from collections.abc import Collection
from typing import Literal

from combat.rules.commands.base import AboutOne
from combat.rules.commands.step import Step
from combat.rules.model.combatant import Combatant, Spent
from combat.rules.model.copying import replace
from combat.rules.model.fight import Fight, Turn
from combat.rules.model.refusals import AgainstTheRules, WrongPhase
from combat.rules.model.secrecy import names
from combat.rules.sequence.turns import lapse


class TakeOwedTurn(AboutOne):
    """Play a hidden creature's turn that a player got in ahead of. The order stays as it is."""

    type: Literal["owed_turn"] = "owed_turn"
    take: bool = True
    """False gives the turn up."""

    def run(self, step: Step) -> None:
        fight, who = step.fight, step.find(self.who)
        whom = next((each for each in owed(fight) if who in each), None)
        if whom is None:
            raise AgainstTheRules(who, " is not owed a turn.")
        if self.take and not fight.turns:
            raise WrongPhase("An owed turn is taken during another, and nobody is acting.")
        for each in whom:
            each.owed_turn = False
        if not self.take:
            step.say("schedule", "No late turn for ", names(whom), ".", topic="bookkeeping")
            return
        fight.marker += 1
        is_seen = any(each.visible for each in whom)
        fight.turns.append(Turn(tuple(each.id for each in whom), seen=is_seen))
        for each in whom:
            each.spent, each.acted_at = Spent(), fight.marker
        step.say("turn", names(whom), "’s turn.")
        for each in whom:
            lapse(step, each)


def owe_turns(step: Step, skipped: Collection[str]) -> None:
    if whom := [who for who in step.fight.in_order() if who.id in skipped and not who.out]:
        for who in whom:  # Copied, since the fight before this one may hold the same combatant.
            step.fight.combatants[who.id] = replace(who, owed_turn=True)
        step.say("schedule", "A player gets in ahead of ", names(whom), ".", topic="bookkeeping")


def owed(fight: Fight) -> list[list[Combatant]]:
    """In the order of initiative, with those who share a place together."""
    if fight.phase == "ended":
        return []
    by_place: dict[str, list[Combatant]] = {}
    for who in fight.in_order():
        if who.owed_turn and not (who.out or fight.turn_of(who) or who.delaying or who.returning):
            by_place.setdefault(fight.place_of(who).id, []).append(who)
    return list(by_place.values())

"""Hiding combatants from the players, and revealing them."""

from typing import Literal

from combat.rules.commands.base import AboutSide
from combat.rules.commands.step import Step
from combat.rules.initiative.ties import tied_places
from combat.rules.model.combatant import Combatant
from combat.rules.model.public_names import introduce
from combat.rules.model.refusals import AgainstTheRules


class Hide(AboutSide):
    """Hide from the players and the table screen."""

    type: Literal["hide"] = "hide"
    until_turn: bool = False
    """It shows itself when its turn next begins."""

    def run(self, step: Step) -> None:
        for who in step.find_all(self.who, self.side):
            who.hidden, who.until_turn = True, self.until_turn
            step.say("hide", who, " is hidden", " until its turn." if who.until_turn else ".")


class Reveal(AboutSide):
    """Show to the players."""

    type: Literal["reveal"] = "reveal"

    def run(self, step: Step) -> None:
        hidden = [who for who in step.find_all(self.who, self.side) if who.hidden]
        if not hidden:
            raise AgainstTheRules("Only someone who is hidden can be revealed.")
        for who in hidden:
            show(step, who)


def show(step: Step, who: Combatant) -> None:
    for rival in tied_places(step.fight, step.fight.place_of(who)):
        rival.tied = True
    who.hidden = who.until_turn = False
    introduce(step.fight, who)
    step.say("join", who, " joins the fight.")

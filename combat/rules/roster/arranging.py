"""Changing how creatures come into a fight, before they have."""

from typing import Literal

from combat.rules.commands.base import AboutSeveral
from combat.rules.commands.step import Step
from combat.rules.initiative.order import remove_place
from combat.rules.model.combatant import Combatant
from combat.rules.model.copying import replace
from combat.rules.model.fight import Fight, Place
from combat.rules.model.number_types import Positive
from combat.rules.model.refusals import WrongPhase
from combat.rules.model.secrecy import names
from combat.rules.roster.adding import enter


class Arrange(AboutSeveral):
    """Say afresh how these and their followers come in: in setup, or while they are a wave."""

    type: Literal["arrange"] = "arrange"
    arrives: Positive | None = None
    """The round in which they enter. With none, they are there at once."""
    group: bool = False
    """They share one initiative and one turn."""
    hidden: bool = False

    def run(self, step: Step) -> None:
        step.in_a_fight()
        fight = step.fight
        whom = list(
            {each.id: each for each in (step.find(w, waiting=True) for w in self.who)}.values()
        )
        for who in whom:
            place = fight.place_of(who)
            if who.character or not (place.arrives or (fight.phase == "setup" and not who.waiting)):
                raise WrongPhase(who, " is already in the fight, so its arrival cannot be changed.")
        step.say("edit", "The GM rearranges ", names(whom), ".", topic="bookkeeping")
        for who in whom:
            who.hidden, who.until_turn = self.hidden, who.until_turn and self.hidden
        for leaders in [whom] if self.group else [[who] for who in whom if not follows(who, whom)]:
            place = take_apart(fight, leaders, step.dice.new_id())
            enter(step, replace(place, grouped=self.group), self.arrives)


def follows(who: Combatant, whom: list[Combatant]) -> bool:
    return any(who.master == each.id for each in whom)


def take_apart(fight: Fight, leaders: list[Combatant], new_id: str) -> Place:
    """A new place for them and their followers, with the first one's count, as yet in no list."""
    first, ids = fight.place_of(leaders[0]), [who.id for who in leaders]
    followers = [w for w in fight.combatants.values() if w.master in ids and w.id not in ids]
    leaving = [*leaders, *(who for who in followers if not fight.place_of(who).casting)]
    for who in leaving:
        place = fight.place_of(who)
        place.members = tuple(member for member in place.members if member != who.id)
        if not (place.members or who.waiting):
            remove_place(fight, place)
        who.waiting, who.public_name = True, ""
    fight.waiting = [place for place in fight.waiting if place.members]
    return Place(new_id, tuple(who.id for who in leaving), first.count, lasts=first.lasts)

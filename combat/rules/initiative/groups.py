"""Several combatants in one place: groups, mounts, companions and summons."""

from typing import Literal

from combat.rules.commands.base import AboutSeveral
from combat.rules.commands.step import Step
from combat.rules.initiative.order import remove_place
from combat.rules.model.combatant import Combatant
from combat.rules.model.copying import replace
from combat.rules.model.fight import Fight, Place
from combat.rules.model.refusals import AgainstTheRules
from combat.rules.model.secrecy import names


class Group(AboutSeveral):
    """Have several share the place of the first. Nobody gains or loses a turn."""

    type: Literal["group"] = "group"

    def run(self, step: Step) -> None:
        step.in_a_fight()
        fight, everyone = step.fight, step.find_all(self.who)
        if len(everyone) < 2:
            raise AgainstTheRules("A group needs at least two members.")
        place = fight.place_of(everyone[0])
        if any(each.delaying or each.returning for each in [*everyone, *fight.members(place)]):
            raise AgainstTheRules(
                "Someone who is delaying cannot be grouped until their turn is over."
            )
        for who in everyone[1:]:
            join(fight, who, place)
        place.grouped = True
        step.say("group", names(everyone), " act together.", topic="bookkeeping")


class Ungroup(AboutSeveral):
    """Give each its own place, on the same count."""

    type: Literal["ungroup"] = "ungroup"

    def run(self, step: Step) -> None:
        for who in reversed(step.find_all(self.who)):
            step.fight.place_of(who).grouped = False
            split_off(step, [who])
            step.say("group", who, " acts alone.", topic="bookkeeping")


def with_followers(fight: Fight, who: Combatant) -> list[Combatant]:
    """A combatant, and those in its place who act with it."""
    place = fight.place_of(who)
    return [each for each in fight.members(place) if each is who or each.master == who.id]


def split_off(step: Step, leaving: list[Combatant]) -> Place:
    """Give some of a place's members a place of their own, just after it."""
    fight, ids = step.fight, tuple(each.id for each in leaving)
    place = fight.place_of(leaving[0])
    if len(ids) == len(place.members):
        return place
    own = replace(place, id=step.dice.new_id(), members=ids, tied=False)
    place.members = tuple(member for member in place.members if member not in ids)
    fight.order.insert(fight.index(place) + 1, own)
    return own


def join(fight: Fight, who: Combatant, place: Place) -> None:
    old = fight.place_of(who)
    if old is not place:
        old.members = tuple(member for member in old.members if member != who.id)
        place.members += (who.id,)
        if not old.members:
            remove_place(fight, old)

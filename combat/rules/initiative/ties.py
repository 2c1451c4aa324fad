"""Breaking a tie in initiative."""

from itertools import count
from typing import Literal

from combat.rules.commands.base import AboutOne, Command
from combat.rules.commands.fields import Who
from combat.rules.commands.sender import Sender
from combat.rules.commands.step import Step
from combat.rules.initiative.order import leader, occupied
from combat.rules.model.combatant import Combatant
from combat.rules.model.fight import Fight, Place
from combat.rules.model.refusals import AgainstTheRules
from combat.rules.model.secrecy import Line, gm_note, seen, subject
from combat.rules.modifiers.abilities import score


class Tie(AboutOne):
    """Settle a tie where the tied decide: as it stands, or with two swapped."""

    type: Literal["tie"] = "tie"
    swap_with: Who | None = None

    def run(self, step: Step) -> None:
        fight, who = step.fight, step.find(self.who)
        place = fight.place_of(who)
        rivals = tied_places(fight, place)
        other = step.find_place(self.swap_with) if self.swap_with else None
        if not rivals or (other and not any(other is rival for rival in rivals)):
            raise no_tie(who)
        secret = all(map(fight.is_hidden, rivals))
        if other:
            first, second = fight.index(place), fight.index(other)
            fight.order[first], fight.order[second] = other, place
        for each in place, *rivals:
            each.tied = False
            explain_privately(each, f"tied at {place.count}, and settled by the tied")
        step.say("tie", who, " settles the tie", gm_note(f" at {place.count}"), ".", secret=secret)

    def for_player(self, sender: Sender) -> Command:
        """To a player, a tie with someone hidden is no tie."""
        who = sender.own(self.who)
        other = sender.see(self.swap_with).id if self.swap_with else None
        if not tied_with(sender.fight, sender.fight.place_of(who), gm=False):
            raise no_tie(who)
        return self.changed(who=who.id, swap_with=other)


def wins_tie(step: Step, place: Place, other: Place) -> bool:
    fight = step.fight
    ours, theirs = leader(fight, place), leader(fight, other)
    measure, mine, yours = "modifier", ours.stats.initiative, theirs.stats.initiative
    if fight.rules.tied_decide:
        for one, rival in (place, other), (other, place):
            one.tied = one.tied or fight.is_hidden(one) or not fight.is_hidden(rival)
        return (mine, -ours.joined) > (yours, -theirs.joined)
    if fight.rules.dex_breaks_ties:
        measure, mine, yours = "Dex", dex(ours), dex(theirs)
    if mine == yours:
        measure = "roll-off"
        mine, yours = roll_off(step, place, other)
    why = f"tied at {place.count}: {measure} {max(mine, yours)} beats {min(mine, yours)}"
    explain_privately(place, why)
    if not other.explained:
        explain_privately(other, why)
    return mine > yours


def dex(who: Combatant) -> int:
    return score(who, "dex") or 0


def roll_off(step: Step, one: Place, other: Place) -> tuple[int, int]:
    """Each place keeps its dice, and rolls again only against one that has matched them all."""
    for attempt in count():
        for place in one, other:
            if len(place.roll_off) <= attempt:
                place.roll_off += (step.dice.die(20),)
                rolls = subject(step.fight.members(place), "rolls", "roll")
                told = f" {place.roll_off[-1]} to break the tie at {place.count}."
                step.say("tie", rolls, told, topic="bookkeeping")
        if one.roll_off[attempt] != other.roll_off[attempt]:
            break
    return one.roll_off[attempt], other.roll_off[attempt]


def tied_with(fight: Fight, place: Place, gm: bool) -> list[Combatant]:
    rivals = (seen(fight.members(each), gm) for each in tied_places(fight, place))
    return [whom[0] for whom in rivals if whom]


def tied_places(fight: Fight, place: Place) -> list[Place]:
    """A tie with a hidden place is marked on that one alone."""
    if fight.countless or not place.members:
        return []
    level = (each for each in occupied(fight) if each.count == place.count and each is not place)
    return [
        rival
        for rival in level
        if (place.tied and rival.tied) or any(p.tied and fight.is_hidden(p) for p in (place, rival))
    ]


def explain_privately(place: Place, why: str) -> None:
    """A tie is the GM's to know, since the other one may be hidden."""
    place.reason = Line(why, place.reason.public if place.reason else None)
    place.explained = True


def no_tie(who: Combatant) -> AgainstTheRules:
    return AgainstTheRules(who, " has no such tie to settle.")

"""Initiative totals, and where a newcomer goes."""

from dataclasses import dataclass
from typing import Literal

from combat.rules.commands.base import AboutOne, Command
from combat.rules.commands.sender import Sender
from combat.rules.commands.step import Step
from combat.rules.initiative.order import leader, occupied, put_before, remove_place, title
from combat.rules.initiative.ties import dex, wins_tie
from combat.rules.model.combatant import NEVER, Combatant
from combat.rules.model.dice import Amount
from combat.rules.model.fields import Total
from combat.rules.model.fight import Fight, Place
from combat.rules.model.number_types import Face
from combat.rules.model.question import Question, Reply, Wording
from combat.rules.model.refusals import NotAllowed
from combat.rules.model.secrecy import as_seen, gm_note, line
from combat.rules.modifiers.numbers import Modifiers


class Initiative(AboutOne):
    """Roll or type an initiative total, or correct one."""

    type: Literal["initiative"] = "initiative"
    total: Total | None = None
    die: Face | None = None
    """The face of a real d20, instead of `total`. The modifier is added."""

    def run(self, step: Step) -> None:
        step.in_a_fight()
        fight, who = step.fight, step.find(self.who)
        place = fight.place_of(who)
        roll(step, place, self.total, self.die)
        if fight.countless:
            return
        remove_place(fight, place)
        place_by_count(step, place)
        if all(is_latecomer(fight, each) for each in fight.members(place)):
            set_first_round(fight, place)

    def for_player(self, sender: Sender) -> Command:
        who = sender.own(self.who)
        if sender.fight.running and who.acted_at:
            raise NotAllowed("Once you have had a turn, only the GM can change your initiative.")
        return self.changed(who=who.id)


def modifier(fight: Fight, who: Combatant, gm: bool = True) -> int:
    return Modifiers(fight.rules, as_seen(who, gm)).initiative.value or 0


def is_latecomer(fight: Fight, who: Combatant) -> bool:
    """It came in during this round, and its place has yet to come up."""
    return fight.running and who.upkept < who.arrived == fight.round and not fight.turn_of(who)


def roll(step: Step, place: Place, total: Amount | None = None, die: int | None = None) -> None:
    who = leader(step.fight, place)
    rolled = step.dice.check(modifier(step.fight, who), total, die)
    place.count, place.roll_off, place.tied = rolled.total, (), False
    place.provisional = place.explained = False
    # Everyone sees the true count, so its working would show any secret modifier.
    place.reason = line(f"rolled {rolled.total}", gm_note(rolled.aside))
    sentence = f": initiative {rolled.total}", gm_note(rolled.aside), "."
    step.say("initiative", title(step.fight, place), *sentence)


def place_by_count(step: Step, place: Place) -> None:
    """Put a place before the first that it beats. Nobody else moves."""
    fight = step.fight
    others = (each for each in fight.order if not each.is_clock)
    beaten = (each for each in others if beats(step, place, each))
    first = next(beaten, None)
    # Beating a hidden place carries nobody past one that players see.
    while first and fight.is_hidden(first) and not fight.is_hidden(place):
        seen = next((each for each in others if not fight.is_hidden(each)), None)
        if seen is None or beats(step, place, seen):
            break
        first = next(beaten, None)
    put_before(fight, place, first)


def surprise_round_rank(fight: Fight, place: Place) -> tuple[int, ...]:
    """The order of a surprise round that comes before initiative. Timed events stand last."""
    if not place.members:
        return (0,)
    who = leader(fight, place)
    return 1, who.stats.initiative, dex(who), -who.joined


def beats(step: Step, place: Place, other: Place) -> bool:
    """The unrolled stand last, and on one count a timed event stands behind the combatants."""
    if step.fight.countless:
        return surprise_round_rank(step.fight, place) > surprise_round_rank(step.fight, other)
    if place.count is None or other.count is None:
        return place.count is not None
    if place.count != other.count:
        return place.count > other.count
    if place.members and other.members:
        return wins_tie(step, place, other)
    return bool(place.members)


def set_first_round(fight: Fight, place: Place) -> None:
    """A latecomer above the turn, or at last call, first acts next round."""
    turn = fight.place_of_turn()
    missed = fight.index(place) < fight.index(turn) if turn else fight.phase == "last_call"
    place.came_up = fight.round if missed else NEVER
    for who in fight.members(place):
        # A hero who steps out and comes back gets no second turn.
        who.came_up = max(place.came_up, who.upkept)


def admit(step: Step, place: Place) -> None:
    """Bring a new place into the order, and roll for it if the others have their totals."""
    fight = step.fight
    rolled_for_it = fight.phase == "initiative" and not leader(fight, place).in_party
    if place.count is not None or rolled_for_it or (fight.running and not fight.countless):
        given = place.count
        roll(step, place, given)
        place.provisional = given is None and leader(fight, place).is_player_character
    place_by_count(step, place)


def roll_missing(step: Step, party_too: bool) -> None:
    fight = step.fight
    for place in occupied(fight):
        if place.count is None and (party_too or not leader(fight, place).in_party):
            remove_place(fight, place)
            roll(step, place)
            place_by_count(step, place)


def rebuild_order(step: Step) -> None:
    """Into a surprise round with no counts, and out of it. A clock stays before its place."""
    fight = step.fight
    places, fight.order = fight.order, []
    if not fight.countless:
        for place in places:
            if place.members and place.count is None and not leader(fight, place).in_party:
                roll(step, place)
    for place in places:
        if not place.is_clock:
            place_by_count(step, place)
    for clock, following in reversed(list(zip(places, [*places[1:], None], strict=False))):
        if clock.is_clock:
            clock.count = following.count if following else None
            fight.order.insert(fight.index(following) if following else len(fight.order), clock)


@dataclass(frozen=True)
class InitiativeQuestion(Question):
    """It is never stored, but follows from the order: see `needs_initiative`."""

    kind = "initiative"

    def wording(self, fight: Fight, gm: bool) -> Wording:
        who = fight.combatants[self.who]
        return Wording(f"{who.called(gm)}: initiative", True, modifier(fight, who, gm))

    def answer(self, step: Step, reply: Reply) -> None:
        Initiative(who=self.who, total=reply.total, die=reply.die).run(step)


def initiative_questions(fight: Fight) -> list[Question]:
    places = (each for each in fight.order if each.members and needs_initiative(fight, each))
    return [InitiativeQuestion(each.id, each.members[0]) for each in places]


def needs_initiative(fight: Fight, place: Place) -> bool:
    """It has no count while initiative is rolled, or is a late player's who has yet to act."""
    if not place.provisional:
        return place.count is None and fight.phase == "initiative"
    who = leader(fight, place)
    return fight.running and not (who.acted_at or who.out or fight.is_acting(who))

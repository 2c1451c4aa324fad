"""Timed events, which stand in the order and are announced when they are reached."""

from typing import Literal, Self

from pydantic import model_validator

from combat.rules.commands.base import Command
from combat.rules.commands.step import Step
from combat.rules.initiative.order import known_to, put_before, remove_place
from combat.rules.initiative.rolling import place_by_count, set_first_round
from combat.rules.model import limits
from combat.rules.model.copying import replace
from combat.rules.model.fields import Length, Name
from combat.rules.model.fight import Place, TimedEvent
from combat.rules.model.number_types import Number
from combat.rules.model.refusals import TooMany
from combat.rules.model.wording import FEW_ROUNDS, roughly

# The count of an event that is set before anyone has rolled.
TOP = 99


class AddTimedEvent(Command):
    """Put an event in the order: once after some `rounds`, or every round on a `count`."""

    type: Literal["timed"] = "timed"
    name: Name
    rounds: Length | None = None
    count: Number | None = None
    """By default it stands just before the turn under way, or at the top."""
    repeats: bool = False
    """Every round from then on. Always so when no `rounds` are given."""
    secret: bool = False

    @model_validator(mode="after")
    def _sometime(self) -> Self:
        if self.rounds is None and self.count is None:
            raise ValueError("Say when it happens: give `rounds`, `count` or both.")
        return self

    def run(self, step: Step) -> None:
        step.in_a_fight()
        fight = step.fight
        if sum(bool(place.event) for place in fight.order) >= limits.TIMED_EVENTS:
            raise TooMany(f"A fight can hold at most {limits.TIMED_EVENTS} timed events.")
        rounds = 0 if self.rounds is None else max(1, step.dice.roll(self.rounds).total)
        round = max(1, fight.round + rounds) if fight.running else 1 + rounds
        event = TimedEvent(self.name, round, self.repeats or not rounds, self.secret)
        place = Place(step.dice.new_id(), count=self.count, event=event)
        here = fight.place_of_turn() or next(iter(known_to(fight, place, fight.order)), None)
        if self.count is None and here and here.count is not None and not fight.countless:
            place.count = here.count
            put_before(fight, place, here)
        else:
            place.count = TOP if self.count is None else self.count
            place_by_count(step, place)
        if fight.running:
            set_first_round(fight, place)
        when = f"in round {round}" if rounds else f"every round, on count {place.count}"
        when = when if rounds < FEW_ROUNDS else f"in {roughly(rounds)}"
        step.say("schedule", f"{self.name}: {when}.", secret=self.secret)


def announce(step: Step, place: Place, event: TimedEvent) -> None:
    fight = step.fight
    if event.round > fight.round:
        return
    step.say("timed", f"{event.name.removesuffix('.')}.", secret=event.secret)
    if event.repeats:
        place.event = replace(event, round=fight.round + 1)
    else:
        remove_place(fight, place)


def call_off(step: Step, place: Place, event: TimedEvent) -> None:
    remove_place(step.fight, place)
    step.say("schedule", f"Called off: {event.name.removesuffix('.')}.", secret=event.secret)

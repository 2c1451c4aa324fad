"""Things to count on a combatant: rounds of rage, a breath weapon's recharge."""

from typing import Literal

from combat.rules.commands.base import OwnCommand
from combat.rules.commands.step import Step
from combat.rules.model import limits
from combat.rules.model.combatant import Combatant, Counter
from combat.rules.model.copying import replace
from combat.rules.model.fields import Length, Name, Points, Total
from combat.rules.model.number_types import Natural, Number
from combat.rules.model.refusals import TooMany, Unknown
from combat.rules.model.wording import roughly


class SetCounter(OwnCommand):
    """Make, change or remove a counter."""

    type: Literal["counter"] = "counter"
    name: Name
    value: Points | None = None
    change: Total | None = None
    """Added to the value: -1 uses one."""
    maximum: Natural | None = None
    each_round: Number | None = None
    """Added at each upkeep: -1 for rounds of rage, and 0 to stop."""
    recharge: Length | None = None
    """Once it is empty, it refills after this many rounds: `1d4`."""
    remove: bool = False

    def run(self, step: Step) -> None:
        who, key = step.find(self.who), self.name.casefold()
        counters = {counter.name.casefold(): counter for counter in who.counters}
        if key not in counters:
            if self.remove or self.change is not None:
                raise Unknown(f"There is no counter “{self.name}”.")
            if len(counters) >= limits.COUNTERS:
                raise TooMany(f"One combatant can have at most {limits.COUNTERS} counters.")
            counters[key] = Counter(self.name, self.maximum or 0)
        if self.remove:
            log_counter(step, who, counters.pop(key), "is no longer counted")
        else:
            counter = counters[key] = changed(step, counters[key], self)
            refills = (
                f", and refills in {roughly(counter.refills_in)}" if counter.refills_in else ""
            )
            log_counter(step, who, counter, f"stands at {counter.value}{refills}")
        who.counters = tuple(counters.values())


def changed(step: Step, counter: Counter, command: SetCounter) -> Counter:
    given = command.model_dump(include={"maximum", "each_round", "recharge"}, exclude_none=True)
    counter = replace(counter, **given)
    value = counter.value if command.value is None else step.dice.roll(command.value).total
    return set_to(step, counter, value + step.dice.roll(command.change or 0).total)


def set_to(step: Step, counter: Counter, value: int) -> Counter:
    """Within its bounds. One that recharges begins to as it empties."""
    most = limits.NUMBER if counter.maximum is None else counter.maximum
    value, refills_in = min(max(0, value), most), None
    if counter.recharge and not value:
        refills_in = counter.refills_in or max(1, step.dice.roll(counter.recharge).total)
    return replace(counter, value=value, refills_in=refills_in)


def run_counters(step: Step, who: Combatant) -> None:
    """Their part of upkeep."""
    who.counters = tuple(after_a_round(step, who, counter) for counter in who.counters)


def after_a_round(step: Step, who: Combatant, counter: Counter) -> Counter:
    if counter.refills_in == 1:
        log_counter(step, who, counter, "is ready again")
        return replace(counter, value=counter.maximum or 1, refills_in=None)
    if counter.refills_in:
        return replace(counter, refills_in=counter.refills_in - 1)
    if not counter.each_round:
        return counter
    counter = set_to(step, counter, counter.value + counter.each_round)
    if counter.value:
        return counter
    log_counter(step, who, counter, "runs out")
    return replace(counter, each_round=0)


def log_counter(step: Step, who: Combatant, counter: Counter, news: str) -> None:
    step.say("counter", who, f"’s {counter.name} {news}.", topic="numbers")


def uses_left(who: Combatant, name: str, daily: int) -> int:
    """Of what its stat block allows so often. That has no counter until it is first used.

    If it allows more or fewer since, as after a new level, what was spent stays spent.
    """
    counter = counter_named(who, name)
    if counter is None:
        return daily
    if counter.maximum is None:
        return counter.value
    return max(0, daily - counter.maximum + counter.value)


def spend_use(who: Combatant, name: str, daily: int, count: int = 1) -> None:
    """Below 0, it gives uses back."""
    left = min(max(0, uses_left(who, name, daily) - count), daily)
    set_counter(who, replace(counter_named(who, name) or Counter(name), value=left, maximum=daily))


def counter_named(who: Combatant, name: str) -> Counter | None:
    return next((each for each in who.counters if each.name.casefold() == name.casefold()), None)


def set_counter(who: Combatant, counter: Counter) -> None:
    counters = {each.name.casefold(): each for each in who.counters}
    who.counters = tuple((counters | {counter.name.casefold(): counter}).values())

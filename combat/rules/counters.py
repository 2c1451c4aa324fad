"""Things to count on a combatant: rounds of rage, a breath weapon's recharge."""

from dataclasses import replace

from . import limits
from .combatant import Combatant, Counter
from .commands import SetCounter
from .refusals import TooMany, Unknown
from .step import Step
from .words import counted


def set_counter(step: Step, command: SetCounter) -> None:
    who, key = step.find(command.who), command.name.casefold()
    counters = {counter.name.casefold(): counter for counter in who.counters}
    if key not in counters:
        if command.remove or command.change is not None:
            raise Unknown(f"There is no counter “{command.name}”.")
        if len(counters) >= limits.COUNTERS:
            raise TooMany(f"One combatant can have at most {limits.COUNTERS} counters.")
        counters[key] = Counter(command.name, command.maximum or 0)
    if command.remove:
        tell(step, who, counters.pop(key), "is no longer counted")
    else:
        counter = counters[key] = changed(step, counters[key], command)
        refills = (
            f", and refills in {counted(counter.refills_in, 'round')}" if counter.refills_in else ""
        )
        tell(step, who, counter, f"stands at {counter.value}{refills}")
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
    who.counters = tuple(a_round_on(step, who, counter) for counter in who.counters)


def a_round_on(step: Step, who: Combatant, counter: Counter) -> Counter:
    if counter.refills_in == 1:
        tell(step, who, counter, "is ready again")
        return replace(counter, value=counter.maximum or 1, refills_in=None)
    if counter.refills_in:
        return replace(counter, refills_in=counter.refills_in - 1)
    if not counter.each_round:
        return counter
    counter = set_to(step, counter, counter.value + counter.each_round)
    if counter.value:
        return counter
    tell(step, who, counter, "runs out")
    return replace(counter, each_round=0)


def tell(step: Step, who: Combatant, counter: Counter, news: str) -> None:
    step.say("counter", who, f"’s {counter.name} {news}.", secret=not who.in_party)

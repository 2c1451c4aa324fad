"""Counters on a combatant: rounds of rage, a breath weapon's recharge."""

from dataclasses import replace

from . import limits
from .combatant import Combatant, Counter
from .commands import SetCounter
from .refusals import TooMany, Unknown
from .scene import Scene


def set_counter(scene: Scene, command: SetCounter) -> None:
    who = scene.find(command.who)
    old = next((c for c in who.counters if c.name.lower() == command.name.lower()), None)
    if command.remove:
        if not old:
            raise Unknown(who, f" has no counter called {command.name!r}.")
        who.counters = tuple(each for each in who.counters if each is not old)
        scene.say("counter", who, f" no longer counts {old.name}.", secret=not who.in_party)
        return
    if not old:
        if len(who.counters) >= limits.COUNTERS:
            raise TooMany(f"One combatant can have at most {limits.COUNTERS} counters.")
        old = Counter(command.name, command.maximum or int(bool(command.recharge)))
        who.counters += (old,)
    settings = command.model_dump(include={"maximum", "each_round", "recharge"}, exclude_none=True)
    new = replace(old, **settings)
    value = old.value if command.value is None else scene.dice.roll(command.value).total
    if new.recharge and new.maximum is None:
        new = replace(new, maximum=max(1, value))
    new = _holding(scene, new, value + scene.dice.roll(command.change or 0).total)
    who.counters = tuple(new if each is old else each for each in who.counters)
    _report(scene, who, new)


def _holding(scene: Scene, counter: Counter, value: int) -> Counter:
    value = max(0, min(value, limits.NUMBER if counter.maximum is None else counter.maximum))
    wait = None
    if not value and counter.recharge:
        wait = counter.refills_in or max(1, scene.dice.roll(counter.recharge).total)
    return replace(counter, value=value, refills_in=wait)


def _report(scene: Scene, who: Combatant, counter: Counter) -> None:
    wait = f", back in {counter.refills_in}" if counter.refills_in else ""
    told = f"'s {counter.name}: {counter.value}{wait}."
    scene.say("counter", who, told, secret=not who.in_party)


def refilled(counter: Counter) -> Counter:
    if counter.maximum is None:
        return counter
    return replace(counter, value=counter.maximum, refills_in=None)


def run_counters(scene: Scene, who: Combatant, rounds: int = 1) -> None:
    counters = []
    for old in who.counters:
        if old.refills_in is None:
            new = _holding(scene, old, old.value + old.each_round * rounds)
        elif old.refills_in > rounds:
            new = replace(old, refills_in=old.refills_in - rounds)
        else:
            new = refilled(old)
        if bool(new.value) != bool(old.value):
            _report(scene, who, new)
        counters.append(new)
    who.counters = tuple(counters)

"""Lists, counts, plurals and lengths of time, in words."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

# In rounds.
MINUTE = 10
HOUR = 60 * MINUTE
DAY = 24 * HOUR
UNITS = {"day": DAY, "hour": HOUR, "minute": MINUTE, "round": 1}
FEW_ROUNDS = 2 * MINUTE  # fewer are counted one by one


def listed(items: Iterable[str]) -> str:
    """Such as "Ana", "Ana and Bo" or "Ana, Bo and Cy"."""
    *most, last = list(items) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def yours_to_apply(names: Sequence[str]) -> str:
    return f"Yours to apply: {listed(names)}." if names else ""


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def length(rounds: int) -> str:
    """A number of rounds in the largest units that say it exactly."""
    if rounds < FEW_ROUNDS and rounds != MINUTE:
        return counted(rounds, "round")
    parts = []
    for unit, size in UNITS.items():
        number, rounds = divmod(rounds, size)
        parts += [counted(number, unit)] if number else []
    return " ".join(parts)


@lru_cache(maxsize=256)
def roughly(rounds: int) -> str:
    """As people say it: the longer it is, the less its odd rounds and minutes matter."""
    grains = (DAY, HOUR), (3 * HOUR, 30 * MINUTE), (5 * MINUTE, MINUTE)
    grain = next((grain for least, grain in grains if rounds >= least), 1)
    return length((rounds + grain // 2) // grain * grain)


@lru_cache(maxsize=256)
def singular(name: str) -> str:
    for plural, one in (("hooves", "hoof"), ("knives", "knife"), ("staves", "staff")):
        name = name.replace(plural, one)
    return re.sub(r"(?<=ch|sh|ss)es$|(?<!s)s$", "", name)


def facing(trait: str) -> str:
    """When a bonus counts: "against poison", "within aura of courage"."""
    return trait if trait.startswith("within ") else f"against {trait}"

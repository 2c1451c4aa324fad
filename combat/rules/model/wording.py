"""Lists, counts and lengths of time, in words."""

from collections.abc import Iterable


def listed(items: Iterable[str]) -> str:
    """Such as "Ana", "Ana and Bo" or "Ana, Bo and Cy"."""
    *most, last = list(items) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def length(rounds: int) -> str:
    """A number of rounds in the largest units that say it exactly."""
    units = (("hour", rounds // 600), ("minute", rounds % 600 // 10), ("round", rounds % 10))
    if rounds < 20 and rounds != 10:
        return counted(rounds, "round")
    return " ".join(counted(number, unit) for unit, number in units if number)

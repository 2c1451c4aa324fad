"""Dice expressions, and the one source of chance that the rules are given."""

import re
from dataclasses import dataclass
from random import Random
from typing import Self

from combat.rules.model import limits

Amount = int | str
"""A number, or an expression such as "2d6+3" that has yet to be rolled."""

_ID_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789"
_TERM = r"(?:([0-9]*)d([0-9]+|%)|([0-9]+))"
_SIGNED_TERM = re.compile(rf"([+-]?)\s*{_TERM}")
_EXPRESSION = re.compile(rf"[+-]?\s*{_TERM}(?:\s*[+-]\s*{_TERM})*")


class BadDice(ValueError):
    """Text that is not a dice expression, or is past a limit."""


@dataclass(frozen=True, slots=True)
class Term:
    """`number` dice with so many sides, or with no sides the number itself."""

    sign: int
    number: int
    sides: int | None = None


@dataclass(frozen=True, slots=True)
class Rolled:
    """A total, and how it came about: "2d6 [4, 1] + 3", or nothing for a typed number."""

    total: int
    working: str = ""
    natural: int | None = None  # the face of the d20, in a check

    @property
    def aside(self) -> str:
        """The working in brackets, to follow the total in a sentence."""
        return f" ({self.working})" if self.working else ""


def parse(text: str) -> tuple[Term, ...]:
    """Read an expression such as "2d6 + 1d4 - 1"."""
    if len(text) > limits.EXPRESSION:
        raise BadDice(f"A roll can be at most {limits.EXPRESSION} characters long.")
    tidy = text.strip().lower().replace("−", "-").replace("–", "-")
    if not _EXPRESSION.fullmatch(tidy):
        raise BadDice(f"{text.strip()!r} is not a number or a roll such as 2d6+3.")
    terms = tuple(_term(*match.groups()) for match in _SIGNED_TERM.finditer(tidy))
    if sum(term.number for term in terms if term.sides) > limits.DICE:
        raise BadDice(f"A roll can have at most {limits.DICE} dice.")
    if sum(term.number * (term.sides or 1) for term in terms) > limits.NUMBER:
        raise BadDice(f"Numbers and rolls go up to {limits.NUMBER:,}.")
    return terms


def _term(sign: str, dice: str | None, sides: str | None, number: str | None) -> Term:
    direction = -1 if sign == "-" else 1
    if sides is None:
        return Term(direction, int(number or 0))
    faces = 100 if sides == "%" else int(sides)
    if not 1 <= faces <= limits.DIE_SIDES:
        raise BadDice(f"A die has from 1 to {limits.DIE_SIDES:,} sides.")
    if int(dice or 1) == 0:
        raise BadDice("A roll needs at least one die.")
    return Term(direction, int(dice or 1), faces)


def read_amount(text: str) -> Amount:
    """Check an expression. One with no dice in it comes back as its number."""
    terms = parse(text)
    if any(term.sides for term in terms):
        return text.strip()
    return sum(term.sign * term.number for term in terms)


class Dice:
    """Rolls and ids. `Dice(Random(seed))` makes a fight repeatable."""

    def __init__(self, source: Random) -> None:
        self._source = source

    def twins(self) -> tuple[Self, Self]:
        """Two sets that will fall alike."""
        seed = self._source.getrandbits(128)
        return type(self)(Random(seed)), type(self)(Random(seed))

    def die(self, sides: int) -> int:
        return self._source.randint(1, sides)

    def new_id(self) -> str:
        return "".join(self._source.choices(_ID_LETTERS, k=8))

    def roll(self, amount: Amount) -> Rolled:
        if isinstance(amount, int):
            return Rolled(amount)
        total, working = 0, []
        for term in parse(amount):
            if term.sides:
                faces = [self.die(term.sides) for _ in range(term.number)]
                value, shown = sum(faces), f"{term.number}d{term.sides} {faces}"
            else:
                value, shown = term.number, str(term.number)
            total += term.sign * value
            working.append(f"{'+' if term.sign > 0 else '-'} {shown}")
        return Rolled(total, " ".join(working).removeprefix("+ "))

    def check(self, modifier: int, total: Amount | None = None, die: int | None = None) -> Rolled:
        """A d20 check: the total as typed, or a real die's face plus the modifier, or a roll."""
        if total is not None:
            return self.roll(total)
        face = die or self.die(20)
        bonus = f" {'+' if modifier > 0 else '-'} {abs(modifier)}" if modifier else ""
        return Rolled(face + modifier, f"d20 [{face}]{bonus}", face)

"""Amounts that grow with the caster level: "1d8 + 1 per level up to 5"."""

import re
from typing import NamedTuple

from combat.rules.model import limits
from combat.rules.model.dice import Amount, BadDice, parse, read_amount

_PART = re.compile(
    r"(?P<number>[0-9]{1,5})(?P<die>d[0-9]{1,4})?(?P<minutes> minutes?)?"
    r"(?P<grows> per (?:level|(?P<levels>[1-9][0-9]?) levels)(?: above (?P<above>[0-9]{1,2}))?"
    r"(?: up to (?P<most>[0-9]{1,5})(?P=die)?)?)?"
)


class FormulaPart(NamedTuple):
    """`number` points or dice, or with `levels` that many for every so many caster levels."""

    number: int
    die: str = ""
    levels: int = 0
    above: int = 0
    most: int = limits.NUMBER
    minutes: bool = False  # of a length, which is otherwise in rounds

    def count(self, caster_level: int) -> int:
        if not self.levels:
            return self.number
        steps = max(0, min(caster_level, limits.CASTER_LEVEL) - self.above) // self.levels
        return min(self.number * steps, self.most)

    def term(self, count: int) -> str:
        return f"({count}{self.die}*10)" if self.minutes else f"{count}{self.die}"


def parts_of(formula: str) -> list[FormulaPart]:
    parts = []
    for text in formula.split("+"):
        found = _PART.fullmatch(text.strip())
        if not found:
            raise BadDice(f"{formula!r} is not an amount such as 2d6 or 1d6 per level up to 10d6.")
        levels = int(found["levels"] or bool(found["grows"]))
        above, most = int(found["above"] or 0), int(found["most"] or limits.NUMBER)
        number, die = int(found["number"]), found["die"] or ""
        parts.append(FormulaPart(number, die, levels, above, most, bool(found["minutes"])))
    return parts


def terms_at(formula: str, caster_level: int) -> list[str]:
    """Such as ["1d8", "5"]. A formula never comes to less than one of its first part."""
    parts = parts_of(formula)
    terms = [part.term(count) for part in parts if (count := part.count(caster_level))]
    return terms or [parts[0].term(parts[0].number)]


def amount_at(formula: str, caster_level: int) -> Amount:
    return read_amount("+".join(terms_at(formula, caster_level)))


def read_formula(value: object) -> object:
    """Tidy a formula, and check that it can be rolled at any caster level."""
    if isinstance(value, bool) or not isinstance(value, int | str):
        return value
    text = str(value)
    if len(text) > limits.EXPRESSION:
        raise BadDice(f"An amount can be at most {limits.EXPRESSION} characters long.")
    formula = " ".join(text.lower().split())
    parse("+".join(terms_at(formula, limits.CASTER_LEVEL)))
    return formula

"""Dice expressions, and the one source of chance that the rules are given."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from random import Random
from typing import Self

from combat.rules.model import limits

Amount = int | str
"""A number, or an expression such as "2d6+3" that has yet to be rolled."""

_ID_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789"
NOTATION = r"(?:[0-9\s+%)*×-]|d(?=[0-9%])|\((?=d?[0-9])|k[hl]?(?=[0-9])|k[hl]\b|[x/](?=\s*[0-9]))"
"""One piece of an expression, for telling where it ends in a longer line."""

_TERM = re.compile(
    r"(?P<signs>[+-]?\s*[+-]?)\s*(?:\((?P<bracketed>[^()]+)\)"
    r"|(?P<dice>[0-9]*)d(?P<sides>[0-9]+|%)(?P<keep>k[hl][0-9]*|k[0-9]+)?|(?P<number>[0-9]+))"
    r"(?:\s*(?P<scale>[x×*/])\s*(?P<by>[0-9]+))?\s*"
)


class BadDice(ValueError):
    """Text that is not a dice expression, or is past a limit."""


@dataclass(frozen=True, slots=True)
class Term:
    """`number` dice with so many sides, or a sum in brackets, or else the number itself."""

    sign: int
    number: int
    sides: int | None = None
    keep: int | None = None  # how many dice count: the highest, or below 0 the lowest
    bracketed: tuple["Term", ...] = ()
    times: int = 1
    over: int = 1  # rounding down, as the game does

    @property
    def dice(self) -> int:
        return self.number if self.sides else sum(term.dice for term in self.bracketed)

    @property
    def most(self) -> int:
        inner = sum(term.most for term in self.bracketed)
        return (inner or self.number * (self.sides or 1)) * self.times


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


@lru_cache(maxsize=256)
def parse(text: str) -> tuple[Term, ...]:
    """Read an expression such as "2d6 + 1d4 - 1", "2d20kh1" or "(8d6 + 2)/2"."""
    if len(text) > limits.EXPRESSION:
        raise BadDice(f"A roll can be at most {limits.EXPRESSION} characters long.")
    terms = _terms(text.strip().lower().replace("−", "-").replace("–", "-"))
    if not terms:
        raise BadDice(f"{text.strip()!r} is not a number or a roll such as 2d6+3.")
    if sum(term.dice for term in terms) > limits.DICE:
        raise BadDice(f"A roll can have at most {limits.DICE} dice.")
    if sum(term.most for term in terms) > limits.NUMBER:
        raise BadDice(f"Numbers and rolls go up to {limits.NUMBER:,}.")
    return terms


def _terms(text: str) -> tuple[Term, ...]:
    """Empty if the text is not an expression."""
    found = list(_TERM.finditer(text))
    if "".join(each[0] for each in found) != text or not all(each["signs"] for each in found[1:]):
        return ()
    if len(found) > 1 and found[-1]["scale"] and not found[-1]["bracketed"]:
        whole, scale = text[: found[-1].start("scale")], text[found[-1].start("scale") :]
        raise BadDice(f"Use brackets to say how much of it you mean, as in ({whole}){scale}.")
    return tuple(map(_term, found))


def _term(found: re.Match[str]) -> Term:
    sign, by = -1 if found["signs"].count("-") == 1 else 1, int(found["by"] or 1)
    if by == 0:
        raise BadDice("Multiply or divide by 1 or more.")
    times, over = (1, by) if found["scale"] == "/" else (by, 1)
    if found["bracketed"]:
        return Term(sign, 0, bracketed=parse(found["bracketed"]), times=times, over=over)
    if found["number"]:
        return Term(sign, int(found["number"]), times=times, over=over)
    dice, sides = int(found["dice"] or 1), found["sides"]
    faces = 100 if sides in ("%", "00") else int(sides)
    if not 1 <= faces <= limits.DIE_SIDES:
        raise BadDice(f"A die has from 1 to {limits.DIE_SIDES:,} sides.")
    if dice == 0:
        raise BadDice("A roll needs at least one die.")
    return Term(sign, dice, faces, _kept(found["keep"], dice), times=times, over=over)


def _kept(keep: str | None, dice: int) -> int | None:
    if not keep:
        return None
    kept = int(keep.lstrip("khl") or 1)
    if not 1 <= kept <= dice:
        raise BadDice(f"Of {dice} dice, keep from 1 to {dice}.")
    return -kept if "l" in keep else kept


def highest(amount: Amount) -> int:
    """No roll of it comes to more."""
    return amount if isinstance(amount, int) else sum(term.most for term in parse(amount))


def read_amount(text: str) -> Amount:
    """Check an expression. One with no dice in it comes back as its number."""
    if any(term.dice for term in parse(text)):
        return text.strip()
    return Dice(Random(0)).roll(text).total


class Dice:
    """Rolls and ids. `Dice(Random(seed))` makes a fight repeatable."""

    def __init__(self, source: Random | None = None, seed: int | str = 0) -> None:
        self.seed = seed
        if source:
            self._source = source

    @cached_property
    def _source(self) -> Random:
        return Random(self.seed)

    def new_seed(self) -> int:
        return self._source.getrandbits(63)

    def seeded(self, seed: int | str) -> Self:
        """Dice that fall the same way every time."""
        dice = object.__new__(type(self))  # `copy` is five times slower.
        vars(dice).update(vars(self), seed=seed)
        vars(dice).pop("_source", None)
        return dice

    def named(self, name: str) -> Self:
        """Dice for one roll, which no other roll of these uses up."""
        return self.seeded(f"{self.seed}/{name}")

    def die(self, sides: int) -> int:
        return self._source.randint(1, sides)

    def new_id(self) -> str:
        return "".join(self._source.choices(_ID_LETTERS, k=8))

    def roll(self, amount: Amount) -> Rolled:
        if isinstance(amount, int):
            return Rolled(amount)
        return self._sum(parse(amount))

    def _sum(self, terms: tuple[Term, ...]) -> Rolled:
        total, working = 0, []
        for term in terms:
            rolled = self._unscaled(term)
            total += term.sign * (rolled.total * term.times // term.over)
            scale = f" × {term.times}" * (term.times > 1) + f" / {term.over}" * (term.over > 1)
            working.append(f"{'+' if term.sign > 0 else '-'} {rolled.working}{scale}")
        return Rolled(total, " ".join(working).removeprefix("+ "))

    def _unscaled(self, term: Term) -> Rolled:
        if term.bracketed:
            inner = self._sum(term.bracketed)
            return Rolled(inner.total, f"({inner.working})")
        if not term.sides:
            return Rolled(term.number, str(term.number))
        faces = [self.die(term.sides) for _ in range(term.number)]
        if term.keep is None:
            return Rolled(sum(faces), f"{term.number}d{term.sides} {faces}")
        kept = sorted(faces, reverse=term.keep > 0)[: abs(term.keep)]
        return Rolled(sum(kept), f"{term.number}d{term.sides} {faces}, keeping {kept}")

    def check(self, modifier: int, total: Amount | None = None, die: int | None = None) -> Rolled:
        """A d20 check: the total as typed, or a real die's face plus the modifier, or a roll."""
        if total is not None:
            return self.roll(total)
        face = die or self.die(20)
        bonus = f" {'+' if modifier > 0 else '-'} {abs(modifier)}" if modifier else ""
        return Rolled(face + modifier, f"d20 [{face}]{bonus}", face)

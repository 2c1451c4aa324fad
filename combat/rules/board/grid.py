"""Geometry on a grid of 5-foot squares: distance, threatened squares and flanking."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import ceil
from typing import Literal, NamedTuple

from combat.rules.model.fight import Square

Diagonals = Literal["alternate", "even"]

FEET = 5
# Past these, in squares, a creature fills or threatens any board.
WIDEST, LONGEST = 20, 40


class Body(NamedTuple):
    """A creature on the grid: its top left square, its side in squares, and its reach in feet."""

    x: int
    y: int
    side: int = 1
    reach: float = 5
    # A reach weapon cannot strike this close.
    too_close: float = 0

    def at(self, square: Square) -> "Body":
        return self._replace(x=square[0], y=square[1])

    @property
    def squares(self) -> Iterator[Square]:
        return product(range(self.x, self.x + self.side), range(self.y, self.y + self.side))


def side_of(space: float) -> int:
    """Anything smaller than Small still stands in one square."""
    return min(max(1, ceil(space / FEET)), WIDEST)


def gap(a: Body, b: Body) -> Square:
    """Squares across and down between the nearest squares of two; (0, 0) if they overlap."""
    return (
        max(0, a.x - b.x - b.side + 1, b.x - a.x - a.side + 1),
        max(0, a.y - b.y - b.side + 1, b.y - a.y - a.side + 1),
    )


def overlap(a: Body, b: Body) -> bool:
    return gap(a, b) == (0, 0)


def feet(across: int, down: int, diagonals: Diagonals) -> int:
    dearer = min(across, down) // 2 if diagonals == "alternate" else 0
    return FEET * (max(across, down) + dearer)


def distance(a: Body, b: Body, diagonals: Diagonals) -> int:
    return feet(*gap(a, b), diagonals)


def _within(reach: float, across: int, down: int, diagonals: Diagonals) -> bool:
    # The second diagonal is 15 feet away, but a 10-foot reach takes it in.
    return feet(across, down, diagonals) <= reach or (reach >= 10 and across == down == 2)


@lru_cache(maxsize=256)
def _threatened(body: Body, diagonals: Diagonals) -> frozenset[Square]:
    span = min(int(body.reach // FEET), LONGEST)
    around = range(-span, body.side + span)
    gaps = {square: gap(body, Body(*square)) for square in product(around, around)}
    return frozenset(
        square
        for square, apart in gaps.items()
        if _within(body.reach, *apart, diagonals) and not _within(body.too_close, *apart, diagonals)
    )


def zone(body: Body, diagonals: Diagonals) -> frozenset[Square]:
    """The squares that it threatens, counted from its own top left square."""
    return _threatened(body.at((0, 0)), diagonals)


def threatens(attacker: Body, target: Body, diagonals: Diagonals) -> bool:
    if distance(attacker, target, diagonals) > attacker.reach + FEET:
        return False
    squares = zone(attacker, diagonals)
    return any((x - attacker.x, y - attacker.y) in squares for x, y in target.squares)


def flank(a: Body, b: Body, target: Body, diagonals: Diagonals) -> bool:
    """Both threaten it, and a line between them crosses opposite borders of its space."""
    if not (threatens(a, target, diagonals) and threatens(b, target, diagonals)):
        return False
    # Doubled, so that the centre of a square is a whole number.
    centres = [
        [(2 * (x - target.x) + 1, 2 * (y - target.y) + 1) for x, y in each.squares]
        for each in (a, b)
    ]
    return any(
        _crosses(one, other, 2 * target.side) or _crosses(one[::-1], other[::-1], 2 * target.side)
        for one, other in product(*centres)
    )


def _crosses(one: Square, other: Square, side: int) -> bool:
    """Whether the line crosses the left and the right border, corners included."""
    (x1, y1), (x2, y2) = sorted((one, other))
    run, rise = x2 - x1, y2 - y1
    return x1 < 0 < side < x2 and all(
        0 <= y1 * run + (border - x1) * rise <= side * run for border in (0, side)
    )


def route(start: Square, stops: Sequence[Square]) -> list[Square]:
    """Every square entered on the straightest way through the stops."""
    squares: list[Square] = []
    x, y = start
    for to_x, to_y in stops:
        steps = max(abs(to_x - x), abs(to_y - y))
        squares += [
            (x + round((to_x - x) * step / steps), y + round((to_y - y) * step / steps))
            for step in range(1, steps + 1)
        ]
        x, y = to_x, to_y
    return squares


def length(
    start: Square, squares: Sequence[Square], diagonals: Diagonals, taken: int = 0
) -> tuple[int, int]:
    """Feet along a route, and its diagonals. `taken` is how many came earlier in the turn."""
    steps = zip([start, *squares], squares, strict=False)
    slanted = sum(a[0] != b[0] and a[1] != b[1] for a, b in steps)
    dearer = (taken + slanted) // 2 - taken // 2 if diagonals == "alternate" else 0
    return FEET * (len(squares) + dearer), slanted

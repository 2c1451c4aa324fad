"""Size, space and reach."""

from dataclasses import dataclass

from .combatant import Combatant
from .stats import SIZES, Size

# Space, reach when tall and reach when long, in feet.
_FEET: dict[Size, tuple[float, float, float]] = {
    "fine": (0.5, 0, 0),
    "diminutive": (1, 0, 0),
    "tiny": (2.5, 0, 0),
    "small": (5, 5, 5),
    "medium": (5, 5, 5),
    "large": (10, 10, 5),
    "huge": (15, 15, 10),
    "gargantuan": (20, 20, 15),
    "colossal": (30, 30, 20),
}


@dataclass(frozen=True, slots=True)
class Footprint:
    size: Size
    space: float
    reach: float
    natural_reach: float  # without a reach weapon


def footprint(who: Combatant, gm: bool = True) -> Footprint:
    """A stat block's own figures win, and move with the table when its size changes."""
    stats = who.stats
    steps = [0, *(effect.size_steps for effect in who.effects if gm or not effect.secret)]
    index = SIZES.index(stats.size) + max(steps) + min(steps)  # growth does not stack with growth
    size = SIZES[max(0, min(index, len(SIZES) - 1))]
    column = 2 if stats.long else 1
    space, reach = _FEET[size][0], _FEET[size][column]
    if stats.space is not None and size == stats.size:
        space = stats.space
    if stats.reach is not None:
        reach = max(0, stats.reach + reach - _FEET[stats.size][column])
    return Footprint(size, space, reach * 2 if stats.reach_weapon else reach, reach)

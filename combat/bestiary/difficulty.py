"""Experience points, and how hard a fight is for a party, by Pathfinder's medium track."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from combat.rules.model.stat_block.challenge_ratings import LADDER, XP

# From two steps below the party's level to four above it.
GRADES = ("Trivial", "Easy", "Average", "Challenging", "Hard", "Epic", "Beyond epic")
AVERAGE = GRADES.index("Average")


class Difficulty(NamedTuple):
    xp: int
    cr: str | None
    party_level: int | None
    grade: str | None
    unrated: int  # creatures with neither XP nor a CR, which count for nothing


def award(cr: str | None, xp: int | None = None) -> int | None:
    """What defeating one creature is worth: the figure on its sheet, or else its CR's."""
    return XP.get(cr or "") if xp is None else xp


def rating(xp: int) -> str | None:
    """The CR whose award is nearest to a total. Halfway counts as the harder."""
    return min(reversed(LADDER), key=lambda cr: abs(XP[cr] - xp)) if xp > 0 else None


def party_level(levels: Sequence[int | None]) -> int | None:
    """The average level, 1 more for six or more characters and 1 less for three or fewer.

    Characters of unknown level count toward the party's size only.
    """
    known = [level for level in levels if level]
    if not known:
        return None
    average = int(Fraction(sum(known), len(known)) + Fraction(1, 2))
    return average + (len(levels) >= 6) - (len(levels) <= 3)


def assess(awards: Iterable[int | None], levels: Sequence[int | None]) -> Difficulty:
    """Weigh the award of each foe against the level of each character."""
    awards = list(awards)
    xp = sum(each for each in awards if each)
    cr, level = rating(xp), party_level(levels)
    grade = None
    if cr and level is not None:
        # Each fraction is a step of its own, so level 0 stands at CR 1/2.
        steps = LADDER.index(cr) - LADDER.index("1/2") - level
        grade = GRADES[min(max(AVERAGE + steps, 0), len(GRADES) - 1)]
    return Difficulty(xp, cr, level, grade, awards.count(None))

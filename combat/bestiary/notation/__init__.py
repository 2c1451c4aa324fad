"""The shorthand in which stat blocks list attacks, spells, skills and defences."""

from .attacks import Attack, attacks
from .defences import immunities, reductions, resistances, vulnerabilities
from .skills import skills
from .text import dice, entries, hit_dice_count, outside_brackets, plain_minus, words

__all__ = [
    "Attack",
    "attacks",
    "dice",
    "entries",
    "hit_dice_count",
    "immunities",
    "outside_brackets",
    "plain_minus",
    "reductions",
    "resistances",
    "skills",
    "vulnerabilities",
    "words",
]

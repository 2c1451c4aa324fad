"""The shorthand in which stat blocks list attacks, spells, skills and defences."""

from .attacks import attack_line, typed_attacks
from .defences import (
    among_qualities,
    immunities,
    reductions,
    regeneration_stoppers,
    resistances,
    shares_resisted,
    vulnerabilities,
)
from .skills import skills
from .text import dice, entries, hit_dice_count, outside_brackets, plain_minus, words

__all__ = [
    "among_qualities",
    "attack_line",
    "dice",
    "entries",
    "hit_dice_count",
    "immunities",
    "outside_brackets",
    "plain_minus",
    "reductions",
    "regeneration_stoppers",
    "resistances",
    "shares_resisted",
    "skills",
    "typed_attacks",
    "vulnerabilities",
    "words",
]

"""The figures that stand beside an ability's name: "trample (2d8+18, DC 29)".

A rule asks for one as `printed`, or as `printed dc`, `printed rounds` and so on.
"""

import re

from combat.rules.model.stats import SIZES, Size
from combat.rules.model.wording import singular

from .damage import ABILITY, AMOUNT, damage_types
from .durations import time_span

_NUMBER = rf"(?<![\w/.+-])[+-]?(?:{AMOUNT})"
_BEFORE_A_WORD = re.compile(rf"({_NUMBER})(?: to| on)?[ -]([a-z]{{2,20}})")
_AFTER_A_WORD = re.compile(r"\b(dc|ac|cl|dr) (\d{1,3})\b")
_AMOUNT = re.compile(
    rf"(?<!dc )(?<!ac )(?<![\w/.-])({AMOUNT})"
    r"(?![\w+/]|[ -]?(?:rounds?|minutes?|hours?|days?|ft|feet|foot|hp|levels?|times)\b)"
)
_PATTERNS = {
    "bonus": r"(?<![\w)])\+(\d{1,2})(?![\dd])",
    "penalty": r"(?<![\w)/])-(\d{1,2})(?![\dd])",
    "feet": r"(\d{1,4})[ -]?(?:ft|feet|foot)\b",
    "ability": r"\b(str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)?\b",
    "deflection": r"\+(\d{1,2}) (?:to )?attack and ac",
    "count": r"\((\d) [a-z]",
    "limb": r"\((?:\d )?(?!dc |ac )([a-z][a-z ]{1,29}?)(?:,| \+?\d)",
}
_FIGURES = {key: re.compile(pattern) for key, pattern in _PATTERNS.items()}
_LIMBS = re.compile(r"\(([a-z ]{2,20}(?:, [a-z ]{2,20}){1,4}), \d+ f")  # "(gore, tail, 10 ft.)"
_DICE = re.compile(
    rf"(?<![\w/+-])(?=\d+d\d)({AMOUNT})(?![\d+]| (?:rounds?|minutes?|hours?|{ABILITY}))"
)
_LOSS = re.compile(
    rf"(?<![\w/+-])({AMOUNT}) (?:points? of )?({ABILITY})(?: and (?:{AMOUNT} )?({ABILITY}))?"
)
_UP_TO = re.compile(rf"(?:\(|up to |grab |swallow |engulf )({'|'.join(SIZES)})\b(?! for)|any size")
_CURE_CHECK = re.compile(r"(?i)\bheal[^.]{0,160}? dc (\d\d?) caster level check")
_LEVELS = re.compile(r"\b(\d|one|two) (?:negative )?levels?")


def parameters(entry: str, text: str = "", size: Size = "medium") -> dict[str, str]:
    """From its listed `entry`. Its own `text` can give a DC, a length, levels or a size."""
    both = f"{entry} {text.lower()}"
    found = {singular(word): n.lstrip("+") for n, word in reversed(_BEFORE_A_WORD.findall(entry))}
    found |= dict(reversed(_AFTER_A_WORD.findall(both)))
    found |= {key: each[1] for key, figure in _FIGURES.items() if (each := figure.search(entry))}
    found["type"] = next(iter(damage_types(entry.partition("(")[2])), "")
    if limbs := _LIMBS.search(entry):
        found["limb"] = limbs[1].replace(", ", " or ")
    if "limb" in found:
        found["limb"] = " or with ".join(map(singular, found["limb"].split(" or ")))
    if amount := _AMOUNT.search(entry):
        found[""] = amount[1].replace(" ", "")
    if span := time_span(both):
        found["rounds"] = span.formula
    if hp := re.search(r"\bhp (\d{1,3})\b", entry):
        found["hp"] = hp[1]
    found |= _in_either(both, size)
    if check := cure_check(text):
        found["cure"] = check
    if levels := _LEVELS.search(both):
        found["level"] = {"one": "1", "two": "2"}.get(levels[1], levels[1])
    return found


def cure_check(text: str) -> str:
    """The DC of the caster level check that healing its victim takes, if the text gives one."""
    found = _CURE_CHECK.search(text)
    return found[1] if found else ""


def _in_either(text: str, size: Size) -> dict[str, str]:
    """`smaller` is how many sizes below its own the largest target is."""
    found = {}
    if dice := _DICE.search(text):
        found["dice"] = dice[1].replace(" ", "")
    if feet := _FIGURES["feet"].search(text):
        found["range"] = feet[1]
    if loss := _LOSS.search(text):
        found |= {"loss": loss[1], "first": loss[2][:3], "second": (loss[3] or "")[:3]}
    if largest := _UP_TO.search(text):
        found["smaller"] = str(SIZES.index(size) - SIZES.index(largest[1] or SIZES[-1]))
    elif "one size category larger" in text:
        found["smaller"] = "-1"
    return found

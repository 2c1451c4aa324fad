"""5e's routines: each attack is an action of its own, unless Multiattack plainly joins them."""

import re
from dataclasses import replace

from combat.rules.model.stat_block.attack import Attack, Routine
from combat.rules.model.wording import singular

_NUMBERS = {
    "one": 1, "once": 1, "two": 2, "twice": 2, "three": 3, "four": 4, "five": 5, "six": 6,
    "seven": 7, "eight": 8,
}  # fmt: skip
_NUMBER = f"({'|'.join(_NUMBERS)})"
_NAMED = re.compile(
    rf"\b{_NUMBER} (?:(?:melee |ranged )?(?:attacks? )?with (?:its|his|her|their|a) "
    r"([a-z' ]{2,30}?)(?= and\b|[,.(]| \(| ?$)|([a-z' ]{2,30}?) attacks?\b(?! with))"
)
_ANY = re.compile(rf"(?:^|makes ){_NUMBER} (melee |ranged |weapon )?(?:weapon )?attacks$")


def routines(attacks: list[Attack], multiattack: str) -> tuple[Routine, ...]:
    joined: list[Routine] = []
    for sentence in multiattack.lower()[:1000].split("."):
        for choice in re.split(r",? or (?=(?:it )?(?:makes? )?(?:one|two|three|four) )", sentence):
            joined += _joined(attacks, choice.strip())
    used = {attack.name for routine in joined for attack in routine}
    alone = [(attack,) for attack in attacks if attack.name not in used]
    return tuple(dict.fromkeys([*joined, *alone]))


def _joined(attacks: list[Attack], words: str) -> list[Routine]:
    if any_of := _ANY.search(words):
        reach = {"melee ": (False,), "ranged ": (True,)}.get(any_of[2], (False, True))
        count = _NUMBERS[any_of[1]]
        return [(replace(each, count=count),) for each in attacks if each.ranged in reach]
    by_name = {singular(each.name.lower().partition(" (")[0]): each for each in reversed(attacks)}
    routine = []
    for number, with_its, adjective in _NAMED.findall(words.rpartition(":")[2]):
        attack = by_name.get(singular(with_its or adjective))
        if not attack:
            return []
        routine.append(replace(attack, count=_NUMBERS[number]))
    return [tuple(routine)] if routine else []

"""Attack lines."""

import re
from dataclasses import dataclass

from .text import dice, entries, outside_brackets, plain_minus

_ATTACK_BREAK = re.compile(r"[,;]|(?<=\)) ?(?:or|and) ")
_BONUSES = re.compile(
    r" (?P<bonuses>[+-]\d{1,3}(?: ?/ ?[+-]\d{1,3}){0,11})"
    r"(?P<manner>(?: (?:melee|ranged|incorporeal|touch|[x×]\d)){0,3}) ?(?:\((?P<effect>_*)|$)"
)


@dataclass(frozen=True)
class Attack:
    """One entry of an attack line, such as "2 claws +8 (1d6+5/19-20 plus grab)"."""

    name: str
    bonuses: tuple[int, ...]
    damage: str | None
    effect: str
    ranged: bool
    touch: bool


def attacks(line: str, *, ranged: bool) -> list[Attack]:
    listed = entries(" ".join(plain_minus(line).split()), _ATTACK_BREAK)
    found = (_attack(re.sub("^(?:or|and) ", "", entry), ranged) for entry in listed)
    return [attack for attack in found if attack]


def _attack(entry: str, ranged: bool) -> Attack | None:
    attack = None
    # A name can look like an attack itself: "flail +1 (heavy) +12/+7 (1d10+7)".
    for found in _BONUSES.finditer(outside_brackets(entry)):
        name, effect = entry[: found.start()], entry[slice(*found.span("effect"))]
        bonuses = tuple(int(bonus) for bonus in found["bonuses"].split("/"))
        touch = "touch" in found["manner"] or name.lower().endswith("touch")
        attack = Attack(name, bonuses, dice(effect), effect, ranged, touch)
        if attack.damage:
            break
    name, _, effect = entry.partition(" (")
    if not attack and (damage := dice(effect)):
        # A swarm hits without a roll: "swarm (2d6 plus poison)".
        return Attack(name, (), damage, effect.removesuffix(")"), ranged, touch=False)
    return attack

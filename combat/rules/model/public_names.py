"""The names that players know. A number in one tells of nobody that they cannot see."""

import re
from collections.abc import Iterable
from functools import lru_cache

from combat.rules.model import limits
from combat.rules.model.combatant import Combatant
from combat.rules.model.fight import Fight

NUMBERED = re.compile(r"(.*\S) ([0-9]{1,6})", re.DOTALL)


@lru_cache(maxsize=2 * limits.COMBATANTS)
def split_number(name: str) -> tuple[str, int | None]:
    match = NUMBERED.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, None)


def apparent_name(who: Combatant) -> str:
    """Anyone can see that a creature is giant or fiendish, but not that it is advanced."""
    return who.name.replace("Advanced ", "", who.templates.count("advanced"))


def introduce(fight: Fight, who: Combatant) -> None:
    """Give it the name that players will know. Its number tells of nobody that they cannot see."""
    if who.public_name or not who.visible:
        return
    name = apparent_name(who)
    stem, number = split_number(name)
    if number is None or (who.alias and not who.numbered):
        who.public_name = who.alias or name
        return
    stem = who.alias or stem
    others = [each for each in fight.combatants.values() if each is not who]
    seen = numbers_of(stem, (each.public_name for each in others))
    if who.lone and not seen:
        who.public_name = stem
        return
    unseen = numbers_of(stem, (apparent_name(each) for each in others if not each.public_name))
    number -= sum(other < number for other in unseen)
    if who.numbered or number in seen:
        number = max(seen, default=0) + 1
    who.public_name = f"{stem} {number}"


def numbers_of(stem: str, names: Iterable[str]) -> set[int]:
    """The numbers that names of one kind carry. "Goblin" counts as "Goblin 1"."""
    alike = (split_number(name) for name in names if name.startswith(stem))
    return {number or 1 for each, number in alike if each == stem}


def introduce_all(fight: Fight) -> None:
    """Name everyone afresh as the fight starts, since players have seen nothing of the setup."""
    for who in fight.combatants.values():
        who.public_name = ""
    for who in sorted(fight.combatants.values(), key=lambda each: split_number(each.name)[1] or 0):
        introduce(fight, who)

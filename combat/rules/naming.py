"""Numbering creatures, for the GM and apart from that for the players, who must see no gaps."""

import re

from .combatant import Combatant
from .state import Fight

_NUMBERED = re.compile(r"(.+) ([0-9]{1,6})", re.S)


def _split(name: str) -> tuple[str, int | None]:
    match = _NUMBERED.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, None)


def _highest(stem: str, taken: list[str]) -> int:
    """The highest number in use. A bare "Goblin" counts as the first."""
    return max((number or 1 for each, number in map(_split, taken) if each == stem), default=0)


def number(name: str, count: int, taken: list[str]) -> list[str]:
    """Names for some more of a kind. One that is alone of its kind has no number."""
    last = _highest(name, taken)
    if count == 1 and not last:
        return [name]
    return [f"{name} {last + each}" for each in range(1, count + 1)]


def christen(fight: Fight) -> None:
    """Give a public name to each combatant that players see for the first time."""
    everyone = list(fight.combatants.values())
    if fight.phase == "setup":
        for who in everyone:
            who.public_name = ""
    fresh = [who for who in everyone if who.visible and not who.public_name]
    if not fresh:
        return
    taken = [who.public_name for who in everyone if who.public_name]
    concealed = [_split(w.name) for w in everyone if w.alias or not (w.visible or w.public_name)]
    kinds: dict[str, list[Combatant]] = {}
    for who in fresh:
        if who.alias or who.numbered:
            kinds.setdefault(who.alias or _split(who.name)[0], []).append(who)
        else:
            who.public_name = _as_typed(who, taken, concealed)
            taken.append(who.public_name)
    for stem, alike in kinds.items():
        for who, name in zip(alike, number(stem, len(alike), taken), strict=True):
            who.public_name = name


def _as_typed(who: Combatant, taken: list[str], concealed: list[tuple[str, int | None]]) -> str:
    """A name that the GM typed stands, unless its number counts those who cannot be seen."""
    stem, own = _split(who.name)
    if own is None or who.is_player_character:
        return who.name
    unseen = {n or 1 for each, n in concealed if each == stem and 0 < (n or 1) < own}
    name = f"{stem} {own - len(unseen)}" if unseen else who.name
    return f"{stem} {_highest(stem, taken) + 1}" if name in taken else name

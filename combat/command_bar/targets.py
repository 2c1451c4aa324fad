"""Whom the first words of a line name: `ana`, `g2`, `gob*`, `party`, `ana,bo`."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from combat.rules.model.combatant import Combatant

PIECE = re.compile(r"[^\W\d_]+|\d+")
SIDES = {"enemies": "enemy", "foes": "enemy"}
MOST_WORDS = 12


class TargetMatch(NamedTuple):
    """Those named and the words left over. If not `certain`, the name fits each and means one."""

    who: list[Combatant]
    rest: list[str]
    certain: bool


def readings(words: Sequence[str], everyone: Sequence[Combatant]) -> Iterator[TargetMatch]:
    """The longest name first, so that `goblin 1 5` is 5 damage to Goblin 1."""
    for length in range(min(len(words), MOST_WORDS), 0, -1):
        phrase, rest = " ".join(words[:length]).casefold(), list(words[length:])
        whole = any(each.name.casefold() == phrase for each in everyone)
        parts = [phrase] if whole else [part.strip() for part in re.split(",| and ", phrase)]
        matches = [named(part, everyone) for part in parts]
        if not all(found for found, _ in matches):
            continue
        if all(certain for _, certain in matches):
            together = {each.id: each for found, _ in matches for each in found}
            yield TargetMatch(list(together.values()), rest, certain=True)
        elif len(matches) == 1:
            yield TargetMatch(matches[0][0], rest, certain=False)


def named(phrase: str, everyone: Sequence[Combatant]) -> tuple[list[Combatant], bool]:
    if exact := [each for each in everyone if each.name.casefold() == phrase]:
        return exact, len(exact) == 1
    standing = [each for each in everyone if not each.out]
    if phrase in ("*", "all"):
        return standing, True
    if side := [each for each in standing if each.side == SIDES.get(phrase, phrase)]:
        return side, True
    if phrase.endswith("*"):
        return [each for each in standing if abbreviates(phrase[:-1], each.name)], True
    found = [each for each in everyone if abbreviates(phrase, each.name)]
    return found, len(found) == 1


def abbreviates(phrase: str, name: str) -> bool:
    """Each word starts a word of the name, in order. A number must be whole: 1 is not 10."""
    if re.search(r"(^|\s)[+-]|[,*]", phrase):
        return False
    typed = PIECE.findall(phrase)
    pieces = iter(PIECE.findall(name.casefold()))
    return any(not word.isdigit() for word in typed) and all(
        any(piece == word if word.isdigit() else piece.startswith(word) for piece in pieces)
        for word in typed
    )

"""What has happened in this turn, for the table screen to play out beside whoever acts.

Every figure is read from the line that players get, so it can give away nothing more.
"""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from combat.rules.model.swings import HITS
from combat.screens.view_models.log import LogLine

SHOWN = 7
NEW_TURN = ("turn", "interrupt", "put_back", "round", "surprise_round", "last_call", "start", "end")
ICONS = {
    "attack": "sword", "revision": "sword", "spell": "spark", "roll": "dice", "damage": "flame",
    "heal": "heart", "temp_hp": "heart", "health": "heart", "ability": "bolt", "effect": "spark",
    "out": "skull", "held": "bolt", "join": "flag", "trap": "bolt",
}  # fmt: skip
HEADLINES = {
    "hit": "Hit", "critical": "Critical!", "miss": "Miss", "concealed": "Miss", "image": "An image",
}  # fmt: skip

DIE = re.compile(r"d20 \[(\d+)\]")
DAMAGE = re.compile(r" (?:takes|for|loses) (\d+)\b")
FALLS = re.compile(r" is (?:dead|down|dying|unconscious)\.$")
ATTACK = re.compile(r"^attacks (.+) with (.+)")
# Workings and durations, which are too much to read from across a room.
SMALL_PRINT = re.compile(r" \([^()]*\)|: (?:ends|lasts) .*")


class Highlight(NamedTuple):
    id: str
    kind: str  # an attack's verdict, "fall", or else the kind of its line
    icon: str
    text: str
    headline: str = ""
    die: str = ""
    damage: str = ""


def of_the_turn(lines: Sequence[LogLine], actor: str) -> list[Highlight]:
    """Oldest first. A hit and its damage are one, and "is dead" takes the place of "is dying"."""
    told = list(takewhile(lambda line: line.kind not in NEW_TURN, lines))
    highlights: list[Highlight] = []
    awaiting_damage: dict[str | None, list[int]] = {}
    latest_state: dict[str | None, str] = {}
    outdated = set()
    for line in reversed(told):
        if line.kind not in ICONS:
            continue
        new, hits = highlight(line, actor), awaiting_damage.setdefault(line.about, [])
        if line.kind == "damage" and hits:
            at = hits.pop(0)
            highlights[at] = highlights[at]._replace(damage=new.damage)
            continue
        if line.kind == "attack" and line.verdict in HITS and " attacks " in line.text:
            hits.append(len(highlights))
        highlights.append(new)
        if new.kind in ("health", "fall"):
            outdated.add(latest_state.get(line.about))
            latest_state[line.about] = new.id
    return [each for each in highlights if each.id not in outdated][-SHOWN:]


def highlight(line: LogLine, actor: str) -> Highlight:
    text = SMALL_PRINT.sub("", line.text).removesuffix(".")
    die, amount = DIE.search(line.text), line.kind == "damage" and DAMAGE.search(line.text)
    shown = Highlight(
        f"h{line.version}-{line.number}",
        line.kind,
        ICONS[line.kind],
        text,
        die=die[1] if die else "",
        damage=amount[1] if amount else "",
    )
    if line.verdict:
        deed = ATTACK.sub(r"\2 on \1", text.rpartition(": ")[0].removeprefix(f"{actor} "))
        return shown._replace(kind=line.verdict, headline=HEADLINES[line.verdict], text=deed)
    if FALLS.search(line.text):
        return shown._replace(kind="fall", icon="skull")
    return shown._replace(icon="flag") if line.kind == "out" else shown

"""What the fallen carried, from their stat blocks."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from combat.bestiary import library
from combat.bestiary.sheet import Section
from combat.recap import Tally

TITLES = ("Combat Gear", "Other Gear", "Gear", "Treasure")


class Loot(NamedTuple):
    name: str
    number: int
    sections: list[Section]


def treasure(gm_id: int, foes: Iterable[Tally]) -> list[Loot]:
    """One entry for each kind of creature. Those who fled took theirs along."""
    fallen = (foe for foe in foes if foe.overcome and foe.fate != "fled" and not foe.summoned)
    found = []
    for creature, number in Counter(foe.creature for foe in fallen).items():
        if sheet := library.find(gm_id, creature):
            carried = [
                each
                for each in sheet.sections
                if each.title in TITLES and each.text.lower().strip(" .") != "none"
            ]
            found += [Loot(sheet.name, number, carried)] if carried else []
    return found

"""Gear that is used up: wands, potions, scrolls and ammunition."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from combat.rules.model import limits
from combat.rules.model.copying import replace

FULL_WAND = 50
HOLDS_A_SPELL = re.compile(r"(wand|potion|oil|scroll) of ([^(]*[^ (])")
# Each kind of ammunition, and the weapons that shoot it.
AMMUNITION = {
    re.compile(rf"\b{kind}$"): re.compile(weapons)
    for kind, weapons in {
        "(?<!from )arrow": r"(?<!cross)bow\b",
        "bolt": r"crossbow",
        "blowgun dart": r"blowgun",
        "sling (?:bullet|stone)": r"sling",
        "(?<!sling )(?:bullet|cartridge)": r"sling|pistol|musket|blunderbuss|pepperbox|rifle",
    }.items()
}


@dataclass(frozen=True, slots=True)
class Item:
    name: str  # of one, in lower case: "wand of haste"
    count: int = 1  # a wand's charges
    caster_level: int | None = None  # None for the least that its spell allows
    choice: str = ""  # that its maker made, such as the energy to resist
    listed: int = 0  # how many its owner's sheet gives; 0 for one that is not on it
    guessed: bool = False  # a wand with no charges printed is taken to be full

    @property
    def kind(self) -> str:
        """A wand, potion, oil or scroll; or else blank."""
        found = HOLDS_A_SPELL.match(self.name)
        return found[1] if found else ""

    @property
    def spell(self) -> str:
        found = HOLDS_A_SPELL.match(self.name)
        return found[2] if found else ""

    @property
    def notes(self) -> tuple[str, ...]:
        level = f"CL {self.caster_level}" if self.caster_level else ""
        return tuple(filter(None, (self.choice, level)))

    @property
    def enhancement(self) -> int:
        return int(found[1]) if (found := re.match(r"\+(\d)", self.name)) else 0

    def is_shot_by(self, weapon: str) -> bool:
        return not self.kind and any(
            kind.search(self.name) and weapons.search(weapon.lower())
            for kind, weapons in AMMUNITION.items()
        )


def pooled(items: Iterable[Item]) -> tuple[Item, ...]:
    """Like items are counted together. A namesake that differs says how in its name."""
    found: dict[str, Item] = {}
    for item in items:
        name = item.name
        if name in found and found[name].notes != item.notes:
            name += f" ({', '.join(item.notes).lower() or 'plain'})"
        like = found.get(name) or replace(item, name=name, count=0)
        count = min(like.count + item.count, limits.NUMBER)
        found[name] = replace(like, count=count, guessed=like.guessed or item.guessed)
    return tuple(found.values())

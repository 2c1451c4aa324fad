"""The table of weapons and natural attacks: how each is held, and the damage that it deals."""

import re
import tomllib
from functools import lru_cache
from importlib.resources import files
from typing import Literal, NamedTuple, cast

from combat.rules.model.wording import singular

Grip = Literal[
    "light", "one-handed", "two-handed", "thrown", "sling", "bow", "crossbow", "firearm", "engine",
    "splash", "primary", "secondary",
]  # fmt: skip

_TYPES = {"B": "bludgeoning", "P": "piercing", "S": "slashing"}
_LONGEST_NAME = 4
_BOOK_MARK = re.compile(r"(?<=[a-z])(?:APG|ARG|UC|UE)\b")
_INVERTED = re.compile(
    r"(?i)\b([a-z]{3,20}), (light|heavy|hand|composite|repeating (?:light|heavy)|bastard|short"
    r"|spiked|punching|throwing|two-bladed|dire|double|hooked|dwarven|elven|orc)"
    r"(?= ?(?:\([^()]{0,30}\) ?)?(?:[+-]\d|[,;]|$))"
)


class Weapon(NamedTuple):
    name: str
    grip: Grip
    types: tuple[str, ...]
    finessable: bool
    nonlethal: bool
    unarmed: bool

    @property
    def natural(self) -> bool:
        return self.grip in ("primary", "secondary")


def _table() -> dict[str, Weapon]:
    data = tomllib.loads(files(__package__).joinpath("weapons.toml").read_text("utf-8"))
    finessable, nonlethal, unarmed = map(data.pop, ("finessable", "nonlethal", "unarmed"))
    return {
        name: Weapon(
            name,
            cast(Grip, grip),
            tuple(_TYPES[letter] for letter in letters),
            grip in ("light", "primary", "secondary") or name in finessable,
            name in nonlethal,
            name in unarmed,
        )
        for grip, by_type in data.items()
        for letters, names in by_type.items()
        for name in names
    }


_WEAPONS = _table()
_NAMED = re.compile("|".join(each for each in _WEAPONS if " of " in each))


def in_spoken_order(text: str) -> str:
    """Equipment tables, and the programs that follow them, print "Crossbow, Light"."""

    def spoken(found: re.Match[str]) -> str:
        name = f"{found[2]} {found[1]}".lower()
        return name if look_up(name) else found[0]

    return _INVERTED.sub(spoken, text)


def _spiked(shield: re.Match[str]) -> str:
    return "spiked light shield" if "light" in shield[0].lower() else "spiked heavy shield"


@lru_cache(maxsize=1024)
def look_up(name: str) -> Weapon | None:
    """The weapon in a name such as "+1 keen heavy flail" or "Flail +1 (Heavy)"."""
    name = _BOOK_MARK.sub("", name[:200])
    name = re.sub(r"(?i)(?:light |heavy )?(?:\w+ )?shield with [a-z ]*spikes", _spiked, name)
    name = re.sub(r"(\w+)(?: \+\d)? \((heavy|light)\)", r"\2 \1", name.lower())
    if "flurry" in name and (wielded := look_up(re.sub(r"flurry(?: of blows)?", "", name))):
        return wielded
    if named := _NAMED.search(name):
        return _WEAPONS[named[0]]
    # "Crossbow with frost bolts" and "sword of wounding" name the weapon first.
    for part in re.split(r"[(\[]| with | of ", name):
        words = re.findall(r"[a-z]+", part)
        for end in range(len(words), 0, -1):
            for start in range(max(0, end - _LONGEST_NAME), end):
                phrase = " ".join(words[start:end])
                if weapon := _WEAPONS.get(phrase) or _WEAPONS.get(singular(phrase)):
                    return weapon
    return None

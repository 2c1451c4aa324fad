"""What a combatant looks like to a viewer: its side, and its picture or an emblem of its kind."""

from collections.abc import Mapping
from typing import NamedTuple
from uuid import UUID

from combat import portraits
from combat.rules.model.combatant import Combatant
from combat.rules.model.secrecy import knows_looks

# Each is a symbol in static/emblems.svg, with the types, subtypes and classes that it stands for.
EMBLEMS = {
    "aberration": ["aberration"],
    "animal": ["animal", "beast"],
    "celestial": ["celestial", "good"],
    "construct": ["construct"],
    "dragon": ["dragon", "reptilian"],
    "elemental": ["elemental"],
    "fey": ["fey"],
    "giant": ["giant"],
    "goblin": ["goblinoid"],
    "humanoid": ["humanoid"],
    "magical-beast": ["magical beast", "monstrosity"],
    "monstrous-humanoid": ["monstrous humanoid"],
    "ooze": ["ooze"],
    "orc": ["orc"],
    "outsider": ["outsider", "fiend"],
    "plant": ["plant"],
    "undead": ["undead"],
    "vermin": ["vermin"],
    "warrior": ["fighter", "paladin", "cavalier", "barbarian", "warrior", "samurai", "magus"],
    "priest": ["cleric", "oracle", "inquisitor", "warpriest", "adept", "monk"],
    "mage": ["wizard", "sorcerer", "witch", "arcanist", "summoner", "alchemist", "warlock"],
    "rogue": ["rogue", "ninja", "bard", "slayer", "assassin"],
    "ranger": ["ranger", "druid", "hunter"],
}
BY_WORD = {word: emblem for emblem, words in EMBLEMS.items() for word in words}


class Likeness(NamedTuple):
    emblem: str
    picture: UUID | None = None


def side_of(who: Combatant) -> str:
    return "party" if who.in_party else "enemy" if who.side == "enemy" else "other"


def likeness(ids: Mapping[str, UUID], who: Combatant, gm: bool) -> Likeness:
    plain = "hero" if who.in_party else "foe"
    if not knows_looks(who, gm):
        return Likeness(plain)
    return Likeness(emblem(who) or plain, portraits.find(ids, who))


def emblem(who: Combatant) -> str | None:
    """Players know the party's classes. Of an enemy they see only what kind of creature it is."""
    block = who.block
    if who.in_party and block.classes and block.classes[0][0] in BY_WORD:
        return BY_WORD[block.classes[0][0]]
    if block.type in ("humanoid", "outsider"):
        for subtype in block.subtypes:
            if subtype in BY_WORD:
                return BY_WORD[subtype]
    return BY_WORD.get(block.type)

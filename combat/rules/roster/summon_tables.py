"""Whom summon monster and summon nature's ally can call, by name and by level."""

import re
from typing import NamedTuple

NUMERALS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
MONSTER, ALLY = "summon monster", "summon nature's ally"


def elementals(size: str) -> str:
    return ", ".join(f"{size} {each} elemental" for each in ("air", "earth", "fire", "water"))


# A word in brackets is one that some books file it under: "Dinosaur, Ankylosaurus".
_ON_BOTH = (
    "dire rat, dog, dolphin, eagle, fire beetle, poison frog, pony (horse), viper (familiar)",
    "giant frog, giant spider, goblin dog, horse, hyena, octopus, squid, wolf, "
    + elementals("small"),
    "giant ant, gorilla (ape), aurochs (herd animal), boar, cheetah (cat), constrictor snake, "
    "crocodile, dire bat, electric eel, leopard (cat), monitor lizard, shark, wolverine",
    "bison (herd animal), deinonychus (dinosaur), dire ape, dire boar, dire wolf, giant scorpion, "
    "giant wasp, grizzly bear, lion, mephit, pteranodon (dinosaur), rhinoceros, "
    + elementals("medium"),
    "ankylosaurus (dinosaur), dire lion, giant moray eel, orca (dolphin), woolly rhinoceros, "
    + elementals("large"),
    "dire bear, dire tiger, elasmosaurus (dinosaur), elephant, giant octopus, "
    "triceratops (dinosaur), " + elementals("huge"),
    "brachiosaurus (dinosaur), dire crocodile, dire shark, giant squid, mastodon (elephant), roc, "
    "tyrannosaurus (dinosaur), " + elementals("greater"),
    elementals("elder"),
    "",
)
_ONLY_ON = {
    MONSTER: (
        "",
        "giant centipede, lemure (devil)",
        "dretch (demon), lantern archon",
        "hell hound, hound archon",
        "babau (demon), bearded devil, bralani (azata), kyton, salamander, xill",
        "erinyes (devil), invisible stalker, lillend (azata), shadow demon, succubus (demon)",
        "bebilith, bone devil, vrock (demon)",
        "barbed devil, hezrou (demon)",
        "astral deva (angel), ghaele (azata), glabrezu (demon), ice devil, nalfeshnee (demon), "
        "trumpet archon",
    ),
    ALLY: (
        "giant centipede, mite, stirge",
        "",
        "giant crab",
        "giant stag beetle, griffon, owlbear, satyr, tiger",
        "cyclops, ettin, girallon, manticore",
        "bulette, hill giant, stegosaurus (dinosaur), stone giant",
        "fire giant, frost giant",
        "cloud giant, purple worm",
        "pixie, storm giant",
    ),
}


def name_key(name: str) -> frozenset[str]:
    """Equal for "Wolf, Dire" and "dire wolf"."""
    return frozenset(re.findall(r"\w+", name.lower()))


class TableEntry(NamedTuple):
    name: str
    levels: dict[str, int]  # by table


def _entries() -> dict[frozenset[str], TableEntry]:
    entries: dict[frozenset[str], TableEntry] = {}
    for table, own in _ONLY_ON.items():
        for level, lines in enumerate(zip(_ON_BOTH, own, strict=True), start=1):
            for listed in filter(None, ", ".join(lines).split(", ")):
                name = listed.partition(" (")[0]
                entry = entries.setdefault(name_key(name), TableEntry(name.capitalize(), {}))
                entry.levels[table] = level
                entries[name_key(listed)] = entry
    return entries


ENTRIES = _entries()


class SummonSpell(NamedTuple):
    table: str
    level: int

    @property
    def key(self) -> str:
        return f"{self.table} {NUMERALS[self.level - 1]}"

    @property
    def numeral(self) -> str:
        return NUMERALS[self.level - 1].upper()

    @property
    def name(self) -> str:
        return f"{self.table.capitalize()} {self.numeral}"

    def calls(self, levels: dict[str, int]) -> int | str | None:
        """How many of a creature it calls, or None. One that the GM allows besides comes alone."""
        below = self.level - levels.get(self.table, len(NUMERALS) + 1) if levels else 0
        return None if below < 0 else (1, "1d3", "1d4+1")[min(below, 2)]


SUMMON_SPELLS = {
    spell.key: spell
    for table in _ONLY_ON
    for spell in (SummonSpell(table, level + 1) for level in range(len(NUMERALS)))
}

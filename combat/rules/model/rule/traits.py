"""The language of conditions: "living", "not good", "undead or ooze", "0-4 hd", "own prone".

A rule's `only` lists traits, all of which must hold. They speak of the other creature, the threat
or the moment, and after "own" of the rule's bearer.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple, Self

from combat.rules.model.damage import ENERGY_TYPES
from combat.rules.model.stats import SIZES

TYPES = (
    "aberration", "animal", "construct", "dragon", "fey", "humanoid", "magical beast",
    "monstrous humanoid", "ooze", "outsider", "plant", "undead", "vermin",
)  # fmt: skip
SUBTYPES = (
    "aeon", "agathion", "air", "angel", "aquatic", "archon", "azata", "daemon", "demon", "devil",
    "dwarf", "earth", "elemental", "elf", "extraplanar", "giant", "gnoll", "gnome", "goblinoid",
    "halfling", "human", "incorporeal", "native", "orc", "reptilian", "shapechanger", "swarm",
    "water", "fire subtype", "cold subtype", "good subtype", "evil subtype", "lawful subtype",
    "chaotic subtype",
)  # fmt: skip
ALIGNMENTS = {"G": "good", "E": "evil", "L": "lawful", "C": "chaotic"}
KINDS = frozenset({*TYPES, *SUBTYPES, *SIZES, "living"})
SCHOOLS = (
    "abjuration", "conjuration", "divination", "enchantment", "evocation", "illusion",
    "necromancy", "transmutation",
)  # fmt: skip
THREATS = frozenset({
    *SCHOOLS, *ENERGY_TYPES, "spell", "spell-like", "supernatural", "trap", "area", "targeted",
    "object", "gaze", "channelled energy", "mind-affecting", "charm", "compulsion", "fear",
    "sleep", "death", "disease", "curse", "polymorph", "light", "energy drain",
    "language-dependent", "plant-targeted", "bardic performance",
})  # fmt: skip
MANOEUVRES = (
    "trip", "grapple", "disarm", "bull rush", "sunder", "overrun", "dirty trick", "drag",
    "reposition", "steal",
)  # fmt: skip
OF_A_WEAPON = frozenset({
    "melee", "ranged", "natural", "thrown", "touch", "finessable", "unarmed", "bow", "firearm",
    "light weapon", "two-handed", "off hand", "shield bash", "slashing", "piercing", "bludgeoning",
})  # fmt: skip
MOMENTS = frozenset({
    *OF_A_WEAPON, *MANOEUVRES, "ally", "foe", "self", "marked", "held", "full attack",
    "single attack", "charge", "opportunity", "flanking", "caught", "concealed", "far", "critical",
    "wounded", "defensively", "failed", "saved", "first hit", "felled", "noticed",
    "fortified", "both hands", "first swing", "natural 20", "moving", "typed reduction",
    "attack action", "kept", "surprise round", "no str left", "confirmed",
})  # fmt: skip

RANGE = re.compile(
    r"(?P<least>-?\d{1,5})(?:-(?P<most>\d{1,5})|\+) "
    r"(?P<of>feet|hd|hp|hd below|level|sizes smaller|round|hits)"
)
_ALWAYS_JUDGED = ("own ", "with ")


def manoeuvre_traits(kind: str) -> tuple[str, str]:
    """One that a rule gives is in no closed list, so other rules ask for it after "with"."""
    return kind, f"with {kind}"


def words_in(trait: str) -> list[str]:
    return trait.removeprefix("not ").split(" or ")


def is_judged(trait: str, known: Collection[str]) -> bool:
    """Whether it can be told, true or false, by one who knows about these words."""
    return all(
        word in known or word.startswith(_ALWAYS_JUDGED) or RANGE.fullmatch(word)
        for word in words_in(trait)
    )


class Facts(NamedTuple):
    """What is so, for traits to be held against. `guesses` says what nobody gave."""

    words: frozenset[str] = frozenset()
    figures: Mapping[str, int] = MappingProxyType({})
    guesses: Mapping[str, str] = MappingProxyType({})

    @classmethod
    def of(cls, *words: str) -> Self:
        return cls(frozenset(words))

    def plus(self, *words: str, **figures: int) -> Self:
        return type(self)(self.words.union(words), {**self.figures, **figures}, self.guesses)

    def has(self, trait: str) -> bool:
        if trait in self.words:
            return True
        return any(map(self._is, words_in(trait))) != trait.startswith("not ")

    def _is(self, word: str) -> bool:
        span = RANGE.fullmatch(word) if self.figures else None
        if span is None or (figure := self.figures.get(span["of"])) is None:
            return word in self.words
        return int(span["least"]) <= figure <= int(span["most"] or figure)

    def lacks(self, traits: Iterable[str]) -> str | None:
        return next((trait for trait in traits if not self.has(trait)), None)

    def guessed(self, traits: Iterable[str]) -> list[str]:
        asked = {word for trait in traits for word in trait.split()}
        return list(dict.fromkeys(said for word, said in self.guesses.items() if word in asked))


NO_FACTS = Facts()

"""The words that say whom a spell, or a part of one, affects: "living", "not good", "0-4 hd"."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from combat.rules.model.combatant import Combatant
from combat.rules.model.rule_sets import RuleSet
from combat.rules.modifiers import status

TYPES = (
    "aberration", "animal", "construct", "dragon", "fey", "humanoid", "magical beast",
    "monstrous humanoid", "ooze", "outsider", "plant", "undead", "vermin",
)  # fmt: skip
ALIGNMENTS = {"G": "good", "E": "evil", "L": "lawful", "C": "chaotic"}
WORDS = (*TYPES, *ALIGNMENTS.values(), "living", "ally", "foe", "dying", "stable")
HP_A_HIT_DIE = 8  # for guessing the Hit Dice that nobody gave

_RANGE = re.compile(r"(?P<least>\d{1,5})(?:-(?P<most>\d{1,5})|\+) (?P<of>hd|hp|hd below)")


def check_trait(trait: str, choices: Collection[str]) -> None:
    for word in trait.removeprefix("not ").split(" or "):
        if not (word in WORDS or word in choices or _RANGE.fullmatch(word)):
            raise ValueError(
                f"“{trait}” does not say whom it affects. Try living, undead, humanoid, evil, "
                "not good, ally, foe, 0-4 hd, 5+ hd or 0-100 hp."
            )


class Traits(NamedTuple):
    """A target, as the spell finds it. `guesses` says what nobody gave, by the word that asks."""

    words: frozenset[str]
    figures: dict[str, int]
    guesses: dict[str, str]

    def has(self, trait: str) -> bool:
        if trait.startswith("not "):
            return not self.has(trait.removeprefix("not "))
        if " or " in trait:
            return any(map(self.has, trait.split(" or ")))
        if span := _RANGE.fullmatch(trait):
            figure = self.figures[span["of"]]
            return int(span["least"]) <= figure <= int(span["most"] or figure)
        return trait in self.words

    def lacks(self, traits: Iterable[str]) -> str | None:
        return next((trait for trait in traits if not self.has(trait)), None)

    def guessed(self, traits: Iterable[str]) -> list[str]:
        asked = {word for trait in traits for word in trait.split()}
        return list(dict.fromkeys(said for word, said in self.guesses.items() if word in asked))


def traits_of(
    rules: RuleSet, who: Combatant, caster: Combatant, caster_level: int, choice: str = ""
) -> Traits:
    block, hp, guesses = who.block, status.hp(who), {}
    words = {block.type or "humanoid", choice, "ally" if who.side == caster.side else "foe"}
    words.add(status.health(rules, who))
    if block.type not in ("undead", "construct") and who.stats.con is not None:
        words.add("living")
    elif not block.type:
        words ^= {"humanoid", "undead"}
        guesses["undead"] = "no Con score: taken as undead"
    if block.alignment:
        words |= {ALIGNMENTS[letter] for letter in block.alignment if letter in ALIGNMENTS}
    else:
        words.add(leaning := "good" if who.in_party else "evil")
        guesses |= dict.fromkeys(ALIGNMENTS.values(), f"alignment unknown: taken as {leaning}")
    hit_dice = status.hit_dice(who)
    if hit_dice is None:
        hit_dice = max(1, (who.stats.hp or 0) // HP_A_HIT_DIE)
        guesses["hd"] = f"Hit Dice unknown: taken as {hit_dice}"
    if hp is None:
        guesses["hp"] = "hit points unknown: taken as few"
    figures = {"hd": hit_dice, "hp": max(0, hp or 0), "hd below": caster_level - hit_dice}
    return Traits(frozenset(words), figures, guesses)

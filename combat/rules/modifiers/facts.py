"""What traits can ask about a creature, and the figures that amounts can hang on."""

from collections.abc import Iterable
from functools import lru_cache

from combat.rules.model.combatant import Combatant
from combat.rules.model.damage import ENERGY_TYPES
from combat.rules.model.rule.amounts import number_at
from combat.rules.model.rule.form import Rule
from combat.rules.model.rule.traits import ALIGNMENTS, KINDS, Facts
from combat.rules.model.rule.vocabulary import KNOWN_WORDS
from combat.rules.model.rule_sets import RuleSet
from combat.rules.model.stats import ABILITIES, SIZES, Ability
from combat.rules.modifiers import status
from combat.rules.modifiers.abilities import (
    ability_changes,
    is_depleted,
    life_force,
    printed_modifier,
)
from combat.rules.modifiers.in_force import InForce, rules_on
from combat.rules.modifiers.size import size_of
from combat.rules.modifiers.stacking import total

HP_A_HIT_DIE = 8  # for guessing the Hit Dice that nobody gave


def kind_of(who: Combatant) -> frozenset[str]:
    """Its type, subtypes, size and alignment, as far as they are given."""
    block, has_con = who.block, who.stats.con is not None
    return _kind_of(block.type, block.subtypes, block.alignment, size_of(who), has_con)


@lru_cache(maxsize=256)
def _kind_of(
    type: str, subtypes: tuple[str, ...], alignment: str, size: str, has_con: bool
) -> frozenset[str]:
    words = {type, size} - {""}
    words |= {f"{each} subtype" if each in ENERGY_TYPES else each for each in subtypes}
    words |= {f"{each} subtype" for each in subtypes if each in ALIGNMENTS.values()}
    words |= {ALIGNMENTS[letter] for letter in alignment if letter in ALIGNMENTS}
    lives = has_con and type not in ("undead", "construct")
    return frozenset(words | {"living"} if lives else words)


def judged_of(who: Combatant) -> frozenset[str]:
    """The words that can be told of it. A bonus that hangs on any other is offered as a tick."""
    unknown = [
        *(() if who.block.type else KINDS),
        *(() if who.block.alignment else ALIGNMENTS.values()),
    ]
    return KNOWN_WORDS.difference(unknown)


def facts_of(rules: RuleSet, other: Combatant, who: Combatant) -> Facts:
    """What `other` is to `who`."""
    conditions = status.conditions_of(rules, other)
    words = {*kind_of(other), *_words_under(rules_on(other), conditions)}
    words.add("ally" if other.side == who.side else "foe")
    ties = {
        "self": other.id == who.id,
        "no str left": other.ability_losses and is_depleted(other, "str"),
        "marked": any(effect.foe == other.id for effect in who.effects),
        "held": any((each.partner, each.source) == (other.id, who.id) for each in who.effects),
    }
    figures = {"sizes smaller": SIZES.index(size_of(who)) - SIZES.index(size_of(other))}
    if (hit_dice := status.hit_dice(other)) is not None:
        figures["hd"] = hit_dice
    return Facts(frozenset(words.union(word for word, holds in ties.items() if holds)), figures)


@lru_cache(maxsize=256)
def _words_under(rules: InForce, conditions: frozenset[str]) -> frozenset[str]:
    """With the flags of those of its features that do nothing but describe it."""
    idle = (e.rule for e in rules.block.features if e.rule and e.rule.works == "none")
    return conditions.union(*(r.flags for r in rules.under(conditions)), *(r.flags for r in idle))


def with_guesses(facts: Facts, who: Combatant, level: int) -> Facts:
    """For a target, of whom every trait has to be told one way or the other."""
    block, hp, words, guesses = who.block, status.hp(who), [], dict[str, str]()
    if not block.type:
        words.append("humanoid" if "living" in facts.words else "undead")
        guesses |= {"undead": "no Con score: taken as undead"} if "undead" in words else {}
    if not block.alignment:
        words.append(leaning := "good" if who.in_party else "evil")
        guesses |= dict.fromkeys(ALIGNMENTS.values(), f"alignment unknown: taken as {leaning}")
    hit_dice = status.hit_dice(who)
    if hit_dice is None:
        hit_dice = max(1, (who.stats.hp or 0) // HP_A_HIT_DIE)
        guesses["hd"] = f"Hit Dice unknown: taken as {hit_dice}"
    if hp is None:
        guesses["hp"] = "hit points unknown: taken as few"
    figures = {"hd": hit_dice, "hp": max(0, hp or 0), "hd below": level - hit_dice, "level": level}
    return facts.plus(*words, **figures)._replace(guesses=guesses)


def figures_of(who: Combatant, level: int) -> dict[str, int]:
    modifiers = {
        str(each): printed_modifier(who, each) + total(ability_changes(who, each))
        for each in ABILITIES
    }
    hit_dice = status.hit_dice(who) or level
    return modifiers | {"level": level, "hd": hit_dice, "bab": base_attack(who) or 0}


def base_attack(who: Combatant) -> int | None:
    given = who.spellbook.base_attack
    return who.block.base_attack if given is None else given


def key_ability(who: Combatant, rule: Rule) -> Ability:
    return rule.ability or life_force(who) or "con"


def dc_of(who: Combatant, rule: Rule, level: int) -> int:
    """Of an ability that is not a spell, before any effect."""
    if rule.dc_formula and not rule.dc:
        return number_at(rule.dc_formula, figures_of(who, level))
    return rule.dc or 10 + level // 2 + printed_modifier(who, key_ability(who, rule))


def level_for(rule: Rule, classes: Iterable[tuple[str, int]], hit_dice: int | None) -> int:
    """The levels of the rule's classes, or with none of those the Hit Dice."""
    return sum(level for name, level in classes if name in rule.classes) or hit_dice or 1

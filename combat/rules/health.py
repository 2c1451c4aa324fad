"""Hit points, and the state that they and a combatant's conditions leave it in."""

from dataclasses import replace
from typing import Literal

from .combatant import AbilityLoss, Combatant
from .conditions import CONDITIONS, Limit
from .rulesets import RuleSet
from .stats import Ability, ability_modifier

Health = Literal["up", "staggered", "disabled", "unconscious", "dying", "stable", "dead"]
DOWN: tuple[Health, ...] = ("unconscious", "dying", "stable", "dead")
_LIMITS: tuple[Limit, ...] = ("none", "move", "one")


def loss(who: Combatant, ability: Ability) -> AbilityLoss:
    return next((x for x in who.ability_losses if x.ability == ability), AbilityLoss(ability))


def score(who: Combatant, ability: Ability) -> int | None:
    """An ability score after drain. Damage does not lower it."""
    base = who.stats.score(ability)
    return None if base is None else max(0, base - loss(who, ability).drain)


def ability_penalty(who: Combatant, ability: Ability) -> int:
    """What damage and drain do to everything that an ability governs: 0 or less."""
    if not who.ability_losses:
        return 0
    lost, base = loss(who, ability), who.stats.score(ability) or 10
    return ability_modifier(base - lost.drain) - ability_modifier(base) - lost.damage // 2


def _emptied(who: Combatant, lost: AbilityLoss) -> bool:
    left = score(who, lost.ability)
    return left is not None and lost.damage >= left


def hit_dice(who: Combatant) -> int:
    return who.stats.hit_dice or who.stats.level or 1


def max_hp(who: Combatant) -> int | None:
    if who.stats.hp is None:
        return None
    return who.stats.hp + ability_penalty(who, "con") * hit_dice(who) - 5 * who.negative_levels


def hp(who: Combatant) -> int | None:
    most = max_hp(who)
    return None if most is None else most - who.wounds


def lowest_living_hp(who: Combatant) -> int:
    con = score(who, "con")
    return 1 if con is None else 1 - con


def is_slain(rules: RuleSet, who: Combatant) -> bool:
    """Whether its numbers mean death."""
    if rules.hit_points != "dying":
        return False
    if any(lost.ability == "con" and _emptied(who, lost) for lost in who.ability_losses):
        return True
    left = hp(who)
    regenerating = who.stats.regeneration and who.regeneration == "working"
    return left is not None and left < lowest_living_hp(who) and not regenerating


def health(rules: RuleSet, who: Combatant) -> Health:
    if who.out == "dead":
        return "dead"
    left = hp(who)
    if left is not None and left < 0 and rules.hit_points == "dying":
        return "stable" if who.stable else "dying"
    if any(_emptied(who, lost) for lost in who.ability_losses):
        return "unconscious"
    if left is None:
        return "up"
    if rules.hit_points == "stop_at_zero":
        return "up" if left > 0 else "unconscious"
    if who.nonlethal > left:
        return "unconscious"
    if left == 0:
        return "disabled"
    return "staggered" if who.nonlethal == left else "up"


def wound_word(rules: RuleSet, who: Combatant) -> str:
    """What an onlooker would say. Empty for one whose hit points nobody tracks."""
    if who.out == "dead":
        return "dead"
    if "unconscious" in conditions_of(rules, without_secrets(who)):
        return "down"
    left, most = hp(who), max_hp(who)
    if left is None or most is None:
        return "hurt" if who.wounds else ""
    if left >= most:
        return "unhurt"
    return "hurt" if left * 2 > most else "bloodied" if left * 4 > most else "near death"


def without_secrets(who: Combatant) -> Combatant:
    """The combatant as it would be without the effects that only the GM knows of."""
    if not any(effect.secret for effect in who.effects):
        return who
    return replace(who, effects=tuple(effect for effect in who.effects if not effect.secret))


def is_flat_footed(who: Combatant) -> bool:
    return who.flat_footed or any("flat-footed" in effect.conditions for effect in who.effects)


def conditions_of(rules: RuleSet, who: Combatant) -> frozenset[str]:
    """Every condition that it is under: from effects, from its wounds, and those they imply."""
    keys = {key for effect in who.effects for key in effect.conditions}
    state = health(rules, who)
    if state in ("dying", "stable") and who.stats.ferocity:
        keys.add("staggered")
    elif state != "up":
        keys.add(state)
    if who.flat_footed:
        keys.add("flat-footed")
    keys.update([implied for key in keys for implied in CONDITIONS[key].implies])
    return frozenset(keys - {milder for key in keys for milder in CONDITIONS[key].replaces})


def hindrance(rules: RuleSet, who: Combatant) -> tuple[Limit | None, str]:
    """The tightest limit on its actions, and the condition that sets it."""
    keys = sorted(conditions_of(rules, who), key=lambda key: (key == "helpless", key))
    found = ((limit, key) for limit in _LIMITS for key in keys if CONDITIONS[key].actions == limit)
    return next(found, (None, ""))


def can_act(rules: RuleSet, who: Combatant) -> bool:
    return not who.out and hindrance(rules, who)[0] != "none"


def is_bleeding(who: Combatant) -> bool:
    return any("bleed" in effect.conditions for effect in who.effects)


def has_fallen(rules: RuleSet, who: Combatant) -> bool:
    """Whether it is one of the GM's creatures that is passed over for being down."""
    if who.is_player_character or not rules.skip_fallen:
        return False
    if who.stats.ferocity or who.stats.regeneration:
        return False
    return "unconscious" in conditions_of(rules, who)

"""What hit points, ability damage and conditions make of a combatant."""

from typing import Literal, NamedTuple

from combat.rules.data import CONDITIONS
from combat.rules.model.combatant import Combatant
from combat.rules.model.rule_sets import RuleSet
from combat.rules.modifiers.abilities import ability_changes, is_depleted, life_force, score
from combat.rules.modifiers.in_force import has_flag, in_force, rules_on, with_implied
from combat.rules.modifiers.stacking import total

Health = Literal["up", "staggered", "disabled", "unconscious", "dying", "stable", "dead"]

HP_A_NEGATIVE_LEVEL = 5
Limit = Literal["none", "move", "one"]
"""What a turn still holds: no actions, one move action, or one standard or move action."""
LIMITS: dict[Limit, str] = {"none": "no actions", "move": "move action only", "one": "one action"}
OUT_COLD = {key for key, each in CONDITIONS.items() if "unconscious" in (key, *each.conditions)}


class Hindrance(NamedTuple):
    limit: Limit
    cause: str


def hit_dice(who: Combatant) -> int | None:
    return who.stats.hit_dice or who.stats.level or sum(n for _, n in who.block.classes) or None


def max_hp(who: Combatant) -> int | None:
    changed = (
        who.ability_losses
        or who.negative_levels
        or ((who.effects or who.block.while_off) and life_force(who) in rules_on(who).to_scores)
    )
    if who.stats.hp is None or not changed:
        return who.stats.hp
    changes = ability_changes(who, life_force(who))
    gained = total(changes) * (hit_dice(who) or 1) if changes else 0
    return who.stats.hp + gained - levels_lost(who) * HP_A_NEGATIVE_LEVEL


def levels_lost(who: Combatant) -> int:
    """Its negative levels, unless an effect holds off their penalties."""
    lost = who.negative_levels
    return 0 if lost and any("energy drained" in e.suspends for e in who.effects) else lost


def is_drained(who: Combatant) -> bool:
    """Whether its negative levels have reached its Hit Dice."""
    return 0 < (hit_dice(who) or 0) <= who.negative_levels


def hp(who: Combatant) -> int | None:
    most = max_hp(who)
    return None if most is None else most - who.wounds


def regenerates(who: Combatant) -> bool:
    return who.stats.regeneration > 0 and who.regeneration == "working"


def is_slain(rules: RuleSet, who: Combatant) -> bool:
    """Whether its wounds are enough to kill it."""
    left, con = hp(who), score(who, "con")
    if not rules.has_dying:
        return False
    if is_depleted(who, "con") or is_drained(who):
        return True
    if left is None or left > 0 or regenerates(who):
        return False
    return left <= -(con or 0) or has_flag(who, "destroyed at 0")


def health(rules: RuleSet, who: Combatant) -> Health:
    """The unconscious are so by whatever cause."""
    state = by_wounds(rules, who)
    awake = state in ("up", "staggered", "disabled")
    return "unconscious" if awake and not OUT_COLD.isdisjoint(rules_on(who).conditions) else state


def by_wounds(rules: RuleSet, who: Combatant) -> Health:
    if who.out == "dead":
        return "dead"
    left = hp(who)
    if left is not None and left < 0 and rules.has_dying:
        return "stable" if who.stable or has_flag(who, "stays stable") else "dying"
    if who.ability_losses and any(is_depleted(who, loss.ability) for loss in who.ability_losses):
        return "unconscious"
    if left is None:
        return "up"
    if not rules.has_dying:
        return "up" if left > 0 else "unconscious"
    if who.nonlethal > left:
        return "unconscious"
    if left == 0:
        return "disabled"
    return "staggered" if who.nonlethal == left else "up"


def wound_word(rules: RuleSet, who: Combatant) -> str:
    """What an onlooker could tell."""
    left, most = hp(who), max_hp(who)
    if who.out == "dead":
        return "dead"
    if is_down(rules, who):
        return "down"
    if left is None or most is None:
        return ""
    left -= who.nonlethal
    if left >= most:
        return "unhurt"
    if 2 * left > most:
        return "hurt"
    return "wounded" if 4 * left > most else "badly hurt"


def is_down(rules: RuleSet, who: Combatant) -> bool:
    """Whether it has fallen."""
    state = health(rules, who)
    if state in ("dying", "stable"):
        return not has_flag(who, "fights on")
    return state in ("unconscious", "dead")


def conditions_of(rules: RuleSet, who: Combatant) -> frozenset[str]:
    """The keys of every condition that bears on it, from whatever cause."""
    keys = set(rules_on(who).conditions)
    if (state := by_wounds(rules, who)) != "up":
        fights_on = state in ("dying", "stable") and has_flag(who, "fights on")
        keys.add("staggered" if fights_on else state)
    if who.flat_footed:
        keys.add("flat-footed")
    if who.negative_levels:
        keys.add("energy drained")
    return with_implied(frozenset(keys))


def is_flat_footed(who: Combatant) -> bool:
    return who.flat_footed or any("flat-footed" in effect.conditions for effect in who.effects)


def hindrance(rules: RuleSet, who: Combatant) -> Hindrance | None:
    """The tightest limit on its actions, and the rule that sets it."""
    if who.out:
        return Hindrance("none", "gone" if who.out == "fled" else who.out)
    flagged = [rule for rule in in_force(who, conditions_of(rules, who)) if rule.flags]
    for limit, flag in LIMITS.items():
        if causes := [rule.name.lower() for rule in flagged if flag in rule.flags]:
            # Helplessness usually follows from another condition, which says more.
            cause = min(causes, key="helpless".__eq__)
            return Hindrance(limit, cause if cause in CONDITIONS else "held back")
    return None


def can_act(rules: RuleSet, who: Combatant) -> bool:
    hindered = hindrance(rules, who)
    return hindered is None or hindered.limit != "none"

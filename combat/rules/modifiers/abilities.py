"""Ability scores: what bonuses, penalties, damage and drain do to their modifiers."""

from collections.abc import Iterable

from combat.rules.model.combatant import Combatant
from combat.rules.model.rule.active import ActiveRule
from combat.rules.model.stats import ABILITIES, Ability, ability_modifier
from combat.rules.modifiers.in_force import bonuses_to_scores, rules_on
from combat.rules.modifiers.stacking import Modifier, stacked, total

LEAST = -5  # the modifier of a score of 0

SKILLS: dict[Ability, str] = {
    "str": "climb swim",
    "dex": "acrobatics disable escape fly ride sleight stealth",
    "int": "appraise craft knowledge linguistics spellcraft",
    "wis": "heal perception profession sense survival",
    "cha": "bluff diplomacy disguise handle intimidate perform use",
}
_BY_FIRST_WORD = {word: ability for ability, words in SKILLS.items() for word in words.split()}


def score(who: Combatant, ability: Ability) -> int | None:
    """Only drain lowers the score itself."""
    full = who.stats.score(ability)
    drain = sum(loss.drain for loss in who.ability_losses if loss.ability == ability)
    return None if full is None else max(0, full - drain)


def is_depleted(who: Combatant, ability: Ability) -> bool:
    """Whether its damage has reached the score."""
    left = score(who, ability)
    losses = (loss for loss in who.ability_losses if loss.ability == ability)
    return left is not None and any(loss.damage >= left for loss in losses)


def ability_of_skill(name: str) -> Ability | None:
    return _BY_FIRST_WORD.get(name.lower().partition(" ")[0])


def life_force(who: Combatant) -> Ability | None:
    """The ability that its hit points and its Fortitude hang on."""
    if who.stats.con is not None:
        return "con"
    return "cha" if who.block.type == "undead" else None


def printed_modifier(who: Combatant, ability: Ability) -> int:
    return ability_modifier(who.stats.score(ability))


def ability_changes(
    who: Combatant, ability: Ability | None, rules: Iterable[ActiveRule] | None = None
) -> list[Modifier]:
    """To the modifier: 1 for every 2 points of bonus, of penalty and of damage."""
    if ability is None:
        return []
    bonuses = rules_on(who).to_scores if rules is None else bonuses_to_scores(rules)
    given = bonuses.get(ability, [])
    if not (given or who.ability_losses):
        return []
    on = {f"own {each.name.lower()}" for each in who.effects if each.switch}
    worn = ((b.kind, b.amount) for b in who.block.worn if b.to == ability and on >= set(b.only))
    points, changes = stacked(given, worn), []
    for sign in 1, -1:
        if alike := [(name, amount) for name, amount in points if amount * sign > 0]:
            names = " and ".join(name for name, _ in alike)
            changes.append((f"{ability.title()} ({names})", sign * (abs(total(alike)) // 2)))
    printed = printed_modifier(who, ability)
    for loss in who.ability_losses:
        if loss.ability == ability:
            drained = ability_modifier((who.stats.score(ability) or 10) - loss.drain) - printed
            changes.append((f"{ABILITIES[ability]} lost", drained - loss.damage // 2))
    if printed + total(changes) < LEAST:
        return [(f"{ability.title()} 0", LEAST - printed)]
    return changes

"""What a printed attack line counts already, and the feats that were chosen for its weapon."""

import re
from collections.abc import Sequence
from dataclasses import replace

from combat.bestiary.notation import entries
from combat.bestiary.notation.weapons import look_up
from combat.rules.data import ALL_FEATURES, FEATURES, SPELLS, WEAPON_RULES, feature_rules
from combat.rules.model.rule.amounts import number_at
from combat.rules.model.rule.form import Rule
from combat.rules.model.rule.traits import OF_A_WEAPON, Facts
from combat.rules.model.rule.vocabulary import BonusTarget
from combat.rules.model.stat_block.attack import Attack, Routine
from combat.rules.model.stats import ability_modifier
from combat.rules.modifiers.size import TO_AC_AND_ATTACKS

from .printed import Printed


def _hastes(rule: Rule) -> bool:
    return any(each.to == "swings" and each.kind and not each.only for each in rule.bonuses)


_CHOSEN = re.compile(r"([a-z.' -]{3,40}) \(([^()]{1,200})\)")
FLURRY = "flurry"
# A line can count these already: each has a bonus that holds only "not with" its own name.
_COUNTABLE = {
    name: rule
    for rule in ALL_FEATURES
    for name in [rule.name.lower()]
    if any(f"not with {name}" in each.only for each in rule.bonuses)
}
_DOUBLES_THREAT = re.compile(
    "|".join(
        rf"\b{re.escape(name)}\b"
        for name, (rule, *_) in (FEATURES | WEAPON_RULES).items()
        if rule.works == "none" and "doubles threat range" in rule.flags
    )
)
_HASTING_SPELLS = [name for name, rule in SPELLS.items() if _hastes(rule)]
_DOUBLE = re.compile(r"double|two.bladed|staff|urgrosh|hooked hammer|dire flail")


def with_what_is_counted(
    routines: Sequence[Routine], printed: Printed, base_attack: int | None
) -> tuple[Routine, ...]:
    chosen = [found for each in (*printed.feats, *printed.listed) if (found := _CHOSEN.match(each))]
    lone = (r[0] for r in routines if len(r) == 1 and _is_lone(r[0]))
    alone = {each.name: each.bonuses[0] for each in lone if not each.ranged}

    def read(attack: Attack, routine: Routine) -> Attack:
        feats = tuple(each[1] for each in chosen if _is_for(each[2], attack))
        keen = bool(_DOUBLES_THREAT.search(" ".join([attack.name.lower(), *feats])))
        feats += tuple(each for each in (*_COUNTABLE, FLURRY) if each in attack.name.lower())
        if attack.natural and "magic" in printed.entry_of(f"{attack.name.lower()} ("):
            attack = replace(attack, qualities=tuple(dict.fromkeys((*attack.qualities, "magic"))))
        attack = _with_extra_swings(
            replace(attack, properties=feats, keen=keen), printed, base_attack
        )
        penalty = _two_weapon_penalty(attack, routine, printed, base_attack)
        if penalty and attack.name in alone:
            penalty = min(penalty, alone[attack.name] - attack.bonuses[0])
        penalty = penalty or _penalty_of_a_pair(attack, printed, base_attack)
        return replace(attack, lifted=(("one weapon", penalty),)) if penalty > 0 else attack

    return tuple(tuple(read(attack, routine) for attack in routine) for routine in routines)


def _is_lone(attack: Attack) -> bool:
    return attack.count == 1 and bool(attack.bonuses)


def _is_for(choices: str, attack: Attack) -> bool:
    weapons = (look_up(each) for each in entries(choices))
    return any(each and attack.weapon and each.name == attack.weapon for each in weapons)


def _with_extra_swings(attack: Attack, printed: Printed, base_attack: int | None) -> Attack:
    """Each repeat of the best bonus in "+14/+14/+9" has a cause."""
    if not _is_lone(attack) or FLURRY in attack.properties or base_attack is None:
        return attack
    repeats = attack.bonuses.count(attack.bonuses[0]) - 1
    named = (rule for word in attack.name.lower().split() for rule in WEAPON_RULES.get(word, ()))
    hasted = bool(repeats) and any(map(_hastes, named))
    repeats -= hasted
    quicker = _counted_feats(attack, printed, "swings")[:repeats]
    repeats -= len(quicker)
    tactics = printed.section("Tactics").lower()
    hasted |= bool(repeats) and any(spell in tactics for spell in _HASTING_SPELLS)
    doubling = [] if hasted else _counted_feats(attack, printed, "missiles")[:repeats]
    counted = (rule.name.lower() for rule in (*quicker, *doubling))
    return replace(
        attack,
        hasted=hasted,
        properties=tuple(dict.fromkeys((*attack.properties, *counted))),
        lifted=tuple((f"no {rule.name}", -_to_hit(rule)) for rule in quicker),
    )


def _counted_feats(attack: Attack, printed: Printed, to: BonusTarget) -> list[Rule]:
    """Those that add to this for such a weapon, and that its line can count already."""
    weapon = Facts.of(*attack.words)
    return [
        rule
        for rule in printed.rules
        if rule.name.lower() in _COUNTABLE
        for bonus in rule.bonuses
        if bonus.to == to and not weapon.lacks(OF_A_WEAPON.intersection(bonus.only))
    ]


def _to_hit(rule: Rule) -> int:
    to_hit = (each for each in rule.bonuses if each.to in ("attack", "melee", "ranged"))
    return sum(number_at(each.amount, {}) for each in to_hit)


def _two_weapon_penalty(
    attack: Attack, routine: Routine, printed: Printed, base_attack: int | None
) -> int:
    """Many monsters take none, so without the feat it must show in the bonus."""
    held = [each for each in routine if each.weapon and not (each.natural or each.ranged)]
    hands = [each for each in held for _ in range(each.count)]
    is_held = attack.weapon and not (attack.natural or attack.ranged or FLURRY in attack.name)
    if len(hands) < 2 or not (is_held and attack.bonuses) or printed.is_fifth_edition:
        return 0
    if printed.has("no two-weapon penalty", Facts.of(*attack.words)):
        return 0
    light = all(each.grip == "light" or _DOUBLE.search(each.weapon) for each in hands[1:])
    penalty = 2 if light else 4
    if printed.has("trained with two weapons"):
        return penalty
    penalty += 6 if attack.off_hand else 2
    return penalty if _shortfall(attack, printed, base_attack) >= penalty - 2 else 0


def _penalty_of_a_pair(attack: Attack, printed: Printed, base_attack: int | None) -> int:
    """Both hands in one run of bonuses, "scimitars +14/+14/+9", where the figures show it."""
    is_a_pair = _is_lone(attack) and attack.bonuses.count(attack.bonuses[0]) == 2
    is_held = attack.weapon and not (attack.natural or attack.ranged or FLURRY in attack.name)
    if not (is_a_pair and is_held) or attack.hasted or not printed.has("trained with two weapons"):
        return 0
    chosen = (rule for name in attack.properties for rule in feature_rules(name))
    focus = sum(_to_hit(rule) for rule in chosen if rule.works == "none")
    penalty = _shortfall(attack, printed, base_attack) + focus
    return penalty if penalty in (2, 4) else 0


def _shortfall(attack: Attack, printed: Printed, base_attack: int | None) -> int:
    """How far its best bonus is below the least that one weapon would have."""
    sheet = printed.sheet
    return (
        (base_attack or 0)
        + ability_modifier(sheet.strength)
        + TO_AC_AND_ATTACKS[sheet.size or "medium"]
        + (attack.enhancement or attack.masterwork)
        - attack.bonuses[0]
    )

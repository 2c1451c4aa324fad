"""A sheet with the attacks that rules give it: a shape's, a sorcerer's claws, a bomb."""

import re
from collections.abc import Sequence
from dataclasses import replace

from combat.bestiary.notation.weapons import look_up
from combat.bestiary.sheet import Section, Sheet
from combat.rules.data import feature_rules
from combat.rules.model.rule.active import ActiveRule
from combat.rules.model.rule.amounts import number_at
from combat.rules.model.stat_block import StatBlock
from combat.rules.model.stats import ability_modifier
from combat.rules.model.wording import singular
from combat.rules.modifiers.size import TO_AC_AND_ATTACKS, resized_dice

from .attack_lines import FLURRY

SECONDARY = ITERATIVE = 5
BETTER_SECONDARY = TWO_WEAPONS = 2
FLURRY_LEVELS = 1, 8, 15  # at which it gains a blow
HALF_STRENGTH = " half strength"
SPECIAL = "Special Attacks"
_ATTACK = re.compile(r"(?P<name>.*?) \((?P<dice>[^ )]*)(?P<rest>.*)\)")


def gives_attacks(rule: ActiveRule) -> bool:
    return bool(rule.attacks) or "melds gear" in rule.flags


def with_attacks(sheet: Sheet, block: StatBlock, rules: Sequence[ActiveRule]) -> Sheet:
    """Natural attacks make one routine, which comes first. What it lists already stays as it is."""
    melds = any("melds gear" in rule.flags for rule in rules)
    had = [] if melds else [singular(each.name.lower()) for each in block.attacks]
    natural: dict[str, tuple[str, str]] = {}
    thrown: list[str] = []
    further: list[str] = []
    for rule in rules:
        for found in filter(None, map(_ATTACK.fullmatch, rule.attacks)):
            name, dice, rest = found.groups()
            weapon = look_up(name)
            if "shape" in rule.flags and any(r.deals for r in feature_rules(name.split()[-1])):
                further.append(_further(sheet, block, name, dice))
            elif "shape" in rule.flags and any(r.half for r in feature_rules(name)) and not weapon:
                further.append(_saved_against(sheet, rule, name, dice))
            elif "shape" in rule.flags:
                natural[name] = dice, rest
            elif any(each.endswith(singular(name.lstrip("0123456789 "))) for each in had):
                continue
            elif weapon and weapon.grip == "splash":
                thrown.append(f"{name} {_throws(sheet, block)} ({dice}{rest})")
            else:
                natural.setdefault(
                    name, (resized_dice(dice, "medium", sheet.size or "medium"), rest)
                )
    routine = ", ".join(_natural(sheet, block, name, natural) for name in natural)
    lines = {
        "melee": [routine] if melds else [routine, sheet.melee],
        "ranged": [] if melds else [sheet.ranged, *thrown],
    }
    armed = {name: " or ".join(filter(None, ways)) or None for name, ways in lines.items()}
    if further:
        listed = next((each.text for each in sheet.sections if each.title == SPECIAL), "")
        special = Section(title=SPECIAL, text=", ".join(filter(None, [*further, listed])))
        sheet = sheet.model_copy(update={"sections": (special, *sheet.sections)})
    return sheet.model_copy(update=armed)


def _further(sheet: Sheet, block: StatBlock, name: str, dice: str) -> str:
    """A shape's special attack, as it is listed: "rake (2 claws +9, 1d4+3)"."""
    count, _, name = name.rpartition(" ")
    is_rolled = any("rolled to hit" in rule.flags for rule in feature_rules(name))
    rolls = f"{count or 1} claws {_bonus(sheet, block, sheet.strength):+d}, " * is_rolled
    return f"{name} ({rolls}{dice}{ability_modifier(sheet.strength):+d})"


def _saved_against(sheet: Sheet, shape: ActiveRule, name: str, dice: str) -> str:
    """A trample is no swing, so it is listed with the shape's Strength, and the shape's DC."""
    gain = sum(each.amount for each in shape.bonuses if each.to == "str")
    strength = ability_modifier((sheet.strength or 10) + gain)
    # A printed DC rises with Strength in the fight, and this one must not.
    dc = f", DC {shape.dc - gain // 2}" if shape.dc else ""
    return f"{name} ({dice}{max(strength, strength * 3 // 2):+d}{dc})"


def with_flurry(block: StatBlock) -> StatBlock:
    """Where none is printed, one with its unarmed strike, or else with its first weapon."""
    feature = next((f for f in block.features if f.rule and f.rule.flurry is not None), None)
    weapons = [a for a in block.attacks if a.bonuses and not (a.ranged or a.natural or a.touch)]
    if not (feature and feature.rule and weapons) or any(
        FLURRY in a.properties for a in block.attacks
    ):
        return block
    attack = max(weapons, key=lambda each: each.unarmed)
    gain = number_at(feature.rule.flurry or 0, {"level": feature.level})
    best = attack.bonuses[0] + gain - TWO_WEAPONS
    usual = _iterated(best, (block.base_attack or 0) + gain)
    more = [
        best - ITERATIVE * nth for nth, least in enumerate(FLURRY_LEVELS) if feature.level >= least
    ]
    flurry = replace(
        attack,
        name=f"{attack.name} {FLURRY}",
        bonuses=tuple(sorted(usual + more, reverse=True)),
        properties=(*attack.properties, FLURRY),
    )
    melee = [each for each in block.routines if not each[0].ranged]
    return replace(block, routines=(*melee, (flurry,), *block.routines[len(melee) :]))


def _iterated(best: int, base_attack: int) -> list[int]:
    return [best - ITERATIVE * nth for nth in range(min(4, max(1, -(-base_attack // ITERATIVE))))]


def _throws(sheet: Sheet, block: StatBlock) -> str:
    worked_out = _bonus(sheet, block, sheet.dex) + 1  # Whoever makes bombs has Throw Anything.
    bombs = (each for each in block.attacks if each.name.lower() == "bomb" and each.bonuses)
    best = next((each.bonuses[0] for each in bombs), worked_out)
    is_quick = block.features_with("full attack with splash weapons")
    bonuses = _iterated(best, block.base_attack or 0) if is_quick else [best]
    return "/".join(f"{each:+d}" for each in bonuses)


def _bonus(sheet: Sheet, block: StatBlock, score: int | None) -> int:
    size = TO_AC_AND_ATTACKS[sheet.size or "medium"]
    return (block.base_attack or 0) + ability_modifier(score) + size


def _natural(sheet: Sheet, block: StatBlock, name: str, among: dict[str, tuple[str, str]]) -> str:
    """As her stat block would print it, before the effect changes her size or her scores."""
    (dice, rest), weapon, alone = among[name], look_up(name), len(among) == 1
    nimble = any(flag.startswith("dex to hit") for rule in block.rules for flag in rule.flags)
    to_hit = _bonus(sheet, block, max(sheet.strength or 10, (sheet.dex or 10) * nimble))
    halves = 3 if alone and not name[0].isdigit() else 2
    if rest.startswith(HALF_STRENGTH):
        halves, rest = 1, rest.removeprefix(HALF_STRENGTH)
    is_secondary = rest.startswith(" secondary") or (weapon and weapon.grip == "secondary")
    rest = rest.removeprefix(" secondary")
    if is_secondary and not alone:
        to_hit -= BETTER_SECONDARY if block.features_with("better secondary attacks") else SECONDARY
        halves = 1
    strength = ability_modifier(sheet.strength)
    damage = strength * halves // 2 if strength > 0 else strength
    return f"{name} {to_hit:+d} ({dice}{f'{damage:+d}' if damage else ''}{rest})"

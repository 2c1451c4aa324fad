"""The attacks that rules set off, from the brackets of each: "rake (2 claws +7, 1d4+5)"."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from combat.bestiary.notation.damage import with_damage
from combat.bestiary.notation.parameters import parameters
from combat.bestiary.notation.weapons import look_up
from combat.rules.data import feature_rules
from combat.rules.model.damage import DAMAGE_TYPES
from combat.rules.model.rule.amounts import terms_at
from combat.rules.model.rule.form import Rule
from combat.rules.model.stat_block.attack import Attack

from .offence import wielder_of
from .printed import Printed, listed_name

_DICE = re.compile(r"(?<![\w/+-])\d{1,3}d\d{1,3}(?:(?! or )[^,;()\[])*")
_FLAT = re.compile(r"[(,] ?(\d{1,3}(?: (?:plus|acid|bludgeoning|fire)[^,;()]*)?)[,;)]")


def follow_ups(printed: Printed, attacks: tuple[Attack, ...]) -> Iterator[Attack]:
    manoeuvres = (each for each in printed.rules_with("own manoeuvre") if each.deals)
    yield from filter(None, (_blow(each, attacks) for each in manoeuvres))
    for name, entry in {listed_name(each): each for each in reversed(printed.listed)}.items():
        rules = (
            each for each in feature_rules(name) if each.deals and "own manoeuvre" not in each.flags
        )
        if rule := next((each for each in rules if printed.says(name, each.says)), None):
            with suppress(ValueError):
                yield _own_attack(printed, rule, entry, attacks)


def unprinted(rule: Rule, printed: Printed) -> str:
    """Its usual damage, for a stat block that leaves that out."""
    if rule.unprinted is None:
        return ""
    terms = terms_at(rule.unprinted, {"str": wielder_of(printed).strength})
    bonus = sum(int(each.dice) * each.times for each in terms if each.dice.isdecimal())
    return f"{''.join(str(each) for each in terms if not each.dice.isdecimal())}{bonus:+d}"[1:]


def _blow(rule: Rule, attacks: tuple[Attack, ...]) -> Attack | None:
    """A manoeuvre deals the bare damage of the attack that it names, or else of the first."""
    blows = (each for each in attacks if each.has_damage and not each.ranged)
    blow = max(blows, key=lambda each: each.weapon == rule.deals, default=None)
    return blow and replace(
        blow, name=rule.name.lower(), count=1, bonuses=(), riders=(), extras=(), ability_losses=()
    )


def _own_attack(printed: Printed, rule: Rule, entry: str, attacks: tuple[Attack, ...]) -> Attack:
    """It raises ValueError where nothing gives its damage."""
    name, figures, wielder = rule.name.lower(), parameters(entry), wielder_of(printed)
    is_blow = not any(o.does == "hold" for each in (rule, *rule.triggers) for o in each.outcomes)
    found = _DICE.findall(entry) or _FLAT.findall(entry)
    usual = (each for each in attacks if rule.deals in each.name.lower())
    if not found and (like := next(usual, None)):
        return replace(like, name=name, count=1, bonuses=(), fixed=not is_blow)
    if not (damage := found[0].strip() if found else unprinted(rule, printed)):
        raise ValueError(entry)
    attack = with_damage(Attack(name, natural=True, strength="full", fixed=not is_blow), damage)
    if wielder.strength > 1 and attack.damage_bonus == wielder.strength * 3 // 2:
        attack = replace(attack, strength="one and a half")
    if "rolled to hit" in rule.flags:
        bonus = int(figures.get("bonus", ""))
        attack = replace(attack, count=int(figures.get("count", 1)), bonuses=(bonus,))
    limb = look_up(figures.get("limb", rule.deals))
    types = (rule.deals,) if rule.deals in DAMAGE_TYPES else limb.types if limb else ("weapon",)
    return replace(
        attack,
        types=attack.types or types,
        qualities=wielder.qualities + wielder.natural_qualities,
        notes=(*attack.notes, *(f"or {each.strip()}" for each in found[1:])),
    )

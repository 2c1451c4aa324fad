"""Where a creature's feats overlap with its printed figures, or with each other."""

import re
from collections import Counter
from dataclasses import replace

from combat.bestiary.sheet import Sheet
from combat.rules.model.rule.active import ActiveRule, Bonus
from combat.rules.model.stat_block import Feature, StatBlock
from combat.rules.model.stats import ability_modifier
from combat.rules.modifiers.size import TO_AC_AND_ATTACKS

from .printed import Printed

GRAB = 4
_COUNT = re.compile(r"/day|per day|\d points?|\(\d+\)")


def without_printed_manoeuvres(block: StatBlock) -> StatBlock:
    """The "+12 trip" beside a CMB has every bonus to trip in it."""
    printed = {("cmb", (each.manoeuvre,)) for each in block.cmb_for}
    printed |= {("cmd", (each.manoeuvre,)) for each in block.cmd_against}

    def unprinted(rule: ActiveRule) -> tuple[Bonus, ...]:
        return tuple(each for each in rule.bonuses if (each.to, each.only) not in printed)

    rules = (replace(r, bonuses=unprinted(r)) if r.bonuses else r for r in block.rules)
    return replace(block, rules=tuple(rules)) if printed else block


def with_grab_bonus(block: StatBlock, sheet: Sheet) -> StatBlock:
    """The +4 to grapple that grab gives, where its CMB neither prints it nor has it."""
    grabs = [r for f, r in block.features_with("repeats in a hold") if f.origin == "built-in"]
    if not grabs:
        return block
    if sheet.cmb is None or any(each.manoeuvre == "grapple" for each in block.cmb_for):
        return block
    best = max(ability_modifier(sheet.strength), ability_modifier(sheet.dex))
    plain = (block.base_attack or 0) + best - TO_AC_AND_ATTACKS[sheet.size or "medium"]
    if sheet.cmb >= plain + GRAB:
        return block
    rule = ActiveRule("", grabs[0].name, bonuses=(Bonus("cmb", GRAB, only=("grapple",)),))
    return replace(block, rules=(*block.rules, rule))


def with_best_critical(block: StatBlock) -> StatBlock:
    """A critical hit brings one effect. The strongest is automatic, and the others are switches."""
    rivals = [rule for _, rule in block.features_with("critical effect")]
    ranked = [rule.name for rule in sorted(rivals, key=lambda rule: -rule.level)]
    more = sum(b.amount for rule in block.rules for b in rule.bonuses if b.to == "critical_effects")
    if not (spare := ranked[1 + more :]):
        return block
    features = (
        replace(each, rule=each.rule.model_copy(update={"works": "switch"}))
        if each.rule and each.rule.name in spare
        else each
        for each in block.features
    )
    rules = (each for each in block.rules if each.name not in spare)
    return replace(block, features=tuple(features), rules=tuple(rules))


def with_extra_uses(block: StatBlock, printed: Printed) -> StatBlock:
    """A number that is printed has them in it already."""
    extras = [each for each in block.features if each.rule and each.rule.adds_to and each.uses]
    more: Counter[str] = Counter()
    for extra in extras:
        pool = extra.rule.adds_to if extra.rule else ""
        sharing = [each for each in block.features if each.counter.lower() == pool]
        entries = (printed.entry_of(name) for each in sharing for name in each.names)
        more[pool] += 0 if any(map(_COUNT.search, entries)) else extra.uses or 0

    def counted(each: Feature) -> Feature:
        if each in extras or each.uses is None:
            return replace(each, uses=None)
        return replace(each, uses=each.uses + more[each.counter.lower()])

    return replace(block, features=tuple(map(counted, block.features))) if extras else block

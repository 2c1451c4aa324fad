"""Switches that a stat block is printed with, as a barbarian's is with her rage."""

from collections.abc import Iterator
from dataclasses import replace

from combat.rules.model.rule.active import ActiveRule, Bonus, activated
from combat.rules.model.rule.form import BonusField, Rule
from combat.rules.model.stat_block import StatBlock
from combat.rules.model.stats import ABILITIES, SAVES
from combat.rules.modifiers.numbers import ALSO_TO_CMD


def with_printed_switches(block: StatBlock, hit_dice: int) -> StatBlock:
    """Each starts on and adds nothing to the figures. While it is off, they lose its bonuses."""
    for feature in block.features:
        rule = feature.rule
        if not (rule and rule.works == "switch" and rule.name.lower() in block.included):
            continue
        if "for allies" in rule.flags:
            continue
        counted = tuple(filter(_is_in_the_figures, rule.bonuses))
        figures = {"level": feature.level, "hd": hit_dice, "bab": block.base_attack or 0}
        bonuses = activated(rule.model_copy(update={"bonuses": counted}), figures).bonuses
        taken_off = tuple(each for bonus in bonuses for each in _taken_off(bonus, block))
        rest = tuple(each for each in rule.bonuses if each not in counted)
        on = rule.model_copy(update={"bonuses": rest, "flags": (*rule.flags, "starts on")})
        if rule.choices:
            on = _without_its_choice(on)
        if rule.immune:
            left = f"{on.left_to_table} Its printed immunities stay when it ends.".strip()
            on = on.model_copy(update={"left_to_table": left})
        name = rule.name.lower()
        typed = (each for each in bonuses if each.kind and each.to in (*SAVES, *ABILITIES))
        block = replace(
            block,
            features=tuple(replace(f, rule=on) if f is feature else f for f in block.features),
            included=tuple(each for each in block.included if each != name),
            while_off=(*block.while_off, ActiveRule(rule.name, f"no {name}", bonuses=taken_off)),
            worn=(*block.worn, *(replace(each, only=(f"own {name}",)) for each in typed)),
        )
    return block


def _without_its_choice(rule: Rule) -> Rule:
    """The figures count one of its choices, and do not say which."""
    bonuses = tuple(each for each in rule.bonuses if set(each.only).isdisjoint(rule.choices))
    left = f"{rule.left_to_table} What was chosen for it stays in the figures when it ends.".strip()
    return rule.model_copy(update={"bonuses": bonuses, "choices": (), "left_to_table": left})


def _taken_off(bonus: Bonus, block: StatBlock) -> Iterator[Bonus]:
    """The undead have Cha in place of Con. CMD takes every penalty to AC, and few bonuses."""
    to = "cha" if bonus.to == "con" and block.type == "undead" else bonus.to
    yield Bonus(to, -bonus.amount, only=("not touch",) if bonus.kind == "natural" else bonus.only)
    if to == "ac" and bonus.kind not in ALSO_TO_CMD:
        yield Bonus("cmd", abs(bonus.amount))


def _is_in_the_figures(bonus: BonusField) -> bool:
    """An attack's line counts what hangs only on the kind of attack."""
    return bonus.to != "opportunities" and (not bonus.only or bonus.only == ("melee or thrown",))

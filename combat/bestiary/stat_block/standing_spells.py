"""Spells that are on a creature already: constant ones, and those that it casts before combat."""

import re
from collections.abc import Iterator

from combat.bestiary.notation import entries
from combat.bestiary.notation.defences import is_no_kind_of_damage, pools
from combat.bestiary.notation.text import flat
from combat.rules.data import LASTING, feature_rules, plain_name
from combat.rules.model import limits
from combat.rules.model.rule.form import Rule, WardField
from combat.rules.model.stat_block import Feature, StatBlock
from combat.rules.model.stat_block.spell_list import ListedSpell

from .before_combat import before_combat
from .printed import Printed

# A spell with one of these is used up, and so cannot simply be in force.
FLEETING = frozenset({"ends on attack", "ends on damage", "mirror images"})
_AT_WILL = re.compile(r"\b(?:free|swift|move|standard) action")
# A shield of flame is named for how it feels, and guards against the opposite.
_CHOICE_WORDS = {"warm": "cold", "chill": "fire"}


def standing_spells(printed: Printed, block: StatBlock) -> Iterator[Feature]:
    sheet = printed.sheet
    levels = [each.caster_level for each in block.spell_lists if each.caster_level]
    level = max(levels, default=printed.hit_dice)
    lines = flat(sheet.senses or ""), printed.section("Defensive Abilities")
    named = (entry for line in lines for entry in entries(line.lower()))
    listed = [name for name in named if not _AT_WILL.search(printed.ability_text(name))]
    listed += (each.removeprefix("ring of ") for each in printed.gear if "ring of " in each)
    spells = [
        *(
            (each, of.caster_level)
            for of in block.spell_lists
            for each in of.spells
            if each.constant
        ),
        *((ListedSpell(name, plain_name(name)), level) for name in (*listed, *block.included)),
    ]
    standing = set(block.included)
    for spell, caster_level in spells:
        if rule := _constant(spell):
            standing.add(spell.key)
            at = spell.caster_level or caster_level or level
            yield Feature(spell.key, rule, at, listed=False)
        elif spell.constant:
            by_hand = (each for each in feature_rules(spell.key) if each.works == "manual")
            yield from (Feature(spell.key, each) for each in by_hand)
            if (lasting := LASTING.get(spell.key)) and _needs_a_hand(lasting):
                yield Feature(spell.key, listed=False)
    worn_down = list(_worn_down(printed, level))
    yield from worn_down
    if is_no_kind_of_damage(stoppers := sheet.regeneration_stopped_by or ""):
        name = f"regeneration stopped by {flat(stoppers).lower()}"[: limits.NAME].strip()
        yield Feature(name, Rule(name=name, works="manual", bears_on=("damage",)))
    yield from before_combat(printed, block, standing, level, bool(worn_down or sheet.dr))


def _needs_a_hand(spell: Rule) -> bool:
    """Of a constant spell that is not simply in force: it has a choice, or is used up."""
    return bool(spell.choices or spell.wards or not FLEETING.isdisjoint(spell.flags))


def _constant(spell: ListedSpell) -> Rule | None:
    """Without what the printed figures count."""
    rule = LASTING.get(spell.key)
    if rule is None or not rule.harmless or not FLEETING.isdisjoint(rule.flags):
        return None
    if rule.on_weapon and not spell.constant:
        return None
    said = {_CHOICE_WORDS.get(word, word) for word in spell.note.split()}
    choices = tuple(sorted(rule.choices, key=lambda each: each not in said))
    if choices and choices[0] not in said and not (spell.constant and rule.triggers):
        return None
    kept = {
        "conditions", "suspends", "immune", "flags", "miss_chance", "triggers", "left_to_table",
        "reminder",
    }  # fmt: skip
    constant = Rule(
        name=rule.name,
        works="always",
        bonuses=tuple(b for b in rule.bonuses if b.only and b.to in ("ac", "saves", "concealment")),
        wards=tuple(each for each in rule.wards if not each.absorbs),
        choices=choices,
        dc=spell.dc,
        **{name: getattr(rule, name) for name in kept},
    )
    return None if constant.is_blank and not constant.triggers else constant


def _worn_down(printed: Printed, caster_level: int) -> Iterator[Feature]:
    """A defence that is printed with the points that it has left: "fire (60 points)"."""
    sheet = printed.sheet
    for name, ward in pools(sheet.immunities or "", sheet.dr or ""):
        yield Feature(name.lower(), _pool(name, ward), caster_level)


def _pool(name: str, ward: WardField | None) -> Rule:
    if ward is None:
        return Rule(name=name, works="manual", bears_on=("damage",))
    reminder = f"It ends once it has stopped {ward.absorbs} points."
    return Rule(name=name, works="switch", flags=("starts on",), wards=(ward,), reminder=reminder)

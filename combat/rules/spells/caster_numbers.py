"""A caster's own figures for a spell: caster level, DC and concentration."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import cast

from combat.rules.data import levels_without_dc, read_file
from combat.rules.model.combatant import Combatant
from combat.rules.model.rule.form import Rule
from combat.rules.model.rule.traits import Facts
from combat.rules.model.rule_sets import RuleSet
from combat.rules.model.stat_block import Feature
from combat.rules.model.stat_block.spell_list import SpellList
from combat.rules.model.stats import Ability
from combat.rules.modifiers import status
from combat.rules.modifiers.abilities import printed_modifier
from combat.rules.modifiers.facts import key_ability
from combat.rules.modifiers.in_force import has_flag
from combat.rules.modifiers.numbers import Modifiers
from combat.rules.modifiers.stacking import total
from combat.rules.spells.repertoire import PICKED, Castable, spell_lists

MENTAL: tuple[Ability, ...] = ("cha", "wis", "int")
ABILITY_OF: dict[str, Ability] = {
    name: cast(Ability, ability)
    for ability, names in read_file("casters.toml").items()
    for name in names
}


def least_dc(rule: Rule) -> int:
    """An item's: with the lowest score that can cast the spell."""
    return 10 + rule.level + rule.level // 2


@dataclass(frozen=True)
class CasterNumbers:
    """For one entry of its repertoire, or with none for a spell that it does not list."""

    rules: RuleSet
    who: Combatant
    entry: Castable | None = None

    @property
    def feature(self) -> Feature | None:
        return self.entry.feature if self.entry else None

    @property
    def from_item(self) -> bool:
        return bool(self.entry and self.entry.item)

    @cached_property
    def spell_list(self) -> SpellList | None:
        if self.entry:
            return self.entry.of
        lists = spell_lists(self.who)
        return max(
            lists, key=lambda it: (it.kind != "spell-like", it.caster_level or 0), default=None
        )

    @cached_property
    def ability(self) -> Ability:
        who, listed = self.who, self.spell_list
        if self.feature and self.feature.rule:
            return key_ability(who, self.feature.rule)
        if listed and listed.kind == "spell-like":
            return "cha"
        names = [listed.casting_class if listed else "", *(name for name, _ in who.block.classes)]
        known = (ABILITY_OF[name] for name in names if name in ABILITY_OF)
        return next(known, None) or max(MENTAL, key=lambda each: printed_modifier(who, each))

    @property
    def printed_modifier(self) -> int:
        picked = not self.feature and (self.spell_list is None or self.spell_list.title == PICKED)
        given = self.who.spellbook.modifier if picked else None
        return printed_modifier(self.who, self.ability) if given is None else given

    @property
    def is_guessed(self) -> bool:
        """Whether its DC counts an ability that nobody gave, as +0."""
        given = self.printed_dc, self.who.spellbook.modifier, self.who.stats.score(self.ability)
        return not self.from_item and all(each is None for each in given)

    @cached_property
    def change(self) -> int:
        """What effects have done to its casting ability."""
        return total(Modifiers(self.rules, self.who).ability(self.ability))

    def caster_level(self, least: int = 1) -> int:
        if self.feature:
            return self.feature.level
        spell, listed = self.entry and self.entry.spell, self.spell_list
        if spell and self.from_item:
            return spell.caster_level or least
        printed = (spell and spell.caster_level) or (listed and listed.caster_level)
        level = printed or self.who.spellbook.caster_level or status.hit_dice(self.who) or least
        return max(1, level - status.levels_lost(self.who))

    @property
    def printed_dc(self) -> int | None:
        entry = self.entry
        if entry and entry.area:
            return entry.area.dc
        dc = entry and entry.spell and entry.of and (entry.spell.dc or entry.of.dc)
        if self.feature and self.feature.rule and self.feature.rule.dc:
            return self.feature.rule.dc + self.change
        return dc + self.change if dc else None

    def level(self, rule: Rule) -> int:
        listed = self.entry.level if self.entry else None
        return rule.level if listed is None else listed

    def dc(self, rule: Rule, caster_level: int) -> int:
        if self.from_item:
            return least_dc(rule)
        if rule.dc and not rule.supernatural:  # The spell fixes it.
            return rule.dc
        metamagic = self.entry.spell.metamagic if self.entry and self.entry.spell else ()
        level = self.level(rule)
        if metamagic:
            level = max(rule.level, level - levels_without_dc(metamagic))
        if rule.supernatural:
            level = caster_level // 2
        usual = self.printed_dc or 10 + level + self.printed_modifier + self.change + self.focus(
            rule
        )
        return usual + self.for_metamagic(metamagic)

    def for_metamagic(self, metamagic: Iterable[str]) -> int:
        """For a higher slot that is chosen as it casts. A printed DC counts it already."""
        is_added = self.entry and self.entry.improvised and levels_without_dc(metamagic)
        return int(bool(is_added) and has_flag(self.who, "harder with metamagic"))

    def focus(self, rule: Rule) -> int:
        """What its feats add to a spell's DC. A printed DC counts that already."""
        of = Modifiers(self.rules, self.who, Facts.of(*rule.descriptors))
        return 0 if rule.supernatural else total(of.bonuses("dc"))

    def concentration(self, caster_level: int) -> int:
        printed = self.spell_list.concentration if self.spell_list else None
        if printed is None:
            return caster_level + self.printed_modifier + self.change
        return printed + self.change - status.levels_lost(self.who)

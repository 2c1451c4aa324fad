"""How much of what stat blocks list is run, and what is left to the table."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, get_args

from combat.bestiary.notation.afflictions import afflictions
from combat.bestiary.sheet import Sheet
from combat.bestiary.stat_block import read_stat_block
from combat.bestiary.stat_block.printed import listed_name
from combat.rules.data import POWERS, spell_named
from combat.rules.model.rule.flags import AT_ONCE
from combat.rules.model.rule.form import Rule
from combat.rules.model.stat_block import SpecialAbility, StatBlock, State
from combat.rules.model.stat_block.spell_list import ListedSpell, SpellList
from combat.rules.roster.summon_tables import SUMMON_SPELLS

SpellState = Literal["changes", "timed", "table", "no rule"]
SPELL_STATES: dict[SpellState, str] = {
    "changes": "are run, and change a number, a condition or who is in the fight",
    "timed": "are run, and only roll a save for a timed effect, or count one down",
    "table": "are known, and what they do is left to the table",
    "no rule": "have no rule",
}

_SAVE = re.compile(r"\b(?:Fort|Fortitude|Reflex|Will)\b")


@dataclass
class Census:
    creatures: int = 0
    states: Counter[State] = field(default_factory=Counter)
    manual: Counter[str] = field(default_factory=Counter)
    reminders: int = 0  # of the automatic and offered: they only remind, or count a use
    with_a_save: int = 0  # special abilities whose own text gives one, afflictions aside
    buttons: int = 0  # those of them that are run
    save_only: int = 0  # those buttons that leave what a failure brings to the table
    spells: dict[SpellState, Counter[str]] = field(
        default_factory=lambda: {state: Counter() for state in SPELL_STATES}
    )

    @classmethod
    def of(cls, sheets: Iterable[Sheet]) -> "Census":
        census = cls()
        for sheet in sheets:
            census.count(read_stat_block(sheet))
        return census

    def count(self, block: StatBlock) -> None:
        self.creatures += 1
        listed = [each for each in block.features if each.listed]
        self.states.update(each.state for each in listed)
        self.manual.update(each.name for each in listed if each.state == "manual")
        run = (each.rule for each in listed if each.state in ("automatic", "offered"))
        self.reminders += sum(only_reminds(rule) for rule in run if rule)
        for ability in filter(gives_a_save, block.abilities):
            feature = block.feature(listed_name(ability.name.lower()))
            self.with_a_save += 1
            if feature and feature.rule and feature.state in ("automatic", "offered"):
                self.buttons += 1
                self.save_only += not changes_something(feature.rule)
        for spell_list in block.spell_lists:
            for spell in spell_list.spells:
                self.spells[state_of(spell, spell_list)][spell.key] += 1

    @property
    def share_run(self) -> float:
        """Of the listings that bear on a fight."""
        run = self.states["automatic"] + self.states["offered"]
        return run / (run + self.states["manual"] or 1)

    @property
    def share_without_reminders(self) -> float:
        run = self.states["automatic"] + self.states["offered"]
        return (run - self.reminders) / (run + self.states["manual"] or 1)

    def lines(self, most: int) -> Iterator[str]:
        yield f"{self.creatures:,} creatures list {self.states.total():,} abilities:"
        yield from _table((state, self.states[state]) for state in get_args(State))
        yield f"Of those that bear on a fight, {self.share_run:.1%} are automatic or offered."
        yield (
            f"{self.reminders:,} of those only remind, or count a use. "
            f"Counted as manual, they would leave {self.share_without_reminders:.1%}."
        )
        yield (
            f"\n{self.with_a_save:,} special abilities give a save and a DC in their own text. "
            f"{self.buttons:,} are run, of which {self.save_only:,} only roll the save."
        )
        yield "\nThe commonest that are left to the table:"
        yield from _table(self.manual.most_common(most))
        totals = {words: self.spells[state].total() for state, words in SPELL_STATES.items()}
        yield f"\nOf {sum(totals.values()):,} spell listings:"
        yield from _table(totals.items())
        yield "\nThe commonest spells that are left to the table:"
        yield from _table(self.spells["table"].most_common(most))
        yield "\nThe commonest spells with no rule:"
        yield from _table(self.spells["no rule"].most_common(most))


def gives_a_save(ability: SpecialAbility) -> bool:
    has_save = "DC" in ability.text and _SAVE.search(ability.text)
    return bool(has_save) and not any(afflictions(ability.name, ability.text))


def changes_something(rule: Rule) -> bool:
    return any(each.outcomes or not each.is_blank for each in (rule, *rule.triggers))


def only_reminds(rule: Rule) -> bool:
    """One that says nothing at all stands for a figure that another rule applies."""
    rolls = any(each.saving_throw for each in (rule, *rule.triggers))
    rolls = rolls or not AT_ONCE.isdisjoint(rule.flags)
    gives = rule.flurry is not None or rule.adds_to or rule.shapes or rule.slot_levels is not None
    says = rule.summary or rule.works != "always"
    return bool(says) and not (changes_something(rule) or rolls or gives)


def state_of(spell: ListedSpell, listed_in: SpellList) -> SpellState:
    """A timer alone counts as run only where the rule leaves nothing else to the table."""
    if spell.key in SUMMON_SPELLS or spell.calls:
        return "changes"
    power = POWERS.get(spell.key) if listed_in.kind == "spell-like" else None
    if (rule := power or spell_named(spell.key)) is None:
        return "no rule"
    if changes_something(rule) or rule.shapes:
        return "changes"
    marks_a_foe = rule.saving_throw and rule.aim == "others" and not rule.harmless
    return "timed" if rule.lingers and (marks_a_foe or not rule.left_to_table) else "table"


def _table(rows: Iterable[tuple[str, int]]) -> Iterator[str]:
    return (f"{count:8,}  {name}" for name, count in rows)

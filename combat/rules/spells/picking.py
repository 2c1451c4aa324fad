"""Picking spells and slots without a stat block, and ticking uses off by hand."""

from typing import Annotated, Literal

from pydantic import Field

from combat.rules.actions.economy import cost_at, take
from combat.rules.commands.base import OwnCommand
from combat.rules.commands.step import Step
from combat.rules.data import plain_name, without_metamagic
from combat.rules.effects.counters import spend_use, uses_left
from combat.rules.model import limits
from combat.rules.model.combatant import Combatant
from combat.rules.model.copying import replace
from combat.rules.model.fields import Name, SpellLevel
from combat.rules.model.fight import Fight
from combat.rules.model.number_types import Natural, Number, Positive
from combat.rules.model.refusals import AgainstTheRules, NoSuchAction, TooMany, Unknown, uphold
from combat.rules.model.rule.form import Rule
from combat.rules.model.spells.spellbook import PickedSpell, Slots, Spellbook
from combat.rules.model.stat_block import Feature
from combat.rules.modifiers.in_force import has_flag
from combat.rules.roster.summon_tables import SUMMON_SPELLS
from combat.rules.spells.forms import known_form
from combat.rules.spells.repertoire import Castable, change_uses, find_castable, recharge

Few = Annotated[int, Field(ge=0, le=99)]


class PickSpells(OwnCommand):
    """Give a combatant spells that its stat block lacks. A hero keeps them from fight to fight."""

    type: Literal["spellbook"] = "spellbook"
    caster_level: Positive | None = None
    modifier: Number | None = None
    """Of the casting ability, for DCs and concentration."""
    base_attack: Number | None = None
    slots: dict[SpellLevel, Few] = {}
    """By level, for spells that share them. At a level with none, each spell has its `count`."""
    name: Name | None = None
    """A spell to add, change or drop."""
    level: SpellLevel | None = None
    """By default, the spell's usual one."""
    count: Few = 1
    """How often it is prepared. 0 drops it."""

    def run(self, step: Step) -> None:
        who = step.find(self.who)
        figures = self.model_dump(include={"caster_level", "modifier", "base_attack"})
        book = replace(who.spellbook, **{k: v for k, v in figures.items() if v is not None})
        slots = {each.level: each.count for each in book.slots} | self.slots
        book = replace(
            book, slots=tuple(Slots(*each) for each in sorted(slots.items()) if all(each))
        )
        who.spellbook = self.with_spell(step, book, plain_name(self.name)) if self.name else book
        told = f"’s spells {'include' if self.count else 'lose'} {self.name}" if self.name else ""
        step.say("edit", who, told or "’s figures for spells are set", ".", topic="numbers")

    def with_spell(self, step: Step, book: Spellbook, name: str) -> Spellbook:
        spells = {each.name: each for each in book.spells}
        if not self.count:
            if spells.pop(name, None) is None:
                raise Unknown(f"“{self.name}” is not one of the spells that were picked.")
        elif name not in spells and len(spells) >= limits.PICKED_SPELLS:
            raise TooMany(f"At most {limits.PICKED_SPELLS} spells can be picked.")
        else:
            spells[name] = PickedSpell(
                name, self.level_of(step, name, spells.get(name)), self.count
            )
        return replace(book, spells=tuple(spells.values()))

    def level_of(self, step: Step, name: str, picked: PickedSpell | None) -> int | None:
        key, metamagic = without_metamagic(name)
        rule = known_form(step.lookup, key, None)
        if rule and rule.supernatural:
            return None
        if self.level is not None or picked:
            return picked.level if picked and self.level is None else self.level
        usual = None if metamagic else rule or SUMMON_SPELLS.get(key) or step.lookup.book_spell(key)
        if usual is None:
            raise AgainstTheRules(f"Say which level {name} is.")
        return usual.level


class ChangeUses(OwnCommand):
    """Tick off a use of a spell or an ability with no casting, or give one back."""

    type: Literal["uses"] = "uses"
    name: Name
    entry: Natural | None = None
    change: Number = -1
    recall: bool = False
    """One is given back by spell recall, which takes its action and its points."""
    overrule: bool = False

    def run(self, step: Step) -> None:
        who = step.find(self.who)
        entry = find_castable(who, self.name, self.entry)
        if entry is None:
            raise Unknown(who, f" has no spell or ability called “{self.name}”.")
        if self.change > 0 and entry.ready_in(who):
            recharge(who, entry)
            step.say("counter", who, f"’s {entry.name} is ready again.", topic="numbers")
            return
        if entry.item:
            raise AgainstTheRules("An item is counted with the `item` command.")
        if entry.most is None:
            raise AgainstTheRules(f"There is no limit on {entry.name}.")
        if self.recall:
            pay_for_recall(step.fight, who, entry, self.overrule)
        change_uses(who, entry, 1 if self.recall else self.change)
        step.say("counter", who, f" has {entry.left(who)} {entry.name} left.", topic="numbers")


def pay_for_recall(fight: Fight, who: Combatant, entry: Castable, overrule: bool) -> None:
    if not (recall := recall_of(who, entry)):
        raise AgainstTheRules(who, f" has no spent {entry.name} to recall.")
    feature, rule, points = recall
    if uses_left(who, feature.counter, feature.uses or 0) < points:
        uphold(NoSuchAction(who, f" has too little {rule.pool.lower()} left."), overrule)
    if fight.running:
        take(fight, who, cost_at(fight, rule, rule.time, feature.level), overrule)
    spend_use(who, feature.counter, feature.uses or 0, points)


def recall_of(who: Combatant, entry: Castable) -> tuple[Feature, Rule, int] | None:
    """The feature that can recall this spell now, its rule, and the points that it takes."""
    if entry.of and entry.level and entry.left(who) != entry.most:
        for feature, rule in who.block.features_with("recalls spells"):
            if entry.of.casting_class in (*rule.classes, ""):
                return feature, rule, max(1, entry.level // (1 + has_flag(who, "recalls for half")))
    return None

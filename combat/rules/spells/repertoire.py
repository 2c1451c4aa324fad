"""What a combatant can cast or use, and how often."""

from collections.abc import Iterator
from typing import NamedTuple

from combat.rules.commands.step import Step
from combat.rules.data import metamagic_has, plain_name, slot_levels, without_metamagic
from combat.rules.effects.counters import set_counter, set_to, uses_left
from combat.rules.effects.items import items_of, set_count
from combat.rules.model.combatant import Combatant, Counter
from combat.rules.model.copying import replace
from combat.rules.model.rule.form import Rule
from combat.rules.model.spells.spellbook import SpentUses
from combat.rules.model.stat_block import Feature, StatBlock
from combat.rules.model.stat_block.item import Item
from combat.rules.model.stat_block.limited_use import AreaAttack, LimitedUse
from combat.rules.model.stat_block.spell_list import (
    ListedSpell,
    SpellList,
)
from combat.rules.roster.summon_tables import SUMMON_SPELLS

PICKED = "Spells"  # the title of the list that a player picks
IN_PLACE = "in place of a prepared spell"


class Castable(NamedTuple):
    """A line of a spell list, an item that holds a spell, or an ability that is used."""

    name: str
    spell: ListedSpell | None = None
    of: SpellList | None = None
    limit: LimitedUse | None = None
    area: AreaAttack | None = None
    feature: Feature | None = None
    item: Item | None = None
    improvised: bool = False  # its metamagic is added as it is cast

    @property
    def key(self) -> str:
        return self.spell.key if self.spell else self.spell_name

    @property
    def spell_name(self) -> str:
        """With its metamagic, and without the item that holds it."""
        if self.feature and (rule := self.feature.rule):  # It can stand for the best of a series.
            series = rule.open_at(self.feature.level, rule.choices)
            return next((each for each in reversed(series) if each in SUMMON_SPELLS), self.name)
        return self.spell.name if self.spell else self.name

    @property
    def level(self) -> int | None:
        return self.spell.level if self.spell else None

    @property
    def shares_slots(self) -> bool:
        return self.of is not None and any(level == self.level for level, _ in self.of.slots)

    @property
    def most(self) -> int | None:
        if self.of and self.spell:
            return self.of.uses(self.spell)
        if self.feature:
            return self.feature.uses
        return self.limit.uses if self.limit else None

    @property
    def pool(self) -> str:
        title = self.of.title if self.of else ""
        return f"{title}/{self.level}" + ("" if self.shares_slots else f"/{self.name}")

    @property
    def counter(self) -> str:
        return self.feature.counter if self.feature else self.name.capitalize()

    @property
    def cost(self) -> int:
        return self.feature.rule.cost if self.feature and self.feature.rule else 1

    @property
    def recharge_counter(self) -> str:
        return self.counter if self.most is None else f"{self.counter}, recharging"

    @property
    def is_spontaneous(self) -> bool:
        return bool(self.of and self.of.slots)

    @property
    def is_spell_like(self) -> bool:
        return self.of is not None and self.of.kind == "spell-like"

    @property
    def is_a_dose(self) -> bool:
        return self.item is not None and self.item.kind in ("potion", "oil")

    @property
    def is_heightened(self) -> bool:
        """As it is cast."""
        words = self.spell.metamagic if self.spell and self.improvised else ()
        return metamagic_has(words, "raised level")

    def in_slot(self, level: int, added: int = 0) -> "Castable":
        """Where it is not listed. A caster who prepares has no use of it, and gives up another."""
        if self.spell is None or self.level is None:
            return self
        rise = level - self.level if metamagic_has(self.spell.metamagic, "raised level") else 0
        others = max(0, added - 1)  # The levels of other metamagic do not raise a DC.
        dc = self.spell.dc and self.spell.dc + max(0, rise - others)
        spell = replace(self.spell, level=level, dc=dc, uses=0 if self.is_spontaneous else None)
        return self._replace(spell=spell, improvised=True)

    def left(self, who: Combatant) -> int | None:
        """None where there is no limit."""
        if self.item:
            return self.item.count
        if (most := self.most) is None:
            return None
        if self.spell is None:
            return uses_left(who, self.counter, most)
        return max(0, most - sum(each.count for each in who.uses_spent if each.pool == self.pool))

    def ready_in(self, who: Combatant) -> int:
        """The rounds until it has recharged."""
        waits = (each.refills_in for each in who.counters if each.name == self.recharge_counter)
        return (next(waits, 0) or 0) if self.limit else 0

    def is_spent(self, who: Combatant) -> bool:
        left = self.left(who)
        return (left is not None and left < self.cost) or self.ready_in(who) > 0


def spell_lists(who: Combatant) -> tuple[SpellList, ...]:
    book = who.spellbook
    if not book.spells:
        return who.block.spell_lists
    slots = tuple((each.level, each.count) for each in book.slots)
    spells = []
    for picked in sorted(book.spells, key=lambda each: (-(each.level or 0), each.name)):
        key, metamagic = without_metamagic(picked.name)
        uses = None if picked.level == 0 else picked.count
        spells.append(ListedSpell(picked.name, key, picked.level, uses, metamagic=metamagic))
    own = SpellList(PICKED, "known", tuple(spells), slots, caster_level=book.caster_level)
    return (*who.block.spell_lists, own)


def spells_of(who: Combatant) -> list[Castable]:
    return [Castable(spell.name, spell, each) for each in spell_lists(who) for spell in each.spells]


def is_by_class(block: StatBlock, area: AreaAttack) -> bool:
    """Whether a class's rule runs it, because it prints no dice or draws on another's uses."""
    rule = feature.rule if (feature := block.feature(area.name)) else None
    return bool(rule and rule.classes and (rule.pool or not area.damage))


def has_aura(who: Combatant, rule: Rule) -> bool:
    """A switch has its aura only while it is on."""
    is_off = rule.works == "switch" and all(each.name != rule.name for each in who.effects)
    return bool(rule.aura) and not is_off


def abilities_of(who: Combatant) -> Iterator[Castable]:
    block = who.block
    rewritten = {each.name for each in block.features if each.origin == "own"}
    areas = [a for a in block.area_attacks if not (a.name in rewritten or is_by_class(block, a))]
    for area in areas:
        yield Castable(area.name, limit=block.limit_of(area.name), area=area)
    taken = {area.name for area in areas}
    for feature in [each for each in block.features if each.name not in taken]:
        if (rule := feature.rule) and (rule.works == "action" or has_aura(who, rule)):
            limit = block.limit_of(feature.name) or block.limit_of(rule.pool.lower())
            yield Castable(feature.name, limit=limit, feature=feature)
        if rule and rule.works != "manual":
            taken.update(feature.names, [rule.pool.lower()])
    yield from (
        Castable(each.name, limit=each) for each in block.limited_uses if each.name not in taken
    )


def spells_in_items(who: Combatant) -> Iterator[Castable]:
    for item in (each for each in items_of(who) if each.spell):
        key, metamagic = without_metamagic(item.spell)
        spell = ListedSpell(item.spell, key, caster_level=item.caster_level, metamagic=metamagic)
        yield Castable(item.name, spell, item=item)


def repertoire(who: Combatant) -> list[Castable]:
    """An entry's place in this list is its number."""
    return [*abilities_of(who), *spells_of(who), *spells_in_items(who)]


def find_castable(who: Combatant, name: str, entry: int | None = None) -> Castable | None:
    """By its listed name, or else without its metamagic. One with a use left comes first."""
    wanted, entries = plain_name(name), repertoire(who)
    if entry is not None and entry < len(entries) and plain_name(entries[entry].name) == wanted:
        return entries[entry]
    fitting = (
        [each for each in entries if plain_name(each.name) == wanted]
        or [each for each in entries if plain_name(each.key) == wanted and not each.item]
        or [each for each in entries if each.feature and wanted in each.feature.names]
        or [each for each in entries if each.area and set(wanted.split()) <= set(each.name.split())]
    )
    return min(
        fitting or with_metamagic(entries, wanted),
        key=lambda e: (e.is_spent(who), not e.spell),
        default=None,
    )


def with_metamagic(entries: list[Castable], name: str) -> list[Castable]:
    """A listed spell with metamagic that is added as it is cast, in the slot that this takes."""
    key, words = without_metamagic(name)
    return [
        each._replace(name=name, spell=replace(spell, name=name, metamagic=words)).in_slot(
            spell.level + slot_levels(words), added=slot_levels(words)
        )
        for each in entries
        if words and (spell := each.spell) and spell.name == key and spell.level is not None
    ]


def change_uses(who: Combatant, entry: Castable, change: int) -> None:
    """-1 spends one. It stays between none and all."""
    if entry.item:
        set_count(who, entry.item, entry.item.count + change)
    most, left = entry.most, entry.left(who)
    if most is None or left is None:
        return
    left = min(max(0, left + change), most)
    if entry.spell is None:
        set_counter(who, Counter(entry.counter, left, most))
        return
    others = tuple(each for each in who.uses_spent if each.pool != entry.pool)
    daily = entry.spell.per not in ("week", "month", "year")
    who.uses_spent = (*others, SpentUses(entry.pool, most - left, daily)) if left < most else others


def spend(step: Step, who: Combatant, entry: Castable) -> None:
    change_uses(who, entry, -entry.cost)
    if entry.limit and entry.limit.recharge:
        charge = Counter(entry.recharge_counter, maximum=1, recharge=entry.limit.recharge)
        set_counter(who, set_to(step, charge, 0))


def recharge(who: Combatant, entry: Castable) -> None:
    who.counters = tuple(
        replace(each, value=1, refills_in=None) if each.name == entry.recharge_counter else each
        for each in who.counters
    )

"""What a combatant carries, and how much of it is left."""

from typing import Literal

from combat.rules.commands.base import OwnCommand
from combat.rules.commands.step import Step
from combat.rules.model import limits
from combat.rules.model.combatant import Combatant
from combat.rules.model.copying import replace
from combat.rules.model.fields import Name
from combat.rules.model.number_types import Natural, Number
from combat.rules.model.refusals import TooMany, Unknown
from combat.rules.model.stat_block.item import Item, pooled
from combat.rules.model.wording import counted, listed


def items_of(who: Combatant) -> tuple[Item, ...]:
    """A count that it has kept stands until its sheet gives another figure for that item."""
    if not who.items:
        return who.block.items
    items = {each.name: each for each in who.block.items}
    printed = {name: each.listed for name, each in items.items()}
    kept = {each.name: each for each in who.items if each.listed == printed.get(each.name, 0)}
    return tuple((items | kept).values())


def set_count(who: Combatant, item: Item, count: int) -> Item:
    """Only what differs from its sheet is stored."""
    item = replace(item, count=min(max(0, count), limits.NUMBER))
    now = {each.name: each for each in items_of(who)} | {item.name: item}
    who.items = tuple(each for each in now.values() if each not in who.block.items)
    return item


def what_is_left(item: Item) -> str:
    return f"{counted(item.count, 'charge') if item.kind == 'wand' else item.count} left"


class CountItem(OwnCommand):
    """Give a combatant items, or change how many it has. A hero keeps them between fights."""

    type: Literal["item"] = "item"
    name: Name
    """As gear is listed: `wand of bless (CL 3rd, 7 charges)`. By itself, it adds to any alike."""
    count: Natural | None = None
    """How many, or how many charges, it has in all."""
    change: Number | None = None
    """Added to those that it has: -1 ticks one off."""
    remove: bool = False
    """Stop counting it. One that is on its sheet stays there, with none left."""

    def run(self, step: Step) -> None:
        who = step.find(self.who)
        told = [
            f"{item.name} ({what_is_left(item)})"
            for typed in step.lookup.read_items(self.name)
            for item in [self.counted(who, typed)]
        ]
        if not told:
            raise Unknown(f"“{self.name}” names no item that is carried.")
        if len(items_of(who)) > limits.ITEMS:
            raise TooMany(f"One combatant can carry at most {limits.ITEMS} kinds of item.")
        words = f"no longer carries {self.name}" if self.remove else f"carries {listed(told)}"
        step.say("counter", who, f" {words}.", topic="numbers")

    def counted(self, who: Combatant, typed: Item) -> Item:
        before = items_of(who)
        if self.count is None and self.change is None and not self.remove:
            item = next((each for each in pooled([*before, typed]) if each not in before), typed)
            return set_count(who, item, item.count) if typed.count else typed
        named = {each.name: each for each in before}
        own = named.get(self.name.lower()) or named.get(typed.name)
        if own is None and self.count is None:
            raise Unknown(who, f" carries no {typed.name}.")
        item = own or typed
        if self.remove and not item.listed:
            who.items = tuple(each for each in who.items if each != item)
            return replace(item, count=0)
        if self.remove:
            return set_count(who, item, 0)
        if self.count is not None:
            item = replace(item, count=self.count, guessed=False)
        return set_count(who, item, item.count + (self.change or 0))

"""How a combatant's effects show to one viewer.

Most turns only count effects down, so their time is kept apart from all the rest about them.
"""

from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum, auto
from functools import lru_cache
from math import inf
from typing import NamedTuple, Self

from combat.memo import Memo
from combat.rules.data import CONDITIONS, condition_key, feature_rules, spell_named
from combat.rules.effects.making import reminder_of
from combat.rules.model.combatant import Combatant, Effect
from combat.rules.model.fight import Fight
from combat.rules.model.secrecy import (
    disguised,
    is_partys_doing,
    knows_effect,
    knows_numbers,
    sees,
    sees_effect,
)
from combat.rules.model.wording import DAY, HOUR, MINUTE, listed
from combat.rules.modifiers import status

# With more buffs than this, a row only counts them and a card folds them.
FEW_BUFFS = 2
STOPPING = {"disabling", *status.LIMITS.values()}


class Rank(IntEnum):
    """The most urgent first."""

    DOWN = auto()
    DISABLED = auto()
    DRAINED = auto()
    HARMED = auto()
    HOLDING = auto()
    ENDING = auto()
    REMINDER = auto()
    STATE = auto()
    BUFF = auto()

    @property
    def style(self) -> str:
        return "bad" if self <= Rank.HARMED else self.name.lower()


class Look(NamedTuple):
    """All that shows of an effect, whatever time it has left."""

    at: int  # among its bearer's effects
    name: str
    conditions: tuple[str, ...]  # that a row shows in place of its name
    title: str  # with those conditions
    shares_a_line: bool  # with others of its title
    rank: Rank
    timed: bool  # this viewer knows how long it lasts
    on_row: bool
    reminder: str
    # The member of the party who caused it, and whose player can therefore end it.
    caster: str | None


class Person(NamedTuple):
    """All of a combatant that a look can depend on, so that a wound changes no look."""

    id: str
    name: str
    visible: bool
    in_party: bool
    drained: bool

    @classmethod
    def of(cls, who: Combatant, gm: bool) -> Self:
        return cls(who.id, who.called(gm), who.visible, who.in_party, bool(who.negative_levels))


class ShownEffect(NamedTuple):
    look: Look
    effect: Effect
    rank: Rank
    left: str  # in short: "7r"


def looks(fight: Fight, who: Combatant, gm: bool, memo: Memo) -> tuple[Look, ...]:
    named = {id for each in who.effects for id in (each.source, each.partner) if id}
    others = {id: Person.of(found, gm) for id in named if (found := fight.combatants.get(id))}
    return memo.last(looks_of, who.effects, Person.of(who, gm), others, gm, about=who.id)


def looks_of(
    effects: Sequence[Effect], who: Person, others: Mapping[str, Person], gm: bool
) -> tuple[Look, ...]:
    return tuple(
        look(at, effect if gm else disguised(effect), who, others, gm)
        for at, effect in enumerate(effects)
        if gm or sees_effect(others, who, effect)
    )


def look(at: int, effect: Effect, who: Person, others: Mapping[str, Person], gm: bool) -> Look:
    source, partner = others.get(effect.source or ""), others.get(effect.partner or "")
    name, conditions = effect_name(who, effect, source, partner, gm), conditions_in_place_of(effect)
    title = f"{listed(conditions).capitalize()} by {name.lower()}" if conditions else name
    return Look(
        at,
        name,
        conditions,
        title,
        shares_a_line=bool(condition_key(title)) or times_a_negative_level(effect),
        rank=rank_of(who, effect, source, gm),
        timed=gm or knows_effect(others, who, effect),
        on_row=is_on_row(who, effect, gm),
        reminder=reminder_of(effect, gm),
        caster=effect.source if is_partys_doing(source) else None,
    )


def longest_first(who: Combatant, seen: Iterable[Look]) -> list[ShownEffect]:
    """Each with the time that it has left, if this viewer knows it."""
    lengths = []
    for each in seen:
        effect = who.effects[each.at]
        rounds = effect.rounds if each.timed else None
        rank = min(each.rank, Rank.ENDING) if rounds == 1 else each.rank
        shown = ShownEffect(each, effect, rank, time_left(rounds))
        lengths.append((-inf if rounds is None else -rounds, each.at, shown))
    return [shown for _, _, shown in sorted(lengths)]


def worst_first(effects: Iterable[ShownEffect]) -> list[list[ShownEffect]]:
    """Those that share a line are together."""
    alike: dict[str, list[ShownEffect]] = {}
    for each in effects:
        key = each.look.title if each.look.shares_a_line else each.effect.id
        alike.setdefault(key, []).append(each)
    return sorted(alike.values(), key=lambda together: together[0].rank)


def is_on_row(who: Person, effect: Effect, gm: bool) -> bool:
    """A switch's button shows that it is on, and negative levels have a tag of their own."""
    if effect.switch and effect.source == who.id and not effect.has("obvious"):
        return False
    return not (who.drained and knows_numbers(who, gm) and times_a_negative_level(effect))


def conditions_in_place_of(effect: Effect) -> tuple[str, ...]:
    """Where all that an effect does is to leave it shaken, say, that matters more than why."""
    does_more = effect.bonuses or effect.bleed or effect.burn or effect.affliction or effect.partner
    is_asleep = not {"unconscious", "helpless"}.isdisjoint(effect.conditions)
    if does_more or is_asleep or effect.secret or condition_key(effect.name):
        return ()
    return tuple(CONDITIONS[key].name for key in effect.conditions if not CONDITIONS[key].harmless)


def times_a_negative_level(effect: Effect) -> bool:
    at_its_end = (o for each in effect.triggers if each.on == "running out" for o in each.outcomes)
    return any(each.does == "removal" and "negative levels" in each.what for each in at_its_end)


def rank_of(who: Person, effect: Effect, source: Person | None, gm: bool) -> Rank:
    conditions = [CONDITIONS[key] for key in effect.conditions]
    is_held_fast = "pinned" in effect.conditions or effect.has("inside")
    if is_held_fast or any(not STOPPING.isdisjoint(each.flags) for each in conditions):
        return Rank.DISABLED
    if any(not each.harmless for each in conditions) or does_harm(effect):
        return Rank.HARMED
    from_a_foe = source and sees(source, gm) and source.in_party != who.in_party
    # What is only a name, or changes how it is fought, is there to be remembered.
    helps = effect.bonuses or effect.switch or (effect.caster_level is not None and not from_a_foe)
    is_buff = helps and not (conditions or effect.role or effect.partner)
    return Rank.BUFF if is_buff else Rank.REMINDER


def does_harm(effect: Effect) -> bool:
    resists_cures = any(each.kind == "resistance to cures" for each in effect.wards)
    hurts = effect.bleed or effect.burn or effect.affliction or effect.save or resists_cures
    rules = filter(None, (spell_named(effect.name), *feature_rules(effect.name)))
    controls = any("mental control" in each.descriptors for each in rules)
    lowers = max((each.amount for each in effect.bonuses), default=0) < 0
    return bool(hurts or controls or lowers or effect.has("half speed"))


def effect_name(
    who: Person, effect: Effect, source: Person | None, partner: Person | None, gm: bool
) -> str:
    if partner and sees(partner, gm):
        return f"{effect.name} ↔ {partner.name}"
    name = f"{effect.name} ×{effect.images}" if effect.images else effect.name
    is_foes_dice = isinstance(effect.bleed, str) and source and not knows_numbers(source, gm)
    if effect.bleed and (knows_numbers(who, gm) or is_partys_doing(source)) and not is_foes_dice:
        name += f" {effect.bleed}" if name.lower() == "bleed" else f", bleed {effect.bleed}"
    return f"{name} (secret)" if effect.secret else name


@lru_cache(maxsize=256)
def time_left(rounds: int | None) -> str:
    """Always with its unit, so that it is never taken for a number of uses."""
    if rounds is None:
        return ""
    for letter, size in ("d", DAY), ("h", HOUR), ("m", MINUTE):
        if rounds >= 2 * size:
            return f"{-(-rounds // size)}{letter}"
    return f"{rounds}r"

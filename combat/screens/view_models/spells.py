"""What a combatant can cast, and the spells of the turn with what they did."""

from collections.abc import Collection, Iterator
from itertools import groupby, islice
from typing import NamedTuple

from combat.rules.effects.items import items_of
from combat.rules.model.combatant import Combatant
from combat.rules.model.fight import Fight
from combat.rules.model.rule.amounts import amount_at
from combat.rules.model.rule.form import Action, Rule
from combat.rules.model.rule.vocabulary import CHOSEN
from combat.rules.model.rule_sets import RuleSet
from combat.rules.model.secrecy import name_for, sees
from combat.rules.model.spells.castings import Casting, SpellTarget
from combat.rules.model.stat_block.item import Item
from combat.rules.model.stat_block.limited_use import AreaAttack
from combat.rules.model.stats import SAVES
from combat.rules.model.wording import counted
from combat.rules.modifiers.facts import dc_of, figures_of
from combat.rules.outcomes.amounts import HIT_POINTS, OTHER_AMOUNTS
from combat.rules.outcomes.use import left_to_table, rule_of_casting
from combat.rules.roster.summon_tables import SUMMON_SPELLS
from combat.rules.spells.caster_numbers import CasterNumbers
from combat.rules.spells.repertoire import Castable, repertoire

MOST_SHOWN = 3
MOST_PIPS = 4
ITEM_ORDER = ("potion", "oil", "wand", "scroll", "")
ORDINALS = {0: "0", 1: "1st", 2: "2nd", 3: "3rd"}
STOPS = {"unaffected": "not affected", "missed": "missed", "resisted": "resisted"}


class Uses(NamedTuple):
    left: int
    most: int

    def __str__(self) -> str:
        if self.most > MOST_PIPS:
            return f"{self.left}/{self.most}"
        return "●" * self.left + "○" * (self.most - self.left)


class SpellButton(NamedTuple):
    name: str
    dialog: str
    about: str
    uses: Uses | None = None
    spent: bool = False
    figures: str = ""
    aura: bool = False
    read_from_text: bool = False


class SpellLine(NamedTuple):
    label: str
    slots: Uses | None
    spells: tuple[SpellButton, ...]


class SpellGroup(NamedTuple):
    title: str
    figures: str
    lines: tuple[SpellLine, ...]


class Magic(NamedTuple):
    going: tuple[SpellButton, ...] = ()  # spells that can be used again
    powers: tuple[SpellButton, ...] = ()
    groups: tuple[SpellGroup, ...] = ()
    items: tuple[SpellButton, ...] = ()


def magic(rules: RuleSet, who: Combatant) -> Magic:
    numbered = list(enumerate(repertoire(who)))
    going = (
        SpellButton(f"{name.lower()} again", "spell", f"again:{name}")
        for effect in who.effects
        if effect.has("again") or (effect.aura and effect.caster_level)
        if (name := effect.spell if effect.has("held charge") else effect.name)
    )
    groups = []
    for _, members in groupby((pair for pair in numbered if pair[1].of), lambda p: id(p[1].of)):
        entries = list(members)
        figures = CasterNumbers(rules, who, entries[0][1]._replace(spell=None))
        level, title = (
            figures.caster_level(),
            figures.spell_list.title if figures.spell_list else "",
        )
        about = f"CL {level}, concentration {figures.concentration(level):+d}"
        groups.append(SpellGroup(title, about, tuple(lines(who, entries))))
    in_lists = {entry.key for _, entry in numbered if entry.of}
    powers = (
        button(who, number, entry)
        for number, entry in numbered
        if not (entry.of or entry.item or (entry.key in in_lists and not is_aura(entry)))
    )
    return Magic(tuple(going), tuple(powers), tuple(groups), item_buttons(who, numbered))


def item_buttons(who: Combatant, numbered: list[tuple[int, Castable]]) -> tuple[SpellButton, ...]:
    """Those that are not used up. What holds no spell is only counted."""
    uses = {
        entry.name: ("summon", entry.name)
        if entry.key in SUMMON_SPELLS
        else ("spell", f"#{number}")
        for number, entry in numbered
        if entry.item
    }
    return tuple(
        SpellButton(each.name, *uses.get(each.name, ("items", "")), figures=how_many(each))
        for each in sorted(items_of(who), key=lambda each: ITEM_ORDER.index(each.kind))
        if each.count
    )


def how_many(item: Item) -> str:
    return counted(item.count, "charge") if item.kind == "wand" else f"×{item.count}"


def lines(who: Combatant, entries: list[tuple[int, Castable]]) -> Iterator[SpellLine]:
    for label, members in groupby(entries, lambda pair: heading(pair[1])):
        alike = list(members)
        slots = uses_of(who, alike[0][1]) if alike[0][1].shares_slots else None
        yield SpellLine(label, slots, tuple(button(who, *pair) for pair in alike))


def heading(entry: Castable) -> str:
    if entry.level is not None:
        return ORDINALS.get(entry.level, f"{entry.level}th")
    if entry.spell and entry.spell.constant:
        return "always"
    return "at will" if entry.most is None else f"a {entry.spell.per if entry.spell else 'day'}"


def uses_of(who: Combatant, entry: Castable) -> Uses | None:
    left, most = entry.left(who), entry.most
    return None if left is None or most is None else Uses(min(left, most), most)


def button(who: Combatant, number: int, entry: Castable) -> SpellButton:
    uses = None if entry.shares_slots else uses_of(who, entry)
    if entry.key in SUMMON_SPELLS:
        about = entry.key if entry.of else entry.name
        return SpellButton(entry.spell_name, "summon", about, uses, entry.is_spent(who))
    figures = [*area_words(entry.area)] if entry.area else []
    feature = entry.feature
    figures += rule_words(who, feature.rule, feature.level) if feature and feature.rule else []
    figures += ["left to you"] * (not (entry.spell or entry.area or feature))  # It is only counted.
    if wait := entry.ready_in(who):
        figures.append(f"ready in {wait}")
    elif entry.limit and entry.limit.unit:
        figures.append(entry.limit.unit)
    return SpellButton(
        entry.name,
        "spell",
        f"#{number}",
        uses,
        entry.is_spent(who),
        ", ".join(figures),
        aura=is_aura(entry),
        read_from_text=bool(feature and feature.origin == "text"),
    )


def is_aura(entry: Castable) -> bool:
    return bool(entry.feature and entry.feature.rule and entry.feature.rule.aura)


def rule_words(who: Combatant, rule: Rule, level: int) -> Iterator[str]:
    """The figures that a GM would look up before using it."""
    actions: tuple[Action, ...] = (rule, *rule.triggers)
    dealt = (o for each in actions for o in each.outcomes if o.does in HIT_POINTS)
    if first := next(dealt, None):
        kind = first.what[0] if len(first.what) == 1 and first.what[0] != CHOSEN else ""
        yield f"{amount_at(first.amount or 0, figures_of(who, level))} {kind}".strip()
    if rule.aura:
        yield f"{amount_at(rule.aura, figures_of(who, level))} ft."
    if save := next((each.saving_throw for each in actions if each.saving_throw), None):
        yield f"{save.capitalize()} DC {dc_of(who, rule, level)}"
    if within := rule.aura and who.reach_of(rule.name).within:
        yield f"{len(within)} within"


def area_words(area: AreaAttack) -> Iterator[str]:
    yield from (f"{part.amount} {part.type}".strip() for part in area.damage)
    if area.feet and not area.channelled:
        yield f"{area.feet}-ft. {area.shape}"
    if area.dc:
        yield f"DC {area.dc}"


class TargetView(NamedTuple):
    id: str
    name: str
    verdict: str  # "stopped", "saved", "failed", or blank while it is asked
    words: str
    notes: str = ""
    total: int | None = None
    amount: int | None = None
    die: int | None = None  # of the attack roll
    casting: str = ""


class SpellCard(NamedTuple):
    id: str
    title: str
    figures: str
    stage: str
    has_save: bool
    has_amount: bool
    targets: tuple[TargetView, ...]
    left_to_table: str = ""
    is_joined: bool = False
    totals: tuple[str, ...] = ()


def spell_cards(fight: Fight, gm: bool, mine: Collection[str] = ()) -> list[SpellCard]:
    """All of them for the GM, and a player's own last one. The latest comes first."""
    own = (
        c
        for c in reversed(fight.castings)
        if (has_card(fight, c) if gm else c.cause == "spell" and c.caster in mine)
    )
    shown = (
        each
        for each in own
        if (each.targets or each.stage not in ("in hand", "landing")) and (gm or is_news(each))
    )
    alike = groupby(shown, lambda c: (c.caster, c.name, c.dc) if c.cause == "trigger" else c.id)
    latest = islice(alike, MOST_SHOWN if gm else 1)
    return [joined([spell_card(fight, each, gm) for each in group][::-1]) for _, group in latest]


def joined(cards: list[SpellCard]) -> SpellCard:
    """An aura is used once for each who is within it, and has one card for them all."""
    targets = (each._replace(casting=card.id) for card in cards for each in card.targets)
    return cards[0]._replace(targets=tuple(targets), is_joined=len(cards) > 1)


def has_card(fight: Fight, casting: Casting) -> bool:
    """What a trigger does with no save is part of what set it off."""
    if casting.cause == "spell":
        return casting.caster in fight.combatants
    return casting.cause != "trigger" or bool(rule_of_casting(casting).saving_throw)


def is_news(casting: Casting) -> bool:
    """What it does to the willing shows on their rows."""
    return casting.stage != "casting" and not all(each.willing for each in casting.targets)


def spell_card(fight: Fight, casting: Casting, gm: bool) -> SpellCard:
    preset = rule_of_casting(casting)
    has_save = bool(preset.saving_throw) and not all(each.willing for each in casting.targets)
    save = (
        SAVES[preset.saving_throw] + f" DC {casting.dc}" * bool(casting.dc)
        if preset.saving_throw
        else ""
    )
    there = ((each, fight.combatants.get(each.who)) for each in casting.targets)
    targets = [(each, who) for each, who in there if who and sees(who, gm)]
    caster = fight.combatants.get(casting.caster)
    gone_off = casting.stage in ("proposed", "landing")
    return SpellCard(
        casting.id,
        f"{name_for(caster, gm)}: {casting.name}" if caster else casting.name,
        save if has_save else "",
        casting.stage,
        has_save,
        any(each.amount and each.does in HIT_POINTS + OTHER_AMOUNTS for each in preset.outcomes),
        tuple(target_view(each, who, gm) for each, who in targets if gone_off),
        left_to_table(preset, casting.metamagic),
        totals=casting.totals,
    )


def target_view(target: SpellTarget, who: Combatant, gm: bool) -> TargetView:
    fails = target.stopped or all(shot.verdict == "miss" for shot in target.shots)
    verdict = "stopped" if fails else "saved" if target.saved else target.result and "failed"
    if not gm:
        # Whether it was immune or resisted is for the GM to tell.
        words = {"saved": "saves", "failed": "hit" if target.saved is None else "fails"}
        stopped = "missed" if target.stopped == "missed" else "not affected"
        return TargetView(who.id, who.called(gm), verdict, words.get(verdict, verdict and stopped))
    rolls = [f"{shot.total} {shot.verdict}" for shot in target.shots if shot.total is not None]
    impact = target.impact
    return TargetView(
        who.id,
        who.name,
        verdict,
        STOPS[target.stopped] if target.stopped else target.result or "is to save",
        ", ".join([*rolls, *target.notes]),
        target.save_total,
        (impact.taken or impact.healed or None) if impact else None,
        target.shots[0].die,
    )

"""What the dialogs for casting and for picking spells show. They read the downloaded books."""

from collections.abc import Iterator
from typing import NamedTuple

from combat.bestiary.reference import rulebook
from combat.encounters.lookup import SheetLookup
from combat.models import Campaign
from combat.rules.actions.economy import COSTS
from combat.rules.data import SPELLS, metamagic_has, plain_name, without_metamagic
from combat.rules.effects.switches import unmet_need
from combat.rules.model import limits
from combat.rules.model.combatant import Combatant
from combat.rules.model.dice import highest
from combat.rules.model.fight import Fight
from combat.rules.model.rule.amounts import Figures, amount_at
from combat.rules.model.rule.form import Outcome, Rule
from combat.rules.model.rule.traits import Facts
from combat.rules.model.secrecy import as_seen, in_sight, knows_numbers, sees
from combat.rules.model.stats import SAVES
from combat.rules.model.wording import roughly
from combat.rules.modifiers.facts import figures_of
from combat.rules.modifiers.wards import spell_resistance
from combat.rules.outcomes.dispelling import could_counter, counterable, dispels
from combat.rules.outcomes.use import caster_of_casting, left_to_table, raised_cap
from combat.rules.roster.summon_tables import SUMMON_SPELLS
from combat.rules.spells.caster_numbers import CasterNumbers
from combat.rules.spells.concentration import DEFENSIVE_DC, concentration_bonus
from combat.rules.spells.forms import in_item, known_form, open_form
from combat.rules.spells.metamagic import granted_for
from combat.rules.spells.picking import recall_of
from combat.rules.spells.reactions import REACTIONS
from combat.rules.spells.repertoire import IN_PLACE, Castable, find_castable, repertoire, spells_of
from combat.screens.class_dialogs import shape_choices
from combat.screens.metamagic import metamagic_view
from combat.screens.view_models.portraits import side_of
from combat.screens.view_models.spells import uses_of
from combat.templatetags.rule_wording import outcome_words

NAMES = [each.name for each in SPELLS.values()]
MOST_DICE_FIELDS = 3
AGAIN = "again:"


class SpellChoice(NamedTuple):
    id: str
    name: str
    side: str
    has_sr: bool  # for the GM only


def spell_choices(
    campaign: Campaign, fight: Fight, who: Combatant, gm: bool, about: str
) -> dict[str, object]:
    """`about` is "#" and an entry's number, "again:" and a spell's name, a name, or nothing."""
    rival = counterable(fight, who)
    caster = caster_of_casting(fight, rival)
    if not (caster and (gm or in_sight(caster))):
        rival = caster = None
    context: dict[str, object] = {"rival": caster and caster.called(gm)}
    typed, entries = about.removeprefix(AGAIN)[: limits.NAME].strip(), repertoire(who)
    numbered = {f"#{number}": each for number, each in enumerate(entries)}
    entry = numbered.get(about) or find_castable(who, typed)
    if not typed or (typed.startswith("#") and not entry):
        names = [*(each["name"] for each in campaign.presets), *NAMES]
        instead = [
            (key, "summon" if key in SUMMON_SPELLS else "spell")
            for key in spontaneous_spells(fight, who)
        ]
        return context | {"names": names, "spontaneous": instead}
    name, again = entry.name if entry else plain_name(typed), about.startswith(AGAIN)
    key, lookup = without_metamagic(entry.spell_name if entry else name)[0], SheetLookup(campaign)
    known = known_form(lookup, key, entry)
    preset = in_item(known or open_form(lookup, key, entry), entry)
    figures = CasterNumbers(fight.rules, as_seen(who, gm), entry)
    level = figures.caster_level(preset.least_caster_level)
    rolls = d20s(preset, level)
    ability = who.block.ability(key) if entry and not entry.spell else None
    converts = not entry and key in spontaneous_spells(fight, who)
    command = {"type": "spell", "who": who.id, "name": name, "again": again, "rolls": [{}] * rolls}
    return (
        context
        | described(preset, figures, level, name, again)
        | {
            "command": command | {"entry": entries.index(entry) if entry in entries else None},
            "known": bool(known and (is_a_reaction(known) or not known.is_open)),
            "rolls": range(rolls),
            "options": () if again and not preset.again else preset.open_at(level, preset.choices),
            "shapes": shape_choices(campaign, who, preset, level),
            "counters": bool(
                rival and (dispels(preset) or (gm and could_counter(preset, key, rival)))
            ),
            "defensive": defensive_check(figures, preset, level)
            if fight.running
            and not again
            and not (entry and entry.item and entry.item.kind != "scroll")
            else "",
            "spell_targets": choices(fight, who, gm, preset) if has_targets(preset, again) else (),
            "is_aura": is_aura(preset, entry, again),
            "within": who.reach_of(preset.name).within if is_aura(preset, entry, again) else (),
            "weapons": weapons_for(fight, who, gm, preset),
            "metamagic": None if again else metamagic_view(who, entry),
            "to_give_up": [] if entry else spare_spells(who, preset.level if converts else 0),
            "converts": converts,
            "recall": entry and (recall := recall_of(who, entry)) and recall[2],
            "summons": (name if entry and entry.item else key) if key in SUMMON_SPELLS else None,
            "item": entry and entry.item,
            "ability": ability,
            "rule": None if ability else rulebook.find(campaign.owner_id, key),
        }
    )


def described(
    preset: Rule, figures: CasterNumbers, level: int, name: str, again: bool
) -> dict[str, object]:
    """What the spell does in this caster's hands."""
    entry, who = figures.entry, figures.who
    key, metamagic = without_metamagic(entry.spell_name if entry else name)
    metamagic = metamagic if figures.from_item else granted_for(who, key, metamagic)
    sizes = figures_of(who, level) | raised_cap(metamagic)
    saves = any(each.saving_throw for each in preset.triggers)
    of_an_aura = ["takes no action", *[f"DC {figures.dc(preset, level)}"] * saves]
    return {
        "name": name,
        "preset": preset,
        "uses": uses_of(who, entry) if entry and not again else None,
        "ready_in": entry.ready_in(who) if entry else 0,
        "facts": of_an_aura
        if is_aura(preset, entry, again)
        else list(facts(preset, figures, level, metamagic, again)),
        "outcomes": [outcome_for(each, sizes, metamagic) for each in preset.outcomes],
        "left_to_table": left_to_table(preset, metamagic),
        "shots": preset.shots and amount_at(preset.shots, {"level": level}),
        "dispels": bool(dispels(preset)),
        "caster_level": level,
        "dc": figures.dc(preset, level),
        "guessed": bool(preset.saving_throw and not preset.harmless and figures.is_guessed),
    }


def is_aura(preset: Rule, entry: Castable | None, again: bool) -> bool:
    """Whether using it only says who is within it."""
    return bool(preset.aura and (again or (entry and entry.feature)))


def is_a_reaction(preset: Rule) -> bool:
    return not REACTIONS.keys().isdisjoint(preset.flags)


def has_targets(preset: Rule, again: bool) -> bool:
    """Used again, an aura is told who is within it, and a spell with choices only changes those."""
    aimed_anew = preset.aim == "place" or preset.aura or preset.attack
    return bool(aimed_anew) if again else preset.aim != "self"


def d20s(preset: Rule, level: int) -> int:
    """How many the dialog has fields for: one for each ray, or for a touch or a dispel."""
    if not (preset.attack or dispels(preset)):
        return 0
    return min(highest(amount_at(preset.shots or 1, {"level": level})), MOST_DICE_FIELDS)


def facts(
    preset: Rule, figures: CasterNumbers, level: int, metamagic: tuple[str, ...], again: bool
) -> Iterator[str]:
    entry = figures.entry
    if entry and not (entry.spell or entry.area or entry.feature):
        return
    if not preset.supernatural:
        yield f"level {figures.level(preset)}, CL {level}"
    yield time_words(preset, entry, metamagic, again)
    if preset.attack:
        yield preset.attack
    if preset.saving_throw:
        partly = any(each.when != "failed" and each.does != "healing" for each in preset.outcomes)
        result = "half" if preset.half else "partial" if partly else "negates"
        harmless = ", if unwilling" * preset.harmless
        yield f"{SAVES[preset.saving_throw]} {result}, DC {figures.dc(preset, level)}{harmless}"
    if preset.sr and not preset.harmless:
        yield "SR applies"
    if rounds := preset.rounds + preset.rounds_per_level * level:
        yield f"lasts {roughly(rounds * (2 if metamagic_has(metamagic, 'double length') else 1))}"
    if preset.only:
        yield f"only {', '.join(preset.only)}"
    if preset.hit_dice:
        yield f"{amount_at(preset.hit_dice, {'level': level})} Hit Dice in all"
    if entry and entry.spell and entry.spell.note:
        yield entry.spell.note


def time_words(
    preset: Rule, entry: Castable | None, metamagic: tuple[str, ...], again: bool
) -> str:
    time = preset.again if again else "swift" if metamagic_has(metamagic, "swift") else preset.time
    if time == "standard" and entry and entry.improvised and entry.is_spontaneous:
        time = "full"
    return "takes a round" if time == "round" else COSTS[time or "standard"].partition(" ")[2]


def outcome_for(outcome: Outcome, figures: Figures, metamagic: tuple[str, ...]) -> str:
    amount = outcome.amount and amount_at(outcome.amount, figures)
    if amount and outcome.does not in ("condition", "effect", "dispelling"):
        amount = highest(amount) if metamagic_has(metamagic, "maximum dice") else amount
        amount = (
            f"{amount} and half as much again,"
            if metamagic_has(metamagic, "half again")
            else amount
        )
    return outcome_words(outcome, amount) + " on a save" * (outcome.when == "saved")


def defensive_check(figures: CasterNumbers, preset: Rule, level: int) -> str:
    bonus = figures.concentration(level) + concentration_bonus(
        figures.rules, figures.who, "defensively"
    )
    dc = DEFENSIVE_DC + 2 * figures.level(preset)
    return "" if preset.supernatural else f"{bonus:+d}, DC {dc}"


def choices(fight: Fight, caster: Combatant, gm: bool, preset: Rule) -> list[SpellChoice]:
    """Those whom it is likely meant for come first."""
    revives = any(each.does == "revival" for each in preset.outcomes)
    there = (
        w for w in fight.in_order() if sees(w, gm) and (revives or w.out not in ("dead", "fled"))
    )
    return [
        SpellChoice(
            who.id, who.called(gm), side_of(who), bool(gm and preset.sr and spell_resistance(who))
        )
        for who in sorted(there, key=lambda each: (each.side == caster.side) != preset.harmless)
    ]


def weapons_for(fight: Fight, caster: Combatant, gm: bool, preset: Rule) -> list[str]:
    """Those of its allies that it can be put on."""
    if not preset.on_weapon:
        return []
    allies = (w for w in fight.in_order() if w.side == caster.side and knows_numbers(w, gm))
    bearers = [caster] if preset.aim == "self" else allies
    attacks = (attack for who in bearers for attack in who.block.attacks)
    fitting = (a for a in attacks if not Facts.of(*a.words).lacks(preset.on_weapon))
    return list(dict.fromkeys(each.name for each in fitting))


def spare_spells(who: Combatant, least: int = 0) -> list[Castable]:
    spare = (each for each in spells_of(who) if each.level and each.left(who))
    return sorted((e for e in spare if (e.level or 0) >= least), key=lambda e: e.level or 0)


def spontaneous_spells(fight: Fight, who: Combatant) -> list[str]:
    """Those that it can cast in place of one that it has prepared, as a cleric does her cures."""
    best = max((each.level or 0 for each in spare_spells(who)), default=0)
    rules = (each.rule for each in who.block.features if each.rule)
    return [
        key
        for rule in rules
        if IN_PLACE in rule.flags and not unmet_need(fight, who, rule)
        for key in rule.choices
        if (SUMMON_SPELLS.get(key) or SPELLS[key]).level <= best
    ]


def spellbook_choices(campaign: Campaign, who: Combatant) -> dict[str, object]:
    book, slots = who.spellbook, {each.level: each.count for each in who.spellbook.slots}
    downloaded = (each.name for each in rulebook.search(campaign.owner_id, ""))
    names = [*(each["name"] for each in campaign.presets), *NAMES, *downloaded]
    return {
        "book": book,
        "figures": [
            ("Caster level", "caster_level", book.caster_level),
            ("Ability modifier", "modifier", book.modifier),
            ("Base attack", "base_attack", book.base_attack),
        ],
        "figures_command": {"type": "spellbook", "who": who.id, "slots": {}},
        "picked": [
            (each, each.level != 0 and each.level not in slots)
            for each in sorted(book.spells, key=lambda each: (each.level or 0, each.name))
        ],
        "slots": [(level, slots.get(level)) for level in range(1, 10)],
        "names": {plain_name(name): name for name in reversed(names)}.values(),
    }

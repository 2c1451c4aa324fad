"""Turns the text of a stored sheet into the values that the rules use."""

from dataclasses import replace

from combat.bestiary.notation.afflictions import afflictions
from combat.bestiary.notation.spells import spell_list
from combat.bestiary.notation.text import first_number
from combat.bestiary.sheet import Sheet
from combat.rules.model.stat_block import StatBlock
from combat.rules.model.stat_block.spell_list import SpellList

from . import defence, features, offence
from .limited_uses import area_attacks, limited_uses
from .printed import Printed


def read_stat_block(sheet: Sheet) -> StatBlock:
    """It never fails: what cannot be read is left out, and stays on the sheet as text."""
    printed = Printed(sheet)
    routines, unread = offence.routines(printed)
    return StatBlock(
        name=sheet.spoken_name,
        type=printed.type,
        subtypes=printed.subtypes,
        alignment=features.alignment(sheet.alignment or ""),
        classes=printed.classes,
        base_attack=offence.base_attack(printed),
        feats=printed.feats,
        features=printed.features,
        abilities=printed.abilities,
        included=features.included(printed),
        ac_bonuses=defence.ac_bonuses(printed),
        cmb_for=defence.manoeuvre_figures(printed.section("CMB")),
        cmd_against=defence.manoeuvre_figures(printed.section("CMD")),
        immune_to_manoeuvres=defence.manoeuvre_immunities(printed.section("CMD")),
        immune_to_criticals=defence.immune_to(printed, "critical"),
        immune_to_precision=defence.immune_to(printed, "precision"),
        immune_to_flanking=defence.immune_to(printed, "flanking"),
        routines=routines,
        unread_attacks=unread,
        sneak_attack=features.sneak_attack(printed),
        rage_bonus=features.rage_bonus(printed),
        rage_rounds=features.rounds_a_day(printed, "(?:blood)?rage"),
        smite=features.smite(printed),
        inspire_courage=features.inspire_courage(printed),
        performance_rounds=features.rounds_a_day(printed, "(?:performance|song)"),
        constrict=offence.constrict(printed),
        rend=offence.rend(printed),
        energy_drain=offence.energy_drain(printed),
        paralysis=offence.paralysis(printed),
        afflictions=tuple(
            found for name, text in printed.passages for found in afflictions(name, text)
        ),
        spell_lists=_spell_lists(printed),
        limited_uses=limited_uses(printed),
        area_attacks=area_attacks(printed),
        channel_resistance=first_number(r"\+(\d{1,2})", printed.entry("channel resistance")) or 0,
    )


def _spell_lists(printed: Printed) -> tuple[SpellList, ...]:
    """A list that names no class belongs to the creature's only one."""
    only_class = printed.classes[0][0] if len(printed.classes) == 1 else ""
    return tuple(
        found
        if found.casting_class or found.kind == "spell-like"
        else replace(found, casting_class=only_class)
        for section in printed.sheet.sections
        if (found := spell_list(section.title, section.text)) and found.spells
    )

"""The totals that follow from a hero's race, classes, scores and feats. Her gear is not counted."""

from pydantic import ValidationError

from combat.bestiary.sheet import Sheet
from combat.bestiary.stat_block.offence import base_attack
from combat.bestiary.stat_block.printed import Printed
from combat.rules.model.stats import SCORE_FIELDS, Ability, Save, ability_modifier
from combat.rules.modifiers.size import TO_AC_AND_ATTACKS

from .tables import ADDITIONS, CLASSES, race_in

_SAVES: dict[Save, Ability] = {"fort": "con", "ref": "dex", "will": "wis"}


def worked_out(sheet: Sheet) -> dict[str, int]:
    """By field. One that needs a score that she has not given, or an unknown class, is left out."""
    printed = Printed(sheet)
    scores = {ability: getattr(sheet, field) for ability, field in SCORE_FIELDS.items()}
    bonus = {name: ability_modifier(score) for name, score in scores.items() if score is not None}
    totals = _of_classes(printed, bonus)
    attack = base_attack(printed) if printed.section("Base Attack") else totals.get("base_attack")
    size = TO_AC_AND_ATTACKS[sheet.size or "medium"]
    if race := race_in(sheet.classes):
        totals["speed"] = race.speed
    if "dex" in bonus:
        totals |= {"modifier": bonus["dex"], "touch": 10 + bonus["dex"] + size}
        if sheet.ac is not None:
            totals["flat_footed_ac"] = sheet.ac - max(0, bonus["dex"])
    left = {each for name, _ in printed.classes if name in CLASSES for each in CLASSES[name].leaves}
    totals = {
        name: total + _added(printed, name, bonus)
        for name, total in totals.items()
        if name not in left
    }
    if attack is not None and "str" in bonus:
        agile = printed.has("dex to cmb") or size >= TO_AC_AND_ATTACKS["tiny"]
        trained = sum(
            level - int(CLASSES[name].attack * level)
            for name, level in printed.classes
            if name in CLASSES and 0 < CLASSES[name].full_cmb_from <= level
        )
        totals["cmb"] = (
            attack + trained + bonus["dex" if agile and "dex" in bonus else "str"] - size
        )
        # Touch AC holds all that adds to CMD besides, and size the other way round.
        if (touch := totals.get("touch") if sheet.touch is None else sheet.touch) is not None:
            levels = max(printed.hit_dice, sum(level for _, level in printed.classes))
            defence = levels if printed.has("hit dice to cmd") else attack
            totals["cmd"] = touch + defence + bonus["str"] - 2 * size
    return totals


def with_manoeuvre_totals(sheet: Sheet) -> Sheet:
    """For someone with class levels whose file gives no CMB or no CMD."""
    lacked = [name for name in ("cmb", "cmd") if getattr(sheet, name) is None]
    if not (lacked and sheet.classes) or Printed(sheet).is_fifth_edition:
        return sheet
    found = {name: total for name, total in worked_out(sheet).items() if name in lacked}
    try:
        return Sheet.model_validate(
            dict(sheet) | found | {"worked_out": (*sheet.worked_out, *found)}
        )
    except ValidationError:
        return sheet


def _of_classes(printed: Printed, bonus: dict[Ability, int]) -> dict[str, int]:
    if not printed.classes or any(name not in CLASSES for name, _ in printed.classes):
        return {}
    levels = [(CLASSES[name], level) for name, level in printed.classes]
    totals = {"base_attack": sum(int(each.attack * level) for each, level in levels)}
    for save, ability in _SAVES.items():
        if ability in bonus:
            bases = (2 + level // 2 if save in each.good else level // 3 for each, level in levels)
            totals[save] = sum(bases) + bonus[ability]
    return totals


def _added(printed: Printed, total: str, bonus: dict[Ability, int]) -> int:
    race = (printed.sheet.classes or "").lower().split()
    has = dict.fromkeys([*printed.feats, *race], 1) | dict(printed.classes)
    return sum(
        each.amount if isinstance(each.amount, int) else max(0, bonus.get(each.amount, 0))
        for each in ADDITIONS
        if total in each.to and has.get(each.source, 0) >= each.level
    )

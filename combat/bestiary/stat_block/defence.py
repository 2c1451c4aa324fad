"""The parts of an Armor Class, and the figures for single manoeuvres."""

import re

from combat.bestiary.notation import entries
from combat.rules.model.stat_block import ManoeuvreNumber
from combat.rules.model.stats import ability_modifier
from combat.rules.modifiers.size import TO_AC_AND_ATTACKS

from .printed import Printed

_KINDS = {
    "natural": r"natural|\bnat\b|barkskin",
    "deflection": r"deflect|ring of protection|shield of faith",
    "shield": r"shield|buckler",
    "armor": r"armou?r|mail|plate|leather|hide|chain shirt|padded|bracers",
    "dex": r"\bdex",
}
_BONUS = re.compile(r"([+-] ?\d{1,3}) ([a-z+].{0,40})|([a-z][a-z ]{0,40}) ([+-]\d{1,3})")
_MANOEUVRES = {
    "bull rush": "bull ?rush",
    "dirty trick": "dirty trick",
    "disarm": "disarm",
    "drag": "drag",
    "grapple": "grappl",
    "overrun": "overrun",
    "reposition": "reposition",
    "steal": "steal",
    "sunder": "sunder",
    "trip": "trip",
}


def ac_bonuses(printed: Printed) -> tuple[tuple[str, int], ...]:
    """Those in the AC's brackets, up to the semicolon after which they have conditions."""
    brackets = re.search(r"\(([^();]*)", printed.section("AC").lower())
    listed = (_BONUS.fullmatch(entry) for entry in entries(brackets[1] if brackets else ""))
    bonuses = tuple(
        (_kind(found[2] or found[3]), int((found[1] or found[4]).replace(" ", "")))
        for found in listed
        if found and not re.search(r"\b(?:vs|against)\b", found[0])
    )
    return bonuses or _worked_out(printed)


def _kind(words: str) -> str:
    return next((kind for kind, pattern in _KINDS.items() if re.search(pattern, words)), words)


def _worked_out(printed: Printed) -> tuple[tuple[str, int], ...]:
    """With no brackets, what a touch ignores is a person's armour or a monster's hide."""
    sheet = printed.sheet
    if sheet.ac is None or sheet.touch is None:
        return ()
    dex = ability_modifier(sheet.dex)
    keeps_dex = sheet.flat_footed_ac == sheet.ac and printed.has("keeps dex")
    if sheet.flat_footed_ac is not None and not keeps_dex:
        dex = min(dex, sheet.ac - sheet.flat_footed_ac)
    bonuses = (
        ("armor" if printed.type in ("", "humanoid") else "natural", sheet.ac - sheet.touch),
        ("dex", dex),
        ("size", TO_AC_AND_ATTACKS[sheet.size or "medium"]),
    )
    return tuple(bonus for bonus in bonuses if bonus[1])


def manoeuvre_figures(text: str) -> tuple[ManoeuvreNumber, ...]:
    """Read "+38 (+40 bull rush, disarm, +42 grapple)" or "21 (25 vs. trip)"."""
    brackets = re.split(r"can'?t|cannot", text.lower().partition("(")[2])[0]
    return tuple(
        ManoeuvreNumber(manoeuvre, int(figure))
        for figure, words in re.findall(r"([+-]?\d{1,3})([^\d+)]*)", brackets)
        for manoeuvre in _named(words)
    )


def manoeuvre_immunities(text: str) -> tuple[str, ...]:
    found = re.search(r"(?:can'?t|cannot) be ([^\d)]*)", text.lower())
    return _named(found[1]) if found else ()


def _named(words: str) -> tuple[str, ...]:
    return tuple(name for name, pattern in _MANOEUVRES.items() if re.search(pattern, words))

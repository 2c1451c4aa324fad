"""Cuts stat-block text at its labels. Line breaks carry no meaning, since they fall anywhere."""

import re
from collections.abc import Iterator

from combat.bestiary.notation import outside_brackets, plain_minus
from combat.bestiary.readers.labels import field_for, title_for

_BEFORE_A_NUMBER = (
    "Init|Initiative|(?<!passive )Perception|AC|Armou?r Class|hp|Hit Points|Hit Dice|Fort|Fortitude"
    "|Ref|Reflex|Will|SR|DR|Space|Reach|Base Atk|Base Attack|BAB|CMB|CMD|XP|CR|Challenge"
    "|Challenge Rating"
)
_SCORES = "Str|Dex|Con|Int|Wis|Cha"
_COMBAT = (
    "Senses|Aura|Defensive Abilities|Immune|Immunities|Resist|Resistances|Weaknesses|Weakness"
    "|Melee|Ranged|Special Attacks|Saving Throws|Damage Resistances|Damage Immunities"
    "|Damage Vulnerabilities|Condition Immunities|Source"
)
_LISTS = "Feats|Skills|Racial Modifiers|Languages|SQ|Special Qualities|Combat Gear|Other Gear|Gear"
_ECOLOGY = "Environment|Organization|Treasure"
_TACTICS = "Before Combat|During Combat|Morale|Base Statistics"
_PROSE = "Special Abilities|Description|Actions"
_HEADINGS = "Defen[sc]es?|Offen[sc]e|Statistics|Ecology"
_MAGIC = (
    r"(?:[A-Z][a-z]{2,15} (?:\(_{1,40}\) )?)?(?:Spell- ?[Ll]ike Abilit(?:ies|y)"
    r"|Psychic Magic|(?:Spells|Extracts) (?:Known|Prepared))"
)


def _word(names: str) -> str:
    """These labels are also ordinary words, so they need their capital letter or a colon."""
    return rf"(?:{names}|{names.upper()}|(?i:{names})(?=:))(?![\w'’-])"


_LABEL = re.compile(
    r"(?<![\w'’-])(?=[A-Za-z])(?:"
    rf"(?P<number>(?i:{_BEFORE_A_NUMBER}))(?=:? ?(?:[+-] ?)?\d(?!/day)|:? -)"
    rf"|(?P<score>(?i:{_SCORES}))(?=:? {{0,2}}[\d-])"
    r"|(?P<speed>(?i:Speed|Spd))(?=:? (?i:[a-z]{3,7} )?\d)"
    rf"|(?P<magic>{_MAGIC})"
    rf"|(?P<combat>{_word(_COMBAT)})|(?P<list>{_word(_LISTS)})|(?P<ecology>{_word(_ECOLOGY)})"
    rf"|(?P<tactics>{_word(_TACTICS + '|Tactics')})|(?P<prose>{_word(_PROSE)})"
    rf"|(?P<heading>{_word(_HEADINGS)})(?=:? (?i:AC|hp|Spe?e?d|Melee|Str|Environment|Organi)|$)"
    r")"
)
_ALL_SCORES = r"Str:? [^,]{1,30}, Dex:? [^,]{1,30}, Con:? [^,]{1,30}, Int\b"
_END_OF_TACTICS = re.compile(rf"(?i)(?<!base )statistics:? (?=Str\b)|(?<!are ){_ALL_SCORES}")


def scan(text: str) -> Iterator[tuple[str, str]]:
    """Each label of tidy text with what follows it. What precedes the first has the label ""."""
    label, start = "", 0
    for found in _labels(text):
        yield label, _trim(text[start : found.start()])
        label = "" if found.lastgroup == "heading" else text[found.start() : found.end()]
        label, start = label.replace("\n", " "), found.end()
    yield label, _trim(text[start:])


def _trim(value: str) -> str:
    return value.lstrip(" \n:").rstrip(" \n;,")


def _labels(text: str) -> Iterator[re.Match[str]]:
    """The labels that count. Later in a block, the same words turn up as parts of other text."""
    line = outside_brackets(plain_minus(text)).replace("\n", " ")
    seen: set[str] = set()
    last = kind = ""
    tactics_end = 0
    for found in _LABEL.finditer(line):
        name = field_for(found[0]) or title_for(found[0]) or found[0].lower()
        starts_line = text[found.start() - 1] == "\n"
        if name in seen or (name == "perception" and last == "skills"):
            continue
        if found.start() < tactics_end and found.lastgroup != "tactics":
            continue
        if not _may_follow(kind, found, starts_line=starts_line):
            continue
        if found.lastgroup == "tactics" and not tactics_end:
            # Tactics quote the creature's numbers without its spells or its rage.
            end = _END_OF_TACTICS.search(line, found.end())
            tactics_end = end.start() if end else len(line)
        seen.add(name)
        last, kind = name, found.lastgroup or ""
        yield found


def _may_follow(kind: str, found: re.Match[str], *, starts_line: bool) -> bool:
    if kind in ("prose", "ecology"):
        is_heading = found.lastgroup in ("prose", "ecology", "heading")
        return is_heading and (kind == "ecology" or starts_line or found[0].isupper())
    if kind == "list" and found.lastgroup == "magic":
        return not found[0].endswith("Ability")  # The feat Quicken Spell-Like Ability
    if kind == "list" and found.lastgroup in ("combat", "prose", "tactics"):
        # Feats and qualities have names like "Ranged Disarm" and "Resist Nature's Lure".
        return starts_line or found[0].isupper() or found[0] == "Special Abilities"
    return True

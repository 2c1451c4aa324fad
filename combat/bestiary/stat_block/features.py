"""Class features that can be switched on, and the effects that the figures already count."""

import re

from combat.bestiary.notation import entries
from combat.bestiary.notation.text import first_number, flat
from combat.rules.model.stat_block import Smite

from .printed import Printed

_ALREADY_CAST = re.compile(
    r"([a-z][a-z' /]{2,40})\*? \([^()]{0,20}already (?:cast|included|applied)"
)
_AROUND_A_NAME = re.compile(
    r"^(?:extended|his|her|its|the benefits of|the|oil of|potion of) | \(.*| from (?:his|her) .*|\*"
)
_WITHOUT = re.compile(r"without (.{3,300}?),? (?:the|his|her|its) [^,]{0,60}?statistics")


def alignment(printed: str) -> str:
    """Read "CE" or "chaotic evil"."""
    if re.fullmatch(r"(?i)[LNC][GNE]|N", printed):
        return printed.upper()
    found = re.fullmatch(r"(?:(l)awful|(n)eutral|(c)haotic)(?: ([gne])\w{3,6})?", printed.lower())
    return "".join(filter(None, found.groups())).upper() if found else ""


def included(printed: Printed) -> tuple[str, ...]:
    names = []
    for section in printed.sheet.sections:
        if "already" in section.text:
            names += _ALREADY_CAST.findall(flat(section.text).lower())
    in_tactics = printed.section("Tactics").partition("Base Statistics")[2]
    tactics = f"{printed.section('Base Statistics')} {in_tactics}".lower()
    for listed in _WITHOUT.findall(tactics):
        names += entries(listed, re.compile(r",? and |,"))
    ac = printed.section("AC").lower()
    names += re.findall(r"mage armor|shield of faith|barkskin|haste", ac)
    if re.search(r"\d rag(?:e|ing)|rage -\d", ac) or re.search(r"not (?:blood)?raging", tactics):
        names.append("rage")
    plain = (_AROUND_A_NAME.sub("", name) for name in names)
    return tuple(dict.fromkeys("rage" if "raging" in name else name for name in plain))


def sneak_attack(printed: Printed) -> str:
    pattern = r"sneak attack:? \(?\+?([1-9][0-9]?d[468])\b"
    if found := re.match(pattern, printed.entry(pattern)):
        return found[1]
    rogue = printed.level("rogue") if not printed.is_fifth_edition else 0
    return f"{(rogue + 1) // 2}d6" if rogue else ""


def rage_bonus(printed: Printed) -> int:
    level = printed.level("barbarian") + printed.level("bloodrager")
    if level >= 20 or printed.entry(r"mighty (?:blood)?rage"):
        return 8
    if level >= 11 or printed.entry(r"greater (?:blood)?rage"):
        return 6
    return 4 if level or printed.entry(r"(?:blood)?rage(?: \(?\d|$)") else 0


def rounds_a_day(printed: Printed, name: str) -> int | None:
    pattern = rf"(?:\w+ )?{name} \(?(\d{{1,3}}) rounds?(?:/| per )day"
    return first_number(pattern, printed.entry(pattern))


def smite(printed: Printed) -> Smite | None:
    """Where the bonuses are not printed, they come from Charisma and the level or Hit Dice."""
    entry = printed.entry(r"smite (?:evil|good|law|chaos)")
    paladin = printed.level("paladin") + printed.level("antipaladin")
    if not entry and not paladin:
        return None
    against = re.findall(r"evil|good|law|chaos", entry) or [
        "good" if printed.level("antipaladin") else "evil"
    ]
    attack = _number(r"\+(\d{1,2}) (?:to |on )?attack", entry, max(0, printed.charisma))
    return Smite(
        against=against[0],
        uses=_number(r"(\d{1,2})/day", entry, max(1, (paladin + 2) // 3)),
        attack=attack,
        damage=_number(r"\+(\d{1,2}) (?:to |on )?damage", entry, paladin or printed.hit_dice),
        deflection=attack if paladin or "and ac" in entry else 0,
    )


def inspire_courage(printed: Printed) -> int:
    listed = ", ".join(printed.listed)
    bard = printed.level("bard")
    by_level = (bard + 7) // 6 if bard else int("inspire courage" in listed)
    return _number(r"inspire courage \(?\+(\d)", listed, by_level)


def _number(pattern: str, text: str, otherwise: int) -> int:
    found = first_number(pattern, text)
    return otherwise if found is None else found

"""The shorthand in which stat blocks list attacks, skills and defences."""

import re
from dataclasses import dataclass

from combat.rules.stats import Reduction, Resistance

_DICE = re.compile(r"(?<!\d)\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,5}(?:d\d{1,3})?){0,8}")

_DASH = re.compile("[‐‑‒–—―−]")
_LIST_BREAK = re.compile(r"[,;]")
_WORD_BREAK = re.compile(r"[,;]| (?:and|or) ")
_ATTACK_BREAK = re.compile(r"[,;]|(?<=\)) ?(?:or|and) ")
_BONUSES = re.compile(
    r" (?P<bonuses>[+-]\d{1,3}(?: ?/ ?[+-]\d{1,3}){0,11})"
    r"(?P<manner>(?: (?:melee|ranged|incorporeal|touch|[x×]\d)){0,3}) ?(?:\((?P<effect>_*)|$)"
)
_SKILL = re.compile(r"(?P<name>[^\W\d][^(+]{0,40}?(?: ?\([^()]{0,200}\))?) ?(?P<bonus>[+-]\d{1,3})")


@dataclass(frozen=True)
class Attack:
    """One entry of an attack line, such as "2 claws +8 (1d6+5/19-20 plus grab)"."""

    name: str
    bonuses: tuple[int, ...]
    damage: str | None
    effect: str
    ranged: bool
    touch: bool


def plain_minus(text: str) -> str:
    """Books print a minus as one dash or another. The result has the same length."""
    return _DASH.sub("-", text)


def outside_brackets(text: str) -> str:
    """The text with whatever stands in brackets blanked out, so that positions still match."""
    opened: list[int] = []
    spans: list[tuple[int, int]] = []
    for bracket in re.finditer(r"[()]", text):
        if bracket[0] == "(":
            opened.append(bracket.end())
        elif opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, bracket.start()))
    pieces, done = [], 0
    for start, end in spans:
        pieces += [text[done:start], "_" * (end - start)]
        done = end
    return "".join(pieces) + text[done:]


def entries(text: str, separator: re.Pattern[str] = _LIST_BREAK) -> list[str]:
    """Split a list at the separators that stand outside brackets."""
    breaks = list(separator.finditer(outside_brackets(text)))
    starts = [0, *(found.end() for found in breaks)]
    ends = [*(found.start() for found in breaks), len(text)]
    pieces = (text[start:end].strip() for start, end in zip(starts, ends, strict=True))
    return [piece for piece in pieces if piece]


def dice(text: str) -> str | None:
    """The first dice expression in the text, without spaces."""
    found = _DICE.search(plain_minus(text).lower())
    return found[0].replace(" ", "") if found else None


def attacks(line: str, *, ranged: bool) -> list[Attack]:
    listed = entries(" ".join(plain_minus(line).split()), _ATTACK_BREAK)
    found = (_attack(re.sub("^(?:or|and) ", "", entry), ranged) for entry in listed)
    return [attack for attack in found if attack]


def _attack(entry: str, ranged: bool) -> Attack | None:
    attack = None
    # A name can look like an attack itself: "flail +1 (heavy) +12/+7 (1d10+7)".
    for found in _BONUSES.finditer(outside_brackets(entry)):
        name, effect = entry[: found.start()], entry[slice(*found.span("effect"))]
        bonuses = tuple(int(bonus) for bonus in found["bonuses"].split("/"))
        touch = "touch" in found["manner"] or name.lower().endswith("touch")
        attack = Attack(name, bonuses, dice(effect), effect, ranged, touch)
        if attack.damage:
            break
    name, _, effect = entry.partition(" (")
    if not attack and (damage := dice(effect)):
        # A swarm hits without a roll: "swarm (2d6 plus poison)".
        return Attack(name, (), damage, effect.removesuffix(")"), ranged, touch=False)
    return attack


def skills(line: str) -> dict[str, int]:
    """Each skill's usual bonus. The racial modifiers that may follow are already counted."""
    listed = re.split(r"(?i)racial mod", " ".join(plain_minus(line).split()))[0]
    found = (_SKILL.match(entry) for entry in entries(listed))
    return {skill["name"]: int(skill["bonus"]) for skill in found if skill}


def hit_dice_count(expression: str) -> int | None:
    """How many Hit Dice "3d8+12d10+57" holds."""
    return sum(int(count) for count in re.findall(r"(?<!\d)(\d{1,3})d\d", expression)) or None


def words(line: str) -> tuple[str, ...]:
    """The items of a list such as "acid, cold and fire", in lower case."""
    listed = entries(line.lower(), _WORD_BREAK)
    return tuple(word.removeprefix("and ").removeprefix("or ") for word in listed)


def immunities(line: str) -> tuple[str, ...]:
    """Immunity to "piercing and slashing from nonmagical attacks" is left to the GM to apply."""
    always, *condition = re.split(r" (?:damage )?from non-?magic", line.lower(), maxsplit=1)
    weapons = ("bludgeoning", "piercing", "slashing") if condition else ()
    return tuple(word for word in words(always) if word not in weapons)


def reductions(line: str) -> tuple[Reduction, ...]:
    """Read "10/good and silver, 5/—"."""
    found = re.findall(
        r"(?<!\d)(\d{1,3}) ?/([^,;(\d]*)", outside_brackets(plain_minus(line)).lower()
    )
    return tuple(
        Reduction(int(amount), re.sub(r" (?:and|or|dr)$", "", bypass.strip(" -.")))
        for amount, bypass in found
    )


def resistances(line: str) -> tuple[Resistance, ...]:
    """Read "acid 5, cold 10". A resistance with no amount is only text."""
    found = (re.match(r"([a-z ]{1,30}) (\d{1,3})\b", word) for word in words(line))
    return tuple(Resistance(each[1], int(each[2])) for each in found if each)


def vulnerabilities(line: str) -> tuple[str, ...]:
    """What a list of weaknesses names after "vulnerable to" or before "vulnerability"."""
    pattern = re.compile(r"vulnerab\w{2,7} to (.+)|(\w+) vulnerability$")
    found = (pattern.match(entry) for entry in entries(line.lower()))
    return tuple(word for each in found if each for word in words(each[1] or each[2]))

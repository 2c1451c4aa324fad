"""Damage reduction, resistances, immunities and weaknesses."""

import re

from combat.rules.model.stats import Reduction, Resistance

from .text import entries, outside_brackets, plain_minus, words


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

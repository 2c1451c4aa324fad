"""The built-in rules. Each table of the files in this folder is a `Rule`, under its name.

`like` names an earlier table of the same file, whose fields it takes. Lengths are in rounds: 10 are
a minute, 600 an hour and 14,400 a day.
"""

import tomllib
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from combat.rules.model.rule.form import Rule
from combat.rules.model.rule.printed import NotPrinted, with_parameters
from combat.rules.model.rule.traits import MANOEUVRES
from combat.rules.model.stat_block.spell_list import spell_key

FOLDER = Path(__file__).parent


@lru_cache(maxsize=256)
def plain_name(name: str) -> str:
    """In lower case, and spelled as the books do."""
    name = spell_key(name).replace("defence", "defense").replace("colour", "color")
    return name.replace("armour", "armor").replace("favour", "favor")


def read_file(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / name).read_text(encoding="utf-8"))


def _rules(pattern: str, **common: object) -> list[Rule]:
    rules: list[Rule] = []
    for file in sorted(FOLDER.glob(pattern)):
        tables = read_file(str(file))
        for name, table in tables.items():
            tables[name] = common | tables.get(table.pop("like", ""), {}) | {"name": name} | table
        rules += map(Rule.model_validate, tables.values())
    return sorted(rules, key=lambda rule: rule.name)


def _by_name(rules: Iterable[Rule]) -> dict[str, Rule]:
    return {plain_name(rule.name): rule for rule in rules}


def _by_every_name(rules: Iterable[Rule]) -> dict[str, list[Rule]]:
    named: dict[str, list[Rule]] = {}
    for rule in rules:
        for name in plain_name(rule.name), *rule.listed_as:
            named.setdefault(name, []).append(rule)
    return named


def _granted_powers() -> Iterator[Rule]:
    for kind, source in read_file("power_sources.toml").items():
        ability = source["ability"]
        grant = {
            "classes": dict.fromkeys(source["classes"], 1),
            "ability": ability,
            "uses": f"3 + {ability}",
        }
        for name, power in source["powers"].items():
            yield POWERS[power].model_copy(update=grant | {"comes_with": (f"{name} {kind}",)})


CONDITIONS = _by_name(_rules("conditions.toml"))
AFFLICTIONS = _by_name(_rules("afflictions.toml", supernatural=True))
POWERS = _by_name(_rules("powers.toml"))
SPELLS = POWERS | _by_name(_rules("spells/*.toml"))
SHAPES = _by_name(_rules("shapes.toml"))
ALL_FEATURES = [*_rules("features/*.toml", supernatural=True), *_granted_powers()]
FEATURES = _by_every_name(ALL_FEATURES)
WEAPON_RULES = _by_every_name(_rules("weapons.toml", supernatural=True))
SWITCHES = [each for each in ALL_FEATURES if each.works == "switch"]
# The book's own, and those that a rule gives.
MANOEUVRE_KINDS = (
    *MANOEUVRES,
    *(rule.name.lower() for rule in ALL_FEATURES if "own manoeuvre" in rule.flags),
)
METAMAGIC = {word: rule for rule in ALL_FEATURES for word in rule.adjectives}
# By the energy with which each harms.
CHANNELS = {
    energy: rule
    for rule in SPELLS.values()
    if "channelled energy" in rule.descriptors
    for outcome in rule.outcomes
    for energy in outcome.what
}
COMMON_SWITCHES: list[str] = read_file("common.toml")["switches"]
ANYONES_SWITCHES: list[str] = read_file("common.toml")["anyones_switches"]
COMMON: list[str] = read_file("common.toml")["spells"]
# Those that can simply be put on someone, with no casting.
LASTING = {key: spell for key, spell in SPELLS.items() if spell.is_only_an_effect}


def spell_named(name: str) -> Rule | None:
    return SPELLS.get(plain_name(name))


def lasting_presets(stored: Iterable[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
    """Those of a campaign's that can simply be put on someone."""
    needs_casting = {"outcomes", "instant"}
    return [
        each
        for each in stored
        if needs_casting.isdisjoint(each) or Rule.model_validate(each).is_only_an_effect
    ]


def feature_rules(name: str, classes: Collection[str] = ()) -> list[Rule]:
    """Those with this name: first any of a class that it has, and then any that is of no class."""

    def misfit(rule: Rule) -> tuple[bool, bool]:
        return rule.classes.keys().isdisjoint(classes), bool(rule.classes)

    return sorted(FEATURES.get(plain_name(name), ()), key=misfit)


@lru_cache(maxsize=1024)
def feature_rule(name: str) -> Rule | None:
    """With nothing printed beside it. One that only some creatures mean gives way to a spell."""
    for rule in (each for each in feature_rules(name) if not (each.says and spell_named(name))):
        with suppress(NotPrinted):
            return with_parameters(rule, {})
    return None


def without_metamagic(name: str) -> tuple[str, tuple[str, ...]]:
    """The spell itself, and the words before it: "fireball" and "maximized"."""
    word, _, rest = name.partition(" ")
    if word not in METAMAGIC or not rest or name in SPELLS:
        return name, ()
    spell, words = without_metamagic(rest)
    return spell, (word, *words)


def metamagic_rules(metamagic: Iterable[str]) -> list[Rule]:
    return [METAMAGIC[word] for word in metamagic]


def metamagic_has(metamagic: Iterable[str], flag: str) -> bool:
    return any(flag in rule.flags for rule in metamagic_rules(metamagic))


def slot_levels(metamagic: Iterable[str]) -> int:
    """How much higher a slot it takes."""
    return sum(rule.slot_levels or 0 for rule in metamagic_rules(metamagic))


def levels_without_dc(metamagic: Iterable[str]) -> int:
    """The levels that it adds to a spell's slot, but not to its DC."""
    return slot_levels(each for each in metamagic if not metamagic_has([each], "raised level"))


_SPELLINGS = {
    "paralysed": "paralyzed", "bleeding": "bleed", "flat footed": "flat-footed", "slain": "dead",
    "killed": "dead", "destroyed": "dead", "stabilised": "stable", "stabilized": "stable",
}  # fmt: skip


def condition_key(name: str) -> str | None:
    """The key in `CONDITIONS` of the condition with this name, in any letter case."""
    key = _SPELLINGS.get(name.lower(), name.lower())
    return key if key in CONDITIONS else None

"""The built-in spells. Each table of the files beside this one is a `Preset`, under its name.

`like` names an earlier spell whose fields it takes. Lengths are in rounds: 10 are a minute, 600 an
hour and 14,400 a day.
"""

import tomllib
from collections.abc import Iterable, Mapping
from functools import lru_cache
from importlib.resources import files
from typing import Any

from combat.rules.commands.lookup import Lookup
from combat.rules.effects.presets.form import Preset
from combat.rules.model.stat_block.spell_list import spell_key

# Those that the effect dialog has a button for.
COMMON = (
    "bane", "barkskin", "bear's endurance", "bless", "blur", "bull's strength", "cat's grace",
    "displacement", "divine favor", "enlarge person", "fly", "glitterdust", "haste", "heroism",
    "hold person", "invisibility", "mage armor", "mirror image", "prayer", "protection from evil",
    "reduce person", "shield", "shield of faith", "slow",
)  # fmt: skip


@lru_cache(maxsize=256)
def plain_name(name: str) -> str:
    """In lower case, and spelled as the books do."""
    name = spell_key(name).replace("defence", "defense").replace("colour", "color")
    return name.replace("armour", "armor").replace("favour", "favor")


def _load() -> dict[str, Preset]:
    tables: dict[str, dict[str, Any]] = {}
    for file in (each for each in files(__name__).iterdir() if each.name.endswith(".toml")):
        for name, table in tomllib.loads(file.read_text(encoding="utf-8")).items():
            tables[name] = tables.get(table.pop("like", ""), {}) | table | {"name": name}
    return {plain_name(name): Preset.model_validate(tables[name]) for name in sorted(tables)}


SPELLS = _load()
# Those that can simply be put on someone, with no casting.
LASTING = {key: spell for key, spell in SPELLS.items() if spell.is_only_an_effect}


def preset_named(name: str) -> Preset | None:
    return SPELLS.get(plain_name(name))


def own_preset(lookup: Lookup, name: str) -> Preset | None:
    """The campaign's preset of this name. It comes before a built-in spell's."""
    own = (each for each in lookup.presets if plain_name(each["name"]) == plain_name(name))
    return next(map(Preset.model_validate, own), None)


def lasting_presets(stored: Iterable[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
    """Those of a campaign's that can simply be put on someone."""
    needs_casting = {"outcomes", "instant"}
    return [
        each
        for each in stored
        if needs_casting.isdisjoint(each) or Preset.model_validate(each).is_only_an_effect
    ]

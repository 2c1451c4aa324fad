"""The races and classes whose figures are known."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files

from pydantic import TypeAdapter

from combat.rules.model.stats import Ability, Save, Size


@dataclass(frozen=True)
class Race:
    subtypes: str
    size: Size = "medium"
    speed: int = 30
    senses: str | None = None


@dataclass(frozen=True)
class CharacterClass:
    die: int
    attack: float
    good: tuple[Save, ...]
    caster_lag: int = 0
    full_cmb_from: int = 0  # the level from which CMB counts all of its levels
    leaves: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()  # suggested, beside those that the rules name it for


@dataclass(frozen=True)
class Addition:
    source: str
    to: tuple[str, ...]
    amount: int | Ability
    level: int = 1


_DATA = tomllib.loads(files(__package__).joinpath("tables.toml").read_text("utf-8"))
SKILLS: list[str] = _DATA["skills"]
ADDITIONS = TypeAdapter(list[Addition]).validate_python(_DATA["additions"])
RACES = TypeAdapter(dict[str, Race]).validate_python(_DATA["races"])
CLASSES = TypeAdapter(dict[str, CharacterClass]).validate_python(_DATA["classes"])


def race_in(words: str | None) -> Race | None:
    return next((RACES[word] for word in (words or "").lower().split() if word in RACES), None)

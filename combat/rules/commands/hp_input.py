"""Reading what is typed into the hit point field: 7, +5, t10, n4, 2d6+3, 12,9 fire."""

import re
from dataclasses import dataclass
from typing import Literal

from combat.rules.model import limits
from combat.rules.model.damage import DAMAGE_TYPES
from combat.rules.model.dice import Amount, read_amount

_SHORT = {
    "s": "slashing",
    "p": "piercing",
    "b": "bludgeoning",
    "col": "cold",
    "lightning": "electricity",
    "physical": "weapon",
    "magical": "magic",
}
_WORD = re.compile(r"cold[ -]?iron|[^\s,/]+")
_ENTRY = re.compile(
    r"(?P<mark>[+tn-]?)(?P<numbers>(?:[0-9\s,+%-]|d(?=[0-9%]))*)(?P<words>.*)", re.S
)
_MARKS: dict[str, Literal["heal", "temp_hp"]] = {"+": "heal", "t": "temp_hp"}


@dataclass(frozen=True, slots=True)
class HpInput:
    does: Literal["damage", "heal", "temp_hp"]
    amounts: tuple[Amount, ...]
    types: tuple[str, ...] = ()
    nonlethal: bool = False


def read_types(text: str) -> tuple[str, ...]:
    """Damage types, in full or by any start that fits only one: "slash magic"."""
    return tuple(dict.fromkeys(_damage_type(word) for word in _WORD.findall(text.lower())))


def _damage_type(word: str) -> str:
    word = "cold iron" if word.startswith("cold") and word.endswith("iron") else word
    word = _SHORT.get(word, word)
    fits = [word] if word in DAMAGE_TYPES else [t for t in DAMAGE_TYPES if t.startswith(word)]
    if len(fits) != 1:
        raise ValueError(f"{word!r} is not a damage type. Try {', '.join(fits or DAMAGE_TYPES)}.")
    return fits[0]


def read_hits(text: str) -> tuple[Amount, ...]:
    """One amount, or several with commas between them."""
    if re.search(r",0[0-9]", text):
        raise ValueError("A comma separates hits. Write a thousand as 1000.")
    hits = tuple(read_amount(hit) for hit in text.strip(", ").split(","))
    if len(hits) > limits.LIST:
        raise ValueError(f"One entry can hold at most {limits.LIST} hits.")
    if any(isinstance(hit, int) and hit < 0 for hit in hits):
        raise ValueError("An amount cannot be below 0.")
    return hits


def read_hp_input(text: str) -> HpInput:
    """Damage, unless it starts with + (healing), t (temporary) or n (nonlethal)."""
    match = _ENTRY.fullmatch(text.strip().lower().replace("−", "-"))
    if not match or not match["numbers"].strip():
        raise ValueError("Type 7 for damage, +5 to heal, t10 for temporary hp or n4 for nonlethal.")
    amounts = read_hits(match["numbers"])
    words, said_nonlethal = re.subn(r"\b(?:non-?lethal|nl)\b", "", match["words"])
    if match["mark"] not in _MARKS:
        nonlethal = match["mark"] == "n" or bool(said_nonlethal)
        return HpInput("damage", amounts, read_types(words), nonlethal)
    if match["words"] or len(amounts) > 1:
        raise ValueError("Healing and temporary hit points take one amount and no damage type.")
    return HpInput(_MARKS[match["mark"]], amounts)

"""Reading what is typed into the hit point field: 7, +5, t10, n4, 12,9 fire, 8 slashing, 6 cold."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from combat.rules.model import limits
from combat.rules.model.copying import replace
from combat.rules.model.damage import DAMAGE_TYPES
from combat.rules.model.dice import NOTATION, Amount, read_amount

_SHORT = {
    "s": "slashing",
    "p": "piercing",
    "b": "bludgeoning",
    "col": "cold",
    "lightning": "electricity",
    "physical": "weapon",
    "magical": "magic",
    "thunder": "sonic",
}
_WORD = re.compile(r"cold[ -]?iron|[^\s,/]+")
_ENTRY = re.compile(rf"(?P<mark>[+tn-]?)(?P<numbers>(?:,|{NOTATION})*)(?P<words>.*)", re.S)
# A number that follows a damage type begins another part.
_NEXT_PART = re.compile(r"(?<=[a-z])\s*(?:[,+]|\b(?:and|plus)\b)\s*(?=d?[0-9])")
_MARKS: dict[str, Literal["heal", "temp_hp"]] = {"+": "heal", "t": "temp_hp"}


@dataclass(frozen=True, slots=True)
class HpInput:
    does: Literal["damage", "heal", "temp_hp"]
    amounts: tuple[Amount, ...]
    types: tuple[str, ...] = ()
    nonlethal: bool = False
    plus: tuple[tuple[Amount, tuple[str, ...]], ...] = ()  # parts of other types

    def as_damage(self) -> dict[str, Any]:
        """The fields of a `damage` or an `area` command."""
        plus = [{"amount": amount, "types": types} for amount, types in self.plus]
        return {
            "amount": self.amounts,
            "types": self.types,
            "nonlethal": self.nonlethal,
            "plus": plus,
        }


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
    if thousands := re.search(r"(?<![0-9d])([0-9]{1,2}),([0-9]{3}|0[0-9]+)(?![0-9d])", text):
        first, rest = thousands.groups()
        raise ValueError(
            f"A comma separates hits. Write {first}{rest} for one, or {first}, {rest} for two."
        )
    hits = tuple(read_amount(hit) for hit in text.strip(", ").split(","))
    if len(hits) > limits.LIST:
        raise ValueError(f"One entry can hold at most {limits.LIST} hits.")
    if any(isinstance(hit, int) and hit < 0 for hit in hits):
        raise ValueError("An amount cannot be below 0.")
    return hits


def read_hp_input(text: str) -> HpInput:
    """Damage, unless it starts with + (healing), t (temporary) or n (nonlethal)."""
    first, *others = map(read_part, _NEXT_PART.split(text.lower()))
    if any(other.nonlethal for other in others):
        raise ValueError("Put the nonlethal damage first, or enter it by itself.")
    plus = tuple((amount, other.types) for other in others for amount in other.amounts)
    if len(plus) > limits.LIST:
        raise ValueError(f"One entry can hold at most {limits.LIST} hits.")
    return replace(first, plus=plus)


def read_part(text: str) -> HpInput:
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

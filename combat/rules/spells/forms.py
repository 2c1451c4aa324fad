"""The preset that a name stands for: the GM's own, a built-in one, or what the book says of it."""

import re
from typing import Any

from combat.rules.commands.lookup import BookSpell, Lookup
from combat.rules.effects.presets import SPELLS, own_preset, preset_named
from combat.rules.effects.presets.form import CastingTime, Preset, SpellOutcome
from combat.rules.model import limits
from combat.rules.model.dice import parse
from combat.rules.model.stat_block.limited_use import AreaAttack
from combat.rules.spells.repertoire import Castable

ROUNDS_IN = {"round": 1, "min": 10, "hour": 600, "day": 14_400}
DESCRIPTORS = ("mind-affecting", "fear", "death", "poison", "disease")
_SAVE = re.compile(r"\b(fort|ref|will)[a-z]* ?(half)?")
_LENGTH = re.compile(
    r"\b(\d{1,3}) (round|min|hour|day)[a-z]*\.?(?: ?(?:/|per )(?:caster )?(level))?"
)


def known_form(lookup: Lookup, key: str, entry: Castable | None) -> Preset | None:
    """None where the outcome is for the GM to say."""
    if own := own_preset(lookup, key):
        return own
    if entry and entry.area:
        return area_form(entry.area)
    return None if entry and not entry.spell else preset_named(key)


def open_form(lookup: Lookup, key: str, entry: Castable | None) -> Preset:
    """For a spell with no known outcome. Without its book, a printed DC is taken to be for Will."""
    name = (key[:1].upper() + key[1:])[: limits.NAME]
    if entry and not entry.spell:
        return Preset(name=name, instant=True, supernatural=True)
    if book := lookup.book_spell(key):
        return book_form(name, book)
    has_dc = entry and entry.spell and entry.spell.dc
    return Preset(name=name, instant=True, sr=True, saving_throw="will" if has_dc else None)


def book_form(name: str, book: BookSpell) -> Preset:
    """Its casting time, save, spell resistance and length, from the lines that head it."""
    save, duration = book.save.lower(), book.duration.lower()
    throw, length = _SAVE.search(save), _LENGTH.search(duration)
    fields: dict[str, Any] = {"instant": duration.startswith("instant")}
    if length and not fields["instant"]:
        rounds = min(int(length[1]) * ROUNDS_IN[length[2]], limits.NUMBER)
        fields["rounds_per_level" if length[3] else "rounds"] = rounds
    personal = book.range.lower().startswith("personal")
    return Preset(
        name=name,
        level=book.level,
        reminder=book.summary[: limits.NAME],
        time=casting_time(book.casting_time.lower()),
        aim="self" if personal else "others",
        sr=book.spell_resistance.lower().startswith("yes"),
        saving_throw=throw[1] if throw else None,
        half=bool(throw and throw[2]),
        harmless=personal or "harmless" in save + book.spell_resistance,
        descriptors=tuple(each for each in DESCRIPTORS if each in book.descriptors.lower()),
        **fields,
    )


def casting_time(printed: str) -> CastingTime:
    quick: dict[str, CastingTime] = {"swift": "swift", "immediate": "immediate", "full": "full"}
    if found := next((time for word, time in quick.items() if word in printed), None):
        return found
    return "round" if re.search("round|minute|hour", printed) else "standard"


def area_form(area: AreaAttack) -> Preset:
    """A breath weapon or channelled energy, with its printed dice."""
    name = area.name.capitalize()
    if area.channelled and area.damage:
        channel = SPELLS[f"channel {area.damage[0].type} energy"]
        amount = as_formula(area.damage[0].amount)
        outcomes = tuple(each.model_copy(update={"amount": amount}) for each in channel.outcomes)
        return channel.model_copy(update={"name": name, "outcomes": outcomes})
    return Preset(
        name=name,
        reminder=area.text[: limits.NAME],
        instant=True,
        supernatural=True,
        saving_throw=area.save,
        half=area.half,
        outcomes=tuple(
            SpellOutcome(does="damage", amount=as_formula(part.amount), what=part.type or ())
            for part in area.damage
        ),
    )


def as_formula(amount: str) -> str:
    return "+".join(f"{t.number}d{t.sides}" if t.sides else str(t.number) for t in parse(amount))

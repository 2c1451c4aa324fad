"""Improved Initiative's lists of creatures and players, and its backups."""

import re
from collections.abc import Iterator
from typing import Any

from combat.bestiary.readers import values
from combat.bestiary.readers.containers import parse_json
from combat.bestiary.readers.formats import fifth_edition
from combat.bestiary.readers.limits import Unreadable
from combat.bestiary.readers.record import Record
from combat.bestiary.readers.text import as_dict, as_list, flat
from combat.rules.model.stats import ability_modifier

_BACKUP_KEY = re.compile(
    r"(?:ImprovedInitiative\.)?(?:Creatures|PersistentCharacters|PlayerCharacters)(?P<id>\..+)?"
)
_ABILITY_LISTS = {
    "Traits": "",
    "Actions": "",
    "BonusActions": "bonus action",
    "Reactions": "reaction",
    "LegendaryActions": "legendary",
    "MythicActions": "mythic",
}
_TEXTS = (
    "Source", "Speed", "Senses", "Languages", "Description", "DamageVulnerabilities",
    "DamageResistances", "DamageImmunities", "ConditionImmunities",
)  # fmt: skip


def is_backup(document: dict[str, Any]) -> bool:
    return any(_BACKUP_KEY.fullmatch(key) for key in document)


def backup_entries(document: dict[str, Any]) -> Iterator[object]:
    """The stat blocks of a backup, whose values are JSON inside strings, or why one is lost."""
    for key, value in document.items():
        if not (found := _BACKUP_KEY.fullmatch(key)):
            continue
        try:
            entry = parse_json(value) if isinstance(value, str) else value
        except Unreadable as error:
            yield Unreadable(f"{key[:100]}: {error}")
        else:
            # A key with no id lists the ids, or in some backups the stat blocks themselves.
            yield from [entry] if found["id"] else filter(as_dict, as_list(entry))


def recognises(entry: dict[str, Any]) -> bool:
    return "StatBlock" in entry or "Abilities" in entry or isinstance(entry.get("HP"), dict)


def record(where: str, entry: dict[str, Any]) -> Record:
    block = as_dict(entry.get("StatBlock")) or entry
    found = Record(where)
    found.put("name", entry.get("Name") or block.get("Name"))
    found.put("level" if block.get("Player") == "player" else "cr", block.get("Challenge"))
    for key, notes in (("HP", "hit dice"), ("AC", "ac mods")):
        found.put(key, as_dict(block.get(key)).get("Value"))
        found.put(notes, as_dict(block.get(key)).get("Notes"))
    found.put_all(as_dict(block.get("Abilities")).items())
    found.put_all((key, block.get(key)) for key in _TEXTS)
    _identity(found, flat(block.get("Type")))
    _initiative(found, flat(block.get("InitiativeModifier")) or "0")
    found.put("skills", _bonuses(block.get("Skills")))
    found.put("saves", _bonuses(block.get("Saves")))
    for key, kind in _ABILITY_LISTS.items():
        for ability in map(as_dict, as_list(block.get(key))):
            name, text = flat(ability.get("Name")), flat(ability.get("Content"))
            fifth_edition.add_ability(found, name, text, kind)
    return found


def _identity(found: Record, text: str) -> None:
    if described := values.DESCRIPTOR.match(text):
        found.put_all(described.groupdict().items())
        found.put("alignment", described["outlook"])
    else:
        found.put("classes", text)


def _initiative(found: Record, extra: str) -> None:
    """The file holds only what is added to the Dex modifier."""
    try:
        dex = values.number(found.fields.get("dex", ""))
        found.put("init", ability_modifier(dex) + values.number(extra))
    except ValueError:
        found.problems.append("its initiative needs a Dex score and a number, and was left empty.")


def _bonuses(listed: object) -> list[str]:
    entries = map(as_dict, as_list(listed))
    return [fifth_edition.bonus(each.get("Name"), each.get("Modifier")) for each in entries]

"""Finds the creatures in a JSON document, and which program's shape they have."""

from typing import Any

from pydantic import ValidationError

from combat.bestiary.readers.formats import (
    fifth_edition,
    improved_initiative,
    monster_database,
    unsupported,
)
from combat.bestiary.readers.labels import field_for
from combat.bestiary.readers.limits import Unreadable, check_creatures
from combat.bestiary.readers.record import Findings, Record
from combat.bestiary.readers.text import as_dict, as_list, flat
from combat.bestiary.sheet import Sheet

_LIST_KEYS = ("creatures", "monster", "monsters", "results", "Combatants")


def read(document: object) -> tuple[str, Findings]:
    """The format's name, and its creatures."""
    top = as_dict(document)
    if improved_initiative.is_backup(top):
        return "Improved Initiative backup", _findings(
            list(improved_initiative.backup_entries(top))
        )
    entries = next((top[key] for key in _LIST_KEYS if isinstance(top.get(key), list)), document)
    if top and all(monster_database.recognises(as_dict(each)) for each in top.values()):
        entries = list(top.values())  # It keeps each creature under its page's address.
    entries = [as_dict(each).get("sheet", each) for each in as_list(entries)]
    check_creatures(len(entries))
    for entry in entries:
        unsupported.check_json(as_dict(entry))
        if name := _format_of(as_dict(entry)):
            return name, _findings(entries)
    raise Unreadable("This JSON holds no creatures in a shape that can be read.")


def _format_of(entry: dict[str, Any]) -> str | None:
    if monster_database.recognises(entry):
        return "Pathfinder Monster Database"
    if improved_initiative.recognises(entry):
        return "Improved Initiative list"
    if fifth_edition.recognises(entry):
        return "5e JSON"
    if _is_sheet(entry):
        return "Six Seconds JSON"
    fields = {field_for(key) for key in entry}
    return "JSON" if "name" in fields and fields & {"hp", "ac", "modifier"} else None


def _is_sheet(entry: dict[str, Any]) -> bool:
    return "name" in entry and entry.keys() <= Sheet.model_fields.keys()


def _findings(entries: list[Any]) -> Findings:
    for number, each in enumerate(entries, start=1):
        where, entry = f"Entry {number}", as_dict(each)
        if isinstance(each, Unreadable):
            yield str(each)
        elif monster_database.recognises(entry):
            yield monster_database.record(where, entry)
        elif improved_initiative.recognises(entry):
            yield improved_initiative.record(where, entry)
        elif fifth_edition.recognises(entry):
            yield fifth_edition.record(where, entry)
        elif _is_sheet(entry):
            yield from _sheet(where, entry)
        elif _format_of(entry):
            yield _labelled(where, entry)
        else:
            yield f"{where} is not a creature, and was left out."


def _sheet(where: str, entry: dict[str, Any]) -> Findings:
    try:
        yield Sheet.model_validate(entry)
    except ValidationError:
        # Written by hand, perhaps ("size": "Large"): read what can be, and report the rest.
        record = _labelled(where, {**entry, "sections": None})
        for section in map(as_dict, as_list(entry.get("sections"))):
            record.add_section(flat(section.get("title")), flat(section.get("text")))
        yield record


def _labelled(where: str, entry: dict[str, Any]) -> Record:
    record = Record(where, whole=False)
    record.put_or_keep(entry.items())
    return record

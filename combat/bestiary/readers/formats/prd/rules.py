"""The spells, feats and universal monster rules in a book."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from combat.bestiary.readers.limits import Unreadable
from combat.bestiary.readers.text import from_html, one_line, tidy
from combat.bestiary.reference.rule_text import RuleText
from combat.bestiary.sheet import MAX_TEXT
from combat.rules.model.stat_block.spell_list import spell_key

from .book import Row, body, grouped, tables

MAX_RULES = 5_000

_SPELL_COLUMNS = {
    "school": "school",
    "subschool": "subschool_text",
    "descriptors": "descriptor_text",
    "casting_time": "casting_time",
    "components": "component_text",
    "range": "range",
    "duration": "duration",
    "save": "saving_throw",
    "spell_resistance": "spell_resistance",
}
_LIKE = re.compile(
    r"(?:functions|works) (?:\w+ ){0,2}?(?:like|as) (?:an? |the )?<i>([^<]{3,60})</i>"
)


def read_rules(data: bytes) -> list[RuleText]:
    sections, details, levels, effects = tables(
        data, "sections", "spell_details", "spell_lists", "spell_effects"
    )
    parts = grouped(sections, "parent_id")
    spells = {each.get("section_id"): each for each in details}
    levels_of, effects_of = grouped(levels, "section_id"), grouped(effects, "section_id")
    universal = {
        each.get("section_id") for each in sections if each.get("name") == "Universal Monster Rules"
    }
    listed = [
        section
        for section in sections
        if section.get("type") in ("spell", "feat") or section.get("parent_id", "") in universal
    ]
    if len(listed) > MAX_RULES:
        raise Unreadable(f"This book has more than {MAX_RULES:,} spells, feats and rules.")
    rules = []
    for section in filter(lambda each: _line(each, "name"), listed):
        key, kind = section.get("section_id", ""), section.get("type")
        given: dict[str, Any] = {
            "kind": kind if kind in ("spell", "feat") else "rule",
            "name": _line(section, "name"),
            "source": _line(section, "source"),
            "summary": _line(section, "description"),
            "text": tidy("\n".join(_paragraphs(section, parts)))[:MAX_TEXT],
        }
        if kind == "spell":
            given |= _spell(section, spells.get(key, {}), levels_of[key], effects_of[key])
        try:
            rules.append(RuleText(**given))
        except ValidationError as error:
            raise Unreadable(f"This book's entry for “{given['name'][:80]}” is damaged.") from error
    return rules


def _line(row: Row, column: str) -> str:
    return one_line(tidy(from_html(row.get(column, "")))).lstrip(": ")


def _spell(section: Row, details: Row, levels: list[Row], effects: list[Row]) -> dict[str, Any]:
    like = _LIKE.search(section.get("body", "")[:200])
    return {
        **{field: _line(details, column) for field, column in _SPELL_COLUMNS.items()},
        "levels": {
            _line(each, "class").lower(): each["level"] for each in levels if "level" in each
        },
        "targets": {_line(each, "name"): _line(each, "description") for each in effects},
        "like": spell_key(_line({"name": like[1]}, "name").strip(" ,.")) if like else "",
    }


def _paragraphs(section: Row, parts: dict[str, list[Row]]) -> Iterator[str]:
    """Its text, and that of its parts. A greater or mass spell filed under it stands alone."""
    yield body(section).strip()
    waiting = parts.pop(section.get("section_id", ""), [])[::-1]
    while waiting:
        part = waiting.pop()
        if part.get("type") in ("spell", "feat") or part.get("name") in ("Format", "Location"):
            continue
        title = f"{_line(part, 'name')}: " if part.get("name") else ""
        yield f"{title}{_line(part, 'description')} {body(part).strip()}"
        waiting += parts.pop(part.get("section_id", ""), [])[::-1]

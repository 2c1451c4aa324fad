"""The Pathfinder Reference Document, as the SQLite books of the PSRD-Data project."""

import sqlite3
from collections import defaultdict
from contextlib import closing
from typing import TypeAlias

from combat.bestiary.readers import limits
from combat.bestiary.readers.limits import Unreadable
from combat.bestiary.readers.record import Findings, Record
from combat.bestiary.readers.statblock.scanner import scan
from combat.bestiary.readers.text import from_html, one_line, tidy
from combat.bestiary.readers.values import DESCRIPTOR

Row: TypeAlias = dict[str, str]

_NOT_A_BOOK = "This SQLite file is damaged, or is not a book of the Pathfinder Reference Document."
_MAX_ROWS = 100_000
_MAX_STEPS = 20_000_000
_IDENTITY = ("super_race", "alignment", "creature_type", "creature_subtype")


def recognises(data: bytes) -> bool:
    return data.startswith(b"SQLite format 3\0")


def read(data: bytes) -> Findings:
    sections, creatures, spells = _tables(data, "sections", "creature_details", "creature_spells")
    if not creatures:
        raise Unreadable("This book holds no creatures.")
    by_id = {section.get("section_id"): section for section in sections}
    parts = _grouped([each for each in sections if each.get("type") != "creature"], "parent_id")
    magic = _grouped(spells, "section_id")
    for number, details in enumerate(creatures, start=1):
        key = details.get("section_id", "")
        record = _record(f"Creature {number}", by_id.pop(key, {}), details)
        for spell_list in magic.pop(key, []):
            record.add_section(spell_list.get("name", "").title(), _body(spell_list))
        _add_parts(record, parts, key)
        yield record


def licence(data: bytes) -> str:
    """The text of the licence book, with a blank line between paragraphs."""
    [sections] = _tables(data, "sections")
    if not sections or sections[0].get("name") != "Open Game License":
        raise Unreadable("This is not the licence book of the Pathfinder Reference Document.")
    texts = (tidy(f"{each.get('name', '')} {_body(each).lstrip()}") for each in sections)
    lines = (line.replace(" . ", ". ") for text in texts for line in text.splitlines())
    return "\n\n".join(filter(None, lines))


def _tables(data: bytes, *names: str) -> list[list[Row]]:
    try:
        with closing(sqlite3.connect(":memory:")) as book:
            book.deserialize(data)
            book.text_factory = lambda raw: raw.decode(errors="replace")
            book.set_progress_handler(lambda: 1, _MAX_STEPS)
            book.execute("PRAGMA trusted_schema = OFF")
            return [_rows(book, name) for name in names]
    except (sqlite3.Error, UnicodeDecodeError, MemoryError) as error:
        # SQLite reports some kinds of damage as a failed allocation.
        raise Unreadable(_NOT_A_BOOK) from error


def _rows(book: sqlite3.Connection, table: str) -> list[Row]:
    """A table's stored rows. A view or a computed column would run the file's own SQL."""
    stored = "SELECT 1 FROM sqlite_master WHERE name = ? AND type = 'table' AND rootpage > 0"
    computed = "SELECT 1 FROM pragma_table_xinfo(?) WHERE hidden"
    if not book.execute(stored, [table]).fetchone() or book.execute(computed, [table]).fetchone():
        raise Unreadable(_NOT_A_BOOK)
    cursor = book.execute(f"SELECT * FROM {table}")
    columns = [column[0] for column in cursor.description]
    rows: list[Row] = []
    size = 0
    for cells in cursor:
        rows.append({k: str(v) for k, v in zip(columns, cells, strict=True) if v is not None})
        size += len(columns) + sum(map(len, rows[-1].values()))
        limits.check_unpacked(size)
        if len(rows) > _MAX_ROWS:
            raise Unreadable(f"This book has more than {_MAX_ROWS:,} rows in one table.")
    return rows


def _grouped(rows: list[Row], column: str) -> dict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row.get(column, "")].append(row)
    return groups


def _body(row: Row) -> str:
    return from_html(row.get("body", ""))


def _record(where: str, section: Row, details: Row) -> Record:
    record = Record(where)
    record.put("name", from_html(section.get("name", "")))
    record.put("source", section.get("source"))
    record.put("classes", details.pop("level", None))
    # In a few entries the line with the size, or the one with the initiative, is misfiled.
    if "size" not in details:
        identity = " ".join(details.get(column, "") for column in _IDENTITY)
        if described := DESCRIPTOR.search(identity):
            record.put_all(described.groupdict().items())
            details = {column: text for column, text in details.items() if column not in _IDENTITY}
    if "init" not in details and "hp" in details:
        record.put_all(scan(one_line(tidy(_body(section)[: limits.MAX_BLOCK]))))
    if "cmb" not in details and (attack := details.pop("base_attack", None)):
        record.put_all(scan(tidy(f"Base Atk {attack[: limits.MAX_BLOCK]}")))
    record.put_all((column, from_html(text)) for column, text in details.items())
    record.add_section("Description", from_html(section.get("description", "")))
    return record


def _add_parts(record: Record, parts: dict[str, list[Row]], key: str) -> None:
    """Add the special abilities, tactics and lore that are filed under a creature."""
    waiting = [("Lore", part) for part in reversed(parts.pop(key, []))]
    texts = defaultdict(list)
    while waiting:
        title, part = waiting.pop()
        title = from_html(part.get("name", "")) or title
        texts[title].append(_body(part).strip())
        waiting += [(title, each) for each in reversed(parts.pop(part.get("section_id", ""), []))]
    for title, paragraphs in texts.items():
        record.add_section(title, "\n".join(paragraphs))

"""Opening a book, which is an SQLite file that nobody has vouched for."""

import sqlite3
from collections import defaultdict
from contextlib import closing
from typing import TypeAlias

from combat.bestiary.readers import limits
from combat.bestiary.readers.limits import Unreadable
from combat.bestiary.readers.text import from_html, tidy

Row: TypeAlias = dict[str, str]

_NOT_A_BOOK = "This SQLite file is damaged, or is not a book of the Pathfinder Reference Document."
_MAX_ROWS = 100_000
_MAX_STEPS = 20_000_000


def recognises(data: bytes) -> bool:
    return data.startswith(b"SQLite format 3\0")


def licence(data: bytes) -> str:
    """The text of the licence book, with a blank line between paragraphs."""
    [sections] = tables(data, "sections")
    if not sections or sections[0].get("name") != "Open Game License":
        raise Unreadable("This is not the licence book of the Pathfinder Reference Document.")
    texts = (tidy(f"{each.get('name', '')} {body(each).lstrip()}") for each in sections)
    lines = (line.replace(" . ", ". ") for text in texts for line in text.splitlines())
    return "\n\n".join(filter(None, lines))


def tables(data: bytes, *names: str) -> list[list[Row]]:
    """The rows of these tables. Only `sections` has to be there."""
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
    named = "SELECT 1 FROM sqlite_master WHERE name = ?"
    if table != "sections" and not book.execute(named, [table]).fetchone():
        return []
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


def grouped(rows: list[Row], column: str) -> dict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row.get(column, "")].append(row)
    return groups


def body(row: Row) -> str:
    return from_html(row.get("body", ""))

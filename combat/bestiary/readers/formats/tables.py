"""Spreadsheets: a row for each creature under a row of headings, or bare names and modifiers."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import TypeAlias

from combat.bestiary.notation import plain_minus
from combat.bestiary.readers import labels, limits
from combat.bestiary.readers.record import Findings, Record
from combat.bestiary.readers.text import tidy

Rows: TypeAlias = list[tuple[int, list[str]]]
"""The rows that hold something, each with its number."""

_DELIMITERS = ["\t", "|", ";", ","]  # In a tie, the one least likely to be part of a name wins.
_SAMPLE = 5_000
_ROWS_ABOVE_HEADINGS = 30
_MAX_COLUMNS = 500
_STATISTICS = {"modifier", "hp", "ac", "cr", "dex", "level", "perception"}
_SUMMARY = re.compile(r"(?i)(?:grand |sub)?(?:totals?|sum|average|mean):?")
_MODIFIER = re.compile(r"[+-]? ?\d{1,2}(?:[.,]0{1,2})?")


def from_csv(text: str) -> Rows:
    """The rows of delimited text. Text that is not a table comes out as one column."""
    text = text.replace("\0", "")
    delimiter = max(_DELIMITERS, key=lambda each: _fit(text[:_SAMPLE], each))
    limits.check_nodes(text.count(delimiter) + text.count("\n"), "cells or lines")
    try:
        return numbered(_split(text, delimiter))
    except csv.Error:
        return []


def _fit(sample: str, delimiter: str) -> tuple[int, int]:
    """The right delimiter parts the most headings, or with no headings the most rows."""
    rows = [row for row in _split(sample, delimiter) if len(row) > 1]
    return sum(labels.is_known(cell) for row in rows for cell in row), len(rows)


def _split(text: str, delimiter: str) -> Iterator[list[str]]:
    """Each row's cells. A quotation mark that nothing closes does not swallow the rows below."""
    lines = text.split("\n")
    at = width = 0
    while at < len(lines):
        remaining = (f"{lines[index]}\n" for index in range(at, len(lines)))
        reader = csv.reader(remaining, delimiter=delimiter, skipinitialspace=True)
        cells = next(reader)
        swallowed = lines[at + 1 : at + reader.line_num]
        if any(_is_row(line, delimiter, width) for line in swallowed):
            line = "".join(lines[at].rsplit('"', 1))
            cells, swallowed = (
                next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)),
                [],
            )
        at += 1 + len(swallowed)
        width = width if width > 1 else len(cells)
        yield cells


def _is_row(line: str, delimiter: str, width: int) -> bool:
    """Whether a line that seems to be within a cell has a row's shape, with a number in it."""
    cells = (
        line.partition('"')[0].split(delimiter) if line.count('"') % 2 else line.split(delimiter)
    )
    has_number = any(_MODIFIER.fullmatch(cell.strip()) or cell.isdigit() for cell in cells)
    return has_number and len(cells) >= max(width - 1, 2)


def numbered(rows: Iterable[Sequence[object]]) -> Rows:
    """Tidy a sheet's rows, stopping just past the most that can be imported."""
    cells = ([_cell(cell) for cell in row[:_MAX_COLUMNS]] for row in rows)
    filled = ((n, row) for n, row in enumerate(cells, start=1) if "".join(row).strip("-:"))
    return list(islice(filled, limits.MAX_CREATURES + _ROWS_ABOVE_HEADINGS + 2))


def _cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    # Spreadsheets keep "+3" as text behind an apostrophe or as ="+3".
    return re.sub(r"^'(?=[+-])|^=\"(.*)\"$", r"\1", tidy(str(value)))


def read(rows: Rows) -> Findings | None:
    """The creatures in these rows, or None if they are not a table of creatures."""
    for table in (rows, _turned(rows)):
        for index, (_, cells) in enumerate(table[:_ROWS_ABOVE_HEADINGS]):
            if _are_headings(cells):
                unit = "Row" if table is rows else "Column"
                return _under_headings(cells, table[index + 1 :], unit)
    return None


def read_bare(rows: Rows) -> Findings | None:
    """A list of names, or with no headings a name and an initiative modifier on each row."""
    first = next((cells for _, cells in rows if sum(map(bool, cells)) > 1), [])
    if rows and not first and labels.field_for(rows[0][1][0]) == "name":
        return _under_headings(rows[0][1][:1], rows[1:], "Row")
    start = next((index for index, cell in enumerate(first) if cell), 0)
    if not first or not any(char.isalpha() for char in first[start]):
        return None
    if not _MODIFIER.fullmatch(plain_minus(first[start + 1])):
        return None
    others = max(len(cells) for _, cells in rows) - start - 2
    found = _under_headings([*[""] * start, "Name", "Init", *[""] * others], rows, "Row")
    note = "With no headings, the number after each name was read as its initiative modifier."
    return chain([note] if others else [], found)


def _turned(rows: Rows) -> Rows:
    """Some parties are laid out with a column for each character."""
    firsts = [next(filter(None, cells)) for _, cells in rows]
    if sum(bool(labels.field_for(cell)) for cell in firsts) * 2 < len(rows):
        return []
    columns = zip_longest(*(cells for _, cells in rows[:_MAX_COLUMNS]), fillvalue="")
    return [(number, list(cells)) for number, cells in enumerate(columns, start=1) if any(cells)]


def _are_headings(cells: list[str]) -> bool:
    fields = {labels.field_for(cell) for cell in cells if cell}
    return "name" in fields and bool(fields & _STATISTICS)


def _under_headings(headings: list[str], rows: Rows, unit: str) -> Findings:
    if not rows:
        yield "There is nothing under the headings."
    columns = _columns(headings)
    unread: dict[int, None] = {}
    for number, cells in rows:
        where = f"{unit} {number}"
        record = Record(where, whole=False)
        for index, cell in enumerate(cells):
            if index in columns:
                record.put(headings[index], cell)
        name = record.fields.get("name", "")
        if cells == headings:
            continue
        if any(cells[len(headings) :]):
            yield f"{where} ({name[:40]}) has more cells than there are headings, and was left out."
        elif name and (_SUMMARY.fullmatch(name) or sum(map(bool, cells)) == 1 < len(headings)):
            yield f"{where} (“{name[:40]}”) is not a creature with numbers, and was left out."
        else:
            others = {i: cell for i, cell in enumerate(cells) if cell and i not in columns}
            kept = (f"{_heading(headings, index)}: {cell}" for index, cell in others.items())
            record.add_section(labels.NOT_READ, "\n".join(kept))
            unread |= dict.fromkeys(others)
            yield record
    if unread:
        names = (_heading(headings, index) for index in sorted(unread))
        yield f"Not read, and kept as text: {', '.join(names)}."


def _heading(headings: list[str], index: int) -> str:
    return headings[index][:40] or f"column {index + 1}"


def _columns(headings: list[str]) -> set[int]:
    """The columns to read: for each field the one with the most exact heading."""
    best: dict[str, int] = {}
    for index, heading in sorted(enumerate(headings), key=lambda pair: labels.rank(pair[1])):
        if key := labels.field_for(heading) or labels.title_for(heading):
            best.setdefault(key, index)
    return set(best.values())

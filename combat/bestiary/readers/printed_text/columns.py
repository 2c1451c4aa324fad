"""3.5 prints a stat block as a table, and a family of creatures side by side in one."""

import re

from combat.bestiary.readers.values import DESCRIPTOR

_FIRST_ROW = re.compile(r"(?i)[| \t]{0,9}Hit Dice:? {0,9}?(\t| {2,}|\|)")
_RULE = re.compile(r"[|: \t-]*")
_MOST_HEADINGS = 3
_MOST_COLUMNS = 12


def one_after_another(text: str) -> str:
    """The text with each such table's columns written out as stat blocks of their own."""
    lines = text.split("\n")
    done: list[str] = []
    at = 0
    while at < len(lines):
        if not (first := _FIRST_ROW.match(lines[at])):
            done.append(lines[at])
            at += 1
            continue
        gap = {"\t": r"\t", "|": r"\|"}.get(first[1], " {2,}")
        rows = []
        while at < len(lines) and len(cells := _cells(lines[at], gap)) > 1:
            rows.append(cells)
            at += 1
        if not rows or len(rows[0]) > _MOST_COLUMNS:
            done += [" ".join(row) for row in rows] or [lines[at]]
            at += not rows
            continue
        width = len(rows[0]) - 1
        headings = _take_headings(done, gap, width)
        for column in range(width):
            done += [""] * (width > 1) + [row[column] for row in headings]
            # A cell that spans the table holds for every column.
            done += [f"{row[0].rstrip(':')}: {row[min(column + 1, len(row) - 1)]}" for row in rows]
    return "\n".join(done)


def _cells(line: str, gap: str) -> list[str]:
    return [cell.strip() for cell in re.split(gap, line.strip(" \t|"))]


def _take_headings(above: list[str], gap: str, width: int) -> list[list[str]]:
    """Remove and give the rows of names and of sizes that stand over the table."""
    headings: list[list[str]] = []
    while above and len(headings) < _MOST_HEADINGS:
        if not above[-1].strip():
            break
        if not _RULE.fullmatch(above[-1]):
            cells = _cells(above[-1], gap)
            if len(cells) != width:
                break
            headings.insert(0, cells)
        above.pop()
    if width > 1 and all(DESCRIPTOR.match(row[0]) and row is headings[-1] for row in headings):
        family = next((line.strip() for line in reversed(above[-3:]) if line.strip()), "Column")
        headings.insert(0, [f"{family} {number + 1}" for number in range(width)])
    return headings

"""XLSX workbooks. Every sheet that holds a table of creatures is read."""

import io
import re
import zipfile
from collections import Counter
from xml.etree.ElementTree import Element

from combat.bestiary.readers import limits
from combat.bestiary.readers.containers import check_elements, xml_elements
from combat.bestiary.readers.formats import tables
from combat.bestiary.readers.limits import Unreadable
from combat.bestiary.readers.record import Findings

_DAMAGED = "This workbook is damaged."
_MAX_SHEETS = 100
_CELL = re.compile(r"([A-Za-z]{1,3})([0-9]{1,7})")


def recognises(members: dict[str, bytes]) -> bool:
    return "xl/workbook.xml" in members


def read(members: dict[str, bytes]) -> Findings:
    sheets = _sheets(members)
    for name, rows in sheets.items():
        if found := tables.read(rows) or tables.read_bare(rows):
            yield from found
        elif rows:
            yield f"The sheet “{name[:40]}” has no headings such as Name, Init, HP and AC."


def _sheets(members: dict[str, bytes]) -> dict[str, tables.Rows]:
    from python_calamine import CalamineError, CalamineWorkbook  # Slow to load, and seldom needed.

    parts = {name: data for name, data in members.items() if name.endswith((".xml", ".rels"))}
    check_elements(parts.values())
    extent = _Extent()
    for name in sorted(parts, key=lambda name: "sharedstrings" not in name.lower()):
        extent.measure(parts[name])
    # Packed again, so that the library sees only what was measured.
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    packed.seek(0)
    try:
        workbook = CalamineWorkbook.from_filelike(packed)
        if len(workbook.sheet_names) > min(extent.sheets, _MAX_SHEETS):
            raise Unreadable(f"This workbook is damaged, or has more than {_MAX_SHEETS} sheets.")
        found, cells = {}, 0
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            cells += sheet.total_height * sheet.total_width  # Several names can share one sheet.
            limits.check_nodes(cells, "cells")
            found[name] = tables.numbered(sheet.to_python(skip_empty_area=False))
        return found
    except CalamineError as error:
        raise Unreadable(_DAMAGED) from error


class _Extent:
    """How large a workbook is once loaded.

    A sheet is loaded as a full grid, with its own copy of each shared string. A tiny file with
    one cell in the far corner would take all the memory there is.
    """

    def __init__(self) -> None:
        self.sheets = self.cells = self.characters = 0
        self.string_lengths: Counter[int] = Counter()

    def measure(self, part: bytes) -> None:
        row = rows = columns = strings = 0
        for element in xml_elements(part.decode("utf-8-sig", errors="replace")):
            if element.tag == "si":
                length = sum(map(len, element.itertext()))
                self.string_lengths[strings] = max(length, self.string_lengths[strings])
                strings += 1
                element.clear()
            elif element.tag == "sst":
                limits.check_nodes(_whole(element.get("uniqueCount", "0")), "strings")
            elif element.tag == "row":
                row = _whole(element.get("r", str(row + 1)))
                height, width = self._measure_row(element, row)
                rows, columns = max(rows, height), max(columns, width)
                limits.check_nodes(self.cells + rows * columns, "cells")
            elif element.tag in ("worksheet", "chartsheet"):
                self.sheets += 1
            elif element.tag == "sheetData" and element.find(".//c") is not None:
                raise Unreadable(_DAMAGED)  # A cell outside any row was not measured.
        self.cells += rows * columns

    def _measure_row(self, element: Element, row: int) -> tuple[int, int]:
        """The last row and column in which these cells put a value."""
        column = height = width = 0
        for cell in element.iter("c"):
            column += 1
            if "r" in cell.attrib:
                row, column = _position(cell.attrib["r"])
            if len(cell):
                height, width = max(height, row), max(width, column)
            if cell.get("t") == "s":
                self.characters += self.string_lengths[_whole(cell.findtext("v") or "0")]
        limits.check_unpacked(self.characters)
        element.clear()
        return height, width


def _whole(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,18}", text):
        raise Unreadable(_DAMAGED)
    return int(text)


def _position(reference: str) -> tuple[int, int]:
    if not (found := _CELL.fullmatch(reference)):
        raise Unreadable(_DAMAGED)
    letters = reversed(found[1].upper())
    return int(found[2]), sum((ord(char) - 64) * 26**place for place, char in enumerate(letters))

"""Reads creatures from a file or a paste, working out from the content what it is."""

import re
from dataclasses import dataclass

from combat.bestiary.readers import containers, limits
from combat.bestiary.readers.fields import build
from combat.bestiary.readers.formats import (
    combat_manager,
    herolab,
    json_files,
    obsidian,
    pcgen,
    prd,
    tables,
    workbook,
)
from combat.bestiary.readers.limits import MAX_BYTES, Unreadable
from combat.bestiary.readers.record import Findings, Record
from combat.bestiary.readers.statblock import blocks
from combat.bestiary.readers.text import decode, from_html, tidy
from combat.bestiary.sheet import Sheet

__all__ = ["MAX_BYTES", "Reading", "Unreadable", "read"]

_OTHER_KINDS = {
    b"%PDF": "This is a PDF. Copy the stat block's text out of it, and paste that.",
    b"\xd0\xcf\x11\xe0": "This is an older Office file, or has a password. Save it as XLSX or CSV.",
    b"{\\rtf": "This is rich text. Copy the stat block's text out of it, and paste that.",
    **dict.fromkeys(
        (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"),
        "This is a picture or a recording. Paste the stat block as text.",
    ),
    **dict.fromkeys((b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!"), "Unpack this archive first."),
}
_HTML = re.compile(r"(?i)\s*<(?:!doctype html|html|head|body|meta|div|p|b|h\d|span|table)\b")
_XML = re.compile(r"\s*<[?!A-Za-z]")
_JSON = re.compile(r"\s*(?://.*+\s*+)?(?:\{|\[(?![A-Za-z/]|\[[A-Za-z]))")


@dataclass(frozen=True)
class Reading:
    sheets: list[Sheet]
    problems: list[str]
    format: str


def read(data: bytes) -> Reading:
    """Read at least one creature, or raise Unreadable."""
    try:
        return _collect(*_open(data))
    except Unreadable as error:
        raise Unreadable(tidy(str(error))) from error  # It may quote the file.


def _open(data: bytes) -> tuple[str, Findings]:
    if len(data) > MAX_BYTES:
        raise Unreadable(f"This file is larger than {MAX_BYTES // limits.MEGABYTE} MB.")
    if not data.strip():
        raise Unreadable("There is nothing in it to read.")
    for signature, advice in _OTHER_KINDS.items():
        if data.startswith(signature):
            raise Unreadable(advice)
    if prd.recognises(data):
        return prd.FORMAT, prd.read(data)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _open_archive(containers.unzip(data))
    return _open_text(decode(data))


def _open_archive(members: dict[str, bytes]) -> tuple[str, Findings]:
    if herolab.is_portfolio(members):
        return "Hero Lab portfolio", herolab.read_portfolio(members)
    if workbook.recognises(members):
        return "XLSX workbook", workbook.read(members)
    raise Unreadable("This archive is neither a Hero Lab portfolio nor an XLSX workbook.")


def _open_text(text: str) -> tuple[str, Findings]:
    text = text.replace("\r\n", "\n").replace("\r", "\n").strip("\n")
    text = text.replace("\xa0", " ")  # Web pages indent with these. YAML and JSON do not.
    if text.startswith(("```json", "```xml")):  # As copied from a chat or a forum
        text = text.partition("\n")[2].rstrip().removesuffix("```")
    if _HTML.match(text):
        text = from_html(text)
    elif _XML.match(text):
        return _open_xml(text)
    elif _JSON.match(text):
        return json_files.read(containers.parse_json(text))
    if obsidian.recognises(text):
        return "Obsidian note", obsidian.read(text)
    rows = tables.from_csv(text)
    if found := tables.read(rows):
        return "CSV", found
    if blocks.recognises(text):
        return "Stat block text", blocks.read(text)
    if found := tables.read_bare(rows):
        return "CSV", found
    raise Unreadable(
        "No creatures were found. A stat block needs its AC and hp. A table needs a row of "
        "headings, with Name and one such as Init, HP or AC."
    )


def _open_xml(text: str) -> tuple[str, Findings]:
    root = containers.parse_xml(text)
    if herolab.recognises(root):
        return "Hero Lab XML", herolab.read(root)
    if herolab.is_old_portfolio(root):
        return "Hero Lab portfolio", herolab.read_old_portfolio(root)
    if pcgen.recognises(root):
        return "PCGen XML", pcgen.read(root)
    if combat_manager.recognises(root):
        return "Combat Manager XML", combat_manager.read(root)
    raise Unreadable("This XML is not from Hero Lab, PCGen or Combat Manager.")


def _collect(format_name: str, findings: Findings) -> Reading:
    found = []
    for finding in findings:  # Count first, so that too many are refused before any is parsed.
        found.append(finding)
        limits.check_creatures(len(found))
    sheets: list[Sheet] = []
    problems: list[str] = []
    for finding in found:
        if isinstance(finding, Record):
            sheet, unread = build(finding)
            sheets += [sheet] if sheet else []
            problems += unread
        elif isinstance(finding, Sheet):
            sheets.append(finding)
        else:
            problems.append(finding)
    if not sheets:
        raise Unreadable(" ".join(["No creatures were found.", *problems[:3]]))
    if (more := len(problems) - limits.MAX_PROBLEMS) > 0:
        problems[limits.MAX_PROBLEMS :] = [f"There are {more:,} more problems."]
    return Reading(sheets, [tidy(problem) for problem in problems], format_name)

"""Formats that are known and not read, each with what to do instead."""

import re
from typing import Any

from combat.bestiary.readers.limits import Unreadable

_BY_HAND = "Type the name, initiative, AC and hit points into a new sheet or a spreadsheet instead."
_SIGNATURES = {
    b"%PDF": "This is a PDF. Copy the stat block's text out of it, and paste that.",
    b"\xd0\xcf\x11\xe0": "This is an older Office file, or has a password. Save it as XLSX or CSV.",
    b"{\\rtf": "This is rich text. Copy the stat block's text out of it, and paste that.",
    **dict.fromkeys(
        (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"),
        "This is a picture or a recording. Paste the stat block as text.",
    ),
    **dict.fromkeys((b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!"), "Unpack this archive first."),
    b"PCGVERSION:": "This is PCGen's own file. Export the character from PCGen as XML instead.",
}
# Only the second edition has a creature level, or prints modifiers in place of scores.
_SECOND_EDITION = re.compile(
    r"(?:Creature|CREATURE|Hazard|HAZARD)\s{1,9}[–−-]?\d{1,2}\b(?s:.{0,1500}?)"
    r"\bAC\W{1,4}\d+[^;\n]{0,80}[;,]\s{1,3}\**Fort\b"
    r"|\bStr\W{1,4}?[+–−-]\d, \**Dex\W{1,4}?[+–−-]\d, (?s:.{0,600}?)\bAC\W{1,4}\d+[^;\n]{0,80};"
)


def check_bytes(data: bytes) -> None:
    for signature, advice in _SIGNATURES.items():
        if data.startswith(signature):
            raise Unreadable(advice)


def check_text(text: str) -> None:
    if _SECOND_EDITION.search(text) and not re.search(r"\bInit\W{1,4}\d", text):
        raise Unreadable(
            f"This is a Pathfinder Second Edition (PF2e) stat block, which is not read. {_BY_HAND}"
        )


def check_json(entry: dict[str, Any]) -> None:
    if isinstance(entry.get("build"), dict):
        raise Unreadable(f"This is a Pathbuilder 2e export, which is not read. {_BY_HAND}")
    if "items" in entry and any(isinstance(entry.get(key), dict) for key in ("system", "data")):
        raise Unreadable(
            "This is a Foundry VTT actor, which is not read: Foundry works its totals out as it "
            "runs. Paste the creature's stat block as text instead."
        )

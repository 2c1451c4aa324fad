"""Plain text, out of bytes, HTML and nested data."""

import html
import re
from typing import Any
from unicodedata import normalize

from combat.bestiary.readers.limits import Unreadable

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_32", "cp1252"]
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u2060\ufeff"
    r"\ud800-\udfff]"
)
# Fractions, ligatures and full-width forms. Normalising everything would turn 5² into 52.
_FRACTION = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])")
_TYPESET = re.compile(r"[¼-¾⅐-⅞⁄ﬀ-ﬆ\uff01-\uff5e]+")
_BREAKING_TAG = re.compile(r"(?i)</?(?:p|br|div|li|tr|h\d)\b[^<>]{0,500}>")
_CELL_END = re.compile(r"(?i)\s{0,99}(?:</p>\s{0,99})?</t[dh]>\s{0,99}")
_CELL_START = re.compile(r"(?i)<t[dh]\b[^<>]{0,500}>\s{0,99}(?:<p\b[^<>]{0,500}>)?")
_NOT_TEXT = re.compile(r"(?is)<(script|style|title)\b.*?(?:</\1>|\Z)|<[!?][^<>]{0,500}>")
_TAG = re.compile(r"</?[A-Za-z][^<>]{0,500}>")


def decode(data: bytes) -> str:
    import charset_normalizer  # Slow to load, and a fight needs none of it.

    matches = charset_normalizer.from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False
    )
    # Dashes and signs make UTF-8 stat blocks rank below their own garbling in Windows-1252.
    best = min(matches, key=lambda each: each.encoding != "utf_8" or b"\0" in data, default=None)
    if best is None:
        raise Unreadable("This file is not text, or not in a common encoding. Save it as UTF-8.")
    return str(best).lstrip("\ufeff")


def tidy(text: str) -> str:
    """The text with single spaces, plain line ends and no ligatures or invisible characters."""
    text = _INVISIBLE.sub("", text)
    if _TYPESET.search(text):
        text = _TYPESET.sub(lambda run: normalize("NFKC", run[0]), _FRACTION.sub(" ", text))
        text = text.replace("⁄", "/")
    return "\n".join(" ".join(line.split()) for line in text.splitlines()).strip()


def one_line(text: str) -> str:
    """Join broken lines, and the words that were broken at a hyphen."""
    return " ".join(re.sub(r"(?<=[a-z]-)\n(?=[a-z])", "", text).split())


def from_html(markup: str) -> str:
    if "<" in markup:
        markup = _CELL_END.sub("\t", _CELL_START.sub("", _NOT_TEXT.sub("", markup)))
        markup = _TAG.sub("", _BREAKING_TAG.sub("\n", markup))
    # The reference books leave the semicolon off a dash that ends a field.
    return re.sub(r"\n{2,}", "\n", html.unescape(markup).replace("&mdash", "—"))


def flat(value: object, separator: str = ", ") -> str:
    """Any JSON or YAML value as a stat block would print it."""
    if value is None or isinstance(value, bool):
        return ""
    if isinstance(value, dict):
        parts = (f"{key} {flat(item)}".strip() for key, item in value.items())
    elif isinstance(value, list):
        parts = (flat(item) for item in value)
    else:
        return str(value)
    return separator.join(part for part in parts if part)


def as_dict(value: object) -> dict[str, Any]:
    """Files are not always shaped as their format says; a wrong shape reads as empty."""
    return value if isinstance(value, dict) else {}


def as_list(value: object) -> list[Any]:
    if isinstance(value, list):
        return value
    return [] if value is None else [value]


def armour_parts(bonuses: dict[str, str]) -> str:
    """What makes up an Armor Class, as stat blocks print it: "(+3 armor, +2 Dex)"."""
    parts = [f"{signed(bonus)} {name}" for name, bonus in bonuses.items() if bonus.strip("+0")]
    return f"({', '.join(parts)})" if parts else ""


def signed(number: str) -> str:
    """A bonus as stat blocks print it, with its plus sign."""
    return f"+{number}" if number[:1].isdigit() else number

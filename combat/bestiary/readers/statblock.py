"""Stat blocks as text, pasted from a site, a PDF or a character builder: one or many."""

import re
from collections.abc import Iterator

from combat.bestiary.notation import outside_brackets, plain_minus
from combat.bestiary.readers import headers
from combat.bestiary.readers.labels import field_for, title_for
from combat.bestiary.readers.limits import MAX_BLOCK, check_creatures
from combat.bestiary.readers.record import Findings, Record
from combat.bestiary.readers.scanner import scan
from combat.bestiary.readers.text import one_line, tidy
from combat.bestiary.readers.values import DESCRIPTOR

# Every stat block has an initiative or an Armor Class near its top.
_MARK = re.compile(
    r"(?i)\b(?:(?P<init>Init(?:iative)?)|AC|Armou?r\sClass)[*_:]{0,3}\s{0,4}(?:[+–−‑—-]\s?)?\d"
)
_SECOND_OPINION = re.compile(
    r"(?i)\b(?:hp|Hit\sPoints|Fort|touch|Senses|CR)[*_:]{0,3}\s{0,4}[+\d]|\d hp\)|\bSenses\s"
)
_DECORATION = re.compile(
    r"(?m)^(?:[-=_*~] ?){3,}$|^(?:[#>] ?){1,6}(?:- )?|\*\*|__|\[/?[biu]\]"
    r"|^Hero Lab\S? and the Hero Lab logo.*|^Pathfinder\S? and associated marks.*"
)
_LINK = re.compile(r"\[([^\[\]\n]{1,100})\]\(https?:[^()\s]{1,300}\)")
_SCORE_TABLE = re.compile(
    r"(?i)STR[\s|]+DEX[\s|]+CON[\s|]+INT[\s|]+WIS[\s|]+CHA[\s|:-]{1,100}"
    + r"(\d{1,2})\s?\([^()]{1,4}\)[\s|]{0,5}" * 6
)
_LOOK_BACK = 1_500


def recognises(text: str) -> bool:
    return bool(_MARK.search(text) and _SECOND_OPINION.search(text))


def read(text: str) -> Findings:
    text = tidy(_DECORATION.sub("", _LINK.sub(r"\1", tidy(text))))
    text = _SCORE_TABLE.sub(r"Str \1, Dex \2, Con \3, Int \4, Wis \5, Cha \6\n", text)
    text = re.sub(r"\n{3,}", "\n\n", text)
    if text.count("\n\n") * 2 > text.count("\n") * 0.8:
        text = text.replace("\n\n", "\n")  # Some sites paste with a blank line after every line.
    found = []
    for header in _headers(text):
        found.append(header)
        check_creatures(len(found))
    ends = [*(header.start for header in found[1:]), len(text)]
    for number, (header, end) in enumerate(zip(found, ends, strict=False), start=1):
        yield _record(f"Stat block {number}", header, text, end)


def _headers(text: str) -> Iterator[headers.Header]:
    """Find where each creature starts, by looking back from its initiative or Armor Class."""
    seen: set[bool] = set()
    previous = 0
    for mark in _MARK.finditer(text):
        is_init = bool(mark["init"])
        start = max(previous, mark.start() - _LOOK_BACK)
        previous = mark.end()
        if not seen or _starts_another(text[start : mark.start()], is_init, seen):
            yield headers.find(text, start, mark.start(), first=not seen)
            seen = set()
        seen.add(is_init)


def _starts_another(lead: str, is_init: bool, seen: set[bool]) -> bool:
    """Tactics and abilities also quote these numbers: "swallow whole (AC 15, 9 hp)"."""
    line = plain_minus(lead).replace("\n", " ")
    quoted = list(re.finditer(r"(?i)base statistics|statistics are", line))
    if quoted:
        return headers.shows_in(line[quoted[-1].end() :])
    if is_init not in seen:
        return bool(headers.RATING.search(outside_brackets(line)))
    if is_init:
        return line.rfind("(") <= line.rfind(")") or headers.shows_in(line)
    return headers.shows_in(line[-300:]) or bool(re.search(r"\n\n[^\n.(]{1,60}\n?\Z", lead))


def _record(where: str, header: headers.Header, text: str, end: int) -> Record:
    record = Record(where)
    record.put("name", header.name or "Unnamed creature")
    record.put("cr", header.rating)
    if header.doubt:
        record.problems.append(header.doubt)
    if end - header.end > MAX_BLOCK:
        record.problems.append(f"only its first {MAX_BLOCK:,} characters were read.")
    parts = list(scan(text[header.end : min(end, header.end + MAX_BLOCK)].strip()))
    label, value = parts[-1]
    if title_for(label) not in ("Special Abilities", "Description") and "\n\n" in value:
        value, _, rest = value.partition("\n\n")
        parts[-1:] = [(label, value), ("Description", rest)]
    for label, value in parts:
        _keep(record, label, value)
    record.initiative_is_dex = any(label.lower() == "challenge" for label, _ in parts)
    return record


def _keep(record: Record, label: str, value: str) -> None:
    key = field_for(label)
    if key in ("xp", "source") or not label:
        value = _take_identity(record, key, value)
    if key == "cr" and (xp := re.search(r"\(([\d,]{1,9}) XP\)", value)):
        record.put("xp", xp[1])
        record.add_section("Special Abilities", value[xp.end() :])
    if key:
        record.put(label, value)
    elif title := title_for(label):
        record.add_section(
            title, value if title.startswith(("Spell", "Special Ab")) else one_line(value)
        )
    else:
        record.add_section(label.title() if label.isupper() else label or "Description", value)


def _take_identity(record: Record, key: str | None, text: str) -> str:
    """Read the unlabelled lines under the name, and give back the label's own value."""
    own = ""
    if key == "source":
        own, _, text = text.partition("\n")
    elif key == "xp" and (amount := re.match(r"\d{1,3}(?:[,. ]\s?\d{3}\b)+|\d+", text)):
        own, text = amount[0], text[amount.end() :].removeprefix(" each")
    line = one_line(text)
    if described := DESCRIPTOR.search(line):
        record.put("alignment", described["alignment"] or described["outlook"])
        for part in ("size", "type", "subtypes"):
            record.put(part, described[part])
        classes = line[: described.start()].strip()
        if classes != record.fields["name"]:
            record.put("classes", classes)
        line = line[described.end() :]
    record.add_section("Description", line.strip(" ,;"))
    return own

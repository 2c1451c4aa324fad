"""Stat blocks as text, pasted from a site, a PDF or a character builder: one or many."""

import re
from collections.abc import Iterator

from combat.bestiary.notation import outside_brackets, plain_minus
from combat.bestiary.readers.formats.fifth_edition import add_ability
from combat.bestiary.readers.labels import field_for, title_for
from combat.bestiary.readers.limits import MAX_BLOCK, check_creatures
from combat.bestiary.readers.record import Findings, Record
from combat.bestiary.readers.statblock import headers
from combat.bestiary.readers.statblock.scanner import scan
from combat.bestiary.readers.text import one_line, tidy
from combat.bestiary.readers.values import ALIGNMENT, DESCRIPTOR

# Every stat block has an initiative or an Armor Class near its top.
_MARK = re.compile(
    r"(?i)(?:\b|(?<=DEFENSE))(?:(?P<init>Init(?:iative)?)|AC|Armou?r\sClass)[*_:]{0,3}\s{0,4}"
    r"(?:[+–−‑—-]\s?)?\d+(?P<in_prose>\s(?:in|on|when|while|against|and)\b)?"
)
_SECOND_OPINION = re.compile(
    r"(?i)\b(?:hp|Hit\sPoints|Fort|touch|Senses|CR)[*_:]{0,3}\s{0,4}[+\d]|\d hp\)|\bSenses\s"
)
# What sites, editors and older books do to a stat block, and how each is undone.
_REPAIRS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\[([^\[\]\n]{1,100})\]\(https?:[^()\s]{1,300}\)", r"\1"),
        (r"(?m)^(?:[-=_~] ?){3,200}$|^(?:[#>] ?){1,6}(?:- )?|\*|__|\[/?[biu]\]|Size/Type:", ""),
        (r"(?m)^(?:Hero Lab\S? and the Hero Lab logo|Pathfinder\S? and associated marks).*", ""),
        # Copying from a page can run its lines together: "Perception +4DEFENSEAC 15".
        (r"(DEFENSE|OFFENSE|TACTICS|STATISTICS|ECOLOGY)(?=[A-Z]\w)", r" \1 "),
        (rf"(?<=[a-z\d)])(?=(?:CR|XP|Init|Fort) [+–-]?\d|{ALIGNMENT} [A-Z][a-z]{{3}})", " "),
        (r"\b(XP [\d,]{1,9})\s(CR [\d/]{1,5})", r"\2 \1"),
        (r"Space/Reach:? ([^\n.]{1,12})\.?/", r"Space \1.; Reach "),
        (
            r"(?i)STR[\s|]{1,9}DEX[\s|]{1,9}CON[\s|]{1,9}INT[\s|]{1,9}WIS[\s|]{1,9}CHA[\s|:-]{1,99}"
            + r"(\d{1,2})\s?\([^()]{1,4}\)[\s|]{0,5}" * 6,
            r"Str \1, Dex \2, Con \3, Int \4, Wis \5, Cha \6\n",
        ),
    )
]
_QUOTED_NUMBERS = re.compile(r"(?i)base statistics|statistics are")
_LOOK_BACK = 1_500
_MOST_MARKS_A_BLOCK = 10


def recognises(text: str) -> bool:
    return bool(_MARK.search(text) and _SECOND_OPINION.search(text))


def read(text: str) -> Findings:
    text = tidy(text)
    for pattern, replacement in _REPAIRS:
        text = pattern.sub(replacement, text)
    text = re.sub(r"\n{3,}", "\n\n", tidy(text))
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
    for count, mark in enumerate(_MARK.finditer(text)):
        check_creatures(count // _MOST_MARKS_A_BLOCK)
        is_init = bool(mark["init"])
        start = max(previous, mark.start() - _LOOK_BACK)
        if seen and mark["in_prose"]:
            continue
        previous = mark.end()
        if not seen or _starts_another(text[start : mark.start()], is_init, seen):
            yield headers.find(text, start, mark.start(), first=not seen)
            seen = set()
        seen.add(is_init)


def _starts_another(lead: str, is_init: bool, seen: set[bool]) -> bool:
    """Tactics and abilities also quote these numbers: "swallow whole (AC 15, 9 hp)"."""
    line = plain_minus(lead).replace("\n", " ")
    quoted = list(_QUOTED_NUMBERS.finditer(line))
    if quoted:
        return headers.shows_in(line[quoted[-1].end() :])
    if is_init not in seen:
        return bool(headers.RATING.search(outside_brackets(line)))
    if is_init:
        return line.rfind("(") <= line.rfind(")") or headers.shows_in(line)
    # In notes typed by hand, a name is all that stands above the next Armor Class.
    name_line = re.search(r"(\n?)\n[A-Z][^\n.(]{0,60}(?:\n(?i:hp)[^\n]{1,30})?\n?\Z", lead)
    is_named = name_line and (name_line[1] or (len(lead) < 100 and "(" not in lead))
    return bool(is_named) or headers.shows_in(line[-300:])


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
    elif label.lower() == "actions":
        _keep_actions(record, value)
    elif title := title_for(label):
        record.add_section(
            title, value if title.startswith(("Spell", "Special Ab")) else one_line(value)
        )
    else:
        record.add_section(label.title() if label.isupper() else label or "Description", value)


def _keep_actions(record: Record, text: str) -> None:
    """In 5e each action starts a line with its name and a full stop."""
    before, *actions = re.split(r"(?m)^([A-Z][\w ()/'’–-]{1,40})\. (?=[A-Z])", text)
    record.add_section("Actions", before)
    for name, action in zip(actions[::2], actions[1::2], strict=True):
        add_ability(record, name, action)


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

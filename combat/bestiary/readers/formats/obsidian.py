"""Obsidian notes for the Fantasy Statblocks plugin, front matter, and plain YAML."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import yaml

from combat.bestiary.notation import entries
from combat.bestiary.readers import limits
from combat.bestiary.readers.formats import fifth_edition, monster_database
from combat.bestiary.readers.labels import ABILITIES, field_for, title_for
from combat.bestiary.readers.limits import Unreadable
from combat.bestiary.readers.record import Findings, Record
from combat.bestiary.readers.text import as_dict, flat

_FENCE = re.compile(r"(?mi)^[> \t]{0,20}(?:`{3,9}|~{3,9})[ \t]{0,9}(statblock)?[ \t]{0,99}$")
_YAML_NOTE = re.compile(r"(?mi)^(?:statblock: *\"?true|layout: .{0,40}Layout|(?:pf1e_)?stats: *\[)")
_KEY = re.compile(r"(?m)^[\"']?(\w[\w -]{0,40})[\"']?:(?=\s|$)")
_NESTED_TEXT = re.compile(r"(?m)^([ -]{1,20}(?:name|desc): )([^\"'|>\n].*)")
_LINK = re.compile(r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]|]{1,200})\]\]")
_ABILITY_LISTS = {
    "traits": "",
    "special_abilities": "",
    "actions": "",
    "bonus_actions": "bonus action",
    "reactions": "reaction",
    "legendary_actions": "legendary",
    "lair_actions": "lair",
}
_OWN_FIGURE = ("value", "total", "bonus", "max", "average", "normal")
_TITLES = {"title", "title1", "title2"}
# Keys that are read apart, or that are about the note and not the creature.
_NOT_FIELDS = (
    "stats", "pf1e_stats", "skillsaves", "title", "layout", "statblock", "image", "token", "tags",
    "aliases", "cssclass", "cssclasses", "created", "updated", "columns", "dice", "bestiary",
)  # fmt: skip
_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader


def recognises(text: str) -> bool:
    if any(fence[1] for fence in _FENCE.finditer(text)) or _YAML_NOTE.search(text):
        return True
    return _names_a_creature(_front_matter(text))


def is_yaml(text: str) -> bool:
    """Whether the text is nothing but keys with their values, for one creature or several."""
    first = next(_documents(text), "")
    margin = (line for line in first.splitlines() if line[:1] not in " \t-#")
    return all(map(_KEY.match, margin)) and _names_a_creature(first)


def read_yaml(text: str) -> Findings:
    return _findings(_documents(text))


def _documents(text: str) -> Iterator[str]:
    """A creature ends at a `---`, at the next item of a list, or where its first key recurs."""
    text = re.sub(r"\A(?:(?:#.*|---|(?:creatures|monsters):)? *\n)+", "", text)
    if item := re.match(r" {0,8}- ", text):
        text = re.sub(rf"(?m)^ {{{item.end()}}}", "", re.sub(rf"(?m)^{item[0]}", "---\n", text))
    first = _KEY.search(text)
    breaks = rf"(?m)^---$|^(?={re.escape(first[0])})" if first else r"(?m)^---$"
    return (each for each in re.split(breaks, text) if each.strip())


def _front_matter(text: str) -> str:
    front, end, body = text[3:].partition("\n---")
    # With a second creature after it, the `---` parts two YAML documents.
    return front if text.startswith("---") and end and not _names_a_creature(body) else ""


def _names_a_creature(block: str) -> bool:
    keys = {key.lower() for key in _KEY.findall(block[: limits.MAX_BLOCK])}
    fields = set(map(field_for, keys))
    return bool(("name" in fields or keys & _TITLES) and fields & {"ac", "hp"})


def read(text: str) -> Findings:
    front = text[3:].partition("\n---")[0] if text.startswith("---") else ""
    blocks = list(_blocks(text))
    if front and (not blocks or _YAML_NOTE.search(front)):
        blocks = [front]
    return _findings(blocks or [text])


def _findings(blocks: Iterable[str]) -> Findings:
    for number, block in enumerate(blocks, start=1):
        where = f"Stat block {number}"
        if len(block) > limits.MAX_BLOCK:
            yield f"{where} is longer than {limits.MAX_BLOCK:,} characters, and was left out."
            continue
        entry = dict(_keys(block))
        if (other := entry.get("monster") or entry.get("creature")) and "hp" not in entry:
            yield f"{where} only points to “{flat(other)[:80]}” in the plugin's own bestiary."
        elif monster_database.recognises(entry):
            yield monster_database.record(where, entry)
        else:
            yield _record(where, entry)


def _blocks(text: str) -> Iterator[str]:
    fences = _FENCE.finditer(text)
    for fence in fences:
        if fence[1]:
            closing = next(fences, None)
            block = text[fence.end() : closing.start() if closing else None]
            indent = fence[0][: len(fence[0]) - len(fence[0].lstrip("> \t"))]
            yield block.replace(f"\n{indent}", "\n")


def _keys(block: str) -> Iterator[tuple[str, object]]:
    """Each key is read alone, because real notes are often not valid YAML as a whole."""
    _, *parts = _KEY.split(block)
    for key, text in zip(parts[::2], parts[1::2], strict=True):
        yield key.lower(), _value(_LINK.sub(r"\1", text))


def _value(text: str) -> object:
    """YAML, or failing that YAML with its prose quoted, or failing that the text itself."""
    quoted = _NESTED_TEXT.sub(lambda line: line[1] + json.dumps(line[2], ensure_ascii=False), text)
    for attempt in (text, quoted):
        try:
            return as_dict(_load(f"value:{attempt}")).get("value")
        except yaml.YAMLError:
            continue
    return text


def _load(text: str) -> object:
    depth = 0
    for event in yaml.parse(text, _LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        limits.check_depth(depth)
        if isinstance(event, yaml.ScalarEvent | yaml.CollectionStartEvent) and event.anchor:
            raise Unreadable("YAML with anchors and aliases is not read. Write the values out.")
    return yaml.load(text, _LOADER)  # The base loader builds only strings, lists and mappings.


def _record(where: str, entry: dict[str, Any]) -> Record:
    record = Record(where, initiative_is_dex="stats" in entry and "ini" not in entry)
    scores = entries(flat(entry.get("pf1e_stats") or entry.get("stats")).strip("[] \n"))
    if len(scores) == len(ABILITIES):
        for ability, score in zip(ABILITIES, scores, strict=True):
            record.put(ability, "-" if score == "None" else score)
    elif scores:
        record.problems.append("its ability scores are not a list of six, and were left empty.")
    if isinstance(entry.get("saves"), list):
        entry["saves"] = fifth_edition.bonuses(entry["saves"])
    record.put("skills", fifth_edition.bonuses(entry.get("skillsaves")))
    entry.pop("sources", None)
    titled = {key: value for key, value in entry.items() if _has_titles(value)}
    given = {key: value for key, value in entry.items() if key not in (*titled, *_NOT_FIELDS)}
    record.put_or_keep((key, _lines(key, value)) for key, value in given.items())
    record.put("name", entry.get("title"))
    for key, listed in titled.items():
        for item in map(as_dict, listed):
            name, text = flat(item.get("name")), flat(item.get("desc"))
            if key in _ABILITY_LISTS:
                fifth_edition.add_ability(record, name, text, _ABILITY_LISTS[key])
            elif "spell" in key:
                title = title_for(key) or key.replace("_", " ").title()
                record.add_section(title, f"{name} {text}")
            else:
                record.add_section(title_for(name) or name, text)
    return record


def _has_titles(value: object) -> bool:
    return isinstance(value, list) and any("desc" in as_dict(item) for item in value)


def _lines(key: str, value: object) -> str:
    if field_for(key) in ("ac", "hp", "modifier") and isinstance(value, dict):
        # The figure stands first among its details: {value: 16, touch: 13}.
        own = next((name for name in value if name.lower() in (key, *_OWN_FIGURE)), None)
        details = {name.replace("_", " "): each for name, each in value.items() if name != own}
        return f"{flat(value.get(own))} ({flat(details)})".removesuffix(" ()")
    return flat(value, "\n" if key == "spells" else ", ")

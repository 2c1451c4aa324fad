"""Obsidian notes for the Fantasy Statblocks plugin, in its Pathfinder 1e and 5e layouts."""

import json
import re
from collections.abc import Iterator
from typing import Any

import yaml

from combat.bestiary.notation import entries
from combat.bestiary.readers import limits
from combat.bestiary.readers.formats import fifth_edition
from combat.bestiary.readers.labels import ABILITIES, title_for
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
_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader


def recognises(text: str) -> bool:
    return any(fence[1] for fence in _FENCE.finditer(text)) or bool(_YAML_NOTE.search(text))


def read(text: str) -> Findings:
    front = text[3:].partition("\n---")[0] if text.startswith("---") else ""
    blocks = list(_blocks(text))
    if front and (not blocks or _YAML_NOTE.search(front)):
        blocks = [front]
    for number, block in enumerate(blocks or [text], start=1):
        where = f"Stat block {number}"
        if len(block) > limits.MAX_BLOCK:
            yield f"{where} is longer than {limits.MAX_BLOCK:,} characters, and was left out."
            continue
        entry = dict(_keys(block))
        if (other := entry.get("monster") or entry.get("creature")) and "hp" not in entry:
            yield f"{where} only points to “{flat(other)[:80]}” in the plugin's own bestiary."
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
    record.put_all((key, _lines(key, value)) for key, value in entry.items() if key not in titled)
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
    return flat(value, "\n" if key == "spells" else ", ")

"""Hero Lab's XML export, and its portfolios, which hold one such export for each character."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from combat.bestiary.readers import pictures
from combat.bestiary.readers.containers import check_elements, parse_xml
from combat.bestiary.readers.limits import Unreadable
from combat.bestiary.readers.printed_text import blocks, markup
from combat.bestiary.readers.record import Findings, Record
from combat.bestiary.readers.text import armour_parts, decode, signed

_ATTRIBUTES = {
    "race": ("race", "name"),
    "classes": ("classes", "summary"),
    "alignment": ("alignment", "name"),
    "size": ("size", "name"),
    "space": ("size/space", "value"),
    "reach": ("size/reach", "value"),
    "type": ("types/type", "name"),
    "xp": ("xpaward", "value"),
    "init": ("initiative", "total"),
    "ac": ("armorclass", "ac"),
    "touch": ("armorclass", "touch"),
    "flat-footed": ("armorclass", "flatfooted"),
    "hp": ("health", "hitpoints"),
    "hit dice": ("health", "hitdice"),
    "fort": ("saves/save[@abbr='Fort']", "save"),
    "ref": ("saves/save[@abbr='Ref']", "save"),
    "will": ("saves/save[@abbr='Will']", "save"),
    "cmb": ("maneuvers", "cmb"),
    "cmd": ("maneuvers", "cmd"),
    "speed": ("movement/speed", "value"),
    "base attack": ("attack", "baseattack"),
}
_LISTS = {
    "subtypes": "subtypes/subtype",
    "senses": "senses/special",
    "aura": "auras/special",
    "hp mods": "health/special",
    "defensive abilities": "defensive/special",
    "dr": "damagereduction/special",
    "immune": "immunities/special",
    "weaknesses": "weaknesses/special",
    "special attacks": "attack/special",
    "spell-like abilities": "spelllike/special",
    "spells known": "spellsknown/spell",
    "spells prepared": "spellsmemorized/spell",
    "feats": "feats/feat",
    "languages": "languages/language",
    "special qualities": "otherspecials/special",
    "combat gear": "magicitems/item",
    "other gear": "gear/item",
}
_AC_PARTS = {
    "armor": "armor", "shield": "shield", "dexterity": "Dex", "size": "size", "natural": "natural",
    "deflect": "deflection", "dodge": "dodge", "misc": "untyped",
}  # fmt: skip
_LONG_NAME = re.compile(r"^(?:Immunity to|Damage Reduction|Energy Resistance,) ")


def recognises(root: Element) -> bool:
    return root.tag == "document" and root.find("public/character") is not None


def read(root: Element) -> Iterator[Record]:
    """Each character, followed by its companions, familiars and mounts."""
    for number, character in enumerate(root.iter("character"), start=1):
        yield _record(f"Character {number}", character)


def is_old_portfolio(root: Element) -> bool:
    return root.get("signature") == "Hero Lab Portfolio"


def read_old_portfolio(root: Element) -> Findings:
    """Before portfolios were archives, they kept each character's totals only as text."""
    for block in root.iter("statblock"):
        yield from blocks.read(markup.plain(block.text or ""))


def is_portfolio(members: dict[str, bytes]) -> bool:
    return any(name.startswith(("herolab/", "statblocks_xml/")) for name in members)


def read_portfolio(members: dict[str, bytes]) -> Findings:
    exports = [name for name in members if re.fullmatch(r"statblocks_xml/.+\.xml", name)]
    if not exports:
        raise Unreadable(
            "This portfolio holds no stat blocks. Save it again in a current Hero Lab, "
            "or export it as XML."
        )
    check_elements(members[name] for name in exports)
    seen = set()
    for name in exports:
        try:
            root = parse_xml(decode(members[name]))
        except Unreadable as error:
            yield f"{name}: {error}"
            continue
        for record, character in zip(read(root), root.iter("character"), strict=True):
            # A companion can be in its master's file as well as its own.
            if (key := tuple(record.fields.items())) not in seen:
                seen.add(key)
                _add_picture(record, character, members)
                yield record


def _add_picture(record: Record, character: Element, members: dict[str, bytes]) -> None:
    """The first of a character's pictures is its portrait."""
    image = character.find("images/image")
    if image is not None and (data := members.get(f"images/{image.get('filename')}")):
        try:
            record.picture = pictures.as_text(pictures.read(data).large)
        except Unreadable as error:
            record.problems.append(f"Its picture was left out. {error}")


def _record(where: str, character: Element) -> Record:
    def attribute(path: str, name: str) -> str:
        element = character.find(path)
        return "" if element is None else element.get(name, "")

    record = Record(where)
    record.put("name", character.get("name") or attribute("race", "name"))
    record.put("cr", attribute("challengerating", "text").removeprefix("CR"))
    record.put("level", attribute("classes", "level").lstrip("0"))
    for label, (path, name) in _ATTRIBUTES.items():
        record.put(label, attribute(path, name))
    for ability in character.iterfind("attributes/attribute"):
        for score in ability.iterfind("attrvalue"):
            # The text is "14/18" under a belt, and a dash where there is no score.
            has_score = any(char.isdigit() for char in score.get("text", "0"))
            record.put(ability.get("name", ""), score.get("modified") if has_score else "-")
    for label, path in _LISTS.items():
        record.put(label, [_short_name(each) for each in character.iterfind(path)])
    _resistances(record, character)
    for kind in ("melee", "ranged"):
        weapons = character.iterfind(f"{kind}/weapon")
        record.put(kind, _routines([(_attack(each), _is_natural(each)) for each in weapons]))
    parts = {name: attribute("armorclass", f"from{key}") for key, name in _AC_PARTS.items()}
    record.put("ac mods", armour_parts(parts))
    usable = (each for each in character.iterfind("skills/skill") if each.get("usable") != "no")
    record.put("skills", [_skill(skill) for skill in usable])
    for special in character.iterfind("*/special"):
        record.add_section(special.get("name", ""), special.findtext("description", ""))
    return record


def _short_name(element: Element) -> str:
    name = element.get("shortname") or element.get("name", "")
    if _LONG_NAME.match(name):
        return _LONG_NAME.sub("", name).replace("(", "").replace(")", "")
    return name


def _resistances(record: Record, character: Element) -> None:
    energies = []
    for special in character.iterfind("resistances/special"):
        if found := re.match(r"Spell Resistance \(?(\d+)", special.get("name", "")):
            record.put("sr", found[1])
        else:
            energies.append(_short_name(special))
    record.put("resist", energies)


def _is_natural(weapon: Element) -> bool:
    return bool(
        re.match(
            r"(?i)bite|claw|gore|hoo[fv]|pincer|slam|sting|tail|talon|tentacle|wing",
            weapon.get("name", ""),
        )
    )


def _routines(attacks: list[tuple[str, bool]]) -> str:
    """Natural attacks are made together, and each weapon is a choice of its own."""
    together = ", ".join(attack for attack, is_natural in attacks if is_natural)
    weapons = [attack for attack, is_natural in attacks if not is_natural]
    return " or ".join(filter(None, [*weapons, together]))


def _attack(weapon: Element) -> str:
    name = weapon.get("name", "").replace(",", "")
    effect = "/".join(filter(None, [weapon.get("damage"), weapon.get("crit")]))
    return f"{name} {weapon.get('attack', '')} ({effect})"


def _skill(skill: Element) -> str:
    return f"{skill.get('name', '')} {signed(skill.get('value', ''))}"

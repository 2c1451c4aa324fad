"""Character sheets that PCGen exports as XML."""

from xml.etree.ElementTree import Element

from combat.bestiary.readers.record import Findings, Record
from combat.bestiary.readers.text import armour_parts, signed

_PATHS = {
    "name": "basics/name",
    "race": "basics/race",
    "level": "basics/classes/levels_total",
    "cr": "basics/cr",
    "alignment": "basics/alignment/short",
    "size": "basics/size/long",
    "type": "basics/type",
    "senses": "basics/vision/all",
    "speed": "basics/move/all",
    "space": "basics/face/short",
    "reach": "basics/reach/reach",
    "init": "initiative/total",
    "hp": "hit_points/points",
    "dr": "hit_points/damage_reduction",
    "ac": "armor_class/total",
    "touch": "armor_class/touch",
    "flat-footed": "armor_class/flat",
    "base attack": "basics/bab",
    "cmb": "attack/cmb/total",
    "cmd": "attack/cmb/defense",
    "languages": "basics/languages/all",
}
_COMPANION_PATHS = {
    "name": "name",
    "race": "race",
    "hp": "hp",
    "ac": "ac",
    "fort": "fortitude",
    "ref": "reflex",
    "will": "will",
    "will save": "willpower",
    "init": "initiative_mod",
}
_AC_PARTS = {
    "armor_bonus": "armor", "shield_bonus": "shield", "stat_mod": "Dex", "size_mod": "size",
    "natural": "natural", "dodge_bonus": "dodge",
}  # fmt: skip
_NAMED_LISTS = {
    "feats": ("feats/feat",),
    "special attacks": ("special_attacks/special_attack",),
    "special qualities": ("special_qualities/special_quality", "ability_objects/ability_object"),
}
# The damage for the way that a weapon is held, where the sheet gives no single figure.
_GRIPS = {"Both": "melee/w1_h2", "Two-Weapons": "melee/w1_h1_p", "Off-hand": "melee/w1_h1_o"}
_DAMAGE_PATHS = ("common", "simple", "melee/w1_h1_p", "melee/w1_h2", "ranges/range")


def recognises(root: Element) -> bool:
    return root.tag == "character" and root.find("basics") is not None


def read(root: Element) -> Findings:
    yield _character(root)
    for number, companion in enumerate(root.iterfind(".//companions/*"), start=1):
        record = Record(f"Companion {number}")
        record.put_all((label, companion.findtext(at)) for label, at in _COMPANION_PATHS.items())
        yield record


def _text(element: Element, path: str) -> str:
    return element.findtext(path, "").strip()


def _character(root: Element) -> Record:
    record = Record("The character")
    record.put_all((label, _text(root, path)) for label, path in _PATHS.items())
    record.put("hit dice", _text(root, "hit_points/die").replace("(", "").replace(")", ""))
    record.put("sr", _text(root, "armor_class/spell_resistance").lstrip("0"))
    classes = root.iterfind("basics/classes/class")
    record.put("classes", [f"{_text(each, 'name')} {_text(each, 'level')}" for each in classes])
    for ability in root.iterfind("abilities/ability"):
        record.put(_text(ability, "name/short"), _text(ability, "score"))
    for save in root.iterfind("saving_throws/saving_throw"):
        record.put(_text(save, "name/long"), _text(save, "total"))
    record.put("skills", [_skill(skill) for skill in root.iterfind("skills/skill")])
    for label, paths in _NAMED_LISTS.items():
        listed = (each for path in paths for each in root.iterfind(path))
        names = (_text(each, "name") for each in listed if _text(each, "hidden") != "T")
        record.put(label, list(dict.fromkeys(names)))
    weapons = root.findall("weapons/weapon")
    record.put("melee", " or ".join(_attack(each) for each in weapons if not _is_ranged(each)))
    record.put("ranged", " or ".join(_attack(each) for each in weapons if _is_ranged(each)))
    parts = {name: _text(root, f"armor_class/{key}") for key, name in _AC_PARTS.items()}
    record.put("ac mods", armour_parts(parts))
    return record


def _skill(skill: Element) -> str:
    return f"{_text(skill, 'name')} {signed(_text(skill, 'skill_mod'))}"


def _is_ranged(weapon: Element) -> bool:
    return "Ranged" in _text(weapon, "common/category")


def _attack(weapon: Element) -> str:
    name = _text(weapon, "common/name/short").lstrip("*").replace(",", "")
    paths = (_GRIPS.get(_text(weapon, "common/hand"), "common"), *_DAMAGE_PATHS)
    damages = (_text(weapon, f"{path}/damage") for path in paths)
    damage = next((each for each in damages if each not in ("", "N/A")), "")
    critical = (_text(weapon, f"common/critical/{part}") for part in ("range", "multiplier"))
    return f"{name} {_text(weapon, 'common/to_hit/total_hit')} ({damage}/{'/×'.join(critical)})"

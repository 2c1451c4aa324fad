"""5e creatures as JSON, in the shapes of 5e-bits (which Open5e is close to) and of 5etools."""

import re
from typing import Any

from combat.bestiary.notation import dice
from combat.bestiary.readers.record import Record
from combat.bestiary.readers.text import as_dict, as_list, flat, one_line, signed

_ABILITY_LISTS = {
    "special_abilities": "", "trait": "", "spellcasting": "", "actions": "", "action": "",
    "bonus_actions": "bonus action", "bonus": "bonus action",
    "reactions": "reaction", "reaction": "reaction",
    "legendary_actions": "legendary", "legendary": "legendary",
}  # fmt: skip
_DAMAGE_LISTS = ("resist", "immune", "vulnerable", "conditionImmune", "condition_immunities")
_ALIGNMENTS = {"U": "unaligned", "A": "any alignment"}
_TAG = re.compile(r"\{@(\w{1,20}) ?([^{}|]{0,300})(?:\|[^{}]{0,300})?\}")
_TAG_WORDS = {
    "mw": "Melee Weapon", "rw": "Ranged Weapon", "ms": "Melee Spell", "rs": "Ranged Spell",
    "m": "Melee", "r": "Ranged",
}  # fmt: skip
_TO_HIT = re.compile(r"(?i)(melee|ranged)[a-z ]{0,40}attack(?: roll)?[:*_ ]{1,6}([+-]\d{1,2})")
_DAMAGE = re.compile(r"(?:\(([^()]{1,30})\)|(\d{1,3})) (\w{1,15}) damage")


def add_ability(record: Record, name: str, text: str, kind: str = "") -> None:
    """Keep a trait or an action, and list it among the attacks if it is one."""
    record.add_section(f"{name} ({kind})" if kind else name, text)
    line = one_line(text[:1000])
    if not (attack := _TO_HIT.search(line)):
        return
    after = line[attack.end() :]
    first = _DAMAGE.search(after)
    hit = after[first.start() :].partition(". ")[0] if first else ""
    if "Hit" in after and first and ". " in after[after.index("Hit") : first.start()]:
        hit = ""  # The hit itself deals none.
    hit = re.sub(r",? plus [^,]{1,60} if .*", "", hit)
    # After "or" comes the damage for another grip or range, which is not added.
    rolls = _DAMAGE.findall(re.split(r",? or ", hit)[0])
    damage = " plus ".join(f"{dice(roll) or fixed or roll} {type_}" for roll, fixed, type_ in rolls)
    entry = f"{name[:100].replace(',', '')} {attack[2]}" + (f" ({damage})" if damage else "")
    for reach in re.findall("melee|ranged", attack[0].lower()):
        record.put(reach, [record.fields.pop(reach, "")[-6000:], entry])


def bonuses(value: object) -> list[str]:
    """Skills or saves, from {"stealth": 6} or a list of such."""
    pairs = (pair for each in as_list(value) for pair in as_dict(each).items())
    return [bonus(name, amount) for name, amount in pairs]


def bonus(name: object, amount: object) -> str:
    return f"{flat(name).strip('.: ').title()} {signed(flat(amount))}"


def recognises(entry: dict[str, Any]) -> bool:
    if "hit_points" in entry and "dexterity" in entry:
        return True
    return "_copy" in entry or (isinstance(entry.get("hp"), dict) and "name" in entry)


def record(where: str, entry: dict[str, Any]) -> Record:
    found = Record(where, initiative_is_dex=True)
    entry = dict(entry)
    if copied := as_dict(entry.get("_copy")):
        found.problems.append(f"what it copies from {flat(copied.get('name'))[:80]} was not read.")
    _numbers(found, entry)
    _identity(found, entry)
    _proficiencies(found, entry)
    for key in _DAMAGE_LISTS:
        found.put(key, [_words(each) for each in as_list(entry.pop(key, None))])
    abilities = [(kind, entry.pop(key, None)) for key, kind in _ABILITY_LISTS.items()]
    found.put_all((key, _untag(flat(value)).replace("_", " ")) for key, value in entry.items())
    for kind, listed in abilities:
        for ability in map(as_dict, as_list(listed)):
            text = _prose(ability.get("desc") or {**ability, "name": None})
            add_ability(found, _untag(flat(ability.get("name"))), _untag(text), kind)
    return found


def _first(value: object, *keys: str) -> object:
    """A figure that may be bare, under one of these keys, or the first of several."""
    first = next(iter(as_list(value)), None)
    if isinstance(first, dict):
        return next((first[key] for key in keys if key in first), None)
    return first


def _numbers(found: Record, entry: dict[str, Any]) -> None:
    found.put(
        "ac", _first(entry.pop("armor_class", entry.pop("ac", None)), "value", "ac", "special")
    )
    found.put("cr", _first(entry.pop("cr", None), "cr"))
    found.put("hit dice", entry.get("hit_points_roll") or as_dict(entry.get("hp")).get("formula"))
    found.put("hp", _first(entry.pop("hp", None), "average", "special"))
    initiative = entry.pop("initiative", None)
    found.put("init", _first(initiative, "initiative"))
    if "proficiency" in as_dict(initiative):
        found.initiative_is_dex = False
        found.problems.append("its initiative adds a proficiency bonus, and was left empty.")
    if isinstance(speeds := entry.get("speed"), dict):
        modes = sorted(speeds, key=lambda mode: mode != "walk")
        distances = {mode: flat(_first(speeds[mode], "number")) for mode in modes}
        entry["speed"] = [
            f"{mode} {feet.removesuffix(' ft.')} ft.".removeprefix("walk ")
            for mode, feet in distances.items()
            if feet[:1].isdigit()
        ]


def _identity(found: Record, entry: dict[str, Any]) -> None:
    found.put("size", _first(entry.pop("size", None)))
    found.put("subtypes", as_dict(entry.get("type")).get("tags"))
    found.put("type", _first(_first(entry.pop("type", None), "type")))
    if isinstance(entry.get("alignment"), list):
        letters = "".join(each for each in entry.pop("alignment") if isinstance(each, str))
        found.put("alignment", _ALIGNMENTS.get(letters, letters if len(letters) <= 2 else ""))


def _proficiencies(found: Record, entry: dict[str, Any]) -> None:
    skills = bonuses(entry.get("skill") or entry.get("skills"))
    saves = bonuses(entry.get("save"))
    for each in map(as_dict, as_list(entry.get("proficiencies"))):
        kind, _, name = flat(as_dict(each.get("proficiency")).get("name")).partition(": ")
        (skills if kind == "Skill" else saves).append(bonus(name, each.get("value")))
    found.put("skills", skills)
    found.add_section("Saving Throws", flat(saves))


def _words(value: object) -> str:
    """A damage type or a condition, or a group of them with a note on when it applies."""
    if not isinstance(value, dict):
        return flat(value)
    listed = flat([value.get(key) for key in ("name", "special", *_DAMAGE_LISTS)])
    return f"{listed} {flat(value.get('note'))}".strip()


def _prose(value: object) -> str:
    if isinstance(value, list):
        return "\n".join(map(_prose, value))
    if not isinstance(value, dict):
        return flat(value)
    lines = []
    for key, item in value.items():
        if key in ("will", "daily", "spells"):
            lines.append(f"{'At will' if key == 'will' else key.title()}: {flat(item)}")
        elif key in ("name", "entry", "entries", "items", "headerEntries", "footerEntries"):
            lines.append(_prose(item))
    return "\n".join(lines)


def _untag(text: str) -> str:
    """Turn 5etools' markup, such as {@hit 4}, into the words that it stands for."""
    return _TAG.sub(_tag_words, _TAG.sub(_tag_words, text))


def _tag_words(tag: re.Match[str]) -> str:
    name, text = tag.groups()
    if name in ("atk", "atkr"):
        return " or ".join(_TAG_WORDS.get(each, each) for each in text.split(",")) + " Attack:"
    words = {
        "hit": signed(text),
        "h": "Hit: ",
        "dc": f"DC {text}",
        "recharge": f"(Recharge {text}–6)" if text else "(Recharge 6)",
    }
    return words.get(name, text)

"""The nested entries of the Pathfinder Monster Database, as JSON or as a note's front matter."""

from collections import defaultdict
from typing import Any

from combat.bestiary.readers.labels import ABILITIES, field_for, title_for
from combat.bestiary.readers.record import Record
from combat.bestiary.readers.text import armour_parts, as_dict, as_list, flat, signed

_ORDINALS = {"0": "0", "1": "1st", "2": "2nd", "3": "3rd"}
_GEAR = {"gear": "Gear", "combat": "Combat Gear", "other": "Other Gear"}


def recognises(entry: dict[str, Any]) -> bool:
    keys = {key.lower() for key in entry}
    return bool(keys & {"title1", "title2"} and keys & {"ac", "hp"})


def record(where: str, entry: dict[str, Any]) -> Record:
    """Each part is printed as a stat block would print it."""
    entry = {key.lower(): value for key, value in entry.items()}
    found = Record(where)
    found.put("name", entry.get("title2") or entry.get("title1"))
    found.put("source", [as_dict(each).get("name") for each in as_list(entry.get("sources"))][:1])
    found.put("init", _own(entry.get("initiative"), "bonus"))
    found.put("senses", _pairs(entry.get("senses"), "{} {} ft."))
    found.put("aura", [_aura(as_dict(each)) for each in as_list(entry.get("auras"))])
    _defence(found, entry)
    _offence(found, entry)
    _magic(found, entry)
    _statistics(found, entry)
    found.put("description", flat([entry.get("desc_short"), entry.get("desc_long")], "\n"))
    found.put_all((key, value) for key, value in entry.items() if _is_plain(key, value))
    return found


def _is_plain(key: str, value: object) -> bool:
    nested = any(isinstance(each, dict) for each in as_list(value))
    return not (nested or key in ("desc_short", "cmb", "cmd"))


def _own(value: object, key: str) -> object:
    """A figure that is bare, or stands under a key among its details."""
    return next(iter(as_list(value.get(key))), None) if isinstance(value, dict) else value


def _pairs(value: object, form: str) -> list[str]:
    """A mapping's entries, where `true` stands for a thing that has no figure."""
    return [
        key if each in (True, "true") else form.format(key, flat(each))
        for key, each in as_dict(value).items()
        if not key.startswith("_") and not key.endswith(("_other", "_maneuverability"))
    ]


def _noted(value: object, *notes: object) -> str:
    return f"{flat(value)} ({flat(list(notes))})" if flat(list(notes)) else flat(value)


def _labelled(label: str, value: object) -> str:
    return f"{label} {flat(value)}" if flat(value) else ""


def _aura(aura: dict[str, Any]) -> str:
    radius = f"{flat(aura['radius'])} ft." if "radius" in aura else ""
    return _noted(aura.get("name"), radius, _labelled("DC", aura.get("DC")), aura.get("duration"))


def _defence(found: Record, entry: dict[str, Any]) -> None:
    ac, hp, saves = (as_dict(entry.get(key)) for key in ("ac", "hp", "saves"))
    found.put_all(ac.items())
    parts = {name: flat(bonus) for name, bonus in as_dict(ac.get("components")).items()}
    found.put("ac mods", armour_parts(parts))
    found.put("hit dice", hp.get("long"))
    found.put_all(hp.items())
    if "regeneration_weakness" in hp:
        found.fields["regeneration_stopped_by"] = flat(hp["regeneration_weakness"])
    found.put_all(saves.items())
    found.put("save modifiers", saves.get("other"))
    reductions = map(as_dict, as_list(entry.get("dr")))
    found.put(
        "dr", [f"{dr['amount']}/{flat(dr.get('weakness'))}" for dr in reductions if "amount" in dr]
    )
    found.put("resist", _pairs(entry.get("resistances"), "{} {}"))


def _offence(found: Record, entry: dict[str, Any]) -> None:
    speeds = _pairs(entry.get("speeds"), "{} {} ft.")
    found.put("speed", [each.removeprefix("base ") for each in speeds])
    attacks = as_dict(entry.get("attacks"))
    for kind in ("melee", "ranged"):
        routines = (as_list(routine) for routine in as_list(attacks.get(kind)))
        found.put(kind, flat([[_own(each, "text") for each in one] for one in routines], " or "))
    found.put("special attacks", attacks.get("special"))


def _magic(found: Record, entry: dict[str, Any]) -> None:
    for key in ("spell_like_abilities", "spells"):
        magic = as_dict(entry.get(key))
        for source in map(as_dict, as_list(magic.get("sources"))):
            lines = defaultdict(list)
            for spell in map(as_dict, as_list(magic.get("entries"))):
                if spell.get("source") == source.get("name"):
                    notes = spell.get("count"), _labelled("DC", spell.get("DC")), spell.get("other")
                    lines[_line_of(spell, source)].append(_noted(spell.get("name"), *notes))
            caster = flat(source.get("name")).replace("default", "").strip("?").title()
            kind = flat(source.get("type")).title()
            title = f"Spells {kind}" if key == "spells" else "Spell-Like Abilities"
            head = [
                _labelled("CL", source.get("CL")),
                _labelled("concentration", signed(flat(source.get("concentration")))),
            ]
            listed = [f"{line}—{flat(spells)}" for line, spells in lines.items()]
            found.add_section(f"{caster} {title}", flat([f"({flat(head, '; ')})", *listed], "\n"))


def _line_of(spell: dict[str, Any], source: dict[str, Any]) -> str:
    """ "3/day" for a spell-like ability, and "2nd (5/day)" for a spell."""
    if "freq" in spell:
        return flat(spell["freq"])
    level = flat(spell.get("level"))
    slots = flat(as_dict(source.get("slots")).get(level))
    uses = f"{slots}/day" if slots.isdigit() else slots.replace("-", " ")
    return _noted(_ORDINALS.get(level, f"{level}th"), uses)


def _statistics(found: Record, entry: dict[str, Any]) -> None:
    for ability, score in as_dict(entry.get("ability_scores")).items():
        if field_for(ability) in ABILITIES:
            found.put(ability, "-" if score in (None, "null") else score)
    for key in ("cmb", "cmd"):
        if entry.get(key) not in (None, "null"):
            found.put(key, _noted(entry[key], entry.get(f"{key}_other")))
    entry["bab"] = signed(flat(entry.get("bab")))
    found.put("feats", [_own(each, "name") for each in as_list(entry.pop("feats", None))])
    skills = as_dict(entry.get("skills")).items()
    found.put("skills", [f"{name} {signed(flat(n))}" for name, n in skills if name[:1] != "_"])
    for key, items in as_dict(entry.get("gear")).items():
        found.put(_GEAR.get(key, "Gear"), items)
    ecology = dict(as_dict(entry.get("ecology")))
    ecology["treasure"] = _noted(ecology.pop("treasure_type", ""), ecology.get("treasure"))
    for titled in (ecology, entry.get("tactics"), entry.get("special_abilities")):
        for title, text in as_dict(titled).items():
            found.add_section(title_for(title) or title, flat(text))

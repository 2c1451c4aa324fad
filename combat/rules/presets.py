"""Common spells, with what they do to the numbers that are shown."""

from typing import Any

from .commands import Bonus, Preset

ROUND, MINUTE, TEN_MINUTES, HOUR = 1, 10, 100, 600


def _spell(
    name: str, per_level: int, reminder: str, *bonuses: tuple[str, int, str], **more: Any
) -> Preset:
    listed = [
        Bonus.model_validate({"to": to, "amount": n, "kind": kind}) for to, n, kind in bonuses
    ]
    return Preset(name=name, rounds_per_level=per_level, reminder=reminder, bonuses=listed, **more)


# fmt: off
_ALL = (
    _spell("Bane", MINUTE, "-1 to hit, and to saves against fear.", ("attack", -1, "")),
    _spell("Barkskin", TEN_MINUTES, "+2 natural armour; more from caster level 6.",
           ("ac", 2, "natural armor")),
    _spell("Bless", MINUTE, "+1 to hit, and to saves against fear.", ("attack", 1, "morale")),
    _spell("Blur", MINUTE, "One attack in five misses."),
    _spell("Daze", 0, "Loses its next turn.", rounds=1, conditions=["dazed"]),
    _spell("Displacement", ROUND, "Half of all attacks miss."),
    _spell("Divine favor", 0, "+1 to hit and damage; more from caster level 6.",
           ("attack", 1, "luck"), rounds=MINUTE),
    _spell("Enlarge person", MINUTE, "One size larger: +2 Str, -2 Dex, longer reach.",
           ("ac", -2, "size"), ("ref", -1, "size"), size_steps=1),
    _spell("Expeditious retreat", MINUTE, "30 ft faster on land.", ("speed", 30, "enhancement")),
    _spell("Fly", MINUTE, "Flies at 60 ft."),
    _spell("Glitterdust", ROUND, "Outlined and blinded, with a Will save each round to see again.",
           conditions=["blinded"], save="will"),
    _spell("Haste", ROUND, "One more attack in a full attack; quicker in every way.",
           ("attack", 1, ""), ("ac", 1, "dodge"), ("ref", 1, "dodge"),
           ("speed", 30, "enhancement")),
    _spell("Heroism", TEN_MINUTES, "+2 to attacks, saves and skills.",
           ("attack", 2, "morale"), ("saves", 2, "morale")),
    _spell("Hold person", ROUND, "Paralyzed, with a Will save each turn to break free.",
           conditions=["paralyzed"], save="will"),
    _spell("Invisibility", MINUTE, "Unseen until it attacks.", conditions=["invisible"]),
    _spell("Mage armor", HOUR, "+4 armour bonus.", ("ac", 4, "armor")),
    _spell("Mirror image", MINUTE, "1d4 doubles, and one more for every three levels."),
    _spell("Prayer", ROUND, "+1 to attacks, damage, saves and skills.",
           ("attack", 1, "luck"), ("saves", 1, "luck")),
    _spell("Protection from evil", MINUTE, "+2 to AC and saves, against evil creatures only.",
           ("ac", 2, "deflection"), ("saves", 2, "resistance")),
    _spell("Reduce person", MINUTE, "One size smaller: +2 Dex, -2 Str.",
           ("ac", 2, "size"), ("ref", 1, "size"), size_steps=-1),
    _spell("Shield", MINUTE, "+4 shield bonus; stops magic missiles.", ("ac", 4, "shield")),
    _spell("Shield of faith", MINUTE, "+2 deflection; more from caster level 6.",
           ("ac", 2, "deflection")),
    _spell("Sleep", MINUTE, "Asleep until hurt or shaken awake.", conditions=["unconscious"]),
    _spell("Slow", ROUND, "Staggered, at half speed, and -1 to attacks, AC and Reflex.",
           ("attack", -1, ""), ("ac", -1, ""), ("ref", -1, ""), conditions=["staggered"]),
)
# fmt: on

SPELLS = {preset.name.lower(): preset for preset in _ALL}


def preset_named(name: str) -> Preset | None:
    return SPELLS.get(name.strip().lower())

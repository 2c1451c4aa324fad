"""Common spells, with their lengths and what they do to the numbers that are shown."""

from combat.rules.effects.workings import Preset

ROUND, MINUTE, TEN_MINUTES, HOUR = 1, 10, 100, 600


def spell(
    name: str,
    level: int,
    per_level: int,
    reminder: str,
    *bonuses: str | dict[str, object],
    **more: object,
) -> Preset:
    given = [each if isinstance(each, dict) else bonus(each) for each in bonuses]
    common = {"name": name, "level": level, "rounds_per_level": per_level, "reminder": reminder}
    return Preset.model_validate({**common, "bonuses": given, **more})


def bonus(text: str, **more: object) -> dict[str, object]:
    """It is written "attack 1 morale"."""
    return dict(zip(("to", "amount", "kind"), text.split(maxsplit=2), strict=False)) | more


# fmt: off
_ALL = (
    spell("Bane", 1, MINUTE, "-1 to attacks, and on saves against fear.", "attack -1",
          bonus("saves -1", against="fear")),
    spell("Barkskin", 2, TEN_MINUTES, "Adds to natural armour.",
          bonus("ac 2 natural enhancement", every=3, above=3, most=5)),
    spell("Bear's endurance", 2, MINUTE, "+4 Constitution.", "con 4 enhancement"),
    spell("Bless", 1, MINUTE, "+1 to attacks, and on saves against fear.", "attack 1 morale",
          bonus("saves 1 morale", against="fear")),
    spell("Blur", 2, MINUTE, "One attack in five misses.", miss_chance=20, obvious=True),
    spell("Bull's strength", 2, MINUTE, "+4 Strength.", "str 4 enhancement"),
    spell("Cat's grace", 2, MINUTE, "+4 Dexterity.", "dex 4 enhancement"),
    spell("Displacement", 3, ROUND, "Half of all attacks miss.", miss_chance=50),
    spell("Divine favor", 1, 0, "+1 to hit and damage for every three caster levels, up to +3.",
          bonus("attack 1 luck", every=3, above=3, most=3),
          bonus("damage 1 luck", every=3, above=3, most=3), rounds=MINUTE),
    spell("Enlarge person", 1, MINUTE, "One size larger, +2 Str and -2 Dex.", "str 2 size",
          "dex -2 size", size_steps=1),
    spell("Fly", 3, MINUTE, "Flies at 60 ft.", obvious=True),
    spell("Glitterdust", 2, ROUND, "Outlined, and blind until it makes a Will save.",
          conditions="blinded", save="will"),
    spell("Haste", 3, ROUND, "One more attack in a full attack.", "attack 1", "ac 1 dodge",
          "ref 1 dodge", "speed 30 enhancement", hasted=True),
    spell("Heroism", 2, TEN_MINUTES, "+2 to attacks, saves and skills.", "attack 2 morale",
          "saves 2 morale", "skills 2 morale"),
    spell("Hold person", 2, ROUND, "A Will save each turn, as a full-round action, ends it.",
          conditions="paralyzed", save="will"),
    spell("Invisibility", 2, MINUTE, "Ends when it attacks.", conditions="invisible",
          ends_on_attack=True),
    spell("Mage armor", 1, HOUR, "Does not stack with armour that is worn.", "ac 4 armor"),
    spell("Mirror image", 2, MINUTE, "A hit may fall on an image instead.", mirror_images=True,
          obvious=True),
    spell("Prayer", 3, ROUND, "+1 to attacks, damage, saves and skills. Foes get -1 instead.",
          "attack 1 luck", "damage 1 luck", "saves 1 luck", "skills 1 luck"),
    spell("Protection from evil", 1, MINUTE, "+2 to AC and saves, against evil creatures only.",
          bonus("ac 2 deflection", against="evil"), bonus("saves 2 resistance", against="evil")),
    spell("Reduce person", 1, MINUTE, "One size smaller, -2 Str and +2 Dex.", "str -2 size",
          "dex 2 size", size_steps=-1),
    spell("Shield", 1, MINUTE, "Also stops magic missiles.", "ac 4 shield"),
    spell("Shield of faith", 1, MINUTE, "+2, and 1 more for every six caster levels.",
          bonus("ac 2 deflection", every=6, most=5)),
    spell("Slow", 3, ROUND, "Staggered, and at half speed.", "attack -1", "ac -1", "ref -1",
          conditions="staggered", half_speed=True),
)
# fmt: on

SPELLS = {each.name.lower(): each for each in _ALL}
# Their penalties come with more that is worth having.
MIXED_BLESSINGS = (SPELLS["enlarge person"], SPELLS["reduce person"])


def preset_named(name: str) -> Preset | None:
    return SPELLS.get(plain_name(name))


def plain_name(name: str) -> str:
    """In lower case, and spelled as the books do."""
    name = name.lower().replace("’", "'").replace("defence", "defense")
    return name.replace("armour", "armor").replace("favour", "favor")

"""Common spells, with their lengths and what they do to the numbers that are shown."""

from combat.rules.effects.workings import Preset
from combat.rules.model.combatant import Effect
from combat.rules.modifiers.conditions import CONDITIONS

ROUND, MINUTE, TEN_MINUTES, HOUR = 1, 10, 100, 600


def spell(
    name: str, level: int, per_level: int, reminder: str, *bonuses: str, **more: object
) -> Preset:
    """A bonus is written "attack 1 morale"."""
    fields = ("to", "amount", "kind")
    given = [dict(zip(fields, bonus.split(), strict=False)) for bonus in bonuses]
    common = {"name": name, "level": level, "rounds_per_level": per_level, "reminder": reminder}
    return Preset.model_validate({**common, "bonuses": given, **more})


# fmt: off
_ALL = (
    spell("Bane", 1, MINUTE, "Also -1 on saves against fear.", "attack -1"),
    spell("Barkskin", 2, TEN_MINUTES, "+2 natural armour, more from caster level 6.",
          "ac 2 natural"),
    spell("Bless", 1, MINUTE, "Also +1 on saves against fear.", "attack 1 morale"),
    spell("Blur", 2, MINUTE, "One attack in five misses."),
    spell("Bull's strength", 2, MINUTE, "+4 Strength: +2 to melee attacks and damage."),
    spell("Displacement", 3, ROUND, "Half of all attacks miss."),
    spell("Divine favor", 1, 0, "+1 to hit and damage for every three caster levels, up to +3.",
          "attack 1 luck", rounds=MINUTE),
    spell("Enlarge person", 1, MINUTE, "One size larger, +2 Str and -2 Dex.", "ac -1", "ref -1",
          size_steps=1),
    spell("Fly", 3, MINUTE, "Flies at 60 ft."),
    spell("Glitterdust", 2, ROUND, "Outlined, and blind until it makes a Will save.",
          conditions="blinded", save="will"),
    spell("Haste", 3, ROUND, "One more attack in a full attack.", "attack 1", "ac 1 dodge",
          "ref 1 dodge", "speed 30 enhancement"),
    spell("Heroism", 2, TEN_MINUTES, "Also +2 on skill checks.", "attack 2 morale",
          "saves 2 morale"),
    spell("Hold person", 2, ROUND, "A Will save each turn, as a full-round action, ends it.",
          conditions="paralyzed", save="will"),
    spell("Inspire courage", 0, 0, "Also +1 to weapon damage, and on saves against charm and fear.",
          "attack 1 competence"),
    spell("Invisibility", 2, MINUTE, "Ends when it attacks.", conditions="invisible"),
    spell("Mage armor", 1, HOUR, "Does not stack with armour that is worn.", "ac 4 armor"),
    spell("Mirror image", 2, MINUTE, "1d4 images, and one more for every three caster levels."),
    spell("Prayer", 3, ROUND, "Also +1 to weapon damage and skills. Foes get -1 instead.",
          "attack 1 luck", "saves 1 luck"),
    spell("Protection from evil", 1, MINUTE, "+2 to AC and saves, against evil creatures only."),
    spell("Reduce person", 1, MINUTE, "One size smaller, -2 Str and +2 Dex.", "ac 1", "ref 1",
          size_steps=-1),
    spell("Shield", 1, MINUTE, "Also stops magic missiles.", "ac 4 shield"),
    spell("Shield of faith", 1, MINUTE, "+2, and 1 more for every six caster levels.",
          "ac 2 deflection"),
    spell("Slow", 3, ROUND, "Staggered, and at half speed.", "attack -1", "ac -1", "ref -1",
          conditions="staggered", half_speed=True),
)
# fmt: on

SPELLS = {each.name.lower(): each for each in _ALL}
# Their penalties come with more that is worth having.
MIXED_BLESSINGS = (SPELLS["enlarge person"],)


def preset_named(name: str) -> Preset | None:
    return SPELLS.get(name.lower().replace("’", "'").replace("our", "or")) or SPELLS.get(
        name.lower()
    )


def reminder_of(effect: Effect) -> str:
    """What it does, in words: its spell's, and then its conditions'."""
    spell = preset_named(effect.name)
    own = effect.reminder or (spell.reminder if spell else "")
    return " ".join(filter(None, [own, *(CONDITIONS[key].reminder for key in effect.conditions)]))

"""Plain words for the keys of a rule, and where on the page each stands."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from combat.rules.model.rule.flags import FLAGS
from combat.rules.model.stats import ABILITIES, SAVES
from combat.templatetags.rule_wording import TIMES, bonus_target, moment


class Label(NamedTuple):
    text: str
    hint: str = ""  # an example; or for a choice, what leaving it blank means


# By "key", or where it means something else in one kind of row, by "rows.key".
LABELS = {
    "name": Label("Name"),
    "works": Label("How it works"),
    "reminder": Label("Reminder, shown beside its name"),
    "left_to_table": Label("What is left to the table"),

    "time": Label("It takes"),
    "uses": Label("Uses a day", "no limit"),
    "aim": Label("Used on"),
    "saving_throw": Label("Saving throw", "None"),
    "dc": Label("DC", "worked out"),
    "half": Label("A made save halves it"),
    "supernatural": Label("Not a spell"),
    "level": Label("Spell level"),
    "attack": Label("Attack roll", "None"),
    "shots": Label("Rays or missiles", "1 + 1 per 4 levels"),
    "bursts": Label("Saves, each for a share of the damage", "1"),
    "sr": Label("Spell resistance applies"),
    "harmless": Label("Harmless to allies"),
    "instant": Label("Leaves no effect"),
    "descriptors": Label("The save is against", "fear, poison"),
    "only": Label("Only if", "living, not good"),
    "effect_only": Label("Lasts only on", "ally"),
    "deals": Label("Its brackets print an attack that is", "bludgeoning"),
    "unprinted": Label("Damage where none is printed", "2d8 + str"),
    "inner_ac": Label("AC from inside", "17"),
    "inner_hp": Label("Damage that cuts a way out", "12"),
    "needs": Label("Its user must be", "own rage"),
    "hit_dice": Label("Hit Dice affected in all", "4"),
    "one_target": Label("It reaches only one creature"),
    "others_dc": Label("DC after the first target, ±"),
    "choices": Label("Choices, for the word “chosen”", "fire, cold"),
    "again": Label("Can be used again for", "Never"),
    "counters": Label("Counters", "haste"),
    "on_weapon": Label("Put on a weapon that is", "melee"),

    "rounds": Label("Lasts, in rounds", "until ended"),
    "rounds_per_level": Label("Plus rounds per level"),
    "length": Label("Or a rolled length", "1d4 minutes"),
    "conditions": Label("Conditions that it brings", "shaken, prone"),
    "suspends": Label("Conditions that it holds off", "fatigued"),
    "immune": Label("Immune to", "fear, poison"),
    "size_steps": Label("Sizes gained or lost"),
    "miss_chance": Label("Miss chance, %"),
    "temp_hp": Label("Temporary hp", "1d8 + 1 per level"),
    "bleed": Label("Bleed each round", "1d4"),
    "burn": Label("Other damage each round", "2d4"),
    "burn_type": Label("Its type", "acid"),
    "save": Label("Save each turn to end it", "None"),

    "aura": Label("Aura or gaze, in feet", "none"),
    "on": Label("When"),
    "whom": Label("To"),
    "to_hit": Label("Bonus to hit"),

    "listed_as": Label("Other names in stat blocks"),
    "classes": Label("Classes, with the level that grants it", "barbarian 1"),
    "races": Label("Races that have it", "dwarf"),
    "ability": Label("Its DC goes by", "Con, or Cha for undead"),
    "dc_formula": Label("Or its DC is", "10 + bab"),
    "pool": Label("Shares its uses with", "Ki pool"),
    "renewed_by": Label("Its uses come back with", "rage"),
    "cost": Label("Uses spent each time", "1"),
    "comes_with": Label("Granted only with", "fire domain"),
    "adds_to": Label("Adds to the ability", "lay on hands"),
    "brackets": Label("Its brackets list"),
    "choice_needs": Label("Alignment needed for some choices", "holy if good"),
    "from_level": Label("Least level for some choices", "daze 9"),
    "shapes": Label("Shapes that it can take"),
    "keeps": Label("Abilities gained with the shape", "grab, pounce"),
    "time_on_self": Label("On itself, it takes", "The same"),
    "follows": Label("Moves with", "No ability"),
    "adjectives": Label("As metamagic, the words before a spell’s name"),
    "flurry": Label("Flurry, with this added to base attack"),
    "says": Label("Its printed text must say"),
    "bears_on": Label("Named on the cards of", "attacks, attacked, saves, damage, death"),
    "slot_levels": Label("As metamagic, raises the slot by"),

    "amount": Label("Amount", "2, or 1d6 per level"),
    "to": Label("To"),
    "by_hands": Label("Half more in two hands"),
    "bonuses.kind": Label("Type", "morale"),
    "dice.amount": Label("Dice", "1d6"),
    "dice.what": Label("Of what", "fire"),
    "dice.name": Label("Real dice are asked for as"),
    "attacks.name": Label("Attack", "2 claws"),
    "attacks.amount": Label("Dice", "1d6"),
    "attacks.what": Label("And", "plus grab"),
    "wards.kind": Label("Defence"),
    "against": Label("Against, or bypassed by", "fire"),
    "absorbs": Label("Ends after stopping", "12 per level up to 120"),
    "flag": Label("It"),
    "does": Label("Result"),
    "outcomes.amount": Label("Amount, or rounds", "2d6"),
    "outcomes.what": Label("Of what", "fire, or shaken"),
    "outcomes.half": Label("Only half of it"),
    "when": Label("When"),
    "course.kind": Label("Kind", "poison"),
    "onset": Label("Onset", "1d3 days"),
    "frequency": Label("Rounds between saves"),
    "limit": Label("Saves after the first", "no limit"),
    "cure": Label("Saves in a row that cure it"),
    "effect": Label("Its effect, in words"),
    "initial_effect": Label("Its first effect, in words"),
    "delivery": Label("Passed on by", "bite"),
}  # fmt: skip

# What one row of each list is called.
ROWS = {
    "outcomes": "Result",
    "bonuses": "Bonus or penalty",
    "dice": "Extra damage",
    "wards": "Defence",
    "attacks": "Attack that it gives",
    "flags": "Property",
    "triggers": "Trigger",
    "course": "Course of a poison or disease",
}

WORKS = {
    "action": "It is cast or used",
    "switch": "It is switched on and off",
    "always": "It is always in force, or is an aura",
    "rider": "It comes with an attack that hits",
    "manual": "The table applies it",
    "none": "It has no part in a fight",
}
AIMS = {"others": "Its targets", "self": "Its user", "place": "A place"}
WHEN = {
    "failed": "Unless it saves",
    "saved": "If it saves",
    "always": "Always",
    "first": "Only the first time",
}
WHOM = {"other": "The other creature", "self": "Its bearer", "held": "Whoever it holds"}


def among(names: Mapping[Any, str]) -> Callable[[str], str]:
    return lambda value: names.get(value, value)


CHOICES: dict[str, Callable[[str], str]] = {
    "works": among(WORKS),
    "aim": among(AIMS),
    "when": among(WHEN),
    "whom": among(WHOM),
    "time": among(TIMES),
    "time_on_self": among(TIMES),
    "follows": among(ABILITIES),
    "again": among(TIMES),
    "save": among(SAVES),
    "saving_throw": among(SAVES),
    "ability": among(ABILITIES),
    "flag": among(FLAGS),
    "on": moment,
    "to": bonus_target,
}


class Section(NamedTuple):
    """`first` is always on show. Any other key is folded away until it has a value."""

    title: str
    first: str
    others: str = ""
    more: str = "More"


# The last takes every key that is not named.
OF_A_RULE = (
    Section("", "name works uses dc supernatural", "reminder left_to_table", "Add a reminder"),
    Section(
        "When it is used",
        "time saving_throw half outcomes",
        "time_on_self aim level attack shots bursts sr harmless instant descriptors only "
        "effect_only needs one_target hit_dice others_dc choices again counters on_weapon course",
        "Attack roll, spell resistance, whom it affects…",
    ),
    Section(
        "While it is in force",
        "rounds bonuses dice wards flags",
        "rounds_per_level length conditions suspends immune size_steps miss_chance temp_hp bleed "
        "burn burn_type save attacks",
        "Length by level, conditions, damage each round…",
    ),
    Section("When something happens", "aura triggers"),
    Section("", "", more="Classes, other names, how its DC is worked out…"),
)
OF_A_ROW = {
    "triggers": Section("", "on saving_throw outcomes"),
    "outcomes": Section("", "does amount what when"),
    "bonuses": Section("", "amount to kind only"),
    "dice": Section("", "amount what only"),
    "wards": Section("", "kind against amount"),
    "flags": Section("", "flag only"),
    "course": Section("", "kind onset frequency limit cure effect"),
}

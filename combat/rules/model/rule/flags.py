"""The closed list of things that a rule can simply make so, each with what it means."""

from collections.abc import Iterable

from combat.rules.model.damage import QUALITIES
from combat.rules.model.rule.traits import Facts

FLAGS = {
    # Of an effect
    "obvious": "Anyone can see it",
    "undispellable": "Cannot be dispelled",
    "fear": "Ends with whatever lifts fear",
    "poison": "Ends with whatever cures poison",
    "curse": "Ends with whatever lifts a curse. A disease can only then be cured",
    "ends on attack": "Ends when it attacks",
    "ends after a swing": "Ends after one swing, hit or miss",
    "off guard to its source": "Loses its Dex bonus to AC against whoever caused this",
    "bleed stacks": "Its bleed adds to others of its name",
    "ends on damage": "Ends when it is hurt",
    "ends when attacked": "Ends after one swing at it",
    "ends after a save": "Ends after one saving throw",
    "ends with the fight": "Ends with the fight",
    "awaits a hit": "Its next hit is the “first hit”",
    "rolls twice for the worse": "Rolls each d20 twice, and takes the worse",
    "mirror images": "Mirror images",
    "save takes the turn": "The save to end it is a full-round action",
    "disabling": "Counts down on the turn of whoever caused it",
    "shape": "Is a shape, which takes the place of any other",
    "melds gear": "Has no armor, shield or weapons, and only its shape’s natural armor",
    "long": "Is long, not tall",
    # Of a switch
    "one at a time": "Ends any other such switch that draws on the same uses",
    "switch": "Stays on until it is switched off",
    "starts on": "Is on when the creature is added",
    "spends each round": "Spends a use in every round",
    "on within 30 feet": "With the board out, it counts by itself against a foe that near",
    "names a foe": "Is against one foe, who is then “marked”",
    "for allies": "Its allies gain it too",
    # Of a use
    "once a day each": "Saved or not, it cannot reach the same target again that day",
    "harder in a fight": "A foe who is not surprised has +5 to save against it",
    "own scores": "Its shape changes no ability score",
    "again": "Can be used again while it lasts",
    "held charge": "Shows a touch spell that its bearer holds",
    "random choice": "Each target rolls for its choice, and “twice” rolls two more",
    "doubled by a critical": "A critical hit multiplies its amounts",
    "immune after a save": "A made save leaves the target immune for a day",
    "rerolls a save": "Rolls its last failed save again, if its descriptors name that save",
    "negates a hit": "A Ride check that beats the attack roll negates a hit on its target",
    "parries": "An attack of opportunity’s roll that beats a melee swing’s makes it miss",
    "halves a felling blow": "A Reflex save against its damage halves a blow that fells it",
    "saves again": "Saves again against the last spell on it that has its descriptors",
    "follows a step": "With the board out, it is offered when a foe steps away",
    "checks cmb": "Rolls its user’s CMB against its DC",
    # What a turn holds
    "splits its move": "Can go on with a move after its standard action",
    "never surprised": "Always acts in a surprise round",
    "whole surprise turn": "Has a whole turn in a surprise round",
    "draws freely": "Draws a weapon as a free action",
    "extra move": "Has one more move action",
    "no speech": "Cannot cast spells",
    "casts in a shape": "Casts spells in a shape that cannot speak",
    "no actions": "Cannot act",
    "move action only": "Has only a move action",
    "one action": "Has one standard or move action",
    "no attacks": "Cannot attack",
    "cannot speak": "Cannot cast a spell that is spoken",
    "no magic": "Cannot cast, or use a spell-like ability or a magic item",
    "no charge": "Cannot charge",
    "no opportunities": "Makes no attacks of opportunity",
    "half speed": "Halves speed",
    "no speed": "Cannot move",
    "at most doubles speed": "Its bonus at most doubles speed",
    # Senses and defence
    "sees invisible": "Sees the invisible",
    "darkvision": "Sees in the dark",
    "sees in darkness": "Sees even in supernatural darkness",
    "sees through fog": "Fog hides nothing from it",
    "sees through illusions": "Sees through illusions",
    "ignores concealment": "Ignores concealment",
    "no concealment": "Has no miss chance",
    "fights blind": "In melee, rerolls a miss chance, and an unseen attacker gains nothing",
    "loses dex": "Loses its Dex bonus to AC",
    "keeps dex": "Is not caught flat-footed, or by an unseen attacker",
    "evades": "Takes nothing on a made Reflex save for half",
    "half evades": "Takes half on a failed Reflex save for half",
    "shrugs off": "Suffers nothing on a made Fortitude or Will save, unless it is helpless",
    "fights on": "Fights on below 0 hit points",
    "stays stable": "Is stable below 0 hit points",
    "keeps dying": "Loses 1 hp a round while it fights on",
    "strains itself": "Below 0 hit points, a standard action costs it 1 hp",
    "destroyed at 0": "Is destroyed at 0 hit points",
    "escapes at 0": "At 0 hit points it flees, and is not destroyed",
    "open to magic": "Its immunity to magic does not hold",
    "heals as undead": "Positive and negative energy treat it as undead",
    "bodiless": "Only magic hurts it, and mostly by half",
    "many bodies": "Takes half from slashing and piercing weapons, and half again from an area",
    # Attacks
    "dex to hit": "Uses Dex to hit in melee, if that is better",
    "dex to damage": "Adds Dex to damage in place of Str, if that is better",
    "doubles threat range": "Doubles the threat range of a weapon that is not keen already",
    "confirms criticals": "Every threat is a critical hit",
    "special attack": "Its single attack is an action of its own, and not the attack action",
    "whirls": "Its single attack is a full-round action, and goes on after a miss",
    "catches off guard": "Its target loses its Dex bonus to AC",
    "critical effect": "A critical hit brings only one rule of this kind",
    "nonlethal": "Its weapon’s damage is nonlethal",
    "harmless blows": "Its weapon does no harm",
    "pools its hits": "Its hits in one attack meet damage reduction once",
    "pools its rolls": "Its rolls make one shot, and each further hit adds the weapon’s dice",
    "charges with no penalty": "A charge costs it no AC",
    "strikes touch ac": "Its attacks are against touch AC",
    "ignores armor": "Ignores armor and shields",
    "ignores cover": "Ignores cover",
    "ignores partial concealment": "Ignores a miss chance below 50%",
    "shoots into melee": "Takes no penalty for shooting into a melee",
    "halves range penalty": "Takes -1 for each range increment, in place of -2",
    "deflects": "Turns aside a missile that would hit it, unless it is caught off guard",
    "breaks spells": "A foe in its reach who fails to cast defensively provokes it",
    "catches": "Once a round, a Reflex save catches a missile that would hit it",
    "slips past its foe": "Its moves do not provoke the foe whom it attacks",
    "moves unprovoked": "Its moves provoke nobody",
    "flanks": "Flanks whoever it attacks in melee",
    **{f"strikes as {each}": f"Strikes as {each}" for each in (*QUALITIES, "ghost touch")},
    "dex to cmb": "Uses Dex for its CMB",
    "extra opportunities": "Adds its Dex bonus to its attacks of opportunity",
    "full attack on a charge": "Makes a full attack on a charge",
    "no such manoeuvre": "Cannot attempt the manoeuvres that this is limited to",
    "provokes nothing": "Its manoeuvres provoke no attack",
    "ignores damage reduction": "Ignores damage reduction",
    "at most +5": "Raises a weapon’s enhancement no higher than +5",
    "casts swiftly on itself": "A spell that it casts on itself is a swift action",
    "in place of a prepared spell": "Can cast any of its choices in place of a prepared spell",
    "recalls spells": "Prepares a spent spell again, for a point of its pool a level",
    "recalls for half": "Recalls a spell for half the points",
    "spell through a weapon": "Can deliver a touch spell with a melee attack",
    "spell in a full attack": "Can cast a spell as part of a full attack in melee",
    "spends each swing": "Spends a use on each swing",
    "one die on a critical": "A critical multiplies only one of the weapon’s dice",
    "own damage on a charge": "On a charge, its printed damage replaces the attack’s",
    "rolled to hit": "Its own attack is rolled, at the printed bonus",
    "joins a pounce": "Its own attack joins a full attack on a charge",
    "own manoeuvre": "Is a manoeuvre of its own, under its name",
    "attacks as it moves": "An attack that needs no roll takes no action",
    # What printed figures count, for reading an attack line or working out a hero's totals
    "trained with two weapons": "Takes only -4 with two weapons, or -2 if the second is light",
    "no two-weapon penalty": "Takes no penalty for fighting with two weapons",
    "full strength in the off hand": "Adds all of its Strength to damage in the off hand",
    "better secondary attacks": "Its secondary natural attacks take -2, in place of -5",
    "full attack with splash weapons": "Throws the splash weapons that it makes in a full attack",
    "lethal whip": "Its whip deals lethal damage",
    "hit dice to cmd": "Its CMD counts its Hit Dice in place of its base attack",
    # Holds
    "repeats in a hold": "Keeping a hold deals this attack’s damage again",
    "keeps holds as a move": "Keeps a hold as a move action",
    "holds by itself": "Its hold needs no check, and lasts while it is up or its victim is inside",
    "inside": "Is inside its holder, and can reach nothing else",
    "held beyond escape": "No grapple check frees it",
    "can be broken": "A Strength or Escape Artist check against its DC ends it",
    "hard to break": "The Strength check to end it takes -4",
    "cut open": "Has been cut open from inside",
    # Auras and gazes
    "spares its kind": "Its aura does nothing to those who have the same",
    "averts eyes": "Avoids a gaze half the time, and the gazer has concealment",
    "closes eyes": "Avoids a gaze, and the gazer has total concealment",
    # Metamagic
    "harder with metamagic": "A spell that metamagic puts in a higher slot has +1 to its DC",
    "swift": "The spell is a swift action",
    "wordless": "The spell is not spoken",
    "maximum dice": "The spell’s dice come to their most",
    "half again": "The spell’s dice give half as much again",
    "double length": "The spell lasts twice as long",
    "raised cap": "The spell’s dice go on growing for five more levels",
    "raised level": "The spell’s DC is that of the level it is listed on",
}  # fmt: skip

WHEN = " if "
"""A flag can have traits after it, each with its own `if`: "ignores damage reduction if marked"."""


# These do their work as the rule is used.
AT_ONCE = frozenset({
    "rerolls a save", "negates a hit", "halves a felling blow", "saves again", "follows a step",
    "checks cmb", "parries",
})  # fmt: skip

# These say something about an effect or a use, and are no reason to leave an effect.
DESCRIPTIVE = frozenset(
    {
        "obvious",
        "undispellable",
        "fear",
        "poison",
        "curse",
        "random choice",
        "doubled by a critical",
        "immune after a save",
        "once a day each",
        "harder in a fight",
        *AT_ONCE,
    }
)


HINDERING = frozenset({
    "no actions", "move action only", "one action", "no attacks", "no charge", "no opportunities",
    "half speed", "no speed", "loses dex",
})  # fmt: skip


def has_among(flags: Iterable[str], flag: str, facts: Facts) -> bool:
    """Whether one of these is that flag, with no trait after it that is not so."""
    for each in flags:
        if each.startswith(flag):
            name, *only = each.split(WHEN)
            if name == flag and not facts.lacks(only):
                return True
    return False

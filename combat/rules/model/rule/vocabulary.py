"""The closed lists of words that rules are written in."""

from typing import Literal, get_args

from combat.rules.model.damage import DAMAGE_TYPES
from combat.rules.model.rule.flags import FLAGS
from combat.rules.model.rule.traits import (
    ALIGNMENTS,
    KINDS,
    MANOEUVRES,
    MOMENTS,
    THREATS,
)
from combat.rules.model.stats import ABILITIES, SAVES

CHOSEN = "chosen"  # stands for whatever the user picks
PRECISION = "precision"  # damage that joins the weapon's own, and that some are immune to

Works = Literal["action", "always", "switch", "rider", "manual", "none"]
Bearing = Literal["attacks", "attacked", "saves", "damage", "death"]
CastingTime = Literal["standard", "move", "swift", "immediate", "free", "full", "round"]
Aim = Literal["others", "self", "place"]
AttackKind = Literal[
    "melee touch", "ranged touch", "melee", "ranged", "weapon", "grapple", "grapple check",
    "manoeuvre",
]  # fmt: skip
Moment = Literal[
    "hit", "struck", "manoeuvre", "damaged", "turn start", "turn end", "entering", "their turn",
    "exposed", "landing", "ending", "running out", "summoning", "death", "cut through",
]  # fmt: skip
BonusTarget = Literal[
    "ac", "attack", "melee", "ranged", "damage", "melee_damage", "ranged_damage", "confirm",
    "swings", "cmb", "cmd", "saves", "fort", "ref", "will", "skills", "initiative", "speed",
    "concentration", "penetration", "dc", "perception", "stealth",
    "str", "dex", "con", "int", "wis", "cha",
    "enhancement", "weapon_dice", "dice_steps", "damage_times", "multiplier", "missiles", "cleaves",
    "past_reduction", "critical_effects", "concealment", "reach", "opportunities",
    "spell_damage", "spell_dice", "summoning_rounds", "speeds_in_a_turn", "fly_speed",
]  # fmt: skip
OF_AN_ATTACK: tuple[BonusTarget, ...] = (
    "attack", "melee", "ranged", "damage", "melee_damage", "ranged_damage", "cmb", "enhancement",
    "weapon_dice", "damage_times", "multiplier",
)  # fmt: skip
WardKind = Literal[
    "resistance", "half damage", "damage reduction", "immunity", "spell resistance",
    "spells up to level", "vulnerability", "hardness", "fortification", "healing",
    "resistance to cures", "suppression",
]  # fmt: skip
AGAINST_ENERGY: tuple[WardKind, ...] = ("resistance", "half damage", "vulnerability", "healing")
WITHOUT_AMOUNT: tuple[WardKind, ...] = ("immunity", "suppression", "half damage", "vulnerability")
ConditionKey = Literal[
    "bleed", "blinded", "broken", "confused", "cowering", "dazed", "dazzled", "dead", "deafened",
    "disabled", "dying", "energy drained", "entangled", "exhausted", "fascinated", "fatigued",
    "flat-footed", "frightened", "grappled", "helpless", "incorporeal", "invisible", "nauseated",
    "panicked", "paralyzed", "petrified", "pinned", "prone", "shaken", "sickened", "stable",
    "staggered", "stunned", "unconscious",
]  # fmt: skip
CONDITION_KEYS: tuple[str, ...] = get_args(ConditionKey)
# These follow from hit points, so no effect can hold one.
STATES = ("dead", "dying", "stable", "disabled", "energy drained")
KNOWN_WORDS = frozenset({*KINDS, *ALIGNMENTS.values(), *THREATS, *MOMENTS, *CONDITION_KEYS, *FLAGS})

Does = Literal[
    "damage", "damage down to 1 hp", "life drain", "healing", "temporary hp", "condition",
    "effect", "penalty", "ability damage", "ability drain", "negative levels", "level drain",
    "death", "banishment", "removal", "end", "first aid", "revival", "split",
    "dispelling", "spell breaking", "affliction", "manoeuvre",
    "attack", "hold", "calling", "prolonging", "uses",
]  # fmt: skip
DAMAGING: tuple[Does, ...] = ("damage", "damage down to 1 hp", "life drain")
HELPFUL: tuple[Does, ...] = ("healing", "temporary hp", "removal", "first aid", "revival", "uses")
# What `what` may hold. The others that have one take the name of a rule, an effect or an attack.
WHAT: dict[Does, tuple[str, ...]] = {
    **dict.fromkeys(DAMAGING, (*DAMAGE_TYPES, "nonlethal")),
    "healing": (),
    "condition": tuple(key for key in CONDITION_KEYS if key != "bleed"),
    "penalty": get_args(BonusTarget),
    "ability damage": tuple(ABILITIES),
    "ability drain": tuple(ABILITIES),
    "death": tuple(SAVES),
    "manoeuvre": MANOEUVRES,
}
NEEDS_WHAT: tuple[Does, ...] = (
    "condition", "effect", "penalty", "ability damage", "ability drain", "removal", "affliction",
    "manoeuvre", "attack", "hold", "spell breaking",
)  # fmt: skip
NEEDS_NO_AMOUNT: tuple[Does, ...] = (
    "condition", "effect", "death", "banishment", "removal", "end", "first aid", "split",
    "dispelling", "affliction",
    "manoeuvre", "attack", "hold",
)  # fmt: skip

"""What a creature is immune to, by its type or by its stat block."""

from combat.rules.model.combatant import Combatant
from combat.rules.modifiers.wards import warded

_FEAR = ("shaken", "frightened", "panicked", "cowering", "fear")
_MIND = (*_FEAR, "confused", "fascinated", "mind-affecting")
_BODY = ("paralyzed", "stunned", "poison", "sleep")
_LIFELESS = (
    *_MIND, *_BODY, "bleed", "disease", "death", "fatigued", "exhausted", "nonlethal damage",
    "energy drain", "ability drain", "physical ability damage",
)  # fmt: skip
BY_TYPE: dict[str, tuple[str, ...]] = {
    "undead": _LIFELESS,
    "construct": (*_LIFELESS, "mental ability damage"),
    "plant": (*_MIND, *_BODY),
    "ooze": (*_MIND, *_BODY),
    "elemental": (*_BODY, "bleed"),
    "dragon": ("paralyzed", "sleep"),
}
# How stat blocks start the word, and all that it covers.
BY_WORD: dict[str, tuple[str, ...]] = {
    "mind": _MIND, "fear": _FEAR, "paraly": ("paralyzed",), "stun": ("stunned",),
    "fatigue": ("fatigued",), "exhaust": ("exhausted",), "nause": ("nauseated",),
    "sicken": ("sickened",), "blind": ("blinded",), "deaf": ("deafened",), "daze": ("dazed",),
    "confus": ("confused",), "petrif": ("petrified",), "stagger": ("staggered",),
    "nonlethal": ("nonlethal damage",), "level drain": ("energy drain",),
    "ability damage": ("physical ability damage", "mental ability damage"),
}  # fmt: skip


def immunity(who: Combatant, *harms: str) -> str | None:
    """Why one of these cannot touch it: a condition's key, "poison", "nonlethal damage"."""
    block, listed = who.block, warded(who).immunities
    traits = [word.removesuffix(" traits") for word in listed if word.endswith(" traits")]
    for harm in harms:
        for kind in block.type, *block.subtypes, *traits:
            if harm in BY_TYPE.get(kind, ()):
                return f"{kind} creatures are immune to {_named(harm)}"
        if harm in _MIND and block.type == "vermin" and who.stats.intelligence is None:
            return f"the mindless are immune to {_named(harm)}"
        for word in listed:
            covered = (BY_WORD[start] for start in BY_WORD if word.startswith(start))
            if word.removesuffix(" effects") == harm or harm in next(covered, ()):
                return f"it is immune to {word}"
    return None


def _named(harm: str) -> str:
    return f"being {harm}" if harm.endswith(("ed", "en")) and harm != "bleed" else harm

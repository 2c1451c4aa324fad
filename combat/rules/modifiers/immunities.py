"""What a creature is immune to, by its stat block or by a rule."""

from functools import lru_cache

from combat.rules.data import CONDITIONS
from combat.rules.model.combatant import Combatant
from combat.rules.model.damage import WEAPON_TYPES
from combat.rules.modifiers.in_force import rules_on

_FEAR = ("shaken", "frightened", "panicked", "cowering", "fear")
_MIND = (*_FEAR, "confused", "fascinated", "mind-affecting", "charm", "compulsion")
# How stat blocks start the word, and all that it covers.
BY_WORD: dict[str, tuple[str, ...]] = {
    "mind": _MIND, "fear": _FEAR, "paraly": ("paralyzed",), "stun": ("stunned",),
    "fatigue": ("fatigued",), "exhaust": ("exhausted",), "nause": ("nauseated",),
    "sicken": ("sickened",), "blind": ("blinded",), "deaf": ("deafened",), "daze": ("dazed",),
    "confus": ("confused",), "petrif": ("petrified",), "stagger": ("staggered",),
    "nonlethal": ("nonlethal damage",), "level drain": ("energy drain",),
    "ability damage": ("physical ability damage", "mental ability damage"),
    "critical": ("critical hits",), "precision": ("precision damage",), "flank": ("flanking",),
    "negative level": ("energy drain",), "magic paraly": ("paralyzed",), "curse": ("curse",),
    "gaze": ("gaze",), "death": ("death",), "illusion": ("illusion",), "charms": ("charm",),
    "phantasm": ("phantasm",), "insanity": ("confused",),
    "effects that target": ("single targets",),
    "sneak": ("precision damage",), "weapon damage": WEAPON_TYPES,
}  # fmt: skip


def immunity(who: Combatant, *harms: str, ghost_touch: bool = False) -> str | None:
    """Why one of these cannot touch it: a condition's key, "poison", "nonlethal damage"."""
    for ward, rule in rules_on(who).wards:
        if ward.kind != "immunity" or (ghost_touch and "bodiless" in rule.flags):
            continue
        if harm := next(filter(covered_by(ward.against).__contains__, harms), None):
            kind = rule.name.lower().removesuffix(" traits")
            if rule.id or kind in CONDITIONS:
                return f"it is immune to {ward.against}"
            if kind == rule.name.lower():
                return f"it is immune to {ward.against}, by {kind}"
            return f"{kind} creatures are immune to {_named(harm)}"
    listed = (word for word in who.stats.immunities if not covered_by(word).isdisjoint(harms))
    return next((f"it is immune to {word}" for word in listed), None)


@lru_cache(maxsize=1024)
def covered_by(word: str) -> frozenset[str]:
    covered = (BY_WORD[start] for start in BY_WORD if word.startswith(start))
    return frozenset({word, word.removesuffix(" effects"), *next(covered, ())})


def _named(harm: str) -> str:
    return f"being {harm}" if harm.endswith(("ed", "en")) and harm != "bleed" else harm

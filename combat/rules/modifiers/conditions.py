"""The 34 conditions of the Core Rulebook, and what each does to the numbers that are shown."""

from dataclasses import dataclass
from typing import Literal

from combat.rules.model.combatant import Bonus

Limit = Literal["none", "move", "one"]
"""What a turn still holds: no actions, one move action, or one standard or move action."""


@dataclass(frozen=True, slots=True)
class Condition:
    name: str
    reminder: str
    bonuses: tuple[Bonus, ...] = ()
    actions: Limit | None = None
    disabling: bool = False  # counts down on the turn of whoever caused it
    harmful: bool = True
    loses_dex: bool = False  # its Dex bonus and dodge bonuses to AC
    pace: float = 1  # what its speed is multiplied by
    implies: tuple[str, ...] = ()
    replaces: tuple[str, ...] = ()  # milder conditions, whose penalties do not add to its own


def _ac(amount: int) -> tuple[Bonus, ...]:
    return (Bonus("ac", amount),)


def _attack(amount: int) -> tuple[Bonus, ...]:
    return (Bonus("attack", amount),)


def _weary(points: int) -> tuple[Bonus, ...]:
    return Bonus("str", points), Bonus("dex", points)


_SCARED = (Bonus("saves", -2), Bonus("skills", -2))
_RATTLED = (Bonus("attack", -2), *_SCARED)
_HAMPERED = (Bonus("attack", -2), Bonus("dex", -4))
_PRONE = (Bonus("melee", -4), Bonus("ac", -4, against="melee"), Bonus("ac", 4, against="ranged"))
_DOWN = ("unconscious", "helpless")

# fmt: off
_ALL = (
    Condition("Bleed", "Loses hit points each round until healed, or given first aid (DC 15)."),
    Condition("Blinded", "-2 AC and no Dex bonus. Misses half the time, and moves at half speed "
              "unless it makes a DC 10 Acrobatics check.", _ac(-2), loses_dex=True, pace=0.5),
    Condition("Broken", "A broken weapon is -2 to hit and to damage. Broken armour gives half its "
              "bonus."),
    Condition("Confused", "Roll d% each turn: to 25 it acts normally, to 50 babbles, to 75 hurts "
              "itself, above that attacks whoever is nearest.", disabling=True),
    Condition("Cowering", "Too afraid to act. -2 AC and no Dex bonus.", _ac(-2), "none",
              disabling=True, loses_dex=True),
    Condition("Dazed", "Loses its actions but keeps its guard.", actions="none", disabling=True),
    Condition("Dazzled", "-1 to hit, and to Perception by sight.", _attack(-1)),
    Condition("Dead", "Past ordinary healing.", actions="none", implies=("helpless",)),
    Condition("Deafened", "-4 to initiative, hears nothing, and one spoken spell in five fails.",
              (Bonus("initiative", -4),)),
    Condition("Disabled", "One standard or move action a turn, at half speed. Anything strenuous "
              "costs 1 hp.", actions="one", pace=0.5),
    Condition("Dying", "Out cold. A DC 10 Con check each turn makes it stable; failing costs 1 hp.",
              actions="none", implies=_DOWN),
    Condition("Energy drained", "Each negative level: -1 to attacks, saves and skills, and -5 hp."),
    Condition("Entangled", "Half speed, no running or charging, -2 to hit and -4 Dex. Spells need "
              "a concentration check.", _HAMPERED, pace=0.5),
    Condition("Exhausted", "Half speed, no running or charging, -6 Str and Dex. An hour's rest "
              "leaves it fatigued.", _weary(-6), pace=0.5, replaces=("fatigued",)),
    Condition("Fascinated", "Does nothing but stare. An obvious threat breaks it.", actions="none",
              disabling=True),
    Condition("Fatigued", "No running or charging, -2 Str and Dex, until a night's rest.",
              _weary(-2)),
    Condition("Flat-footed", "No Dex bonus to AC, no immediate actions and no attacks of "
              "opportunity.", loses_dex=True),
    Condition("Frightened", "Runs if it can. -2 to attacks, saves and checks.", _RATTLED,
              disabling=True, replaces=("shaken",)),
    Condition("Grappled", "Cannot move, use both hands or make attacks of opportunity. -2 to hit "
              "and -4 Dex.", _HAMPERED, pace=0),
    Condition("Helpless", "Counts as Dex 0. Melee attacks on it get +4, and it is open to a coup "
              "de grace.", actions="none", disabling=True, loses_dex=True, pace=0),
    Condition("Incorporeal", "Only magic hurts it, and magic with a body behind it does half.",
              harmful=False),
    Condition("Invisible", "+2 to hit those who rely on sight, who get no Dex bonus against it and "
              "miss it half the time.", _attack(2), harmful=False),
    Condition("Nauseated", "One move action a turn: no attacks, no spells.", actions="move",
              disabling=True),
    Condition("Panicked", "Drops what it holds and runs, or cowers if cornered. -2 to saves and "
              "checks.", _SCARED, disabling=True,
              replaces=("shaken", "frightened")),
    Condition("Paralyzed", "Frozen and helpless. It can still think.", actions="none",
              disabling=True, implies=("helpless",)),
    Condition("Petrified", "Turned to stone, and aware of nothing.", actions="none", implies=_DOWN),
    Condition("Pinned", "Held fast: -4 AC and no Dex bonus. It can try to break free, and little "
              "else.", _ac(-4), loses_dex=True, pace=0, replaces=("grappled",)),
    Condition("Prone", "-4 to hit in melee. AC is 4 lower against melee, as shown, and 4 higher "
              "against ranged attacks. Standing up provokes.", _PRONE),
    Condition("Shaken", "-2 to attacks, saves and checks.", _RATTLED),
    Condition("Sickened", "-2 to attacks, weapon damage, saves and checks.",
              (*_RATTLED, Bonus("damage", -2))),
    Condition("Stable", "No longer dying, but still out cold.", actions="none", implies=_DOWN),
    Condition("Staggered", "One standard or move action a turn, besides swift and free ones.",
              actions="one", disabling=True),
    Condition("Stunned", "Drops what it holds and cannot act. -2 AC and no Dex bonus.", _ac(-2),
              "none", disabling=True, loses_dex=True),
    Condition("Unconscious", "Out cold and helpless.", actions="none", disabling=True,
              implies=("helpless",)),
)
# fmt: on

CONDITIONS = {condition.name.lower(): condition for condition in _ALL}
_SPELLINGS = {"paralysed": "paralyzed", "bleeding": "bleed", "flat footed": "flat-footed"}


def condition_key(name: str) -> str | None:
    """The key in `CONDITIONS` of the condition with this name, in any letter case."""
    key = _SPELLINGS.get(name.lower(), name.lower())
    return key if key in CONDITIONS else None

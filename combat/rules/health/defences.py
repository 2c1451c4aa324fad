"""What damage reduction, resistance, immunity and vulnerability make of damage."""

import re
from collections.abc import Collection
from typing import NamedTuple

from combat.rules.model.combatant import Combatant
from combat.rules.model.copying import replace
from combat.rules.model.damage import ENERGY_TYPES, WEAPON_TYPES, DamagePart, DamageRoll
from combat.rules.model.rule.active import Ward
from combat.rules.model.stats import Stats
from combat.rules.modifiers.immunities import immunity
from combat.rules.modifiers.in_force import has_flag
from combat.rules.modifiers.wards import warded, wards_of

WHOLE_TO_THE_INCORPOREAL = ("force", "positive", "negative")
ADAMANTINE = 20  # It cuts through any hardness below this.


class Absorption(NamedTuple):
    """How much comes off one part, and the defence that takes it."""

    amount: int = 0
    name: str = ""


class DamageResult(NamedTuple):
    parts: list[DamagePart]  # as they got through
    absorbed: int
    notes: list[str]  # the arithmetic, for the log
    healed: int = 0  # by an energy that mends it

    @property
    def taken(self) -> int:
        return sum(part.amount for part in self.parts)


def apply_defences(who: Combatant, roll: DamageRoll, halved: bool) -> DamageResult:
    """Damage with no type is final. Typed damage meets the defences part by part."""
    parts, notes = list(roll.parts), [roll.working] if roll.working else []
    if halved:
        notes.append(f"half of {sum(part.amount for part in parts)}")
        parts = [replace(part, amount=part.amount // 2) for part in parts]
    weak = {*who.stats.vulnerabilities, *(w.against for w in wards_of(who, "vulnerability"))}
    for at, part in enumerate(parts):
        if not weak.isdisjoint(part.types):
            notes.append("half as much again: vulnerable")
            parts[at] = replace(part, amount=part.amount * 3 // 2)
        if roll.area and has_flag(who, "many bodies"):
            notes.append("half as much again: a swarm")
            parts[at] = replace(part, amount=parts[at].amount * 3 // 2)
        if any(ward.against in part.types for ward in wards_of(who, "half damage")):
            notes.append("halved by a ward")
            parts[at] = replace(part, amount=parts[at].amount // 2)
    pairs = [(part, Absorption() if roll.bypass else absorption(who, part, roll)) for part in parts]
    absorbed = sum(taken.amount for _, taken in pairs)
    for name in dict.fromkeys(taken.name for _, taken in pairs if taken.amount):
        sums = (f"{part.amount} − {taken.amount}" for part, taken in pairs if taken.name == name)
        notes.append(f"{', '.join(sums)}: {name}")
    if len(parts) > 1 and (roll.plus or not absorbed):
        each = (" ".join([str(p.amount), *(kinds_of(p.types) if roll.plus else ())]) for p in parts)
        notes.insert(bool(roll.working), " + ".join(each))
    through = [replace(part, amount=part.amount - taken.amount) for part, taken in pairs]
    mending = ((part, ward) for part in parts if (ward := mended_by(who, part.types)))
    healed = 0 if roll.bypass else sum(part.amount // ward.amount for part, ward in mending)
    return DamageResult(through, absorbed, list(dict.fromkeys(notes)), healed)


def mended_by(who: Combatant, types: Collection[str]) -> Ward | None:
    return next((w for w in wards_of(who, "healing") if w.against in types and w.amount > 0), None)


def absorption(who: Combatant, part: DamagePart, roll: DamageRoll) -> Absorption:
    if roll.nonlethal and part not in roll.plus and immunity(who, "nonlethal damage"):
        return Absorption(part.amount, "immune to nonlethal damage")
    if not part.types:
        return passes_through(who, part, roll) if roll.qualities else Absorption()
    if mended_by(who, part.types):
        return Absorption(part.amount, "it heals instead")
    # An immunity to weapon damage is none to a spell's hail.
    open_to = WEAPON_TYPES if roll.qualities and immunity(who, "weapon") else ()
    kinds = [kind for kind in kinds_of(part.types) if kind in open_to or not immunity(who, kind)]
    if kinds_of(part.types) and not kinds:
        return Absorption(part.amount, "immune")
    ignored = roll.ignores_reduction and not set(kinds).isdisjoint(WEAPON_TYPES)
    defences = (
        passes_through(who, part, roll),
        Absorption() if part in roll.plus else hardness(who, part),
        share_resisted(who.stats, part, kinds),
        Absorption() if ignored else reduction(warded(who), part.types, kinds, roll),
    )
    names = ", ".join(each.name for each in defences if each.amount)
    return Absorption(min(part.amount, sum(each.amount for each in defences)), names)


def share_resisted(stats: Stats, part: DamagePart, kinds: list[str]) -> Absorption:
    """Damage of several kinds counts as the one that is resisted least."""
    holding = [each for each in stats.shares_resisted if not overcomes(each.bypass, part.types)]
    if not kinds or not {each.kind for each in holding}.issuperset(kinds):
        return Absorption()
    if {each.kind for each in holding if each.whole}.issuperset(kinds):
        return Absorption(part.amount, "immune")
    return Absorption(-(-part.amount // 2), "resistant")


def kinds_of(types: tuple[str, ...]) -> list[str]:
    """The types that say what the damage is, without qualities such as magic or silver."""
    return [each for each in types if each in WEAPON_TYPES + ENERGY_TYPES]


def hardness(who: Combatant, part: DamagePart) -> Absorption:
    amount = max((ward.amount for ward in wards_of(who, "hardness")), default=0)
    is_cut = "adamantine" in part.types and amount < ADAMANTINE
    return Absorption(0 if is_cut else amount, f"hardness {amount}")


def passes_through(who: Combatant, part: DamagePart, roll: DamageRoll) -> Absorption:
    """What is lost on a creature with no body, or on a swarm of small ones."""
    kinds, half = set(kinds_of(part.types)), -(-part.amount // 2)
    is_whole = roll.ghost_touch or not kinds.isdisjoint(WHOLE_TO_THE_INCORPOREAL)
    if has_flag(who, "bodiless") and not is_whole:
        mundane = kinds <= set(WEAPON_TYPES) and "magic" not in (*part.types, *roll.qualities)
        return Absorption(part.amount if mundane else half, "incorporeal")
    if kinds and kinds <= {"slashing", "piercing"} and has_flag(who, "many bodies"):
        return Absorption(half, "swarm")
    return Absorption()


def reduction(
    stats: Stats, types: tuple[str, ...], kinds: list[str], roll: DamageRoll
) -> Absorption:
    """A weapon meets the best reduction that it does not bypass; energy, the least resistance."""
    if not kinds or any(kind in WEAPON_TYPES for kind in kinds):
        types = types if roll.missile else (*types, "melee")
        holding = (dr for dr in stats.dr if not overcomes(dr.bypass, types))
        left = ((dr.amount - roll.past_reduction[not dr.bypass], dr) for dr in holding)
        return max((Absorption(n, str(dr)) for n, dr in left if n > 0), default=Absorption())
    resisted = {each.energy: Absorption(each.amount, str(each)) for each in stats.resistances}
    return min(resisted.get(kind, Absorption()) for kind in kinds)


def overcomes(bypass: str, types: tuple[str, ...]) -> bool:
    """Read "cold iron or good" and "magic and silver" as they are printed."""
    ways = (re.split(r"\s+and\s+", way) for way in re.split(r"\s+or\s+|,\s*", bypass))
    return any(all(needed.strip() in types for needed in way) for way in ways)

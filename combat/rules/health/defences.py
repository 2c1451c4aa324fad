"""What damage reduction, resistance, immunity and vulnerability make of damage."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from combat.rules.model.combatant import Combatant
from combat.rules.model.copying import replace
from combat.rules.model.damage import ENERGY_TYPES, WEAPON_TYPES, DamagePart, DamageRoll
from combat.rules.model.rule.active import Ward
from combat.rules.model.rule.vocabulary import WardKind
from combat.rules.model.stats import Reduction, Resistance, Stats
from combat.rules.modifiers.immunities import immunity
from combat.rules.modifiers.in_force import has_flag, rules_on
from combat.rules.modifiers.wards import wards_of

WHOLE_TO_THE_INCORPOREAL = ("force", "positive", "negative")
ADAMANTINE = 20  # It cuts through any hardness below this.


class Absorption(NamedTuple):
    """How much comes off one part, and the defence that takes it."""

    amount: int = 0
    name: str = ""
    wears: str = ""  # the id of the effect that this uses up


class DamageResult(NamedTuple):
    parts: list[DamagePart]  # as they got through
    absorbed: int
    notes: list[str]  # the arithmetic, for the log
    met: list[str]  # the defences that took something off
    healed: int  # by an energy that mends it
    worn: Counter[str]  # the points that each effect which runs out has stopped, by its id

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
    worn = Counter[str]()
    pairs = [(p, Absorption() if roll.bypass else absorption(who, p, roll, worn)) for p in parts]
    absorbed = sum(taken.amount for _, taken in pairs)
    met = list(dict.fromkeys(taken.name for _, taken in pairs if taken.amount))
    for name in met:
        sums = (f"{part.amount} − {taken.amount}" for part, taken in pairs if taken.name == name)
        notes.append(f"{', '.join(sums)}: {name}")
    if len(parts) > 1 and (roll.plus or not absorbed):
        each = (" ".join([str(p.amount), *(kinds_of(p.types) if roll.plus else ())]) for p in parts)
        notes.insert(bool(roll.working), " + ".join(each))
    through = [replace(part, amount=part.amount - taken.amount) for part, taken in pairs]
    mending = ((part, ward) for part in parts if (ward := mended_by(who, part.types)))
    healed = 0 if roll.bypass else sum(part.amount // ward.amount for part, ward in mending)
    return DamageResult(through, absorbed, list(dict.fromkeys(notes)), met, healed, worn)


def mended_by(who: Combatant, types: Collection[str]) -> Ward | None:
    return next((w for w in wards_of(who, "healing") if w.against in types and w.amount > 0), None)


def absorption(
    who: Combatant, part: DamagePart, roll: DamageRoll, worn: Counter[str]
) -> Absorption:
    """It adds to `worn`, so that the next part meets a ward with what that has left."""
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
    others = (
        passes_through(who, part, roll),
        Absorption() if part in roll.plus else hardness(who, part),
        share_resisted(who.stats, part, kinds),
    )
    if kinds and set(kinds).isdisjoint(WEAPON_TYPES):
        last = min(resistance(who, kind, worn) for kind in kinds)
    elif kinds and roll.ignores_reduction:
        last = Absorption()
    else:
        last = reduction(who, part.types, roll, worn)
    first = min(part.amount, sum(each.amount for each in others))
    stopped = min(part.amount - first, last.amount)
    worn[last.wears] += stopped
    return Absorption(first + stopped, ", ".join(e.name for e in (*others, last) if e.amount))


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


def lent(who: Combatant, kind: WardKind, worn: Counter[str]) -> Iterator[tuple[str, int, str]]:
    """What each ward is against, the most that it stops, and the effect that this wears."""
    for ward, rule in (each for each in rules_on(who).wards if each[0].kind == kind):
        if not ward.absorbs:
            yield ward.against, ward.amount, ""
        elif (left := ward.absorbs - worn[rule.id]) > 0:
            yield ward.against, min(ward.strength, left), rule.id


def reduction(
    who: Combatant, types: tuple[str, ...], roll: DamageRoll, worn: Counter[str]
) -> Absorption:
    """The best that a weapon does not bypass. Of equals, it is one that does not run out."""
    types = types if roll.missile else (*types, "melee")
    own = ((dr.bypass, dr.amount, "") for dr in who.stats.dr)
    holding = (
        Absorption(amount - roll.past_reduction[not bypass], str(Reduction(amount, bypass)), wears)
        for bypass, amount, wears in (*own, *lent(who, "damage reduction", worn))
        if not overcomes(bypass, types)
    )
    return max((Absorption(), *holding), key=lambda each: (each.amount, not each.wears))


def resistance(who: Combatant, energy: str, worn: Counter[str]) -> Absorption:
    """The greatest counts. A ward that runs out is used up first, whatever else would do."""
    own = ((each.energy, each.amount, "") for each in who.stats.resistances)
    found = [each[1:] for each in (*own, *lent(who, "resistance", worn)) if each[0] == energy]
    most, runs_out = max(found, default=(0, ""))
    name = f"{energy} ward" if runs_out else str(Resistance(energy, most))
    return Absorption(most, name, max((each for each in found if each[1]), default=(0, ""))[1])


def overcomes(bypass: str, types: tuple[str, ...]) -> bool:
    """Read "cold iron or good" and "magic and silver" as they are printed."""
    ways = (re.split(r"\s+and\s+", way) for way in re.split(r"\s+or\s+|,\s*", bypass))
    return any(all(needed.strip() in types for needed in way) for way in ways)

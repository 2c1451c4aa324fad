"""What damage reduction, resistance, immunity and vulnerability make of a blow."""

import re
from typing import NamedTuple

from combat.rules.model.damage import ENERGY_TYPES, WEAPON_TYPES, DamageRoll
from combat.rules.model.stats import Stats


class Absorption(NamedTuple):
    """How much comes off each hit, and the defence that takes it."""

    amount: int = 0
    name: str = ""


class DamageResult(NamedTuple):
    taken: int
    absorbed: int
    notes: list[str]  # the arithmetic, for the log


def apply_defences(stats: Stats, blow: DamageRoll, halved: bool) -> DamageResult:
    """Damage with no type is final. Typed damage meets the defences hit by hit."""
    hits, notes = list(blow.hits), [blow.working] if blow.working else []
    if halved:
        notes.append(f"half of {sum(hits)}")
        hits = [hit // 2 for hit in hits]
    if any(kind in stats.vulnerabilities for kind in blow.types):
        notes.append("half as much again: vulnerable")
        hits = [hit * 3 // 2 for hit in hits]
    defended = blow.types and not blow.bypass
    if defended and is_immune(stats, blow.types):
        return DamageResult(0, sum(hits), [*notes, f"immune to all {sum(hits)}"])
    guard = guard_against(stats, blow.types) if defended else Absorption()
    absorbed = sum(min(hit, guard.amount) for hit in hits)
    if absorbed:
        sums = ", ".join(f"{hit} − {min(hit, guard.amount)}" for hit in hits)
        notes.append(f"{sums}: {guard.name}")
    elif len(hits) > 1:
        notes.append(" + ".join(map(str, hits)))
    return DamageResult(sum(hits) - absorbed, absorbed, notes)


def kinds_of(types: tuple[str, ...]) -> list[str]:
    """The types that say what the damage is, without qualities such as magic or silver."""
    return [each for each in types if each in WEAPON_TYPES + ENERGY_TYPES]


def is_immune(stats: Stats, types: tuple[str, ...]) -> bool:
    kinds = kinds_of(types)
    return bool(kinds) and all(kind in stats.immunities for kind in kinds)


def guard_against(stats: Stats, types: tuple[str, ...]) -> Absorption:
    """A weapon meets the best reduction that it does not bypass; energy, the least resistance."""
    kinds = [kind for kind in kinds_of(types) if kind not in stats.immunities]
    if not kinds or any(kind in WEAPON_TYPES for kind in kinds):
        holding = (dr for dr in stats.dr if not overcomes(dr.bypass, types))
        return max((Absorption(dr.amount, str(dr)) for dr in holding), default=Absorption())
    resisted = {each.energy: Absorption(each.amount, str(each)) for each in stats.resistances}
    return min(resisted.get(kind, Absorption()) for kind in kinds)


def overcomes(bypass: str, types: tuple[str, ...]) -> bool:
    """Read "cold iron or good" and "magic and silver" as they are printed."""
    ways = (re.split(r"\s+and\s+", way) for way in re.split(r"\s+or\s+|,\s*", bypass))
    return any(all(needed.strip() in types for needed in way) for way in ways)

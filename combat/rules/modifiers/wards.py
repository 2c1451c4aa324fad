"""Defences that effects lend: energy resistance, damage reduction, immunity, spell resistance."""

from combat.rules.model.combatant import Combatant, Ward, WardKind
from combat.rules.model.stats import Reduction, Resistance, Stats


def wards_of(who: Combatant, kind: WardKind) -> list[Ward]:
    return [ward for effect in who.effects for ward in effect.wards if ward.kind == kind]


def warded(who: Combatant) -> Stats:
    """Its stats with those defences. Of two resistances to one energy, the greater comes last."""
    stats = who.stats
    if not any(effect.wards for effect in who.effects):
        return stats
    dr = (Reduction(ward.strength, ward.against) for ward in wards_of(who, "damage reduction"))
    resisted = (Resistance(ward.against, ward.strength) for ward in wards_of(who, "resistance"))
    srs = (stats.sr or 0, *(ward.strength for ward in wards_of(who, "spell resistance")))
    return stats.changed(
        dr=(*stats.dr, *dr),
        resistances=tuple(sorted((*stats.resistances, *resisted), key=lambda each: each.amount)),
        immunities=(*stats.immunities, *(ward.against for ward in wards_of(who, "immunity"))),
        sr=max(srs) or None,
    )

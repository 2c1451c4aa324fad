"""Defences that rules lend: energy resistance, damage reduction and spell resistance."""

from combat.rules.model.combatant import Combatant
from combat.rules.model.rule.active import Ward
from combat.rules.model.rule.vocabulary import WardKind
from combat.rules.model.stats import Reduction, Resistance, Stats
from combat.rules.modifiers.in_force import rules_on


def wards_of(who: Combatant, kind: WardKind) -> list[Ward]:
    return [ward for ward, _ in rules_on(who).wards if ward.kind == kind]


def warded(who: Combatant) -> Stats:
    """Its stats with those defences. Of two resistances to one energy, the greater comes last."""
    stats = who.stats
    if all(ward.kind == "immunity" for ward, _ in rules_on(who).wards):
        return stats
    dr = (Reduction(ward.strength, ward.against) for ward in wards_of(who, "damage reduction"))
    resisted = (Resistance(ward.against, ward.strength) for ward in wards_of(who, "resistance"))
    srs = (stats.sr or 0, *(w.strength for w in wards_of(who, "spell resistance") if not w.against))
    return stats.changed(
        dr=(*stats.dr, *dr),
        resistances=tuple(sorted((*stats.resistances, *resisted), key=lambda each: each.amount)),
        sr=max(srs) or None,
    )


def resisting_cures(who: Combatant) -> list[tuple[int, str]]:
    """The DC that a healing spell must meet, with the name of each rule that sets one."""
    wards = rules_on(who).wards
    found = {(ward.amount, rule.name) for ward, rule in wards if ward.kind == "resistance to cures"}
    return sorted(found, reverse=True)

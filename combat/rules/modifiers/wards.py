"""Defences that rules lend: energy resistance, damage reduction and spell resistance."""

from combat.rules.model.combatant import Combatant
from combat.rules.model.rule.active import Ward
from combat.rules.model.rule.vocabulary import WardKind
from combat.rules.modifiers.in_force import rules_on


def wards_of(who: Combatant, kind: WardKind) -> list[Ward]:
    return [ward for ward, _ in rules_on(who).wards if ward.kind == kind]


def spell_resistance(who: Combatant) -> int:
    """Against every spell."""
    lent = (ward.strength for ward in wards_of(who, "spell resistance") if not ward.against)
    return max(who.stats.sr or 0, max(lent, default=0))


def resisting_cures(who: Combatant) -> list[tuple[int, str]]:
    """The DC that a healing spell must meet, with the name of each rule that sets one."""
    wards = rules_on(who).wards
    found = {(ward.amount, rule.name) for ward, rule in wards if ward.kind == "resistance to cures"}
    return sorted(found, reverse=True)

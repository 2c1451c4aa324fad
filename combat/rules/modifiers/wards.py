"""Defences that rules lend: energy resistance, damage reduction and spell resistance."""

from collections.abc import Collection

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


def resisting_cures(who: Combatant, kinds: Collection[str] | None = None) -> list[tuple[int, str]]:
    """The DC that a cure must meet, with the name of each rule that sets one.

    `kinds` has the descriptors of a spell that restores no hit points.
    """
    wards = (each for each in rules_on(who).wards if each[0].kind == "resistance to cures")
    found = {(w.amount, rule.name) for w, rule in wards if kinds is None or w.against in kinds}
    return sorted(found, reverse=True)

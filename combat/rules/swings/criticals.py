"""Critical hits: a threat, and the second roll that confirms it."""

from combat.rules.commands.step import Step
from combat.rules.model.copying import replace
from combat.rules.model.swings import Swing, Verdict
from combat.rules.modifiers.in_force import d20_of
from combat.rules.modifiers.stacking import total
from combat.rules.swings.matchup import Matchup


def meets(die: int | None, total: int, defence: int | None) -> bool | None:
    if die in (1, 20):
        return die == 20
    return None if defence is None else total >= defence


def threatens(matchup: Matchup, swing: Swing) -> bool:
    """A typed total does not tell the die, so it threatens only if its second roll is typed."""
    attack = matchup.weapon
    if attack is None or "fortified" in swing.words:
        return False
    if matchup.is_proof(swing, "critical hits") and not hangs_on_confirming(matchup):
        return False
    in_range = swing.die >= attack.threat if swing.die else bool(swing.typed.confirm)
    return in_range and bool(attack.has_damage or attack.ability_losses or attack.riders)


def hangs_on_confirming(matchup: Matchup) -> bool:
    """Whether the second roll brings something even to one who is immune to critical hits."""
    rules = matchup.armed.in_force
    return any("confirmed" in each.only for rule in rules for each in rule.dice)


def confirming_bonus(matchup: Matchup, swing: Swing) -> int:
    bonus = (swing.total or 0) - swing.die if swing.die else matchup.bonus(swing.printed).value or 0
    return bonus + swing.to_confirm + total(matchup.armed.bonuses("confirm"))


def confirm(step: Step, matchup: Matchup, swing: Swing) -> Swing:
    """Where no AC is known, it stays a plain hit for the GM to change."""
    die = swing.typed.confirm or d20_of(matchup.attacker, step.dice.named("confirm"))
    rolled = die + confirming_bonus(matchup, swing)
    sure = matchup.armed.has("confirms criticals")
    verdict: Verdict = "critical" if sure or meets(die, rolled, swing.defence) else "hit"
    if verdict == "critical" and matchup.is_proof(swing, "critical hits"):
        verdict, swing = "hit", replace(swing, words=(*swing.words, "confirmed"))
    return replace(swing, unconfirmed=False, confirm=rolled, verdict=verdict)

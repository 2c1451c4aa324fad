"""Landing a swing on its target, and the triggers that it sets off."""

from operator import attrgetter

from combat.rules.attacks.grapple import land_grapple
from combat.rules.commands.step import Step
from combat.rules.effects.applying import AddEffect
from combat.rules.effects.durations import expire
from combat.rules.effects.holds import cut_from_inside, let_go
from combat.rules.health.damage import deal
from combat.rules.model.combatant import Combatant
from combat.rules.model.rule.active import ActiveRule
from combat.rules.model.rule.traits import Facts
from combat.rules.model.stat_block.attack import Attack
from combat.rules.model.swings import AttackRecord, Landed, Swing
from combat.rules.modifiers import status
from combat.rules.modifiers.stacking import total
from combat.rules.outcomes.executor import inflict
from combat.rules.spells.in_attacks import deliver_held_spell
from combat.rules.swings.matchup import Matchup, attack_of, delivers


def land_swing(step: Step, record: AttackRecord, matchup: Matchup, swing: Swing) -> Landed:
    attacker, target, about = matchup.attacker, matchup.target, (record.id, swing.key)
    if not swing.hits:
        if matchup.manoeuvre == "grapple" and matchup.ours.facts.has("held"):
            let_go(step, attacker, target)
        end_one_swing_effects(step, matchup, swing)
        return Landed()
    stood = not status.is_down(step.fight.rules, target)
    added = [f"with {each.rule.lower()}" for each in matchup.dice(swing)]
    taken = deal(step, target, swing.damage).taken if swing.damage and swing.damage.parts else 0
    felled = ["felled"] * (stood and status.is_down(step.fight.rules, target))
    moment = Facts.of(*matchup.moment, *swing.words, *added, *felled)
    if matchup.inner_ac:
        cut_from_inside(step, attacker, target, taken)
    if matchup.manoeuvre == "grapple":
        land_grapple(step, record, matchup, swing)
    elif matchup.attack is None:
        carry_out_manoeuvre(step, matchup, swing)
        step.occur("manoeuvre", attacker, target, moment, attack=about)
    else:
        wounded = ["wounded"] * bool(taken or not matchup.attack.has_damage)
        critical = *swing.critical_words, *["natural 20"] * (swing.die == 20)
        both = ["both hands"] * completes_a_pair(matchup, record, swing)
        moment = moment.plus(*wounded, *critical, *both, hits=1 + hits_like(record, swing))
        step.occur("hit", attacker, target, moment, rules=rules_of_a_hit(matchup), attack=about)
        step.occur("struck", target, attacker, moment)
        name_manual_riders(step, attacker, matchup.attack)
        if delivers(attacker, matchup.attack) and not swing.follows:
            deliver_held_spell(step, attacker, target, swing.verdict)
    end_one_swing_effects(step, matchup, swing)
    return Landed(taken)


def rules_of_a_hit(matchup: Matchup) -> list[ActiveRule]:
    """Of those that compete for a critical hit, one that is switched on comes first."""
    rules = matchup.armed.in_force
    rivals = [each for each in rules if each.has("critical effect", matchup.armed.facts)]
    left_out = rivals[1 + total(matchup.armed.bonuses("critical_effects")) :]
    return [each for each in rules if each not in left_out]


def completes_a_pair(matchup: Matchup, record: AttackRecord, swing: Swing) -> bool:
    """Whether with this hit each of its two weapons has hit the target, for the first time."""
    pair = swing.attacker, swing.target
    hits = (each for each in record.swings if each.hits and each.landed and not each.follows)
    attacks = (attack_of(matchup.attacker, s) for s in hits if (s.attacker, s.target) == pair)
    hands = {each.off_hand for each in attacks if each and not each.natural}
    attack = matchup.attack
    return attack is not None and not attack.natural and hands == {not attack.off_hand}


def end_one_swing_effects(step: Step, matchup: Matchup, swing: Swing) -> None:
    """The attacker's own, and the openings that it has made in its target."""
    attacker, facts = matchup.attacker, matchup.armed.facts.plus(swing.verdict or "")
    for who in attacker, matchup.target:
        for effect in who.effects:
            is_its = (effect.source or who.id) == attacker.id
            is_met = who is not attacker and effect.has("ends when attacked", facts)
            if is_met or (is_its and effect.has("ends after a swing", facts)):
                expire(step, effect.id, [who])


def hits_like(record: AttackRecord, swing: Swing) -> int:
    """Those that have landed with the same attack on the same target."""
    kind = attrgetter("attacker", "target", "name")
    return sum(
        each.hits and bool(each.landed) for each in record.swings if kind(each) == kind(swing)
    )


def carry_out_manoeuvre(step: Step, matchup: Matchup, swing: Swing) -> None:
    """What the other manoeuvres do is for the table to say."""
    attacker, target = matchup.attacker, matchup.target
    if matchup.manoeuvre == "trip" and "prone" not in matchup.theirs.condition_keys:
        inflict(step, AddEffect(who=(target.id,), name="Prone", source=attacker.id))
    if swing.option:
        told = "Move ", target, f" {swing.option} for that {swing.name}."
        step.say("effect", *told, topic="bookkeeping")


def name_manual_riders(step: Step, attacker: Combatant, attack: Attack) -> None:
    for rider in attack.riders:
        feature = attacker.block.feature(rider)
        # Its text was read as a button, which a hit does not press.
        is_a_button = feature and feature.origin == "text" and feature.state == "offered"
        if feature is None or feature.state == "manual" or is_a_button:
            ability = attacker.block.ability(rider)
            told = f"’s {rider} is yours to apply", f": {ability.text}" if ability else "."
            step.say("effect", attacker, *told, topic="bookkeeping")

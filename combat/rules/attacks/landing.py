"""Landing a hit on its target, and taking it back when the GM changes it."""

from dataclasses import replace

from combat.rules.attacks.hit_damage import roll_hit
from combat.rules.attacks.odds import Odds
from combat.rules.attacks.riders import Hit, follow_hit, inflict
from combat.rules.commands.step import Step
from combat.rules.effects.applying import AddEffect
from combat.rules.effects.grapple import Grapple
from combat.rules.health.ability_damage import lost_since
from combat.rules.health.damage import deal, note_damage
from combat.rules.health.dying import update_health
from combat.rules.model.combatant import Combatant
from combat.rules.model.fight import Fight
from combat.rules.model.swings import Landed, Swing
from combat.rules.modifiers import status


def land(step: Step, odds: Odds, swing: Swing) -> Landed:
    fight, target = step.fight, odds.target
    before, known = replace(target), ids_of(fight, target)
    taken = deal(step, target, swing.damage).taken if swing.damage and swing.damage.parts else 0
    if attack := odds.attack:
        hit = Hit(odds.attacker, target, attack, swing.verdict == "critical")
        follow_hit(step, hit, wounded=bool(taken) or not attack.has_damage)
    else:
        taken = carry_out_manoeuvre(step, odds)
    return Landed(
        taken,
        target.wounds - before.wounds,
        before.temp_hp - target.temp_hp,
        target.nonlethal - before.nonlethal,
        target.negative_levels - before.negative_levels,
        lost_since(before.ability_losses, target),
        killed=target.out != before.out,
        was_stable=before.stable,
        stopped_regeneration=target.regeneration != before.regeneration,
        made=tuple(sorted(ids_of(fight, target) - known)),
    )


def ids_of(fight: Fight, target: Combatant) -> set[str]:
    return {each.id for each in target.effects} | {each.id for each in fight.prompts}


def carry_out_manoeuvre(step: Step, odds: Odds) -> int:
    """Gives the damage of a constriction. What the other manoeuvres do is for the table to say."""
    attacker, target = odds.attacker, odds.target
    if odds.manoeuvre == "trip" and "prone" not in odds.theirs.condition_keys:
        inflict(step, AddEffect(who=(target.id,), name="Prone", source=attacker.id))
    if odds.manoeuvre != "grapple":
        return 0
    if all(effect.partner != attacker.id for effect in target.effects):
        inflict(step, Grapple(who=attacker.id, target=target.id))
    if (constrict := attacker.block.constrict) is None:
        return 0
    step.say("act", attacker, " constricts ", target, ".")
    squeeze = Swing(attacker.id, target.id, "constrict", verdict="hit")
    taken = deal(step, target, roll_hit(step.dice, odds, constrict, squeeze)).taken
    follow_hit(step, Hit(attacker, target, constrict, critical=False), wounded=bool(taken))
    return taken


def take_back_hit(step: Step, swing: Swing, landed: Landed) -> None:
    fight = step.fight
    who, source = fight.combatants[swing.target], fight.combatants[swing.attacker]
    was = status.health(fight.rules, who)
    who.wounds = max(0, who.wounds - landed.wounds)
    who.temp_hp += landed.temp_hp
    who.nonlethal = max(0, who.nonlethal - landed.nonlethal)
    who.negative_levels = max(0, who.negative_levels - landed.negative_levels)
    who.stable |= landed.was_stable
    if landed.stopped_regeneration:
        who.regeneration = "working"
    for less in landed.ability_losses:
        losses = (
            replace(
                now, damage=max(0, now.damage - less.damage), drain=max(0, now.drain - less.drain)
            )
            if now.ability == less.ability
            else now
            for now in who.ability_losses
        )
        who.ability_losses = tuple(loss for loss in losses if loss.damage or loss.drain)
    for each in who, source:
        each.effects = tuple(effect for effect in each.effects if effect.id not in landed.made)
    fight.prompts = tuple(each for each in fight.prompts if each.id not in landed.made)
    note_damage(fight, who, -landed.taken)
    if landed.taken:
        told = f" gets back {landed.taken} damage."
        step.say("damage", who, told, source=source, amount=-landed.taken, topic="numbers")
    if who.out == "dead" and not status.is_slain(fight.rules, who) and was_killed(fight, who):
        who.out = None
        step.say("back", who, " is not dead after all.")
    update_health(step, who, was)


def was_killed(fight: Fight, who: Combatant) -> bool:
    """By a swing of this turn, and not at the GM's word."""
    swings = (swing for record in fight.attacks for swing in record.swings)
    return any(each.target == who.id and each.landed and each.landed.killed for each in swings)

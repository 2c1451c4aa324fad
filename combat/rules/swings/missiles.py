"""Catching a missile that would hit, or turning it aside. Each can be done once a round."""

from combat.rules.checks import CheckQuestion
from combat.rules.commands.step import Step
from combat.rules.effects.putting_on import put_on
from combat.rules.model.combatant import Effect
from combat.rules.model.question import Reply
from combat.rules.model.rule.active import ActiveRule
from combat.rules.model.stat_block.attack import Attack
from combat.rules.model.stats import SIZES
from combat.rules.modifiers import status
from combat.rules.modifiers.in_force import d20_of
from combat.rules.modifiers.size import size_of
from combat.rules.swings.matchup import Matchup

A_SIZE_LARGER = 5  # to the DC of a catch
LARGEST_CAUGHT = 2  # sizes above Small


def stops_missile(step: Step, matchup: Matchup) -> bool:
    attack = matchup.attack
    if not (attack and attack.ranged) or matchup.theirs.loses_dex:
        return False
    return catches(step, matchup, attack) or deflects(step, matchup, attack)


def catches(step: Step, matchup: Matchup, attack: Attack) -> bool:
    """What is thrown is two sizes smaller than its thrower."""
    who, of = matchup.target, matchup.theirs
    able = (each for each in of.in_force if each.has("catches", of.facts))
    rule = min(able, key=lambda each: each.dc or 0, default=None)
    larger = max(0, SIZES.index(size_of(matchup.attacker)) - SIZES.index("large"))
    if rule is None or larger > LARGEST_CAUGHT or is_used(matchup, rule):
        return False
    if not status.can_act(step.fight.rules, who):
        return False
    dc = (rule.dc or 0) + A_SIZE_LARGER * larger + attack.enhancement
    label = f"Reflex to catch the {attack.weapon or 'missile'}"
    save = CheckQuestion("", who.id, check="ref", dc=dc, label=label)
    die = d20_of(who, step.dice.named("catch"))
    rolled = save.rolled(step, Reply(die=die), save.modifiers(step.fight))
    mark_used(step, matchup, rule)
    return save.succeeds(rolled)


def deflects(step: Step, matchup: Matchup, attack: Attack) -> bool:
    rule = matchup.theirs.having("deflects") if attack.weapon and not attack.natural else None
    if rule is None or matchup.caught or is_used(matchup, rule):
        return False
    step.say("effect", matchup.target, " knocks the missile aside.")
    mark_used(step, matchup, rule)
    return True


def is_used(matchup: Matchup, rule: ActiveRule) -> bool:
    return any(each.name == rule.name and each is not rule for each in matchup.target.effects)


def mark_used(step: Step, matchup: Matchup, rule: ActiveRule) -> None:
    used = Effect(step.dice.new_id(), rule.name, 1, reminder="Used for this round.")
    put_on(step, [matchup.target], used)

"""The time between fights: hours that pass, and a night's rest."""

from dataclasses import replace

from . import health
from .clocks import expire
from .combatant import Combatant
from .commands import PassTime, Rest
from .conditions import condition_key
from .effects import rounds_in
from .harm import restore, take_stock
from .refusals import WrongPhase
from .step import Step
from .words import length

HOUR = 600
NIGHT = 8 * HOUR
SLEPT_OFF = ("fatigued", "exhausted")


def pass_time(step: Step, command: PassTime) -> None:
    elapse(step, rounds_in(step, command) or 0)


def elapse(step: Step, rounds: int) -> None:
    fight = step.fight
    if fight.phase != "camp":
        raise WrongPhase("Time passes between fights. In a fight, it goes round by round.")
    step.say("time", f"Time passes: {length(rounds)}.")
    for who in list(fight.in_order()):
        who.effects = tuple(
            replace(effect, rounds=max(0, effect.rounds - rounds)) if effect.rounds else effect
            for effect in who.effects
        )
        for effect in who.effects:
            if effect.rounds == 0:
                expire(step, effect.id, [who])
        was = health.health(fight.rules, who)
        who.nonlethal = max(0, who.nonlethal - rounds // HOUR * level_of(who))
        take_stock(step, who, was)
        mending = (who.stats.fast_healing + who.stats.regeneration) * rounds
        if mending and who.wounds and not who.out:
            restore(step, who, mending)


def level_of(who: Combatant) -> int:
    return who.stats.level or who.stats.hit_dice or 1


def rest(step: Step, command: Rest) -> None:
    elapse(step, NIGHT)
    for who in (each for each in step.fight.in_order() if each.out != "dead"):
        losses = (
            replace(loss, damage=0 if command.full else max(0, loss.damage - 1))
            for loss in who.ability_losses
        )
        who.ability_losses = tuple(loss for loss in losses if loss.damage or loss.drain)
        who.counters = tuple(
            replace(each, value=each.maximum or each.value, refills_in=None)
            for each in who.counters
        )
        who.temp_hp = 0
        for effect in who.effects:
            if condition_key(effect.name) in SLEPT_OFF:
                expire(step, effect.id, [who])
        amount = who.wounds + who.nonlethal if command.full else level_of(who)
        restore(step, who, amount, " by resting")

"""The time between fights: hours that pass, and a night's rest."""

from dataclasses import replace
from typing import Literal, Self

from pydantic import model_validator

from combat.rules.commands.base import Command
from combat.rules.commands.step import Step
from combat.rules.effects.durations import Timespan, expire, rounds_in
from combat.rules.effects.switches import kept_up_by, switch_off
from combat.rules.health.dying import update_health
from combat.rules.health.healing import restore
from combat.rules.model.combatant import Combatant
from combat.rules.model.refusals import WrongPhase
from combat.rules.model.wording import length
from combat.rules.modifiers import status
from combat.rules.modifiers.conditions import condition_key

HOUR = 600
NIGHT = 8 * HOUR
SLEPT_OFF = ("fatigued", "exhausted")


class PassTime(Timespan, Command):
    """Let time pass between fights."""

    type: Literal["pass_time"] = "pass_time"

    @model_validator(mode="after")
    def _some_time(self) -> Self:
        if not (self.rounds or self.minutes or self.hours):
            raise ValueError("Give `rounds`, `minutes` or `hours`.")
        return self

    def run(self, step: Step) -> None:
        pass_rounds(step, rounds_in(step, self) or 0)


class Rest(Command):
    """A night's rest: a hit point a level, a point of each ability's damage, and full counters."""

    type: Literal["rest"] = "rest"
    full: bool = False
    """Heal all hit points and ability damage instead."""

    def run(self, step: Step) -> None:
        pass_rounds(step, NIGHT)
        for who in (each for each in step.fight.in_order() if each.out != "dead"):
            losses = (
                replace(loss, damage=0 if self.full else max(0, loss.damage - 1))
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
            amount = who.wounds + who.nonlethal if self.full else level_of(who)
            restore(step, who, amount, " by resting")


def pass_rounds(step: Step, rounds: int) -> None:
    fight = step.fight
    if fight.phase != "camp":
        raise WrongPhase("Time passes between fights. In a fight, it goes round by round.")
    step.say("time", f"Time passes: {length(rounds)}.")
    for who in fight.in_order():
        for _, effect in kept_up_by(who):
            switch_off(step, effect)
    for who in list(fight.in_order()):
        who.effects = tuple(
            replace(effect, rounds=max(0, effect.rounds - rounds)) if effect.rounds else effect
            for effect in who.effects
        )
        for effect in who.effects:
            if effect.rounds == 0:
                expire(step, effect.id, [who])
        was = status.health(fight.rules, who)
        who.nonlethal = max(0, who.nonlethal - rounds // HOUR * level_of(who))
        update_health(step, who, was)
        mending = (who.stats.fast_healing + who.stats.regeneration) * rounds
        if mending and who.wounds and not who.out:
            restore(step, who, mending)


def level_of(who: Combatant) -> int:
    return who.stats.level or who.stats.hit_dice or 1

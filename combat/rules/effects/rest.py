"""What a night's rest gives back."""

from dataclasses import replace
from typing import Literal

from combat.rules.commands.step import Step
from combat.rules.effects.afflictions.course import afflictions_on
from combat.rules.effects.durations import expire
from combat.rules.health.ability_damage import lost_since
from combat.rules.health.healing import restore, stop_bleeding
from combat.rules.model.combatant import Combatant
from combat.rules.model.stats import ABILITIES, Ability
from combat.rules.model.wording import listed
from combat.rules.modifiers.conditions import condition_key

Night = Literal["plain", "full"]

SLEPT_OFF = ("fatigued", "exhausted")


def wake_rested(step: Step, night: Night) -> None:
    full = night == "full"
    for who in (each for each in step.fight.in_order() if each.out != "dead"):
        sick = weakened(who)
        losses = (
            replace(loss, damage=0 if full else max(0, loss.damage - (loss.ability not in sick)))
            for loss in who.ability_losses
        )
        before, who.ability_losses = who.ability_losses, tuple(losses)
        if mended := lost_since(before, who):
            points = listed(f"{-each.damage} {ABILITIES[each.ability]}" for each in mended)
            step.say("ability", who, f" regains {points} by resting.", topic="numbers")
        who.ability_losses = tuple(loss for loss in who.ability_losses if loss.damage or loss.drain)
        who.counters = tuple(
            replace(each, value=each.maximum or each.value, refills_in=None)
            for each in who.counters
        )
        who.uses_spent = tuple(each for each in who.uses_spent if not (each.daily or full))
        who.temp_hp = 0
        for effect in who.effects:
            if condition_key(effect.name) in SLEPT_OFF:
                expire(step, effect.id, [who])
        if hurt := who.wounds + who.nonlethal:
            restore(step, who, hurt if full else level_of(who), " by resting")


def weakened(who: Combatant) -> set[Ability]:
    """What an affliction has damaged does not heal by itself while the affliction lasts."""
    struck = (progress.of for _, progress in afflictions_on(who) if progress.struck)
    harms = (harm for each in struck for harm in (each.effect, each.initial_effect) if harm)
    return {loss.ability for harm in harms for loss in harm.ability_losses}


def nurse(step: Step) -> None:
    """Before a full recovery, so that nobody dies in the night. Only curses go on."""
    for who in (each for each in step.fight.in_order() if each.out != "dead"):
        who.stable = True
        stop_bleeding(step, who)
        for effect, progress in afflictions_on(who):
            if progress.of.kind != "curse":
                expire(step, effect.id, [who])


def level_of(who: Combatant) -> int:
    return who.stats.level or who.stats.hit_dice or 1

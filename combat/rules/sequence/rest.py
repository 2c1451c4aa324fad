"""What a night's rest gives back."""

from typing import Literal

from combat.rules.commands.step import Step
from combat.rules.data import condition_key
from combat.rules.effects.afflictions import afflictions_on
from combat.rules.effects.durations import expire
from combat.rules.health.healing import restore, stop_bleeding
from combat.rules.model.combatant import Combatant
from combat.rules.model.copying import replace
from combat.rules.model.stats import ABILITIES
from combat.rules.model.wording import listed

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
        pairs = zip(before, who.ability_losses, strict=True)
        if mended := [(now.ability, was.damage - now.damage) for was, now in pairs if was != now]:
            points = listed(f"{amount} {ABILITIES[ability]}" for ability, amount in mended)
            step.say("ability", who, f" regains {points} by resting.", topic="numbers")
        who.ability_losses = tuple(loss for loss in who.ability_losses if loss.damage or loss.drain)
        who.counters = tuple(
            replace(each, value=each.maximum or each.value, refills_in=None)
            for each in who.counters
        )
        who.uses_spent = tuple(each for each in who.uses_spent if not (each.daily or full))
        who.temp_hp, who.reached = 0, ()
        for effect in who.effects:
            if condition_key(effect.name) in SLEPT_OFF:
                expire(step, effect.id, [who])
        if hurt := who.wounds + who.nonlethal:
            restore(step, who, hurt if full else level_of(who), " by resting")


def weakened(who: Combatant) -> set[str]:
    """What an affliction has damaged does not heal by itself while the affliction lasts."""
    struck = (progress.of for _, progress in afflictions_on(who) if progress.struck)
    return {what for rule in struck for each in rule.outcomes for what in each.what}


def nurse(step: Step) -> None:
    """Before a full recovery, so that nobody dies in the night. Only curses go on."""
    for who in (each for each in step.fight.in_order() if each.out != "dead"):
        who.stable = True
        stop_bleeding(step, who)
        for effect, progress in afflictions_on(who):
            if progress.course.kind != "curse":
                expire(step, effect.id, [who])


def level_of(who: Combatant) -> int:
    return who.stats.level or who.stats.hit_dice or 1

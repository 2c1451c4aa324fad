"""The time between fights. It goes in leaps, from one thing that happens to the next."""

from dataclasses import dataclass
from typing import Literal, Self

from pydantic import model_validator

from combat.rules.checks import RollQuestion
from combat.rules.commands.base import Command
from combat.rules.commands.step import Step
from combat.rules.effects.afflictions import at_work_in
from combat.rules.effects.durations import Timespan, expire, rounds_in
from combat.rules.effects.switches import kept_up_by, switch_off
from combat.rules.health.damage import bleed, burn
from combat.rules.health.dying import DyingCheck, ask_dying_check, update_health
from combat.rules.health.healing import restore
from combat.rules.model.combatant import Combatant
from combat.rules.model.copying import replace
from combat.rules.model.dice import highest
from combat.rules.model.fight import Fight
from combat.rules.model.question import Question, Reply, Wording
from combat.rules.model.refusals import AgainstTheRules, WrongPhase
from combat.rules.model.wording import HOUR, length, roughly
from combat.rules.modifiers import status
from combat.rules.outcomes.resolving import SavingThrow
from combat.rules.outcomes.triggers import run_afflictions, run_triggers
from combat.rules.sequence.rest import Night, level_of, nurse, wake_rested

NIGHT = 8 * HOUR
MOST_LEAPS = 200  # in one command, since a poison with no end and no cure could go on for ever


class PassTime(Timespan, Command):
    """Let time pass between fights. It stops for the party's rolls, and then goes on."""

    type: Literal["pass_time"] = "pass_time"

    @model_validator(mode="after")
    def _some_time(self) -> Self:
        if not (self.rounds or self.minutes or self.hours):
            raise ValueError("Give `rounds`, `minutes` or `hours`.")
        return self

    def run(self, step: Step) -> None:
        set_out(step)
        pass_time(step, Passage(rounds_in(step, self) or 0))


class Rest(Command):
    """A night's rest: a hit point a level, a point of each ability's damage, and full counters."""

    type: Literal["rest"] = "rest"
    full: bool = False
    """Heal all hit points and ability damage instead, and end bleed, poison and disease."""

    def run(self, step: Step) -> None:
        if self.full:
            step.fight.prompts = tuple(q for q in step.fight.prompts if not stops_time(q))
        set_out(step)
        if self.full:
            nurse(step)
        pass_time(step, Passage(NIGHT, night="full" if self.full else "plain"))


@dataclass(frozen=True, slots=True)
class Passage:
    """A stretch of time that is passing."""

    left: int
    passed: int = 0
    night: Night | None = None  # the rest that it ends in


@dataclass(frozen=True, kw_only=True)
class TimeStopped(Question):
    """It holds what is left of the time, and goes once the last roll is in."""

    kind = "time"

    passage: Passage

    def wording(self, fight: Fight, gm: bool) -> Wording:
        rounds, night = self.passage.left, " of the night" if self.passage.night else ""
        left = f"{roughly(rounds)}{night} to go" if rounds else "the night just over"
        if rolls := awaited_rolls(fight):
            waits = f"Time waits for {'a roll' if len(rolls) == 1 else 'rolls'}, with {left}."
            return Wording(waits, yes="Roll them all", no="Stop here")
        return Wording(f"Time has stopped, with {left}.", yes="Go on", no="Stop here")

    def answer(self, step: Step, reply: Reply) -> None:
        if reply.accept:
            pass_time(step, self.passage, roll_for_them=bool(awaited_rolls(step.fight)))
        else:
            step.say(
                "time", "The rest is broken off." if self.passage.night else "No more time passes."
            )


def stops_time(question: Question) -> bool:
    return isinstance(question, SavingThrow | DyingCheck | TimeStopped)


def awaited_rolls(fight: Fight) -> list[RollQuestion]:
    there = {who.id for who in fight.in_order()}
    rolls = (q for q in fight.prompts if isinstance(q, RollQuestion) and stops_time(q))
    return [each for each in rolls if each.who in there and each.stands(fight)]


def stopped_time(fight: Fight) -> TimeStopped | None:
    return next((each for each in fight.prompts if isinstance(each, TimeStopped)), None)


def set_out(step: Step) -> None:
    if step.fight.phase != "camp":
        raise WrongPhase("Time passes between fights. In a fight, it goes round by round.")
    if stopped_time(step.fight):
        raise AgainstTheRules("Time is passing already. Make its rolls, or stop it.")
    for who in step.fight.in_order():
        for effect in kept_up_by(who):
            switch_off(step, effect)
    run_triggers(step)


def resume_time(step: Step, before: Fight) -> None:
    """Go on if this command has made the last roll, or made it needless."""
    stopped = stopped_time(step.fight)
    if stopped and awaited_rolls(before) and not awaited_rolls(step.fight):
        step.fight.close_question(stopped)
        pass_time(step, stopped.passage)


def pass_time(step: Step, passage: Passage, roll_for_them: bool = False) -> None:
    fight, began, first_line = step.fight, passage.passed, len(step.events)
    for _ in range(MOST_LEAPS):
        while roll_for_them and (rolls := awaited_rolls(fight)):
            fight.close_question(rolls[0])
            rolls[0].lapse(step)
            run_triggers(step)
        if not passage.left or awaited_rolls(fight):
            break
        living = [who for who in fight.in_order() if who.out != "dead"]
        rounds = min([passage.left, *(each for who in living for each in coming(fight, who))])
        leap(step, passage.passed, rounds)
        passage = replace(passage, left=passage.left - rounds, passed=passage.passed + rounds)
    # One line for it all, so that no break in the time tells of a secret effect.
    if passage.passed > began:
        step.say("time", f"Time passes: {length(passage.passed - began)}.")
        step.events.insert(first_line, step.events.pop())
    rolls = awaited_rolls(fight)
    if passage.left or (rolls and passage.night):
        about = rolls[0].who if rolls else next(fight.in_order()).id
        step.ask(TimeStopped(step.dice.new_id(), about, gm_only=True, passage=passage))
    elif passage.night:
        wake_rested(step, passage.night)


def coming(fight: Fight, who: Combatant) -> list[int]:
    """The rounds until each of the next things that happen to it."""
    times = [effect.rounds for effect in who.effects if effect.rounds]
    times += (progress.wait for _, progress in at_work_in(who))
    if status.health(fight.rules, who) == "dying" and not who.out:
        times.append(1)
    if any(effect.burn for effect in who.effects):
        times.append(1)
    if worst := worst_bleed(fight, who):
        safe = ((status.hp(who) or 0) + who.temp_hp) // worst
        times.append(1 if mending(who) else min(max(1, safe), HOUR))
    return times


def worst_bleed(fight: Fight, who: Combatant) -> int:
    """The most that it can lose in a round."""
    hp = status.hp(who)
    if hp is None or (hp == 0 and not fight.rules.has_dying):
        return 0
    return max((highest(effect.bleed) for effect in who.effects), default=0)


def mending(who: Combatant) -> int:
    return who.stats.fast_healing + who.stats.regeneration


def leap(step: Step, passed: int, rounds: int) -> None:
    """Upkeep for so many rounds at once. Nothing but bleed and healing comes before the last."""
    fight = step.fight
    for who in list(fight.in_order()):
        if worst_bleed(fight, who):
            bleed(step, who, who.effects, rounds)
        ailing = [effect for effect, _ in at_work_in(who)]  # A ward that ends now held till now.
        burn(step, who, who.effects if rounds else ())
        count_down(step, who, rounds)
        run_triggers(step)
        was, hours = status.by_wounds(fight.rules, who), (passed + rounds) // HOUR - passed // HOUR
        who.nonlethal = max(0, who.nonlethal - hours * level_of(who))
        update_health(step, who, was)
        if mending(who) and rounds and (who.wounds or who.nonlethal) and not who.out:
            restore(step, who, mending(who) * rounds)
        run_afflictions(step, who, ailing, rounds)
        if rounds and not who.out:
            ask_dying_check(step, who)


def count_down(step: Step, who: Combatant, rounds: int) -> None:
    who.effects = tuple(
        replace(effect, rounds=max(0, effect.rounds - rounds)) if effect.rounds else effect
        for effect in who.effects
    )
    for effect in who.effects:
        if effect.rounds == 0:
            expire(step, effect.id, [who])

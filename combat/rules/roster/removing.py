"""Removing a combatant, marking it as out, and bringing it back."""

from typing import Annotated, Literal

from combat.rules.actions.economy import inability
from combat.rules.commands.base import AboutOne, AboutSide, Command
from combat.rules.commands.sender import Sender
from combat.rules.commands.step import Step, timed_event
from combat.rules.effects.durations import close_turn
from combat.rules.initiative.leaving import dismiss, take_out
from combat.rules.initiative.timed_events import call_off
from combat.rules.model.combatant import AbilityLoss, Combatant, OutReason
from combat.rules.model.copying import replace
from combat.rules.model.fields import AnyCase
from combat.rules.model.question import Question
from combat.rules.model.refusals import AgainstTheRules
from combat.rules.modifiers import status
from combat.rules.modifiers.abilities import is_depleted, score


class Remove(AboutOne):
    """Take a combatant or a timed event out of the fight. If it is acting, the turn passes on."""

    type: Literal["remove"] = "remove"

    def run(self, step: Step) -> None:
        step.in_a_fight()
        if (place := timed_event(step.fight, self.who)) and place.event:
            call_off(step, place, place.event)
            return
        who = step.find(self.who, waiting=True)
        land_before_leaving(step, who)
        if step.fight.running and who.upkept == step.fight.round:
            close_turn(step, who)
        dismiss(step, who)

    def for_player(self, sender: Sender) -> Command:
        if sender.see(self.who).master is None:
            return super().for_player(sender)
        return self.changed(who=sender.own(self.who).id)


def land_before_leaving(step: Step, who: Combatant) -> None:
    """Roll what its leaving would drop, such as the saves against its breath."""
    fight = step.fight
    others = {id: each for id, each in fight.combatants.items() if id != who.id}

    def goes(question: Question) -> bool:
        order = [replace(p, members=tuple(filter(others.get, p.members))) for p in fight.order]
        without = replace(fight, combatants=others, order=order)
        return question.stands(fight) and not (question.who in others and question.stands(without))

    while question := next((each for each in fight.prompts if each.lands and goes(each)), None):
        fight.close_question(question)
        question.lapse(step)


class Out(AboutSide):
    """Mark as dead, captured or fled. The row stays and its turns are passed over."""

    type: Literal["out"] = "out"
    reason: Annotated[OutReason, AnyCase] = "dead"
    overrule: bool = False
    """They flee although they cannot act, as when they are carried off."""

    def run(self, step: Step) -> None:
        whom = [w for w in step.find_all(self.who, self.side) if not (self.side and w.out)]
        checked = whom if self.reason == "fled" and not self.overrule else []
        stuck = {
            w.id: why for w in checked if not w.out and (why := inability(step.fight, w, "flee"))
        }
        if stuck and (self.who or len(stuck) == len(whom)):
            raise next(iter(stuck.values()))
        for who in whom:
            if who.id in stuck:
                step.say("health", who, " cannot flee, and is left behind.")
            else:
                take_out(step, who, self.reason)


class Back(AboutSide):
    """Reverse `out`."""

    type: Literal["back"] = "back"

    def run(self, step: Step) -> None:
        gone = [who for who in step.find_all(self.who, self.side) if who.out]
        if self.side:  # A side that rallies does not raise its dead.
            gone = [who for who in gone if who.out != "dead"]
        if not gone:
            raise AgainstTheRules("Only someone who is out can come back.")
        for who in gone:
            who.out = None
            step.say("back", who, " is back in the fight.")
            if status.is_slain(step.fight.rules, who):
                revive(step, who)


def revive(step: Step, who: Combatant) -> None:
    """Leave it just short of what killed it, or the next change would kill it again."""
    con = score(who, "con")
    if con is not None and is_depleted(who, "con"):
        drain = max(0, (who.stats.con or 0) - max(con, 1))
        others = (loss for loss in who.ability_losses if loss.ability != "con")
        who.ability_losses = (*others, AbilityLoss("con", max(0, con - 1), drain))
    least = 1 - (score(who, "con") or 0)
    while status.is_drained(who) or (who.negative_levels and (status.max_hp(who) or least) < least):
        who.negative_levels -= 1
    who.wounds = max(0, min(who.wounds, (status.max_hp(who) or 0) - least))
    who.stable = least < 0
    step.say("health", who, f" is at {status.hp(who)} hp.", topic="numbers")

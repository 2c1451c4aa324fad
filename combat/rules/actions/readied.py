"""Taking a readied action, and the questions that lead to it. `sequence.ready` readies one."""

from dataclasses import dataclass
from typing import Literal

from combat.rules.actions import economy
from combat.rules.commands.base import Command, OwnCommand
from combat.rules.commands.fields import Who
from combat.rules.commands.sender import Sender
from combat.rules.commands.step import Step
from combat.rules.initiative.groups import split_off, with_followers
from combat.rules.initiative.order import step_in
from combat.rules.initiative.turn_queries import is_hidden_turn
from combat.rules.model.combatant import DEEDS, Combatant
from combat.rules.model.copying import replace
from combat.rules.model.fight import Fight, Held, Turn
from combat.rules.model.question import Question, Reply, Wording
from combat.rules.model.refusals import (
    WAIT,
    AgainstTheRules,
    NotAllowed,
    Refusal,
    WrongPhase,
    uphold,
)
from combat.rules.model.secrecy import details, gm_note, if_seen, name_for
from combat.rules.modifiers import status


@dataclass(frozen=True, kw_only=True)
class HeldQuestion(Question):
    """About an action that is held until the answer comes."""

    interrupts = True

    about: str  # the held action's id

    @property
    def holds(self) -> str:
        return self.about

    def held(self, fight: Fight) -> Held | None:
        return next((held for held in fight.held if held.id == self.about), None)

    def stands(self, fight: Fight) -> bool:
        return self.held(fight) is not None

    def is_open(self, fight: Fight) -> bool:
        """Readiers are asked one at a time, and not while a later interrupt is under way."""
        alike = (q for q in fight.prompts if isinstance(q, HeldQuestion) and q.about == self.about)
        held = self.held(fight)
        return held is not None and fight.is_present(held) and next(alike) == self

    def lapses(self, fight: Fight, everyones: bool) -> bool:
        held = self.held(fight)
        return held is None or held.depth >= len(fight.turns)


@dataclass(frozen=True, kw_only=True)
class WatchQuestion(HeldQuestion):
    kind = "watch"

    def wording(self, fight: Fight, gm: bool) -> Wording:
        who, held = fight.combatants[self.who], self.held(fight)
        does = held and (held.words or DEEDS[held.deed])
        deed = f"{name_for(fight.combatants[held.who], gm)} {does}. " if held else ""
        text = f"{deed}Does {who.called(gm)} act{planned_action(who)}?"
        return Wording(text, yes="Fire", no="Let it pass")

    def answer(self, step: Step, reply: Reply) -> None:
        if reply.accept:
            Fire(who=self.who).run(step)
        else:
            let_it_pass(step, self)

    def stands(self, fight: Fight) -> bool:
        return super().stands(fight) and could_fire(fight, fight.combatants[self.who])


@dataclass(frozen=True)
class TriggerQuestion(Question):
    kind = "trigger"
    interrupts = True

    def wording(self, fight: Fight, gm: bool) -> Wording:
        who = fight.combatants[self.who]
        trigger = (who.readied and who.readied.trigger) or "unnamed"
        text = f"{who.called(gm)} says that the trigger has happened: {trigger}"
        return Wording(f"{text}{planned_action(who)}.", yes="Fire", no="Not yet")

    def answer(self, step: Step, reply: Reply) -> None:
        who = step.fight.combatants[self.who]
        if reply.accept:
            Fire(who=who.id).run(step)
        else:
            step.say("dropped", "The GM rules that ", who, "’s trigger has not happened yet.")

    def stands(self, fight: Fight) -> bool:
        return could_fire(fight, fight.combatants[self.who])

    def lapses(self, fight: Fight, everyones: bool) -> bool:
        return not is_hidden_turn(fight)


class Fire(OwnCommand):
    """Take a readied action, interrupting whatever is happening."""

    type: Literal["fire"] = "fire"
    by: Who | None = None
    """Who set it off. By default, whoever is acting."""
    overrule: bool = False

    def run(self, step: Step) -> None:
        fight, who = step.fight, step.find(self.who)
        uphold(fire_objection(fight, who), self.overrule)
        question = watch_question(fight, who)
        held = question.held(fight) if question else None
        by = step.find(self.by or (held.who if held else fight.turns[-1].members[0]))
        if by is who:
            raise AgainstTheRules("Nobody sets off their own readied action.")
        interrupt_held(step, who, by, held)

        together = [
            each
            for each in with_followers(fight, who)
            if each is not by and not fight.turn_of(each)
        ]
        why = "readied", gm_note(" against ", by, otherwise=" an action")
        step_in(fight, split_off(step, together), fight.place_of(by), *why)

        action = who.readied.action if who.readied else ""
        fight.marker += 1
        fight.turns.append(Turn((who.id,), who.readied, seen=who.visible))
        who.readied, who.came_up, who.owed_turn = None, fight.round, False
        start_acting(step, who)
        whom = if_seen(" interrupts ", by, otherwise=" takes a readied action")
        step.say("interrupt", who, whom, details(who, action and f": {action}"), ".")

    def for_player(self, sender: Sender) -> Command:
        """Unless a watch has been set off, firing is for the GM to allow."""
        who = sender.own(self.who)
        question = watch_question(sender.fight, who)
        asked = question and sender.may_answer(question) and question.is_open(sender.fight)
        return Fire(who=who.id) if asked else Trigger(who=who.id)


class Trigger(OwnCommand):
    """Tell the GM that a readied action's trigger has happened."""

    type: Literal["trigger"] = "trigger"

    def run(self, step: Step) -> None:
        fight, who = step.fight, step.find(self.who)
        if refusal := fire_objection(fight, who):
            raise AgainstTheRules(refusal.line)
        if fight.is_asked(who, TriggerQuestion):
            raise AgainstTheRules("The GM has been asked already.")
        step.ask(TriggerQuestion(step.dice.new_id(), who.id, gm_only=True))
        step.say("proposal", who, " asks the GM whether the trigger has happened.")


def fire_objection(fight: Fight, who: Combatant) -> Refusal | None:
    if who.readied is None:
        return AgainstTheRules(who, " has no readied action.")
    if not fight.turns:
        return WrongPhase("A readied action interrupts someone, and nobody is acting.")
    return economy.inability(fight, who, "take a readied action")


def interrupt_held(step: Step, readier: Combatant, by: Combatant, held: Held | None) -> None:
    """A spell that was declared is held too when the readier had no watch for it."""
    fight = step.fight
    casting = by.spent.casting and fight.is_acting(by)
    if held is None and casting and all(each.who != by.id for each in fight.held):
        held = Held(step.dice.new_id(), by.id, "cast", len(fight.turns))
        fight.held += (held,)
    if held:
        stopped = replace(held, interrupted=True, seen=held.seen or readier.visible)
        fight.held = tuple(stopped if each is held else each for each in fight.held)


def start_acting(step: Step, who: Combatant) -> None:
    """As a turn or a readied action begins."""
    fight = step.fight
    who.acted_at = fight.marker
    if fight.round or not fight.rules.surprise_keeps_flat_footed:
        who.flat_footed = False


def could_fire(fight: Fight, who: Combatant) -> bool:
    return who.readied is not None and status.can_act(fight.rules, who)


def planned_action(who: Combatant) -> str:
    return f" ({who.readied.action})" if who.readied and who.readied.action else ""


def let_it_pass(step: Step, question: Question) -> None:
    who = step.fight.combatants[question.who]
    step.say("watch", who, " lets it pass.", topic="numbers", secret=question.gm_only)


def watch_question(fight: Fight, readier: Combatant) -> WatchQuestion | None:
    """What this readier is asked about the turn under way."""
    for question in fight.prompts:
        if isinstance(question, WatchQuestion) and question.who == readier.id:
            held = question.held(fight)
            if held and fight.is_present(held):
                return question
    return None


def wait_for_readiers(sender: Sender) -> None:
    """Ending a turn would let another's readied action pass, which is not the player's to say."""
    fight = sender.fight
    for question in fight.prompts:
        waits = question.interrupts or question.holds
        if waits and question.is_open(fight) and not sender.may_answer(question):
            readier = fight.combatants[question.who]
            if readier.id in sender.mine or not readier.in_party:
                raise NotAllowed(WAIT)
            raise NotAllowed(readier, "’s readied action may come first. Wait for the answer.")

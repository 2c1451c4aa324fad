"""Dropping questions that no longer apply, and resuming the actions that waited for them."""

from dataclasses import dataclass

from combat.rules.actions.declaring import go_on
from combat.rules.actions.readied import HeldQuestion
from combat.rules.attacks.resolving import settle_rules
from combat.rules.commands.step import Step
from combat.rules.initiative.turn_queries import is_hidden_turn
from combat.rules.model.copying import replace
from combat.rules.model.fight import Fight, Held
from combat.rules.model.question import Question, Reply, Wording
from combat.rules.modifiers import status
from combat.rules.movement.walking import walk_on


@dataclass(frozen=True, kw_only=True)
class GoOnQuestion(HeldQuestion):
    """Whether an action that was interrupted goes on, or is spoiled."""

    kind = "held"

    def wording(self, fight: Fight, gm: bool) -> Wording:
        name, held = fight.combatants[self.who].called(gm), self.held(fight)
        if held is None or held.deed not in ("cast", "attack"):
            return Wording(f"Does {name} move on?", yes="Move on", no="Stop here")
        text = f"Does {name}’s {'spell' if held.deed == 'cast' else 'attack'} go on?"
        if held.deed == "cast" and held.damage:
            dc = 10 + held.damage + (held.spell_level or 0)
            text += f" Concentration DC {dc}{' + spell level' if held.spell_level is None else ''}."
        return Wording(text, yes="It goes on", no="Spoiled")

    def answer(self, step: Step, reply: Reply) -> None:
        if held := self.held(step.fight):
            resolve_held(step, held, reply.accept)

    def lapse(self, step: Step) -> None:
        self.answer(step, Reply())


def still_stands(fight: Fight, question: Question) -> bool:
    who = fight.combatants.get(question.who)
    return who is not None and not who.waiting and question.stands(fight)


def settle_held(step: Step) -> None:
    """Drop what no longer stands, and go on with each held action that nobody is asked about."""
    fight = step.fight
    settle_rules(step)
    while fight.prompts or fight.held:
        fight.held = tuple(held for held in fight.held if is_pending(fight, held))
        fight.prompts = tuple(prompt for prompt in fight.prompts if still_stands(fight, prompt))
        asked = {each.holds for each in fight.prompts}
        asked |= {held.id for held in fight.held if waits_for_a_proposal(fight, held)}
        free = [held for held in fight.held if fight.is_present(held) and held.id not in asked]
        if not free:
            return
        held = free[0]
        if held.may_be_spoiled:
            step.ask(
                GoOnQuestion(step.dice.new_id(), held.who, gm_only=not held.seen, about=held.id),
            )
        else:
            resolve_held(step, held, goes_on=True)
            settle_rules(step)


def waits_for_a_proposal(fight: Fight, held: Held) -> bool:
    """What a readier has proposed may spoil the action that it interrupted."""
    return held.seen and any(each.proposes and each.who != held.who for each in fight.prompts)


def is_pending(fight: Fight, held: Held) -> bool:
    """Its turn is not over, and its actor is still in the fight."""
    actor = fight.combatants.get(held.who)
    return held.depth <= len(fight.turns) and actor is not None and not (actor.out or actor.waiting)


def resolve_held(step: Step, held: Held, goes_on: bool) -> None:
    fight, actor = step.fight, step.fight.combatants[held.who]
    fight.held = tuple(each for each in fight.held if each.id != held.id)
    step.reseed(held.seed)
    if held.may_be_spoiled:
        what = {"cast": "spell", "attack": "attack"}.get(held.deed, "move")
        fate = "goes on" if goes_on else "is spoiled"
        step.say("held", actor, f"’s {what} {fate}.", secret=goes_on and not held.seen)
    if held.deed == "cast":
        actor.spent = replace(actor.spent, casting=False)
        if not goes_on:
            actor.effects = tuple(each for each in actor.effects if each.role != "casting")
    if goes_on and held.route:
        walk_on(step, actor, held)
    if goes_on and held.command:
        go_on(step, held)


def close_questions(step: Step, everyones: bool) -> None:
    """Close what a turn that ends has left open."""
    fight = step.fight
    hidden = is_hidden_turn(fight)  # Players keep their questions, since they saw no turn end.

    def lapses(question: Question) -> bool:
        return question.lapses(fight, everyones and (question.gm_only or not hidden))

    settle_held(step)
    while question := next(filter(lapses, fight.prompts), None):
        fight.close_question(question)
        question.lapse(step)
        settle_held(step)


def drop_turn(fight: Fight, depth: int) -> None:
    """Forget a suspended turn that nobody is left in, and what it held."""
    del fight.turns[depth]
    fight.held = tuple(
        replace(held, depth=held.depth - 1) if held.depth > depth + 1 else held
        for held in fight.held
        if held.depth != depth + 1
    )


def break_off(step: Step) -> None:
    """Whoever can no longer act loses the spell that it is casting, and lets go of a grapple."""
    fight = step.fight
    for who in fight.combatants.values():
        for effect in who.effects:
            holds = effect.partner and effect.source in (None, who.id)
            if not (holds or effect.role == "casting") or status.can_act(fight.rules, who):
                continue
            other = fight.combatants.get(effect.partner or "", who)
            if effect.has("holds by itself") and (
                other.inside or not status.is_down(fight.rules, who)
            ):
                continue
            for each in who, other:
                each.effects = tuple(other for other in each.effects if other.id != effect.id)
            step.say("effect_end", who, " lets go." if holds else " loses the spell.")

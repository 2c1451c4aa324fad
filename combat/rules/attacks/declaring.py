"""Deeds that wait while readiers and those whom they provoke are asked, and then go on as typed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from pydantic import TypeAdapter

from combat.rules.actions import economy, watches
from combat.rules.actions.action_log import strike
from combat.rules.actions.economy import require_able
from combat.rules.actions.readied import let_it_pass
from combat.rules.commands.base import OwnCommand
from combat.rules.commands.discovery import any_of
from combat.rules.commands.step import Step
from combat.rules.model import secrecy
from combat.rules.model.combatant import DEEDS, Combatant, Deed
from combat.rules.model.fight import Fight, Held
from combat.rules.model.question import Question, Reply, Wording
from combat.rules.model.refusals import Refusal
from combat.rules.model.secrecy import gm_note, name_for


class Declared(OwnCommand):
    """`run` spends what it costs and calls `declare`. `carry_out` does the rest, now or later."""

    propose: bool = False
    """What it does to others waits for the GM to accept it, as a player's does."""
    overrule: bool = False
    """The GM allows it although the rules do not."""

    def carry_out(self, step: Step, held: Held | None) -> None:
        """`held` has the damage that it took meanwhile. A refusal here spoils the deed."""
        raise NotImplementedError

    def declare(
        self,
        step: Step,
        actors: Sequence[Combatant],
        deed: Deed,
        provoked: Iterable[Combatant] = (),
        spell_level: int | None = None,
    ) -> None:
        """Its names must be ids by now, since anyone can be renamed while it is held."""
        fight = step.fight
        watched = ((who, watches.watchers(fight, who, deed)) for who in actors if fight.turns)
        actor, readiers = next((each for each in watched if each[1]), (actors[0], []))
        foes = [who for who in provoked if economy.opportunities_left(fight, who)]
        if not (readiers or foes):
            self.carry_out(step, None)
            return
        command = self.changed(key=None, turn=None).to_json()
        held = Held(step.dice.new_id(), actor.id, deed, len(fight.turns), spell_level=spell_level)
        # Players must not see it wait for someone whom they cannot see.
        unseen = not any(who.visible for who in (*readiers, *foes))
        step.say("watch", actor, f" {DEEDS[deed]}.", secret=unseen)
        watches.hold(step, replace(held, command=command), readiers, foes)
        for foe in foes:
            provoke(step, actor, foe, held.id)


@cache
def declared_commands() -> TypeAdapter[Declared]:
    """Not before it is wanted, since later chapters declare some."""
    return TypeAdapter(any_of(Declared))


def go_on(step: Step, held: Held) -> None:
    actor = step.fight.combatants[held.who]
    try:
        require_able(step.fight, actor, "go on")
        declared_commands().validate_json(held.command).carry_out(step, held)
    except Refusal as refusal:
        what = "spell" if held.deed == "cast" else "attack"
        step.say("held", actor, f"’s {what} is spoiled.", gm_note(" ", refusal.line))


@dataclass(frozen=True, kw_only=True)
class OpportunityQuestion(Question):
    kind = "opportunity"

    about: str  # the id of whoever provokes
    held: str | None = None  # what waits for it. A move does not.

    @property
    def holds(self) -> str | None:
        return self.held

    def wording(self, fight: Fight, gm: bool) -> Wording:
        who, other = fight.combatants[self.who], fight.combatants[self.about]
        text = f"{name_for(other, gm)} provokes {who.called(gm)}."
        return Wording(text, yes="Attack", no="Let it pass", changes="die" * has_melee(who))

    def answer(self, step: Step, reply: Reply) -> None:
        who, other = step.fight.combatants[self.who], step.fight.combatants[self.about]
        if not reply.accept:
            let_it_pass(step, self)
        elif has_melee(who):
            roll = {"die": reply.die, "total": reply.total}
            attack = {"type": "attack", "who": who.id, "target": other.id, "opportunity": True}
            # Whoever types the d20 is rolling real dice.
            real = {"rolls": [roll], "real_dice": True} if any(roll.values()) else {}
            more = {"propose": reply.by_player, "interrupts": self.held}
            declared_commands().validate_python(attack | real | more).run(step)
        else:
            strike(step, who, other)

    def stands(self, fight: Fight) -> bool:
        other = fight.combatants.get(self.about)
        there = other is not None and not (other.waiting or other.out in ("dead", "fled"))
        in_time = self.held is None or any(held.id == self.held for held in fight.held)
        return (
            there and in_time and economy.opportunities_left(fight, fight.combatants[self.who]) > 0
        )

    def lapses(self, fight: Fight, everyones: bool) -> bool:
        """A player's End turn leaves it for the GM."""
        return everyones or self.held is not None


def has_melee(who: Combatant) -> bool:
    return any(not attack.ranged for attack in who.block.attacks)


def provoke(step: Step, actor: Combatant, foe: Combatant, held: str | None = None) -> None:
    unseen = not secrecy.in_sight(actor)
    step.ask(OpportunityQuestion(step.dice.new_id(), foe.id, unseen, about=actor.id, held=held))

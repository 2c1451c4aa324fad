"""Deeds that wait while readiers and those whom they provoke are asked, and then go on as typed."""

from collections.abc import Iterable, Sequence

from combat.rules.actions import economy, watches
from combat.rules.actions.economy import require_able
from combat.rules.actions.opportunity import provoke
from combat.rules.commands.base import OwnCommand
from combat.rules.commands.discovery import commands_of
from combat.rules.commands.step import Step
from combat.rules.model.combatant import DEEDS, Combatant, Deed
from combat.rules.model.copying import replace
from combat.rules.model.fight import Held
from combat.rules.model.refusals import Refusal
from combat.rules.model.secrecy import gm_note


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
        words: str = "",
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
        step.say("watch", actor, f" {words or DEEDS[deed]}.", secret=unseen)
        watches.hold(step, replace(held, command=command, words=words), readiers)
        for foe in foes:
            provoke(step, actor, foe, held.id)


def go_on(step: Step, held: Held) -> None:
    actor = step.fight.combatants[held.who]
    try:
        require_able(step.fight, actor, "go on")
        commands_of(Declared).validate_json(held.command).carry_out(step, held)
    except Refusal as refusal:
        what = "spell" if held.deed == "cast" else "attack"
        step.say("held", actor, f"’s {what} is spoiled.", gm_note(" ", refusal.line))

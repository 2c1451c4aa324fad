"""Readied actions that look out for something, and holding that thing while they are asked."""

from collections.abc import Sequence
from typing import NamedTuple

from combat.rules.actions.readied import WatchQuestion
from combat.rules.commands.step import Step
from combat.rules.model import secrecy
from combat.rules.model.combatant import Combatant, Deed
from combat.rules.model.copying import replace
from combat.rules.model.fight import Fight, Held
from combat.rules.modifiers import status

ANY = {"enemy": "an enemy", "anyone": "anyone"}
BUTTONS: dict[Deed, str] = {
    "move": "Moves",
    "attack": "Attacks",
    "cast": "Casts",
    "reach": "Comes within reach",
}


class CommonTrigger(NamedTuple):
    trigger: str
    who: str
    does: Deed | None


COMMON_TRIGGERS = (
    CommonTrigger("an enemy casts a spell", "enemy", "cast"),
    CommonTrigger("an enemy comes within reach", "enemy", "reach"),
    CommonTrigger("an enemy attacks", "enemy", "attack"),
    CommonTrigger("an enemy moves", "enemy", "move"),
    CommonTrigger("an enemy comes into view", "enemy", None),
    CommonTrigger("the door opens", "anyone", None),
)


class WatchOffer(NamedTuple):
    readier: Combatant
    actor: Combatant
    does: Deed
    button: str


def watched_deed(fight: Fight, readier: Combatant, actor: Combatant) -> Deed | None:
    """What a readier is waiting for this combatant to do, if anything."""
    watch = readier.readied.watch if readier.readied else None
    if watch is None or readier is actor or not status.can_act(fight.rules, readier):
        return None
    if watch.who == "enemy":
        return watch.does if readier.side != actor.side else None
    return watch.does if watch.who in (actor.id, "anyone") else None


def watchers(fight: Fight, actor: Combatant, deed: Deed) -> list[Combatant]:
    """In initiative order."""
    readiers = (each for each in fight.in_order() if each.readied)
    return [each for each in readiers if watched_deed(fight, each, actor) == deed]


def waiting_for(fight: Fight) -> list[WatchOffer]:
    """Who waits for what during this turn, unless something is already held."""
    if not fight.turns or any(fight.is_present(held) for held in fight.held):
        return []
    found: dict[str, WatchOffer] = {}
    readiers = [who for who in fight.in_order() if who.readied]
    for actor in fight.members(fight.turns[-1]):
        for each in readiers:
            if (deed := watched_deed(fight, each, actor)) and deed in BUTTONS:
                found.setdefault(each.id, WatchOffer(each, actor, deed, BUTTONS[deed]))
    return list(found.values())


def hold(step: Step, held: Held, readiers: Sequence[Combatant]) -> None:
    fight, actor = step.fight, step.fight.combatants[held.who]
    fight.held += (replace(held, seed=step.dice.new_seed()),)
    unseen = not secrecy.in_sight(actor)
    for readier in readiers:
        step.ask(WatchQuestion(step.dice.new_id(), readier.id, unseen, about=held.id))


def declare(step: Step, actor: Combatant, deed: Deed, spell_level: int | None = None) -> None:
    fight = step.fight
    if fight.turns and (readiers := watchers(fight, actor, deed)):
        held = Held(step.dice.new_id(), actor.id, deed, len(fight.turns), spell_level=spell_level)
        hold(step, held, readiers)

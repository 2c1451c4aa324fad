"""Watches: holding a declared action while those who readied against it are asked."""

from dataclasses import dataclass

from .combatant import Combatant, Deed
from .commands import Declare
from .health import can_act
from .refusals import WrongPhase
from .scene import Scene
from .state import Fight, Held

DEEDS: dict[Deed, str] = {
    "turn": "starts its turn",
    "move": "moves",
    "attack": "attacks",
    "cast": "casts a spell",
    "reach": "comes within reach",
}
_BUTTONS: dict[Deed, str] = {
    "move": "Moves",
    "attack": "Attacks",
    "cast": "Casts",
    "reach": "Comes within reach",
}


@dataclass(frozen=True, slots=True)
class Common:
    trigger: str
    who: str = "enemy"
    does: Deed | None = None


COMMON_TRIGGERS = (
    Common("an enemy casts a spell", does="cast"),
    Common("an enemy comes within my reach", does="reach"),
    Common("an enemy attacks", does="attack"),
    Common("an enemy moves", does="move"),
    Common("an enemy starts its turn", does="turn"),
    Common("an enemy comes into view"),
    Common("the door opens"),
)


@dataclass(frozen=True, slots=True)
class Waiting:
    readier: Combatant
    actor: Combatant
    does: Deed
    button: str


def _watchers(fight: Fight, actor: Combatant) -> list[tuple[Combatant, Deed]]:
    """Who watches this actor, and for what, in initiative order."""
    return [
        (who, watch.does)
        for who in fight.in_order()
        if who.readied and (watch := who.readied.watch) and who is not actor
        if watch.who in (actor.id, "anyone") or (watch.who == "enemy" and who.side != actor.side)
        if can_act(fight.rules, who)
    ]


def waiting_for(fight: Fight) -> list[Waiting]:
    """Who waits for what from whoever is acting."""
    return [
        Waiting(readier, actor, does, _BUTTONS[does])
        for actor in (fight.members(fight.turns[-1]) if fight.turns else ())
        for readier, does in _watchers(fight, actor)
        if does in _BUTTONS
    ]


def hold(scene: Scene, actor: Combatant, deed: Deed, spell_level: int | None = None) -> None:
    """Ask those who watch for this deed. With none, nothing is held."""
    fight = scene.fight
    readiers = [who for who, does in _watchers(fight, actor) if does == deed]
    if not readiers or not fight.turns:
        return
    same = (actor.id, deed, len(fight.turns))
    fight.held = tuple(held for held in fight.held if (held.who, held.deed, held.depth) != same)
    held = Held(scene.new_id(), *same, spell_level=spell_level)
    fight.held += (held,)
    for readier in readiers:
        scene.ask("watch", readier, about=held.id, gm_only=not actor.visible)


def declare(scene: Scene, command: Declare) -> None:
    if not scene.fight.turns:
        raise WrongPhase("Nobody is acting, so there is nothing to declare.")
    who = scene.present(command.who)
    scene.say("act", who, f" {DEEDS[command.does]}.")
    hold(scene, who, command.does, command.spell_level)


def review(scene: Scene) -> None:
    """Let go of what nobody is left to interrupt, and ask about what was interrupted."""
    fight = scene.fight
    fight.held = tuple(held for held in fight.held if held.depth <= len(fight.turns))
    live = {held.id for held in fight.held}
    scene.withdraw(lambda p: p.kind in ("watch", "held") and p.about not in live)
    scene.withdraw(lambda p: p.kind in ("watch", "trigger") and not fight.combatants[p.who].readied)
    asked = {prompt.about for prompt in fight.prompts}
    for held in fight.held:
        if held.depth < len(fight.turns) or held.id in asked:
            continue
        if held.interrupted and held.deed != "turn":
            who = fight.combatants[held.who]
            scene.ask("held", who, about=held.id, gm_only=not who.in_party)
        else:
            release(fight, held.id)


def release(fight: Fight, held_id: str | None) -> None:
    fight.held = tuple(held for held in fight.held if held.id != held_id)

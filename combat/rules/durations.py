"""Counting effects down, and what happens when one ends."""

from collections.abc import Callable
from dataclasses import replace

from .combatant import Combatant, Edge, Effect
from .presence import call_off, dismiss, enter, summoned_by
from .scene import Scene


def count_down(scene: Scene, clock: str, edge: Edge) -> None:
    """Take a round off everything on this clock that has not yet lost one in this round."""
    now = scene.fight.round
    shorten(scene, 1, lambda e: e.clock == clock and e.edge == edge and e.counted < now, now)


def shorten(scene: Scene, rounds: int, which: Callable[[Effect], bool], counted: int) -> None:
    fight = scene.fight
    for bearer in [each for each in fight.combatants.values() if each.effects]:
        for effect in bearer.effects:
            gone = bearer.id not in fight.combatants
            if effect.rounds is None or gone or not which(effect):
                continue
            if effect.rounds <= rounds:
                finish(scene, bearer, effect, run_out=True)
            else:
                shorter = replace(effect, rounds=effect.rounds - rounds, counted=counted)
                bearer.effects = tuple(shorter if e is effect else e for e in bearer.effects)


def finish(scene: Scene, bearer: Combatant, effect: Effect, run_out: bool = False) -> None:
    fight = scene.fight
    if bearer.id not in fight.combatants or all(e.id != effect.id for e in bearer.effects):
        return  # it went with something else that ended
    bearer.effects = tuple(each for each in bearer.effects if each.id != effect.id)
    scene.withdraw(lambda prompt: prompt.about == effect.id and prompt.who == bearer.id)
    if effect.role == "summoned":
        dismiss(scene, bearer)
    elif effect.role == "casting" and run_out and not bearer.out:
        scene.say("effect_end", bearer, f" completes the spell: {effect.name}.")
        for place in summoned_by(fight, effect):
            _summon(scene, bearer, place.members)
    else:
        scene.say("effect_end", f"{effect.name} ends on ", bearer, ".", secret=effect.secret)
        call_off(scene, effect)
    if partner := fight.combatants.get(effect.partner or ""):
        for link in [each for each in partner.effects if each.id == effect.id]:
            finish(scene, partner, link)


def _summon(scene: Scene, caster: Combatant, members: tuple[str, ...]) -> None:
    """What is summoned acts at once, and its stay starts to count from the next round."""
    fight = scene.fight
    arrivals = [fight.combatants[member] for member in members]
    enter(scene, fight.place_of(arrivals[0]), caster)
    if fight.running:
        for who in arrivals:
            who.effects = tuple(replace(effect, counted=fight.round) for effect in who.effects)

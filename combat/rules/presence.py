"""Entering the order, stepping up to act, and leaving the fight."""

from . import clocks
from .awareness import starts_flat_footed
from .combatant import Combatant, Effect, Spent
from .initiative import roll_count, seat_by_count, time_arrival
from .naming import christen
from .scene import Scene
from .state import Fight, Place
from .words import names


def refresh(scene: Scene, who: Combatant) -> None:
    """What a combatant regains, and stops being, as its turn begins."""
    who.spent = Spent(swift_forfeit=who.swift_owed, was_flat_footed=who.flat_footed)
    who.swift_owed, who.reacted, who.opportunities_used = False, False, 0
    if scene.fight.round or not scene.rules.surprise_keeps_flat_footed:
        who.flat_footed = False
    unveil(scene, who)


def unveil(scene: Scene, who: Combatant) -> None:
    if who.until_turn:
        who.hidden = who.until_turn = False
        christen(scene.fight)
        scene.say("reveal", who, " appears.")


def enter(scene: Scene, place: Place, master: Combatant | None = None, quiet: bool = False) -> None:
    """Bring a waiting place into the order, or its members into their master's."""
    fight = scene.fight
    arrivals = fight.members(place)
    fight.waiting.remove(place)
    for who in arrivals:
        who.waiting = False
        if fight.phase not in ("setup", "camp") and not (place.lasts or place.casting):
            who.flat_footed = starts_flat_footed(fight, who)
    if not quiet:
        christen(fight)
        for who in arrivals:
            scene.say("join", who, " joins the fight.")
    if master:
        _join_master(scene, place, master)
        return
    place.arrives = None
    if place.count is None and fight.running and not fight.countless:
        roll_count(scene, place)
    seat_by_count(scene, place)
    if fight.running:
        time_arrival(fight, place)


def _join_master(scene: Scene, place: Place, master: Combatant) -> None:
    fight = scene.fight
    home, turn = fight.place_of(master), fight.turn_of(master)
    home.members += place.members
    for who in fight.members(place):
        who.came_up, who.upkept, who.closed = master.came_up, master.upkept, master.closed
        who.surprised = master.surprised
        if turn:
            turn.members += (who.id,)
            refresh(scene, who)
        if place.lasts:
            _time_summons(fight, place, who, master)


def _time_summons(fight: Fight, place: Place, who: Combatant, master: Combatant) -> None:
    stay = Effect(place.id, "Summoned", place.lasts, source=master.id, role="summoned")
    clock, edge = clocks.choose(fight, who, stay, master)
    if place.casting and fight.rules.durations == "place":
        clock = fight.place_of(master).id
    clocks.attach(fight, who, stay, clock, edge)


def dismiss(scene: Scene, who: Combatant) -> None:
    """Take a combatant out of the fight. A turn that this leaves empty is passed on afterwards."""
    fight = scene.fight
    scene.say("leave", who, " leaves the fight.", cr=who.stats.cr, xp=who.stats.xp)
    place = fight.place_of(who)
    place.members = tuple(member for member in place.members if member != who.id)
    for turn in fight.turns:
        turn.members = tuple(member for member in turn.members if member != who.id)
    clocks.leave_behind(fight, who, place)
    del fight.combatants[who.id]
    scene.withdraw(lambda prompt: prompt.who == who.id)
    fight.held = tuple(held for held in fight.held if held.who != who.id)
    for other in fight.combatants.values():
        other.effects = tuple(effect for effect in other.effects if effect.partner != who.id)
        if other.master == who.id:
            other.master = None
    for effect in who.effects:
        call_off(scene, effect)


def summoned_by(fight: Fight, effect: Effect) -> list[Place]:
    return [place for place in fight.waiting if place.casting == effect.id and place.members]


def call_off(scene: Scene, effect: Effect) -> None:
    """A spell that is never completed summons nothing."""
    for place in summoned_by(scene.fight, effect):
        lost = scene.fight.members(place)
        scene.say("effect_end", "The summoning of ", names(lost), " fails.")
        for who in lost:
            dismiss(scene, who)

"""Ready, which interrupts."""

from dataclasses import replace

from .actions import COSTS, objection
from .combatant import Combatant, Cost, Readied, Watch
from .commands import Fire, Ready, Trigger
from .delay import cannot_wait, insist
from .order import detach, take_count, with_followers
from .presence import refresh, unveil
from .prompts import open_prompts
from .refusals import AgainstTheRules, NoSuchAction, Refusal
from .scene import Scene
from .state import Fight, Held, Turn
from .turns import step_aside
from .words import if_seen, line, party_only


def readiable(fight: Fight) -> tuple[Cost, ...]:
    return (
        ("standard", "move", "swift", "free") if fight.rules.readiable == "any" else ("standard",)
    )


def cannot_ready(fight: Fight, who: Combatant, cost: Cost = "standard") -> Refusal | None:
    if refusal := cannot_wait(fight, who, "ready"):
        return refusal
    if cost not in readiable(fight):
        return NoSuchAction(f"Under these rules no {COSTS[cost]} can be readied.")
    if why_not := objection(fight, who, "standard"):
        return NoSuchAction("Readying takes a standard action. ", who, " ", why_not, ".")
    return None


def ready(scene: Scene, command: Ready) -> None:
    who = scene.present(command.who)
    insist(cannot_ready(scene.fight, who, command.cost), command.overrule)
    watch = None
    if command.watch:
        watched = command.watch.who
        if watched not in ("enemy", "anyone"):
            watched = scene.find(watched).id
        watch = Watch(watched, command.watch.does)
    who.readied = Readied(command.trigger, command.action, command.cost, watch)
    action = f": {command.action}" if command.action else ""
    trigger = f", when {command.trigger}" if command.trigger else ""
    scene.say("ready", who, " readies an action", party_only(who, action, trigger), ".")
    step_aside(scene, who)


def cannot_fire(fight: Fight, who: Combatant) -> Refusal | None:
    if not who.readied:
        return AgainstTheRules(who, " has no readied action.")
    if not fight.turns:
        return AgainstTheRules("Nobody is acting, so there is nothing to interrupt.")
    return None


def fire(scene: Scene, command: Fire) -> None:
    fight = scene.fight
    who = scene.present(command.who)
    insist(cannot_fire(fight, who))
    by = scene.present(command.by) if command.by else _cause(fight, who)
    if by is who:
        raise AgainstTheRules("Nobody sets off their own readied action.")
    _mark_interrupted(scene, by)
    movers = [w for w in with_followers(fight, who) if w is not by and not fight.turn_of(w)]
    place, target = detach(scene, movers), fight.place_of(by)
    reason = line("readied", if_seen(" against ", by), f" in round {fight.round}")
    take_count(fight, place, target.count, reason)
    place.came_up = fight.round
    fight.order.insert(fight.order.index(target), place)

    action, suspended = who.readied, fight.current or by
    fight.marker += 1
    fight.turns.append(Turn(place.id, (who.id,), fight.marker, action))
    who.readied = None
    if who.came_up < fight.round:  # this is its turn for the round
        who.came_up = fight.round
        refresh(scene, who)
    unveil(scene, who)
    scene.say(
        "interrupt",
        who,
        if_seen(" interrupts ", suspended, otherwise=" takes a readied action"),
        party_only(who, f": {action.action}") if action and action.action else "",
        source=by,
    )


def _cause(fight: Fight, who: Combatant) -> Combatant:
    """Whoever declared what the readier was asked about, or else whoever is acting."""
    asked = {p.about for p in open_prompts(fight) if p.kind == "watch" and p.who == who.id}
    declared = (fight.combatants[held.who] for held in fight.held if held.id in asked)
    return next(declared, None) or fight.members(fight.turns[-1])[0]


def _mark_interrupted(scene: Scene, by: Combatant) -> None:
    fight, depth = scene.fight, len(scene.fight.turns)
    mine = [held for held in fight.held if held.who == by.id and held.depth == depth]
    if not mine and by.spent.casting and fight.is_acting(by):
        fight.held += (Held(scene.new_id(), by.id, "cast", depth, interrupted=True),)
    by.spent = replace(by.spent, casting=False)
    fight.held = tuple(replace(h, interrupted=True) if h in mine else h for h in fight.held)
    ids = {held.id for held in mine}
    scene.withdraw(lambda prompt: prompt.kind == "held" and prompt.about in ids)


def trigger(scene: Scene, command: Trigger) -> None:
    who = scene.present(command.who)
    insist(cannot_fire(scene.fight, who))
    scene.withdraw(lambda prompt: prompt.kind == "trigger" and prompt.who == who.id)
    scene.ask("trigger", who, gm_only=True)
    scene.say("watch", who, " asks the GM whether the trigger has happened.")

"""What a turn holds. Logging actions is optional, but what is logged is checked."""

from dataclasses import dataclass, replace

from .combatant import Combatant, Cost, Deed
from .commands import Act, Opportunity
from .figures import figures
from .health import ability_penalty, conditions_of, hindrance, is_flat_footed, without_secrets
from .refusals import NoSuchAction, WrongPhase
from .scene import Scene
from .state import Fight
from .stats import ability_modifier
from .watches import DEEDS, hold
from .words import Line, private

COSTS: dict[Cost, str] = {
    "standard": "standard action",
    "move": "move action",
    "full": "full-round action",
    "swift": "swift action",
    "immediate": "immediate action",
    "step": "5-foot step",
    "bonus": "bonus action",
    "reaction": "reaction",
    "free": "free action",
}
_HELD: dict[str, tuple[Cost, ...]] = {
    "actions": ("standard", "move", "full", "swift", "immediate", "step", "free"),
    "movement": ("standard", "move", "full", "bonus", "reaction", "free"),
}
_PIPS: dict[str, tuple[Cost, ...]] = {
    "actions": ("standard", "move", "swift"),
    "movement": ("standard", "bonus", "reaction"),
}
Objection = str | Line | None


@dataclass(frozen=True, slots=True)
class Pip:
    cost: Cost
    left: bool


def _surprise_turn(fight: Fight) -> str:
    ambush = fight.round == 0 or any(who.surprised for who in fight.combatants.values())
    return fight.rules.surprise_turn if ambush else "whole"


def incapacity(fight: Fight, who: Combatant) -> Objection:
    """Why it can do nothing at all."""
    if who.out:
        return f"is out of the fight ({who.out})"
    limit, condition = hindrance(fight.rules, who)
    return _because(fight, who, condition, "cannot act") if limit == "none" else None


def _because(fight: Fight, who: Combatant, condition: str, result: str) -> Line:
    told = f"is {condition}, and {result}"
    known = condition in conditions_of(fight.rules, without_secrets(who))
    return private(told, otherwise=told if known else result)


def objection(fight: Fight, who: Combatant, cost: Cost, feet: int = 0) -> Objection:
    """Why it cannot take this action now, as the rest of a sentence that starts with its name."""
    if cost not in _HELD[fight.rules.turn]:
        return f"has no {COSTS[cost]} under these rules"
    if unable := incapacity(fight, who):
        return unable
    if cost in ("reaction", "immediate"):
        return _off_turn(fight, who, cost)
    if cost == "free" and not (feet and fight.is_acting(who)):
        return None
    if not fight.is_acting(who):
        return f"can take a {COSTS[cost]} only on its own turn"
    turn = fight.turns[-1]
    if turn.readied:
        if turn.used or cost != turn.readied.cost:
            return f"readied one {COSTS[turn.readied.cost]}, and can take only that"
        return None
    budget = _movement_left if fight.rules.turn == "movement" else _actions_left
    return _curtailed(fight, who, cost, feet) or budget(fight, who, cost, feet)


def _on_own_turn(fight: Fight, who: Combatant) -> bool:
    turn = fight.turn_of(who)
    return turn is not None and not turn.readied


def _off_turn(fight: Fight, who: Combatant, cost: Cost) -> Objection:
    if cost == "reaction":
        if who.surprised:
            return "is surprised, and cannot react"
        return "has used its reaction, and regains it as its turn starts" if who.reacted else None
    if is_flat_footed(who):
        return "is flat-footed, and cannot take an immediate action"
    if _on_own_turn(fight, who):
        return _curtailed(fight, who, "swift", 0) or _actions_left(fight, who, "swift", 0)
    return "has already used the coming turn's swift action" if who.swift_owed else None


def _curtailed(fight: Fight, who: Combatant, cost: Cost, feet: int) -> Objection:
    """The limits of a surprise turn, and of conditions."""
    surprise, (limit, condition) = _surprise_turn(fight), hindrance(fight.rules, who)
    taken = [each for each in who.spent.costs if each in ("standard", "move", "full")]
    if fight.rules.turn == "movement" and cost == "move":
        taken = [each for each in taken if each != "move"]  # movement may be split
    too_much = cost == "full" or (cost in ("standard", "move") and bool(taken))
    if surprise == "standard" and (cost != "standard" or feet or taken):
        return "has one standard action in a surprise turn, and no move"
    if surprise == "standard_or_move" and too_much:
        return "has one standard or one move action in a surprise turn"
    if limit == "move" and (too_much or cost not in ("move", "step")):
        return _because(fight, who, condition, "has only one move action")
    if limit == "one" and too_much:
        return _because(fight, who, condition, "has one standard or one move action")
    return None


def _main_actions(costs: tuple[Cost, ...], cost: Cost) -> Objection:
    if cost in ("standard", "move", "full") and "full" in costs:
        return "has taken a full-round action, which fills the turn"
    if cost == "full" and ("standard" in costs or "move" in costs):
        return "has already acted or moved, and a full-round action needs the whole turn"
    if cost in ("standard", "bonus", "step") and cost in costs:
        return f"has already taken this turn's {COSTS[cost]}"
    return None


def _actions_left(fight: Fight, who: Combatant, cost: Cost, feet: int) -> Objection:
    spent = who.spent
    if cost in ("standard", "move") and sum(map(spent.costs.count, ("standard", "move"))) >= 2:
        return "has no action left: a turn holds a standard and a move action, or two moves"
    if cost == "swift" and (spent.swift_forfeit or {"swift", "immediate"} & set(spent.costs)):
        return "has already used this turn's swift action"
    if cost == "step" and (spent.feet or feet > 5):
        return "cannot take a 5-foot step in a turn with other movement"
    if cost != "step" and feet and "step" in spent.costs:
        return "cannot move in a turn with a 5-foot step"
    return _main_actions(spent.costs, cost)


def _movement_left(fight: Fight, who: Combatant, cost: Cost, feet: int) -> Objection:
    if cost == "full" and who.spent.feet:
        return "has already moved, and a full-round action replaces all movement"
    left = feet_left(fight, who) if feet and cost != "full" else None
    too_far = f"has only {left} ft of movement left" if left is not None and feet > left else None
    return _main_actions(who.spent.costs, cost) or too_far


def feet_left(fight: Fight, who: Combatant) -> int | None:
    """None where movement is not counted in feet."""
    if fight.rules.turn != "movement":
        return None
    speed = figures(fight.rules, who).speed.value
    if speed is None or not fight.turn_of(who):
        return speed
    return 0 if "full" in who.spent.costs else max(0, speed - who.spent.feet)


def allowed_costs(fight: Fight, who: Combatant) -> tuple[Cost, ...]:
    return tuple(cost for cost in _HELD[fight.rules.turn] if not objection(fight, who, cost))


def pips(fight: Fight, who: Combatant) -> tuple[Pip, ...]:
    return tuple(Pip(cost, not objection(fight, who, cost)) for cost in _PIPS[fight.rules.turn])


def _require_fight(fight: Fight) -> None:
    if not fight.running and fight.phase != "initiative":
        raise WrongPhase("Actions are logged once the fight has started.")


def act(scene: Scene, command: Act) -> None:
    fight = scene.fight
    _require_fight(fight)
    who = scene.present(command.who)
    cost = command.cost or ("move" if command.feet or command.kind == "move" else "standard")
    why_not = objection(fight, who, cost, command.feet)
    if why_not and not command.overrule:
        raise NoSuchAction(who, " ", why_not, ".")
    _spend(fight, who, cost, command)
    deeds: list[Deed] = []
    if command.feet or command.kind == "move" or (not command.kind and cost in ("move", "step")):
        deeds.append("move")
    if command.kind in ("attack", "cast"):
        deeds.append(command.kind)
    doing = f" {DEEDS[deeds[-1]]}" if command.kind not in (None, "other") else " acts"
    how = COSTS[cost] + (f", {command.feet} ft" if command.feet else "")
    scene.say(
        "act", who, f"{doing} ({how})", private(", by the GM's leave" if why_not else ""), "."
    )
    for deed in deeds:
        hold(scene, who, deed, command.spell_level)


def _spend(fight: Fight, who: Combatant, cost: Cost, command: Act) -> None:
    turn = fight.turn_of(who)
    who.reacted = who.reacted or cost == "reaction"
    if _on_own_turn(fight, who):
        costs = who.spent.costs
        if cost != "free" and costs.count(cost) < 2:
            costs += (cost,)
        feet = who.spent.feet + (0 if cost == "step" else command.feet)
        who.spent = replace(who.spent, costs=costs, feet=feet, casting=command.kind == "cast")
    elif cost == "immediate":
        who.swift_owed = True
    elif turn and turn.readied and cost == turn.readied.cost:
        turn.used = True


def opportunities_left(fight: Fight, who: Combatant) -> int:
    reflexes = who.stats.combat_reflexes
    if incapacity(fight, who) or (is_flat_footed(who) and not reflexes):
        return 0
    if conditions_of(fight.rules, who) & {"grappled", "pinned"}:
        return 0
    dex = ability_modifier(who.stats.dex) + ability_penalty(who, "dex")
    return max(0, 1 + (max(0, dex) if reflexes else 0) - who.opportunities_used)


def opportunity(scene: Scene, command: Opportunity) -> None:
    _require_fight(scene.fight)
    who = scene.present(command.who)
    if not opportunities_left(scene.fight, who) and not command.overrule:
        why = " while flat-footed" if is_flat_footed(who) else " left"
        raise NoSuchAction(who, f" has no attack of opportunity{why}.")
    who.opportunities_used += 1
    scene.say("act", who, " makes an attack of opportunity.")
    hold(scene, who, "attack")

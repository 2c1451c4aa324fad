"""What a turn holds. Logging actions is optional; what is logged is checked."""

from dataclasses import replace
from typing import NamedTuple

from . import health
from .combatant import Combatant, Cost
from .conditions import Limit
from .figures import Figures
from .state import Fight
from .stats import ability_modifier

COSTS: dict[Cost, str] = {
    "standard": "a standard action",
    "move": "a move action",
    "full": "a full-round action",
    "swift": "a swift action",
    "immediate": "an immediate action",
    "step": "a 5-foot step",
    "bonus": "a bonus action",
    "reaction": "a reaction",
    "free": "a free action",
}
IN_A_TURN: dict[str, tuple[Cost, ...]] = {
    "actions": ("standard", "move", "full", "swift", "immediate", "step", "free"),
    "movement": ("standard", "move", "full", "bonus", "reaction", "free"),
}
PIPS: dict[str, tuple[Cost, ...]] = {
    "actions": ("standard", "move", "swift"),
    "movement": ("standard", "bonus", "reaction"),
}
MAIN: tuple[Cost, ...] = ("standard", "move", "full")
NOT_ITS_TURN = "That takes one's own turn."


class Pip(NamedTuple):
    cost: Cost
    left: bool


def objection(fight: Fight, who: Combatant, cost: Cost, feet: int = 0) -> str | None:
    """The rule that forbids this action now, if one does."""
    if cost not in IN_A_TURN[fight.rules.turn]:
        return f"There is no such thing as {COSTS[cost]} under these rules."
    if cost == "free" and not feet and not who.out:
        return None
    limit, condition = health.hindrance(fight.rules, who) or (None, "")
    if limit == "none":
        return f"A combatant who is {condition} cannot act."
    if cost == "reaction":
        return _reaction(who)
    if cost == "immediate" and health.is_flat_footed(who):
        return "The flat-footed cannot take an immediate action."
    if not fight.is_acting(who):
        if cost != "immediate":
            return NOT_ITS_TURN
        return "The coming turn's swift action is already used." if who.swift_owed else None
    turn = fight.turns[-1]
    if turn.readied:
        fits = cost == turn.readied.cost and not turn.used
        return None if fits else f"A readied action is that one action: {COSTS[turn.readied.cost]}."
    return (
        _in_surprise(fight, who, cost, feet)
        or _hindered(who, cost, limit, condition)
        or (_by_feet(fight, who, cost, feet) if fight.rules.turn == "movement" else None)
        or (_by_actions(who, cost, feet) if fight.rules.turn == "actions" else None)
    )


def _reaction(who: Combatant) -> str | None:
    if who.surprised:
        return "The surprised cannot react."
    return "Its one reaction is used until its turn starts." if who.reacted else None


def _main(who: Combatant) -> list[Cost]:
    return [cost for cost in who.spent.costs if cost in MAIN]


def _in_surprise(fight: Fight, who: Combatant, cost: Cost, feet: int) -> str | None:
    surprising = fight.round == (fight.rules.surprise == "sit_out") and any(
        each.surprised for each in fight.combatants.values()
    )
    holds = fight.rules.surprise_turn if fight.round == 0 or surprising else "whole"
    if holds == "standard" and (cost != "standard" or feet or _main(who)):
        return "A surprise turn holds one standard action and free actions."
    if holds == "standard_or_move" and (cost == "full" or (cost in MAIN and _main(who))):
        return "A surprise turn holds one standard or one move action."
    return None


def _hindered(who: Combatant, cost: Cost, limit: Limit | None, condition: str) -> str | None:
    if limit == "move" and (cost != "move" or _main(who)):
        return f"A combatant who is {condition} has one move action a turn."
    if limit == "one" and (cost == "full" or (cost in MAIN and _main(who))):
        return f"A combatant who is {condition} has one standard or one move action a turn."
    return None


def _by_actions(who: Combatant, cost: Cost, feet: int) -> str | None:
    spent, main = who.spent, _main(who)
    if cost in ("swift", "immediate") and ("swift" in spent.costs or spent.swift_forfeit):
        return "A turn holds one swift action, and an immediate action uses it up."
    if ("step" in spent.costs and (feet or cost == "step")) or (cost == "step" and spent.feet):
        return "A turn holds one 5-foot step, and only with no other movement."
    if cost == "step" and feet > 5:
        return "A 5-foot step is 5 feet."
    if cost in MAIN and main and "full" in (cost, *main):
        return "A full-round action takes the place of both the standard and the move action."
    if cost in MAIN and (len(main) > 1 or main == [cost] == ["standard"]):
        return "A turn holds a standard and a move action, or two move actions."
    return None


def _by_feet(fight: Fight, who: Combatant, cost: Cost, feet: int) -> str | None:
    costs, left = who.spent.costs, feet_left(fight, who)
    if (cost == "full" and (_main(who) or who.spent.feet)) or (
        "full" in costs and (cost in MAIN or feet)
    ):
        return "A full-round action takes the place of the standard action and all movement."
    if cost in ("standard", "bonus") and cost in costs:
        return f"A turn holds one {cost} action."
    if cost != "full" and left is not None and (feet > left or (cost == "move" and not left)):
        return f"A turn's movement is up to its speed, and {left} ft are left."
    return None


def spend(fight: Fight, who: Combatant, cost: Cost, feet: int = 0) -> None:
    acting = fight.is_acting(who)
    if cost == "reaction":
        who.reacted = True
    elif cost == "immediate" and (not acting or fight.turns[-1].readied):
        who.swift_owed = True
    if not acting:
        return
    if readied := fight.turns[-1].readied:
        fight.turns[-1].used |= cost == readied.cost
        return
    logged = () if cost == "free" else ("swift" if cost == "immediate" else cost,)
    moved = who.spent.feet + (0 if cost == "step" else feet)
    who.spent = replace(who.spent, costs=(*who.spent.costs, *logged), feet=moved)


def pips(fight: Fight, who: Combatant) -> tuple[Pip, ...]:
    return tuple(Pip(cost, not objection(fight, who, cost)) for cost in PIPS[fight.rules.turn])


def feet_left(fight: Fight, who: Combatant) -> int | None:
    speed = Figures(fight.rules, who).speed.value
    if fight.rules.turn != "movement" or speed is None:
        return None
    return 0 if "full" in who.spent.costs else max(0, speed - who.spent.feet)


def opportunities_left(fight: Fight, who: Combatant) -> int:
    stats, conditions = who.stats, health.conditions_of(fight.rules, who)
    if not health.can_act(fight.rules, who) or conditions & {"grappled", "pinned"}:
        return 0
    if health.is_flat_footed(who) and not stats.combat_reflexes:
        return 0
    dex = ability_modifier(stats.dex) + health.ability_penalty(who, "dex")
    return max(0, 1 + (max(0, dex) if stats.combat_reflexes else 0) - who.opportunities_used)

"""What a turn holds. Logging actions is optional; what is logged is checked."""

from collections.abc import Collection
from typing import NamedTuple

from combat.rules.model.combatant import Combatant, Cost, Spent
from combat.rules.model.copying import replace
from combat.rules.model.fight import Fight
from combat.rules.model.refusals import AgainstTheRules, NoSuchAction, uphold
from combat.rules.model.rule.form import Rule
from combat.rules.model.rule.traits import Facts
from combat.rules.model.rule.vocabulary import CastingTime
from combat.rules.model.secrecy import as_seen
from combat.rules.modifiers import status
from combat.rules.modifiers.in_force import has_flag
from combat.rules.modifiers.numbers import Modifiers
from combat.rules.modifiers.stacking import total
from combat.rules.modifiers.status import Hindrance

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
QUICK: dict[Cost, Cost] = {"swift": "bonus", "immediate": "reaction"}  # where turns have no swift
MAIN: tuple[Cost, ...] = ("standard", "move", "full")


class Pip(NamedTuple):
    cost: Cost
    left: bool


def objection(fight: Fight, who: Combatant, cost: Cost, feet: int = 0) -> str | None:
    """The rule that forbids this action now, if one does."""
    return _objection(fight, who, cost, feet, _hindrance(fight, who))


def allowed(fight: Fight, who: Combatant) -> tuple[Cost, ...]:
    """The actions that no rule forbids now."""
    hindrance, among = _hindrance(fight, who), IN_A_TURN[fight.rules.turn]
    return tuple(cost for cost in among if not _objection(fight, who, cost, 0, hindrance))


def _objection(
    fight: Fight, who: Combatant, cost: Cost, feet: int, hindrance: Hindrance | None
) -> str | None:
    if cost not in IN_A_TURN[fight.rules.turn]:
        return f"There is no such thing as {COSTS[cost]} under these rules."
    if hindrance and hindrance.limit == "none":
        return f"A combatant who is {hindrance.cause} cannot act."
    if cost == "free" and not feet:
        return None
    if cost == "reaction":
        return _reaction(who)
    if cost == "immediate" and status.is_flat_footed(who):
        return "The flat-footed cannot take an immediate action."
    if not fight.is_acting(who):
        return _off_turn(who, cost)
    turn = fight.turns[-1]
    if turn.readied:
        fits = cost == turn.readied.cost and not turn.used
        return None if fits else f"A readied action is that one action: {COSTS[turn.readied.cost]}."
    if rule := _in_surprise(fight, who, cost, feet) or _hindered(fight, who, cost, hindrance):
        return rule
    if fight.rules.moves_by_feet:
        return _by_feet(fight, who, cost, feet)
    return _by_actions(fight, who, cost, feet)


def _off_turn(who: Combatant, cost: Cost) -> str | None:
    if cost != "immediate":
        return f"Only on one's own turn can one take {COSTS[cost]}."
    return "The coming turn's swift action is already used." if who.swift_owed else None


def _hindrance(fight: Fight, who: Combatant) -> Hindrance | None:
    """Its player hears the refusal too, so a secret cause goes unnamed."""
    hindrance = status.hindrance(fight.rules, who)
    if hindrance and hindrance != status.hindrance(fight.rules, as_seen(who, gm=False)):
        return hindrance._replace(cause="held back")
    return hindrance


def inability(fight: Fight, who: Combatant, verb: str) -> NoSuchAction | None:
    """The refusal for one who cannot act at all."""
    hindrance = _hindrance(fight, who)
    if hindrance and hindrance.limit == "none":
        return NoSuchAction(who, f" is {hindrance.cause}, and cannot {verb}.")
    return None


def require_able(fight: Fight, who: Combatant, verb: str) -> None:
    """As `inability`, for commands that cannot be overruled."""
    if refusal := inability(fight, who, verb):
        raise AgainstTheRules(refusal.line)


def _reaction(who: Combatant) -> str | None:
    if who.surprised:
        return "The surprised cannot react."
    return "Its one reaction is used until its turn starts." if who.reacted else None


def _main(who: Combatant) -> list[Cost]:
    return [cost for cost in who.spent.costs if cost in MAIN]


def _is_second(fight: Fight, who: Combatant, cost: Cost) -> bool:
    """Whether this is more than one standard or move action. Feet of movement are all one move."""
    taken = _main(who)
    if fight.rules.moves_by_feet and cost == "move":
        taken = [each for each in taken if each != "move"]
    return cost == "full" or (cost in MAIN and bool(taken))


def _is_ambush(fight: Fight) -> bool:
    """The surprise round, or a first round that the unaware sit out."""
    return fight.round == 0 or (fight.round == 1 and any(w.surprised for w in fight.in_order()))


def _in_surprise(fight: Fight, who: Combatant, cost: Cost, feet: int) -> str | None:
    holds = fight.rules.surprise_turn
    if holds == "standard" and (cost != "standard" or feet or _main(who)):
        rule = "A surprise turn holds one standard action and free actions."
    elif holds == "standard_or_move" and _is_second(fight, who, cost):
        rule = "A surprise turn holds one standard or one move action."
    else:
        return None
    return rule if _is_ambush(fight) and not has_flag(who, "whole surprise turn") else None


def _hindered(fight: Fight, who: Combatant, cost: Cost, hindrance: Hindrance | None) -> str | None:
    if hindrance is None:
        return None
    limit, cause = hindrance
    if limit == "move" and (cost != "move" or _is_second(fight, who, cost)):
        return f"A combatant who is {cause} has one move action a turn."
    if limit == "one" and _is_second(fight, who, cost):
        return f"A combatant who is {cause} has one standard or one move action a turn."
    return None


def _by_actions(fight: Fight, who: Combatant, cost: Cost, feet: int) -> str | None:
    spent, main = who.spent, _main(who)
    if cost in ("swift", "immediate") and ("swift" in spent.costs or spent.swift_forfeit):
        return "A turn holds one swift action, and an immediate action uses it up."
    stepped, stepping = "step" in spent.costs, cost == "step"
    if (stepped and (stepping or feet)) or (stepping and spent.feet):
        return "A turn holds one 5-foot step, and only with no other movement."
    if stepping and feet > 5:
        return "A 5-foot step is 5 feet."
    if main and "move" in (cost, *main) and has_flag(who, "extra move"):
        if cost == "move":
            cost = main.pop() if main else "free"
        else:
            main.remove("move")
    if cost not in MAIN or not main or (cost == "move" and goes_on(fight, who, feet)):
        return None
    if "full" in (cost, *main):
        return "A full-round action takes the place of both the standard and the move action."
    if len(main) > 1 or "move" not in (cost, *main):
        return "A turn holds a standard and a move action, or two move actions."
    return None


def has_halted(fight: Fight, who: Combatant) -> bool:
    """Whether its standard action has ended its move."""
    if not who.spent.feet or _main(who)[-1:] != ["standard"]:
        return False
    swings = (s for record in fight.attacks for s in record.swings if s.attacker == who.id)
    shots = (each.name for each in who.block.attacks if each.ranged)
    has_shot = not {each.name for each in swings}.isdisjoint(shots)
    return not has_flag(who, "splits its move", Facts.of(*["ranged"] * has_shot))


def goes_on(fight: Fight, who: Combatant, feet: int) -> bool:
    """Whether these feet are the rest of a move that its standard action came in the middle of."""
    if not (feet and who.spent.feet) or _main(who) != ["move", "standard"]:
        return False
    speed = Modifiers(fight.rules, who).fastest or 0
    return who.spent.feet + feet <= speed and not has_halted(fight, who)


def _by_feet(fight: Fight, who: Combatant, cost: Cost, feet: int) -> str | None:
    costs, left = who.spent.costs, feet_left(fight, who)
    too_late_for_full = cost == "full" and (_main(who) or who.spent.feet)
    after_full = "full" in costs and (cost in MAIN or feet)
    if too_late_for_full or after_full:
        return "A full-round action takes the place of the standard action and all movement."
    if cost in ("standard", "bonus") and cost in costs:
        return f"A turn holds one {cost} action."
    if cost == "full" or left is None:
        return None
    if feet > left or (cost == "move" and not left):
        return f"A turn's movement is up to its speed, and {left} ft are left."
    return None


def spend(fight: Fight, who: Combatant, cost: Cost, feet: int = 0) -> None:
    turn = fight.turns[-1] if fight.is_acting(who) else None
    if cost == "reaction":
        who.reacted = True
    if turn and not turn.readied:
        is_paid = cost == "move" and goes_on(fight, who, feet)
        who.spent = _with(who.spent, "free" if is_paid else cost, feet)
    elif cost == "immediate":
        who.swift_owed = True
    elif turn and turn.readied and cost == turn.readied.cost:
        turn.used = True


def take(fight: Fight, who: Combatant, cost: Cost, overrule: bool, feet: int = 0) -> None:
    why = objection(fight, who, cost, feet)
    uphold(NoSuchAction(why) if why else None, overrule)
    spend(fight, who, cost, feet)


def cost_at(fight: Fight, rule: Rule, usual: CastingTime, level: int) -> Cost:
    """In this fight's turns. A rule's `from_level` can make it quicker."""
    quicker: tuple[Cost, ...] = ("free", "swift", "move")
    reached = (each for each in quicker if rule.from_level.get(each, level + 1) <= level)
    cost = next(reached, "full" if usual == "round" else usual)
    return cost if cost in IN_A_TURN[fight.rules.turn] else QUICK[cost]


def _with(spent: Spent, cost: Cost, feet: int) -> Spent:
    if cost != "step":
        spent = replace(spent, feet=spent.feet + feet)
    if cost == "free":
        return spent
    return replace(spent, costs=(*spent.costs, "swift" if cost == "immediate" else cost))


def pips(fight: Fight, who: Combatant, left: Collection[Cost]) -> tuple[Pip, ...]:
    """A second move is paid for with the standard action, so one move puts out the move's pip."""
    costs = PIPS[fight.rules.turn]
    return tuple(Pip(cost, cost in left and cost not in who.spent.costs) for cost in costs)


def feet_left(fight: Fight, who: Combatant) -> int | None:
    speed = Modifiers(fight.rules, who).speed.value if fight.rules.moves_by_feet else None
    if speed is None:
        return None
    return 0 if "full" in who.spent.costs else max(0, speed - who.spent.feet)


def opportunities_left(fight: Fight, who: Combatant) -> int:
    of = Modifiers(fight.rules, who)
    if not status.can_act(fight.rules, who) or of.has("no opportunities"):
        return 0
    left = 1 + total(of.bonuses("opportunities")) - who.opportunities_used
    if of.has("extra opportunities"):
        return max(0, left + max(0, of.ability_modifier("dex")))
    return 0 if status.is_flat_footed(who) else max(0, left)


def cost_of_charge(fight: Fight, who: Combatant) -> Cost:
    """A standard action for one who may move, but has only one action."""
    hindrance = status.hindrance(fight.rules, who)
    ambush = _is_ambush(fight) and fight.rules.surprise_turn
    limited = ambush == "standard_or_move" or (hindrance and hindrance.limit == "one")
    may_move = ambush != "standard" and not (fight.turns and fight.turns[-1].readied)
    return "standard" if limited and may_move else "full"

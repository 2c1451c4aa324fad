"""A move on the board: its length, what it provokes, and the watches that stop it on the way."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from . import actions, grid, health, limits, watches
from .board import body_of, menaces, require_room, tokens
from .checks import ask
from .combatant import Combatant, Cost
from .commands import Walk
from .figures import Figures
from .grid import Square
from .refusals import WAIT, AgainstTheRules, NotYourTurn, TooMany
from .state import Fight, Held, Prompt
from .step import Step
from .words import private


class Plan(NamedTuple):
    """A move that has yet to be made. Its warnings advise, and never block."""

    squares: list[Square]
    feet: int
    moved_before: int
    speed: int | None
    is_step: bool
    provokes: list[Combatant]
    warnings: list[str]


def plan(
    fight: Fight, who: Combatant, stops: Sequence[Square], gm: bool, may_step: bool = True
) -> Plan:
    if who.at is None:
        raise AgainstTheRules(who, " is not on the board.")
    for stop in stops:
        require_room(fight, who, stop)
    squares = grid.route(who.at, stops)
    if not squares:
        raise AgainstTheRules(who, " is already there.")
    if len(squares) > limits.ROUTE:
        raise TooMany(f"One move can cross at most {limits.ROUTE} squares.")
    feet, _ = grid.length(who.at, squares, fight.rules.diagonals, who.spent.diagonals)
    speed = Figures(fight.rules, who, gm).speed.value
    is_step = (
        may_step and len(squares) == 1 and speed != 0 and not actions.objection(fight, who, "step")
    )
    feet = grid.FEET if is_step else feet
    provokes = provoked(fight, who, squares, gm, is_step)
    warnings = list(misgivings(fight, who, squares, 0 if is_step else feet, gm))
    return Plan(squares, feet, who.spent.feet, speed, is_step, provokes, warnings)


def misgivings(
    fight: Fight, who: Combatant, squares: list[Square], feet: int, gm: bool
) -> Iterator[str]:
    speed, costs = Figures(fight.rules, who, gm).speed.value, costs_of(fight, who, feet)
    if feet and costs and (rule := actions.objection(fight, who, costs[0], feet)):
        yield rule
    elif feet and speed is not None and who.spent.feet + feet > speed and costs:
        twice = who.spent.feet + feet <= 2 * speed
        yield "That takes two move actions." if twice else "That is more than a double move."
    body = body_of(who, gm)
    for other in tokens(fight, gm):
        space = body_of(other, gm)
        if other is who or health.is_down(fight.rules, other) or 0 in (body.reach, space.reach):
            continue
        if grid.gap(body.at(squares[-1]), space) == (0, 0):
            yield f"It ends in the space of {other.called(gm)}."
        elif other.side != who.side and any(grid.gap(body.at(s), space) == (0, 0) for s in squares):
            yield f"It passes through {other.called(gm)}."


def costs_of(fight: Fight, who: Combatant, feet: int) -> list[Cost]:
    """The move actions that these feet begin. Moving on within one's speed begins none."""
    speed = Figures(fight.rules, who).speed.value
    if fight.rules.turn == "movement" or not speed or fight.turns[-1].readied:
        return ["move"]
    before = who.spent.feet
    return ["move"] * min(2, ceil((before + feet) / speed) - ceil(before / speed))


def provoked(
    fight: Fight, who: Combatant, squares: Sequence[Square], gm: bool, is_step: bool = False
) -> list[Combatant]:
    """Leaving a threatened square provokes, and so does entering an enemy's with no reach."""
    body, diagonals = body_of(who, gm), fight.rules.diagonals
    left = [] if is_step else [body, *map(body.at, squares[:-1])]
    entered = [] if body.reach else list(map(body.at, squares))
    return [
        enemy
        for enemy in tokens(fight, gm)
        if enemy.side != who.side
        and (foe := body_of(enemy, gm)).reach
        and (
            any(grid.threatens(foe, each, diagonals) for each in left)
            or any(grid.gap(foe, each) == (0, 0) for each in entered)
        )
        # Players are not told what a creature has left, or whether it has Combat Reflexes.
        and (actions.opportunities_left(fight, enemy) if gm else menaces(fight, enemy, gm))
    ]


def walk(step: Step, command: Walk) -> None:
    fight, who = step.fight, step.find(command.who)
    if not fight.is_acting(who):
        raise NotYourTurn(who, " moves on their own turn.")
    if any(held.who == who.id and held.depth == len(fight.turns) for held in fight.held):
        why = "A readied action is being asked about. The move waits for that."
        raise AgainstTheRules(private(why, otherwise=WAIT))
    route = plan(fight, who, command.to, gm=True, may_step=command.step)
    if route.is_step:
        actions.spend(fight, who, "step")
    if readiers := watches.watchers(fight, who, "move"):
        held = Held(
            step.dice.new_id(), who.id, "move", len(fight.turns), route=tuple(route.squares)
        )
        watches.hold(step, replace(held, stepping=route.is_step), readiers)
        return
    walk_on(
        step, who, Held("", who.id, "move", 0, route=tuple(route.squares), stepping=route.is_step)
    )


def walk_on(step: Step, who: Combatant, move: Held) -> None:
    """Go along a route, as far as the first square at which someone is waiting for it."""
    fight, diagonals = step.fight, step.fight.rules.diagonals
    felled = move.interrupted and not health.can_act(fight.rules, who)
    if felled or not (
        fight.board and who.at and grid.route(who.at, move.route[:1]) == [move.route[0]]
    ):
        return
    length, readiers = first_ambush(fight, who, move.route)
    squares = move.route[:length]
    enemies = [
        e for e in provoked(fight, who, squares, True, move.stepping) if e.id not in move.provoked
    ]
    feet, slanted = grid.length(who.at, squares, diagonals, who.spent.diagonals)
    who.at = squares[-1]
    unseen = not (who.visible and health.can_be_seen(who))
    if move.stepping:
        step.say("act", who, " takes a 5-foot step.", secret=unseen)
    else:
        for cost in costs_of(fight, who, feet):
            actions.spend(fight, who, cost)
        who.spent = replace(
            who.spent, feet=who.spent.feet + feet, diagonals=who.spent.diagonals + slanted
        )
        step.say("act", who, f" moves {feet} ft.", secret=unseen)
    for enemy in enemies:
        ask(fight, Prompt(step.dice.new_id(), "opportunity", enemy.id, unseen, about=who.id))
    if readiers:
        provoking = (*move.provoked, *(enemy.id for enemy in enemies))
        rest = move.route[length:]
        held = Held(
            step.dice.new_id(), who.id, "reach", len(fight.turns), route=rest, provoked=provoking
        )
        watches.hold(step, held, readiers)


def first_ambush(
    fight: Fight, who: Combatant, route: Sequence[Square]
) -> tuple[int, list[Combatant]]:
    """How far the mover gets, and the readiers whose reach it has just come into."""
    waiting = [(each, body_of(each)) for each in watches.watchers(fight, who, "reach") if each.at]
    before = body_of(who)
    for length, square in enumerate(route if waiting else (), start=1):
        now = before.at(square)
        if readiers := [
            each
            for each, body in waiting
            if grid.threatens(body, now, fight.rules.diagonals)
            and not grid.threatens(body, before, fight.rules.diagonals)
        ]:
            return length, readiers
        before = now
    return len(route), []

"""Making a move on the board, and the watches that stop it on the way."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from combat.rules.actions import economy, watches
from combat.rules.actions.economy import require_able
from combat.rules.actions.opportunity import provoke
from combat.rules.board import grid
from combat.rules.board.tokens import body_of
from combat.rules.commands.base import Command, OwnCommand
from combat.rules.commands.fields import SquareField
from combat.rules.commands.sender import Sender
from combat.rules.commands.step import Step
from combat.rules.model import limits
from combat.rules.model.combatant import Combatant
from combat.rules.model.copying import replace
from combat.rules.model.fight import Fight, Held, Square
from combat.rules.model.refusals import WAIT, AgainstTheRules, NotYourTurn
from combat.rules.model.secrecy import gm_note
from combat.rules.modifiers import status
from combat.rules.movement.following import offer_to_follow
from combat.rules.movement.routes import costs_of, plan, provoked
from combat.rules.outcomes.auras import pass_auras


class Walk(OwnCommand):
    """Move a token in its own turn. It logs the action, provokes, and can set off a watch."""

    type: Literal["walk"] = "walk"
    to: Annotated[tuple[SquareField, ...], Field(min_length=1, max_length=limits.ROUTE)]
    """The corners of its way, and last where it ends."""
    step: bool = True
    """One square is a 5-foot step, where the turn allows one."""

    def run(self, step: Step) -> None:
        fight, who = step.fight, step.find(self.who)
        if not fight.is_acting(who):
            raise NotYourTurn(who, " moves on their own turn.")
        if any(held.who == who.id and fight.is_present(held) for held in fight.held):
            why = "A readied action is being asked about. The move waits for that."
            raise AgainstTheRules(gm_note(why, otherwise=WAIT))
        route = plan(fight, who, self.to, gm=True, may_step=self.step)
        if route.is_step:
            economy.spend(fight, who, "step")
        move = Held(step.dice.new_id(), who.id, "move", len(fight.turns))
        move = replace(move, route=tuple(route.squares), stepping=route.is_step)
        if readiers := watches.watchers(fight, who, "move"):
            watches.hold(step, move, readiers)
        else:
            walk_on(step, who, move)

    def for_player(self, sender: Sender) -> Command:
        require_able(sender.fight, sender.own(self.who), "move")
        return super().for_player(sender)


def walk_on(step: Step, who: Combatant, move: Held) -> None:
    """Go along a route, as far as the first square at which someone is waiting for it."""
    fight = step.fight
    if not can_go_on(fight, who, move):
        return
    length, readiers = first_watch_met(fight, who, move.route)
    squares, rest = move.route[:length], move.route[length:]
    enemies = provoked(fight, who, squares, gm=True, is_step=move.stepping)
    fresh = [enemy.id for enemy in enemies if enemy.id not in move.provoked]
    move_token(step, who, squares, move.stepping)
    for enemy in fresh:
        provoke(step, who, fight.combatants[enemy])
    if readiers:
        held = Held(step.dice.new_id(), who.id, "reach", len(fight.turns), route=rest)
        watches.hold(step, replace(held, provoked=(*move.provoked, *fresh)), readiers)


def can_go_on(fight: Fight, who: Combatant, move: Held) -> bool:
    """While a move was held, the mover may have been felled, or its token put elsewhere."""
    if not (fight.board and who.at):
        return False
    if move.interrupted and not status.can_act(fight.rules, who):
        return False
    return len(grid.route(who.at, move.route[:1])) == 1


def move_token(step: Step, who: Combatant, squares: Sequence[Square], stepping: bool) -> None:
    """Move the token, and log what that costs."""
    fight, start = step.fight, who.at or squares[0]
    fight.put(who, squares[-1])
    if stepping:
        step.say("act", who, " takes a 5-foot step.", topic="position")
        offer_to_follow(step, who, start)
        return
    feet, slanted = grid.length(start, squares, fight.rules.diagonals, who.spent.diagonals)
    for cost in costs_of(fight, who, feet):
        economy.spend(fight, who, cost)
    spent = who.spent
    who.spent = replace(spent, feet=spent.feet + feet, diagonals=spent.diagonals + slanted)
    step.say("act", who, f" moves {feet} ft.", topic="position")
    pass_auras(step, who, squares)


def first_watch_met(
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

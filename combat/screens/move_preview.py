"""The answer to pointing at a square: what a move there would be, and the command that makes it."""

from random import Random
from typing import Any

from combat.rules.commands.base import Command
from combat.rules.engine import apply
from combat.rules.model.dice import Dice
from combat.rules.model.fight import Square
from combat.rules.model.refusals import NotAllowed
from combat.rules.players import apply_for_player
from combat.rules.registry import COMMAND
from combat.screens.campaign_screens import Screen
from combat.screens.encounter_frames import EncounterFrames
from combat.screens.render import render


def preview(
    frames: EncounterFrames, screen: Screen, who: str, stops: list[Square]
) -> dict[str, Any]:
    view = frames.view(screen.viewer)
    if not view.find(who) or not (view.gm or who in view.mine(screen.viewer.characters)):
        raise NotAllowed("That token is not yours to move.")
    route = view.route(who, stops)
    command: dict[str, object] = {"type": "walk", "who": who, "to": stops}
    if route is None:
        command = {"type": "place", "who": who, "at": stops[-1]}
        check_allowed(frames, screen, COMMAND.validate_python(command))
    return {
        "command": command,
        "warns": bool(route and (route.provokes or route.warnings)),
        "html": render("board/plan.html", route=route, who=who),
        "trail": render("board/trail.html", route=route, to=stops[-1]),
    }


def check_allowed(frames: EncounterFrames, screen: Screen, command: Command) -> None:
    """Raise the refusal that the command would get, so that it is never offered."""
    if screen.viewer.role == "gm":
        apply(frames.fight, command, Dice(Random()))
    else:
        apply_for_player(frames.fight, command, screen.viewer.characters, Dice(Random()))

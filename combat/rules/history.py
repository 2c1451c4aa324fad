"""Commands that move through a fight's history. Whoever stores the fight carries them out."""

from typing import Annotated, Literal

from pydantic import Field

from combat.rules.commands.base import Command
from combat.rules.commands.step import Step
from combat.rules.model.refusals import Unknown


class HistoryCommand(Command):
    def run(self, step: Step) -> None:
        raise Unknown("Undo, redo and reset need a fight's history, which the rules do not keep.")


class Undo(HistoryCommand):
    """Take back the last command, dice included."""

    type: Literal["undo"] = "undo"
    version: Annotated[int, Field(ge=0)] | None = None
    """The fight's version as you last saw it. Refused if a player's command has come since."""


class Redo(HistoryCommand):
    """Bring back what was undone."""

    type: Literal["redo"] = "redo"


class Reset(HistoryCommand):
    """Put the encounter back as it was before it started, to run it again."""

    type: Literal["reset"] = "reset"

"""Several commands as one step."""

from typing import Annotated, Any, Literal

from pydantic import Field

from combat.rules.commands.base import Command
from combat.rules.initiative.rolling import Initiative
from combat.rules.model import limits
from combat.rules.roster.editing import Edit
from combat.rules.roster.removing import Remove
from combat.rules.sequence.delay import Delay, Resume
from combat.rules.sequence.questions import Answer
from combat.rules.sequence.ready import Ready

Batchable = Answer | Delay | Edit | Initiative | Ready | Remove | Resume


class Batch(Command):
    """Several one-combatant commands in order, as one step to undo. One refusal refuses all."""

    type: Literal["batch"] = "batch"
    commands: Annotated[
        tuple[Annotated[Batchable, Field(discriminator="type")], ...],
        Field(min_length=1, max_length=limits.BATCH),
    ]

    def as_given(self) -> dict[str, Any]:
        return super().as_given() | {"commands": [each.as_given() for each in self.commands]}

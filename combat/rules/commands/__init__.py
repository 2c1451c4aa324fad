"""Every command, defined once for forms, the command bar, the API and the log."""

import json
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from .. import limits
from .board import Board, PlaceToken, Walk
from .effects import (
    AddEffect,
    Bonus,
    Cast,
    EndEffect,
    Grapple,
    PassTime,
    Preset,
    Rest,
    SetCounter,
)
from .fields import AboutOne, BaseCommand
from .harm import AbilityDamage, Area, Damage, Heal, Hp, NegativeLevels, Roll, Stabilise, TempHp
from .roster import Add, Arrive, Back, Edit, Group, Hide, Muster, Out, Remove, Reveal, Ungroup
from .sequence import (
    Act,
    Answer,
    Awareness,
    Declare,
    Delay,
    End,
    Fire,
    Initiative,
    Move,
    Next,
    Opportunity,
    Ready,
    Redo,
    Reset,
    Resume,
    Start,
    Surprise,
    Tie,
    Timed,
    Trigger,
    Undo,
    WatchFor,
)

__all__ = [
    "COMMAND",
    "AbilityDamage",
    "Act",
    "Add",
    "AddEffect",
    "Answer",
    "Area",
    "Arrive",
    "Awareness",
    "Back",
    "BaseCommand",
    "Batch",
    "Board",
    "Bonus",
    "Cast",
    "Command",
    "Damage",
    "Declare",
    "Delay",
    "Edit",
    "End",
    "EndEffect",
    "Fire",
    "Grapple",
    "Group",
    "Heal",
    "Hide",
    "Hp",
    "Initiative",
    "Move",
    "Muster",
    "NegativeLevels",
    "Next",
    "Opportunity",
    "Out",
    "PassTime",
    "PlaceToken",
    "Preset",
    "Proposable",
    "Propose",
    "Ready",
    "Redo",
    "Remove",
    "Reset",
    "Rest",
    "Resume",
    "Reveal",
    "Roll",
    "SetCounter",
    "Stabilise",
    "Start",
    "Surprise",
    "TempHp",
    "Tie",
    "Timed",
    "Trigger",
    "Undo",
    "Ungroup",
    "Walk",
    "WatchFor",
    "as_given",
    "to_json",
]  # fmt: skip

Proposable = (
    Damage | Area | Heal | TempHp | Stabilise | AbilityDamage | NegativeLevels | AddEffect | Grapple
)


class Propose(AboutOne):
    """Put damage or an effect to the GM, who accepts, changes or drops it."""

    type: Literal["propose"] = "propose"
    command: Annotated[Proposable, Field(discriminator="type")]


Batchable = Answer | Delay | Edit | Initiative | Ready | Remove | Resume


class Batch(BaseCommand):
    """Several one-combatant commands in order, as one step to undo. One refusal refuses all."""

    type: Literal["batch"] = "batch"
    commands: Annotated[
        tuple[Annotated[Batchable, Field(discriminator="type")], ...],
        Field(min_length=1, max_length=limits.BATCH),
    ]


Command = Annotated[
    Add | Edit | Remove | Arrive | Out | Back | Hide | Reveal | Group | Ungroup
    | Surprise | Awareness | Initiative | Tie | Start | Next | End | Undo | Redo | Reset | Move
    | Act | Declare | Opportunity | Delay | Resume | Ready | Fire | Trigger | Timed | Answer
    | Damage | Area | Heal | TempHp | Hp | Stabilise | AbilityDamage | NegativeLevels | Roll
    | AddEffect | EndEffect | Cast | Grapple | SetCounter | PassTime | Rest | Propose
    | Board | PlaceToken | Walk | Batch,
    Field(discriminator="type"),
]  # fmt: skip

COMMAND: TypeAdapter[Command] = TypeAdapter(Command)


def as_given(command: Command) -> dict[str, Any]:
    """The fields that were given, in the form that `COMMAND` reads back."""
    given = {"type": command.type, **command.model_dump(mode="json", exclude_unset=True)}
    if isinstance(command, Propose):
        given["command"]["type"] = command.command.type
    if isinstance(command, Batch):
        given["commands"] = [as_given(each) for each in command.commands]
    return given


def to_json(command: Command) -> str:
    return json.dumps(as_given(command))

"""What the bar offers, and what it works from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from pydantic import ValidationError

from combat import complaints
from combat.bestiary import library, search
from combat.bestiary.sheet import Sheet
from combat.models import Campaign
from combat.rules.commands import COMMAND, Command, Redo, Reset, Undo, to_json
from combat.rules.dice import Dice
from combat.rules.engine import apply
from combat.rules.refusals import Refusal
from combat.rules.state import Fight

MOST = 7
LONGEST_LINE = 300


class Suggestion(NamedTuple):
    """A command to send, or else `text` to complete the line with, or else only a remark."""

    label: str
    detail: str = ""
    text: str = ""
    command: Command | None = None

    @property
    def json(self) -> str:
        return to_json(self.command) if self.command else ""


@dataclass(frozen=True)
class Table:
    fight: Fight
    presets: Sequence[Mapping[str, Any]]
    creatures: Callable[[str], list[tuple[str, Sheet]]]


def table(campaign: Campaign, fight: Fight) -> Table:
    def creatures(text: str) -> list[tuple[str, Sheet]]:
        found = [each.reference for each in search.search(campaign.owner_id, text, limit=MOST - 1)]
        sheets = {reference: library.find(campaign.owner_id, reference) for reference in found}
        return [(reference, sheet) for reference, sheet in sheets.items() if sheet]

    return Table(fight, campaign.presets, creatures)


def offer(label: str, text: str = "", detail: str = "", /, **command: object) -> Suggestion:
    try:
        return Suggestion(label, detail, text, COMMAND.validate_python(command))
    except ValidationError as error:
        return Suggestion(complaints.malformed(error.errors()))


class TrialDice(Dice):
    rolled = False

    def die(self, sides: int) -> int:
        self.rolled = True
        return super().die(sides)


def foreseen(suggestion: Suggestion, fight: Fight) -> Suggestion:
    """Try the command on a copy, and say what would come of it unless that hangs on dice."""
    command = suggestion.command
    if command is None or suggestion.detail or isinstance(command, Undo | Redo | Reset):
        return suggestion
    dice = TrialDice(Random())
    try:
        _, events = apply(fight, command, dice)
    except Refusal as refusal:
        return suggestion._replace(detail=refusal.tell(gm=True))
    outcome = "" if dice.rolled else " ".join(event.gm for event in events[:2])
    return suggestion._replace(detail=outcome)

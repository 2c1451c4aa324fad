"""What the bar offers, and what it works from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from pydantic import ValidationError

from combat import error_messages
from combat.bestiary import library, search
from combat.bestiary.sheet import Sheet
from combat.models import Campaign
from combat.rules.commands.base import Command
from combat.rules.model.combatant import TemplateName
from combat.rules.model.fight import Fight
from combat.rules.registry import COMMAND

MAX_SUGGESTIONS = 7
MAX_LINE = 300


class Suggestion(NamedTuple):
    """A command to send, or else `text` to complete the line with, or else only a remark."""

    label: str
    detail: str = ""
    text: str = ""
    command: Command | None = None
    # A guess that would create something. It is never highlighted until the GM moves to it.
    must_pick: bool = False

    @property
    def json(self) -> str:
        return self.command.to_json() if self.command else ""

    def as_completion(self) -> Self:
        return self._replace(command=None)

    def as_guess(self) -> Self:
        return self._replace(must_pick=True)


@dataclass(frozen=True)
class BarContext:
    fight: Fight
    presets: Sequence[Mapping[str, Any]]
    find_creatures: Callable[[str], list[tuple[str, Sheet]]]
    templates: tuple[TemplateName, ...] = ()  # those ticked beside the search

    @classmethod
    def of(cls, campaign: Campaign, fight: Fight, templates: tuple[TemplateName, ...] = ()) -> Self:
        def find_creatures(text: str) -> list[tuple[str, Sheet]]:
            hits = search.search(campaign.owner_id, text, limit=MAX_SUGGESTIONS - 2)
            sheets = {hit.reference: library.find(campaign.owner_id, hit.reference) for hit in hits}
            return [(reference, sheet) for reference, sheet in sheets.items() if sheet]

        return cls(fight, campaign.presets, find_creatures, templates)


def offer(label: str, text: str = "", detail: str = "", /, **command: object) -> Suggestion:
    """A suggestion to send this command, or a remark on what is wrong with it."""
    try:
        return Suggestion(label, detail, text, COMMAND.validate_python(command))
    except ValidationError as error:
        return Suggestion(error_messages.for_screens(error.errors()))

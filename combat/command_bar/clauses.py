"""A line once its names are read: who it is about, and the words that remain."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from combat.command_bar.suggestions import BarContext, Suggestion, offer
from combat.command_bar.targets import named
from combat.rules.model.combatant import Combatant
from combat.rules.model.fight import Fight
from combat.rules.model.wording import listed


@dataclass(frozen=True)
class Clause:
    """In `gob* init 12`, `lead` is `gob*`, `verb` is `init` and `rest` is `12`."""

    context: BarContext
    who: Sequence[Combatant]
    lead: str
    rest: str
    verb: str = ""

    @property
    def fight(self) -> Fight:
        return self.context.fight

    @property
    def names(self) -> str:
        if len(self.who) < 5:
            return listed([each.name for each in self.who])
        return f"{len(self.who)} combatants"

    @property
    def said(self) -> str:
        return f"{self.verb} {self.rest}".strip()

    @property
    def line(self) -> str:
        return f"{self.lead} {self.said}".strip()

    def find(self, phrase: str) -> list[Combatant]:
        """Those whom a later part of the line names. Nobody, if it could mean one or another."""
        found, certain = named(phrase.casefold().strip(), list(self.fight.in_order()))
        return found if certain else []

    def offer(self, what: str = "", /, **command: object) -> Suggestion:
        """One command whose `who` is everyone named. `what` labels it, in place of the words."""
        ids = [each.id for each in self.who]
        return offer(f"{self.names}: {what or self.said}", self.line, **{"who": ids, **command})

    def offer_all(self, commands: Iterable[Mapping[str, object]], what: str = "") -> Suggestion:
        """Several commands as one step to undo."""
        first, *others = commands
        command = {"type": "batch", "commands": [first, *others]} if others else first
        return offer(f"{self.names}: {what or self.said}", self.line, **command)

    def ask_for(self, hint: str) -> Suggestion:
        """The verb needs more words. Enter leaves the cursor after it."""
        return Suggestion(f"{self.names}: {self.verb} …", hint, f"{self.lead} {self.verb} ")

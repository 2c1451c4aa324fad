"""One command being carried out: the fight's working copy, the dice, and the log so far."""

from collections.abc import Callable, Iterable
from typing import Any

from . import limits
from .combatant import Combatant
from .commands.fields import AboutSide
from .dice import Dice
from .events import Event, Kind, Mention
from .health import hp, max_hp
from .refusals import AgainstTheRules, Ambiguous, TooMany, Unknown
from .state import Fight, Prompt, PromptKind
from .words import Part, line


def named(everyone: Iterable[Combatant], name: str, gm: bool) -> Combatant:
    """The one with this id or exact name."""
    found = [each for each in everyone if name in (each.id, each.called(gm))]
    if not found:
        raise Unknown(f"Nobody in this fight is called {name!r}.")
    if len(found) > 1:
        raise Ambiguous(f"{len(found)} combatants are called {name!r}. Pick one by its id.")
    return found[0]


class Scene:
    def __init__(self, before: Fight, dice: Dice) -> None:
        self.before = before
        self.fight = before.copy()
        self.rules = before.rules
        self.dice = dice
        self.events: list[Event] = []
        self._ids: set[str] = set()

    def find(self, who: str) -> Combatant:
        everyone = self.fight.combatants
        return everyone.get(who) or named(everyone.values(), who, gm=True)

    def present(self, who: str) -> Combatant:
        """As `find`, for things that need a place in the order."""
        found = self.find(who)
        if found.waiting:
            raise AgainstTheRules(found, " has not arrived yet.")
        return found

    def several(self, who: Iterable[str]) -> list[Combatant]:
        return list({found.id: found for found in map(self.find, who)}.values())

    def chosen(self, command: AboutSide) -> list[Combatant]:
        if command.who:
            return self.several(command.who)
        side = [each for each in self.fight.in_order() if each.side == command.side]
        if not side:
            raise Unknown(f"Nobody is on the side {command.side!r}.")
        return side

    def source(self, who: str | None) -> Combatant | None:
        return self.find(who) if who else self.fight.current

    def new_id(self) -> str:
        """An id that is not in use, even if the dice were seeded as for an earlier command."""
        if not self._ids:
            fight = self.before
            self._ids = set(fight.combatants)
            effects = [e for each in fight.combatants.values() for e in each.effects]
            for things in (fight.order, fight.waiting, fight.prompts, fight.held, effects):
                self._ids.update(thing.id for thing in things)
        while (new := self.dice.new_id()) in self._ids:
            pass
        self._ids.add(new)
        return new

    def say(
        self,
        kind: Kind,
        *parts: Part,
        source: Combatant | None = None,
        secret: bool = False,
        **numbers: Any,
    ) -> None:
        """Log a line. It is about the first combatant that it names."""
        who = next((part for part in parts if isinstance(part, Combatant)), None)
        told = line(*parts)
        # Until the start, the GM may yet hide or rename any creature.
        preparing = self.fight.phase == "setup" and not (who and who.is_player_character)
        if who:
            numbers.update(who=Mention.of(who), hp=hp(who), max_hp=max_hp(who))
        public = None if secret or preparing else told.public
        by = Mention.of(source) if source else None
        self.events.append(Event(kind, told.gm, public, self.fight.round, source=by, **numbers))

    def ask(self, kind: PromptKind, who: Combatant, **details: Any) -> None:
        if len(self.fight.prompts) >= limits.PROMPTS:
            raise TooMany("Too many questions are open. Answer some, or press Next.")
        self.fight.prompts += (Prompt(self.new_id(), kind, who.id, **details),)

    def withdraw(self, which: Callable[[Prompt], bool]) -> list[Prompt]:
        """Close some of the open prompts, and give them back."""
        closed = [prompt for prompt in self.fight.prompts if which(prompt)]
        self.fight.prompts = tuple(prompt for prompt in self.fight.prompts if not which(prompt))
        return closed

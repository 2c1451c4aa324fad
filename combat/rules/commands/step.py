"""One command at work: the fight that it changes, its dice, and what it has to tell."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from combat.rules.commands.lookup import NOTHING_NEW, Lookup
from combat.rules.model import limits
from combat.rules.model.combatant import Combatant
from combat.rules.model.dice import Dice
from combat.rules.model.events import Event, Kind, Mention
from combat.rules.model.fight import Fight, Place
from combat.rules.model.question import Question
from combat.rules.model.refusals import Ambiguous, TooMany, Unknown, WrongPhase
from combat.rules.model.secrecy import Part, Topic, line, players_hear
from combat.rules.modifiers import status


@dataclass(slots=True)
class Step:
    fight: Fight
    dice: Dice
    lookup: Lookup = NOTHING_NEW
    events: list[Event] = field(default_factory=list)
    # The fight as it was before a turn began, for a delayer to step in there: the turn that this
    # command found under way, and the one that it began.
    put_back_to: Fight | None = None
    before_turn: Fight | None = None

    def say(
        self,
        kind: Kind,
        *parts: Part,
        who: Combatant | None = None,
        source: Combatant | None = None,
        topic: Topic = "deed",
        secret: bool = False,
        **figures: Any,
    ) -> None:
        """Log a sentence. It is about `who`, or else the first combatant that it names.

        `secret` passes on a mark of the GM's. Otherwise `topic` decides whether players hear it.
        """
        who = who or next((part for part in parts if isinstance(part, Combatant)), None)
        told = line(*parts)
        if who:
            figures |= {"who": Mention.of(who), "hp": status.hp(who), "max_hp": status.max_hp(who)}
        public = told.public if players_hear(topic, who) and not secret else None
        mention = Mention.of(source) if source else None
        self.events.append(
            Event(kind, told.gm, public, self.fight.round, source=mention, **figures)
        )

    def reseed(self, seed: int | None) -> None:
        """Roll from here on as players have been shown: see `look_ahead`."""
        if seed is not None:
            self.dice = self.dice.seeded(seed)

    def ask(self, question: Question) -> None:
        if len(self.fight.prompts) >= limits.PROMPTS:
            raise TooMany("Too many questions are open. Answer some first.")
        self.fight.prompts += (question,)

    def find(self, who: str, *, waiting: bool = False) -> Combatant:
        return find(self.fight, who, waiting=waiting)

    def find_all(self, whom: Iterable[str], side: str | None = None) -> list[Combatant]:
        if side is None:
            return list({each.id: each for each in map(self.find, whom)}.values())
        if members := [each for each in self.fight.in_order() if each.side == side]:
            return members
        raise Unknown(f"Nobody is on the side “{side}”.")

    def find_place(self, who: str) -> Place:
        """A combatant's place, or a timed event's."""
        return timed_event(self.fight, who) or self.fight.place_of(self.find(who))

    def source(self, who: str | None) -> Combatant | None:
        return self.find(who) if who else self.fight.current

    def in_a_fight(self) -> None:
        if self.fight.phase == "camp":
            raise WrongPhase("That belongs in a fight, and the party is between fights.")


def nobody(who: str) -> Unknown:
    return Unknown(f"Nobody in the fight is called “{who}”.")


def find(fight: Fight, who: str, *, waiting: bool = False) -> Combatant:
    """By id or by whole name: "Goblin 1" is never "Goblin 10"."""
    by_id = fight.combatants.get(who)
    found = [by_id] if by_id else [each for each in fight.combatants.values() if each.name == who]
    if not found:
        raise nobody(who)
    if len(found) > 1:
        raise Ambiguous(f"Several combatants are called “{who}”. Use an id, or rename one.")
    if found[0].waiting and not waiting:
        raise WrongPhase(found[0], " has yet to arrive.")
    return found[0]


def timed_event(fight: Fight, name: str) -> Place | None:
    if name in fight.combatants or any(each.name == name for each in fight.combatants.values()):
        return None
    return next((p for p in fight.order if p.event and name in (p.id, p.event.name)), None)

"""One command at work: the fight that it changes, its dice, and what it has to tell."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from combat.rules.commands.lookup import NOTHING_NEW, Lookup
from combat.rules.model import limits
from combat.rules.model.combatant import Combatant, id_of
from combat.rules.model.copying import replace
from combat.rules.model.dice import Dice
from combat.rules.model.events import Event, Kind, Mention, Shown
from combat.rules.model.fight import Fight, Place, Replay
from combat.rules.model.question import Question
from combat.rules.model.refusals import Ambiguous, TooMany, Unknown, WrongPhase
from combat.rules.model.rule.active import ActiveRule
from combat.rules.model.rule.form import Trigger
from combat.rules.model.rule.traits import NO_FACTS, Facts
from combat.rules.model.rule.vocabulary import Moment
from combat.rules.model.secrecy import Part, Topic, gm_note, line, players_hear
from combat.rules.model.sides import side_named
from combat.rules.model.wording import yours_to_apply
from combat.rules.modifiers import status
from combat.rules.modifiers.in_force import in_force


class Occasion(NamedTuple):
    """A moment that has set off a trigger. `outcomes.triggers` runs it."""

    rule: ActiveRule
    trigger: Trigger
    who: str  # the rule's bearer
    other: str | None
    facts: Facts  # of the moment
    seed: str
    cause: str
    attack: tuple[str, str] | None  # the attack's id and the swing's key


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
    replay: Replay | None = None  # of the fight as this command found it
    occasions: list[Occasion] = field(default_factory=list)
    cause: str = ""  # for the lines that are logged meanwhile
    seeds: list[str] = field(default_factory=list)
    hurts_checked: int = 0  # how many of the lines have been searched for a caster who was hurt

    def say(
        self,
        kind: Kind,
        *parts: Part,
        who: Combatant | None = None,
        source: Combatant | None = None,
        topic: Topic = "deed",
        secret: bool = False,
        left_out: Sequence[str] = (),
        **figures: Any,
    ) -> None:
        """Log a sentence. It is about `who`, or else the first combatant that it names.

        `secret` passes on a mark of the GM's. Otherwise `topic` decides whether players hear it.
        `left_out` names the rules that may bear on it, and that the GM has to apply.
        """
        who = who or next((part for part in parts if isinstance(part, Combatant)), None)
        if left_out:
            figures["reminder"] = f" {yours_to_apply(left_out)}"
            parts += (gm_note(figures["reminder"]),)
        told = line(*parts)
        if who:
            figures |= {"who": Mention.of(who), "hp": status.hp(who), "max_hp": status.max_hp(who)}
        public = told.public if players_hear(topic, who) and not secret else None
        if public is None:
            figures.pop("shown", None)
        elif told.brief:
            figures["shown"] = replace(figures.get("shown") or Shown(), brief=told.brief)
        mention = Mention.of(source) if source else None
        self.events.append(
            Event(
                kind, told.gm, public, self.fight.round, source=mention, cause=self.cause, **figures
            )
        )

    def reseed(self, seed: int | None) -> None:
        """Roll from here on as players have been shown: see `look_ahead`."""
        if seed is not None:
            self.dice = self.dice.seeded(seed)

    @contextmanager
    def rolling(self, *key: object, cause: str = "") -> Iterator[None]:
        """Give one part of a command dice of its own.

        They fall the same way when the turn is played again, whatever other parts have rolled.
        """
        outer = self.dice, self.cause
        self.dice, self.cause = self.dice.seeded("/".join(map(str, key))), cause or self.cause
        try:
            yield
        finally:
            self.dice, self.cause = outer

    def fresh_seed(self, *key: object) -> str:
        """For `rolling`: it hangs on the key and on the dice in use, and on no roll of them."""
        self.seeds.append(seed := "/".join(map(str, (self.dice.seed, *key))))
        return f"{seed}/{self.seeds.count(seed)}"

    def occur(
        self,
        moment: Moment,
        who: Combatant,
        other: Combatant | None = None,
        facts: Facts = NO_FACTS,
        *,
        rules: Iterable[ActiveRule] | None = None,
        attack: tuple[str, str] | None = None,
    ) -> None:
        """Set off its triggers for this moment: by default those of all the rules in force."""
        for rule in (*in_force(who), *who.block.auras) if rules is None else rules:
            if rule.weapon and facts.lacks(rule.weapon):
                continue
            for trigger in (each for each in rule.triggers if each.on == moment):
                seed = self.fresh_seed(moment, who.id, id_of(other), rule.name)
                about = who.id, id_of(other), facts, seed, self.cause, attack
                self.occasions.append(Occasion(rule, trigger, *about))

    def ask(self, question: Question) -> None:
        if len(self.fight.prompts) >= limits.PROMPTS:
            raise TooMany("Too many questions are open. Answer some first.")
        self.fight.prompts += (question,)

    def find(self, who: str, *, waiting: bool = False) -> Combatant:
        return find(self.fight, who, waiting=waiting)

    def find_all(self, whom: Iterable[str], side: str | None = None) -> list[Combatant]:
        if side is None:
            return list({each.id: each for each in map(self.find, whom)}.values())
        if members := [
            each for each in self.fight.in_order() if each.side in (side, side_named(side))
        ]:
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

"""Rolls of a d20: checks and saves, and the questions that ask for them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal, Self

from pydantic import model_validator

from combat.rules.commands.base import Command
from combat.rules.commands.fields import Several
from combat.rules.commands.sender import Sender
from combat.rules.commands.step import Step
from combat.rules.model.combatant import Combatant
from combat.rules.model.damage import ELEMENTS
from combat.rules.model.dice import Amount, Rolled
from combat.rules.model.events import Shown
from combat.rules.model.fields import AnyCase, Text, Total, Words
from combat.rules.model.fight import Check, Fight
from combat.rules.model.number_types import Face, Number
from combat.rules.model.question import Question, Reply, Wording
from combat.rules.model.rule.traits import MOMENTS, Facts
from combat.rules.model.secrecy import (
    Line,
    Topic,
    as_seen,
    details,
    gm_note,
    knows_numbers,
    line,
    small_print,
)
from combat.rules.model.spells.castings import SpellTarget
from combat.rules.model.stats import SAVES
from combat.rules.model.wording import facing, listed, yours_to_apply
from combat.rules.modifiers.in_force import d20_of
from combat.rules.modifiers.numbers import BONUSES_TO, Modifiers
from combat.rules.modifiers.stacking import Modifier

CHECKS: dict[str, str] = {
    **{str(key): name for key, name in SAVES.items()},
    "perception": "Perception",
    "stealth": "Stealth",
    "attack": "Attack",
    "cmb": "Combat manoeuvre",
}
# What a character can tell of a threat with no check.
PLAIN_TO_SEE = frozenset({*ELEMENTS, "poison", "disease", "fear", "gaze"})


@dataclass(frozen=True)
class RollQuestion(Question):
    """A d20 roll that something hangs on, so it is rolled if nobody answers."""

    dc_is_known: ClassVar[bool] = False  # to the player, from the rules

    check: Check | None = None
    dc: int | None = None
    label: str = ""
    against: tuple[str, ...] = ()  # what it is known to be against, for conditional bonuses

    @property
    def title(self) -> str:
        """Such as "Will against Hold person"."""
        name = CHECKS[self.check or ""]
        return f"{name} against {self.label}" if self.label else name

    def modifiers(self, fight: Fight, gm: bool = True) -> Modifiers:
        return Modifiers(
            fight.rules, as_seen(fight.combatants[self.who], gm), Facts.of(*self.against)
        )

    def modifier(self, fight: Fight, of: Modifiers) -> int:
        return of.modifier(self.check) if self.check else 0

    def judged(self, fight: Fight) -> Collection[str]:
        """The words of which it is known whether the roll is against them."""
        return MOMENTS

    def ticks(self, fight: Fight, of: Modifiers) -> tuple[Modifier, ...]:
        """The bonuses that may or may not count, each with what it would add."""
        if not (self.check and (offered := of.ticks(self.judged(fight), *BONUSES_TO[self.check]))):
            return ()
        plain = of.modifier(self.check)
        ticks = ((each, of.when(each).modifier(self.check) - plain) for each in offered)
        return tuple(tick for tick in ticks if tick[1])

    def counted(self, of: Modifiers, against: Collection[str]) -> str:
        """The bonuses that count because of what the roll is against."""
        if not (self.check and (self.against or against)):
            return ""
        of = of.when(*against)
        due = {name for name, bonus in of.given(*BONUSES_TO[self.check]) if bonus.only}
        parts = of.bonuses(*BONUSES_TO[self.check]) if due else ()
        return "; ".join(f"{name} {n:+d}" for name, n in parts if n and name in due)

    def left_out(self, fight: Fight) -> list[str]:
        block = fight.combatants[self.who].block
        return block.yours_to_apply("saves") if self.check in SAVES else []

    def note(self, fight: Fight, of: Modifiers) -> str:
        """What it is plainly against, and all that its modifier counts besides the printed one."""
        plain = listed(each for each in self.against if each in PLAIN_TO_SEE)
        parts = of.check(self.check, 0).parts[1:] if self.check else ()
        counts = "; ".join(f"{name} {amount:+d}" for name, amount in parts)
        told = plain and f"Against {plain}.", counts and f"Counted: {counts}."
        return " ".join(filter(None, (*told, yours_to_apply(self.left_out(fight)))))

    def succeeds(self, rolled: Rolled) -> bool:
        """A natural 20 makes a save, and a natural 1 fails it."""
        if self.dc is not None and self.check in SAVES and rolled.natural in (1, 20):
            return rolled.natural == 20
        return self.dc is not None and rolled.total >= self.dc

    def outcome(self, step: Step, who: Combatant, made: bool) -> None:
        """What follows from the roll."""

    def wording(self, fight: Fight, gm: bool) -> Wording:
        dc = f", DC {self.dc}" if self.dc is not None and (gm or self.dc_is_known) else ""
        name, of = fight.combatants[self.who].called(gm), self.modifiers(fight, gm)
        text, modifier = f"{name}: {self.title}{dc}", self.modifier(fight, of)
        ticks, note = self.ticks(fight, of), self.note(fight, of)
        wording = Wording(text, True, modifier, ticks=ticks, note=note)
        if self.check and self.modifiers(fight).check(self.check).value is None:
            return wording  # With no modifier to add, a face would be taken for the whole roll.
        return wording._replace(field="die", others=(("total", "or total"),))

    def answer(self, step: Step, reply: Reply) -> None:
        rolled = self.rolled(step, reply, self.modifiers(step.fight))
        self.outcome(step, step.fight.combatants[self.who], self.succeeds(rolled))

    def rolled(self, step: Step, reply: Reply, true: Modifiers) -> Rolled:
        """Make the roll, and log it."""
        fight, who = step.fight, step.fight.combatants[self.who]
        seen = self.modifiers(fight, gm=False) if knows_numbers(who, gm=False) else None
        die = reply.die or (d20_of(who, step.dice) if reply.total is None else None)
        rolled = step.dice.check(self.modifier(fight, true.when(*reply.against)), reply.total, die)
        made = self.succeeds(rolled)
        outcome = "" if self.dc is None else ", and succeeds" if made else ", and fails"
        known = rolled
        if rolled.natural and seen:
            modifier = self.modifier(fight, seen.when(*reply.against))
            known = step.dice.check(modifier, die=rolled.natural)
        # Of the GM's creatures, players hear only whether a roll succeeded.
        figures = details(who, " ", working(rolled, known))
        topic: Topic = "deed" if outcome else "numbers"
        told = " rolls", figures, f" for {self.title}{outcome}."
        step.say(
            "roll",
            who,
            *told,
            self.bonuses_told(fight, reply, true, seen),
            amount=rolled.total,
            shown=self.shown(who, rolled, made),
            topic=topic,
            secret=self.gm_only,
            left_out=self.left_out(fight),
        )
        return rolled

    def shown(self, who: Combatant, rolled: Rolled, made: bool) -> Shown:
        die = rolled.natural if knows_numbers(who, gm=False) else None
        if self.check not in SAVES or self.dc is None:
            return Shown(die=die)
        return Shown(CHECKS[self.check], "saves" if made else "fails", die)

    def bonuses_told(
        self, fight: Fight, reply: Reply, of: Modifiers, as_known: Modifiers | None
    ) -> Line:
        """Those that counted, and any that nobody ticked, since it may have been due."""
        if reply.total is not None:  # It has counted whatever its roller did.
            return line()
        true = self.counted(of, reply.against)
        seen = self.counted(as_known, reply.against) if as_known else ""
        ticks = self.ticks(fight, of)
        unused = listed(f"{n:+d} {facing(what)}" for what, n in ticks if what not in reply.against)
        return line(
            small_print(Line(true and f" Counted: {true}.", seen and f" Counted: {seen}.")),
            gm_note(unused and f" Not counted: {unused}."),
        )

    def lapse(self, step: Step) -> None:
        self.answer(step, Reply())


@dataclass(frozen=True)
class CheckQuestion(RollQuestion):
    """A check that the GM asked for. Nothing hangs on it."""

    kind = "check"

    @property
    def title(self) -> str:
        return self.label or super().title

    def lapse(self, step: Step) -> None:
        pass


class Roll(Command):
    """Roll `dice`, or a `check` with each combatant's true modifier."""

    type: Literal["roll"] = "roll"
    dice: Total | None = None
    """By default, a d20."""
    who: Several = ()
    check: Annotated[Check, AnyCase] | None = None
    dc: Number | None = None
    die: Face | None = None
    """The face of a real d20, for a check."""
    label: Text = ""
    against: Words = ()
    """What the check is against, for bonuses that count only then: `fear`, `evil`."""
    secret: bool = False
    ask: bool = False
    """Ask players to make the check themselves."""

    @model_validator(mode="after")
    def _someone_checks(self) -> Self:
        if self.check and not self.who:
            raise ValueError("Say `who` makes the check.")
        return self

    def run(self, step: Step) -> None:
        whom = step.find_all(self.who)
        if self.check and self.dice is None:
            for who in whom:
                roll_check(step, who, self)
            return
        rolled = step.dice.roll("d20" if self.dice is None else self.dice)
        purpose = f" for {self.label}" if self.label else ""
        if not whom:
            told = f"A roll{purpose}: {rolled.total}{rolled.aside}."
            step.say("roll", told, amount=rolled.total, secret=self.secret)
        for who in whom:
            own = known = rolled
            if self.check == "attack":
                own, known = (with_effects(step.fight, who, rolled, gm) for gm in (True, False))
            step.say(
                "roll",
                who,
                " rolls ",
                working(own, known),
                f"{purpose}.",
                amount=own.total,
                topic="numbers",
                secret=self.secret,
            )

    def for_player(self, sender: Sender) -> Command:
        rollers = [sender.me] if sender.mine and not self.who else map(sender.own, self.who)
        return self.changed(who=tuple(who.id for who in rollers))


def working(true: Rolled, known: Rolled) -> Line:
    """Players read a roll as it would be without its secret modifiers, though those count."""
    return Line(f"{true.total}{true.aside}", f"{known.total}{known.aside}", str(known.total))


def roll_check(step: Step, who: Combatant, command: Roll) -> None:
    check = CheckQuestion(
        step.dice.new_id(),
        who.id,
        command.secret,
        command.check,
        command.dc,
        command.label,
        command.against,
    )
    if command.ask and who.is_player_character:
        step.ask(check)
    else:
        check.answer(step, Reply(die=command.die))


def with_effects(fight: Fight, who: Combatant, attack: Rolled, gm: bool) -> Rolled:
    """The dice bring the attack's own bonus, and effects add to it."""
    extra = Modifiers(fight.rules, as_seen(who, gm)).melee.value
    if not extra:
        return attack
    working = f"{attack.working or attack.total}, and {extra:+d} by effects"
    return Rolled(attack.total + extra, working)


def typed_saves(
    step: Step, saves: Mapping[str, Amount], save_dice: Mapping[str, int]
) -> dict[str, SpellTarget]:
    """By id, each target whose save was typed, as a total or as the face of a die."""
    totals = {step.find(who).id: step.dice.roll(n).total for who, n in saves.items()}
    faces = {step.find(who).id: die for who, die in save_dice.items()}
    return {
        who: SpellTarget(who, save_total=totals.get(who), save_die=faces.get(who))
        for who in totals | faces
    }

"""Commands about the start of a fight, its order and its turns."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from .. import limits
from ..combatant import Cost, Deed
from .fields import (
    AboutOne,
    AboutSide,
    BaseCommand,
    Face,
    Length,
    Model,
    Name,
    Natural,
    Number,
    Points,
    Several,
    Text,
    Total,
    Totals,
    Who,
    Word,
)

SpellLevel = Annotated[int, Field(ge=0, le=9)]


class Surprise(AboutSide):
    """Mark one combatant or a whole side as surprised, or as aware."""

    type: Literal["surprise"] = "surprise"
    surprised: bool = True


class Awareness(BaseCommand):
    """Perception against Stealth or a flat DC. Whoever notices no enemy is surprised."""

    type: Literal["awareness"] = "awareness"
    perception: Totals = {}
    """Totals by combatant. The rest are rolled."""
    stealth: Totals = {}
    dc: Annotated[dict[Word, Total], Field(max_length=limits.COMBATANTS)] = {}
    """What it takes to notice a side, for its members with no Stealth total."""
    sneaking: Several = ()
    """Those whose Stealth is to be rolled."""
    ask: bool = False
    """Ask the players for their Perception, instead of rolling it."""


class Initiative(AboutOne):
    """Roll or type an initiative total, or correct one."""

    type: Literal["initiative"] = "initiative"
    total: Total | None = None
    die: Face | None = None
    """The face of a real d20, instead of `total`. The modifier is added."""


class Tie(AboutOne):
    """Settle a tie where the tied decide: as it stands, or with two swapped."""

    type: Literal["tie"] = "tie"
    swap_with: Who | None = None


class Start(BaseCommand):
    """Leave setup."""

    type: Literal["start"] = "start"


class Next(BaseCommand):
    """End the turn, or begin the first. Open questions are let pass, but for proposals."""

    type: Literal["next"] = "next"
    who: Who | None = None
    """End only the turn of this combatant and those it commands."""


class End(BaseCommand):
    """End the fight."""

    type: Literal["end"] = "end"


class Undo(BaseCommand):
    """Take back the last command, dice included."""

    type: Literal["undo"] = "undo"
    version: Annotated[int, Field(ge=0)] | None = None
    """The fight's version as you last saw it. Refused if a player's command has come since."""


class Redo(BaseCommand):
    """Bring back what was undone."""

    type: Literal["redo"] = "redo"


class Reset(BaseCommand):
    """Put the encounter back as it was before it started, to run it again."""

    type: Literal["reset"] = "reset"


class Move(AboutOne):
    """Put a combatant or a timed event elsewhere in the order. Never costs or doubles a turn."""

    type: Literal["move"] = "move"
    before: Who | None = None
    """Last, if absent."""


class Act(AboutOne):
    """Log an action."""

    type: Literal["act"] = "act"
    cost: Cost | None = None
    """By default `move` for movement, and otherwise `standard`."""
    feet: Natural = 0
    kind: Literal["attack", "cast", "move", "other"] | None = None
    spell_level: SpellLevel | None = None
    overrule: bool = False
    """The GM allows it although the turn does not."""


class Declare(AboutOne):
    """Say what a combatant is about to do, so that watching readiers are asked. Costs nothing."""

    type: Literal["declare"] = "declare"
    does: Deed
    spell_level: SpellLevel | None = None


class Opportunity(AboutOne):
    """Use an attack of opportunity."""

    type: Literal["opportunity"] = "opportunity"
    overrule: bool = False


class Delay(AboutOne):
    """Put off one's turn."""

    type: Literal["delay"] = "delay"
    group: bool = False
    """Everyone who shares the turn delays."""
    overrule: bool = False


class Resume(AboutOne):
    """Come back from a delay: after this turn, ahead of it, or at the top of the next round."""

    type: Literal["resume"] = "resume"
    when: Literal["next", "now", "top"] = "next"


class WatchFor(Model):
    """Who does what. `reach` is coming within the readier's reach; `turn` is starting a turn."""

    who: Who = "enemy"
    """A combatant, `enemy` or `anyone`."""
    does: Deed


class Ready(AboutOne):
    """Hold an action for a trigger. Spends the standard action and ends the turn."""

    type: Literal["ready"] = "ready"
    trigger: Text = ""
    action: Text = ""
    cost: Cost = "standard"
    watch: WatchFor | None = None
    overrule: bool = False


class Fire(AboutOne):
    """Take a readied action, interrupting whatever is happening."""

    type: Literal["fire"] = "fire"
    by: Who | None = None
    """Who set it off. By default, whoever is acting."""
    overrule: bool = False


class Trigger(AboutOne):
    """Tell the GM that a readied action's trigger has happened."""

    type: Literal["trigger"] = "trigger"


class Timed(BaseCommand):
    """Put an event in the order: once after some `rounds`, or every round on a `count`."""

    type: Literal["timed"] = "timed"
    name: Name
    rounds: Length | None = None
    count: Number | None = None
    """By default it stands just before the turn under way, or at the top."""
    repeats: bool = False
    """Every round from then on. Always so when no `rounds` are given."""
    secret: bool = False

    @model_validator(mode="after")
    def _sometime(self) -> Self:
        if self.rounds is None and self.count is None:
            raise ValueError("Say when it happens: give `rounds`, `count` or both.")
        return self


class Answer(BaseCommand):
    """Answer an open question. A roll that is asked for and not typed is rolled."""

    type: Literal["answer"] = "answer"
    prompt: Name
    """The question's id."""
    accept: bool = True
    """Fire, go on, accept. False lets it pass, spoils the action or drops the proposal."""
    total: Total | None = None
    die: Face | None = None
    """The face of a real d20, instead of `total`. The modifier is added."""
    amount: Points | None = None
    """Accept a proposal with this amount instead."""
    rounds: Length | None = None
    """Accept a proposed effect with this length instead."""

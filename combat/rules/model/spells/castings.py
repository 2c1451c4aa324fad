"""The spells and other uses of rules in the turn under way, kept target by target."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field, InstanceOf

from combat.rules.model.combatant import NO_BLOCK, TemplateName
from combat.rules.model.damage import DamageRoll
from combat.rules.model.dice import Amount
from combat.rules.model.stat_block import StatBlock
from combat.rules.model.stats import Stats
from combat.rules.model.swings import Typed, Verdict

Stage = Literal["declared", "casting", "in hand", "proposed", "landing"]
"""`declared` waits for an interrupt, `casting` takes a round, and `proposed` waits for the GM.

One that is `in hand` is a touch spell whose charge its caster holds.
"""

Cause = Literal["spell", "area", "trap", "trigger", "exposure", "affliction", "repeated_save"]
"""`spell` is whatever a combatant chooses to cast or use."""

Stop = Literal["unaffected", "missed", "resisted"]


@dataclass(frozen=True, slots=True)
class Shot:
    """A ray, a missile or a touch. Any other spell has one for each target, which needs no roll."""

    typed: Typed = Typed()  # noqa: RUF009 (frozen)
    verdict: Verdict | None = None
    die: int | None = None
    total: int | None = None
    precision: tuple[Amount, ...] = ()  # extra dice, such as sneak attack


@dataclass(frozen=True, slots=True)
class Impact:
    """What it did to one target."""

    words: str = ""
    taken: int = 0
    healed: int = 0


@dataclass(frozen=True, slots=True)
class SpellTarget:
    who: str
    shots: tuple[Shot, ...] = (Shot(),)
    resistance_die: int | None = None
    save_total: int | None = None  # as typed, and then as rolled
    save_die: int | None = None

    reached: bool = False  # all that could stop the spell has been tried
    stopped: Stop | None = None
    willing: bool = False
    saved: bool | None = None
    earlier_saves: tuple[bool, ...] = ()  # where it has several to make
    notes: tuple[str, ...] = ()  # for the GM
    foreseen: str = ""  # what a proposed spell would do to it
    impact: Impact | None = None

    @property
    def result(self) -> str:
        return self.stopped or (self.impact.words if self.impact else self.foreseen)


@dataclass(slots=True)
class Summons:
    """What is being summoned."""

    creature: str  # the id of its stat block
    name: str
    stats: Stats
    templates: tuple[TemplateName, ...] = ()
    count: Amount = 1
    # As a combatant's, it is looked up again when a fight is read.
    block: Annotated[InstanceOf[StatBlock], Field(exclude=True)] = field(
        default=NO_BLOCK, compare=False, repr=False
    )


@dataclass(frozen=True, slots=True)
class Casting:
    id: str
    caster: str
    name: str  # as it is listed, with its metamagic
    key: str  # the spell itself
    form: str = ""  # its rule as JSON, unless that is the built-in one
    stage: Stage = "declared"
    level: int = 0
    caster_level: int = 1
    dc: int | None = 10
    concentration: int = 0
    attack_bonus: int = 0  # typed beside the rolls
    spell_like: bool = False
    item: str = ""  # the kind that it comes from: "wand"
    metamagic: tuple[str, ...] = ()
    choice: str = ""
    weapon: str = ""  # that it is put on
    amount: int | None = None  # typed, before saves and defences
    rounds: int | None = None  # typed
    summons: Summons | None = None
    again: bool = False
    counters: str | None = None  # the id of the casting that it is meant to counter
    by_player: bool = False
    targets: tuple[SpellTarget, ...] = ()
    rolled: tuple[tuple[str, int], ...] = ()  # each roll is made once, for all targets
    totals: tuple[str, ...] = ()  # of those rolls, for its caster: "27 for damage"
    effect: str | None = None  # that shows it while it takes a round, or that set it off
    clock: str | None = None
    cause: Cause = "spell"
    seed: int = 0  # of its dice, so that they stand when a result is changed
    secret: bool = False  # its saves are rolled unseen
    overruled: bool = False  # it reaches the immune too
    asks: bool = True  # False rolls the party's saves too
    damage: DamageRoll | None = None  # typed, in place of its outcomes'
    words: tuple[str, ...] = ()  # what was so at the moment that set it off
    figures: tuple[tuple[str, int], ...] = ()
    attack: tuple[str, str] | None = None  # the id of the attack and the key of the swing that did
    threat: tuple[int, int] = (20, 2)  # of its attack roll: the least that threatens, and the times

"""The spells of the turn under way, kept target by target so that any verdict can be changed."""

from dataclasses import dataclass
from typing import Literal

from combat.rules.model.combatant import AbilityLoss, Effect, OutReason, TemplateName
from combat.rules.model.dice import Amount
from combat.rules.model.stats import Stats
from combat.rules.model.swings import Typed, Verdict

Stage = Literal["declared", "casting", "proposed", "landing"]
"""`declared` waits for an interrupt, `casting` takes a round, and `proposed` waits for the GM."""

Stop = Literal["unaffected", "missed", "resisted"]


@dataclass(frozen=True, slots=True)
class Shot:
    """A ray, a missile or a touch. Any other spell has one for each target, which needs no roll."""

    typed: Typed = Typed()  # noqa: RUF009 (frozen)
    verdict: Verdict | None = None
    total: int | None = None
    sneak: bool = False


@dataclass(frozen=True, slots=True)
class Standing:
    """The fields of a combatant that a spell can change. Of its effects, only those that it did."""

    wounds: int = 0
    temp_hp: int = 0
    nonlethal: int = 0
    stable: bool = False
    out: OutReason | None = None
    regeneration: Literal["working", "stopped", "skipped"] = "working"
    ability_losses: tuple[AbilityLoss, ...] = ()
    negative_levels: int = 0
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True, slots=True)
class Change:
    who: str
    before: Standing
    after: Standing


@dataclass(frozen=True, slots=True)
class Impact:
    """What a spell did to one target, for showing it and for taking it back."""

    words: str = ""
    taken: int = 0
    healed: int = 0
    changes: tuple[Change, ...] = ()
    asked: tuple[str, ...] = ()  # the ids of the questions that it raised


@dataclass(frozen=True, slots=True)
class SpellTarget:
    who: str
    shots: tuple[Shot, ...] = (Shot(),)
    resistance_die: int | None = None
    save_total: int | None = None  # as typed, and then as rolled

    reached: bool = False  # all that could stop the spell has been tried
    stopped: Stop | None = None
    willing: bool = False
    saved: bool | None = None
    notes: tuple[str, ...] = ()  # for the GM
    amount: int | None = None  # the GM's word on what it takes or regains
    foreseen: str = ""  # what a proposed spell would do to it
    impact: Impact | None = None

    @property
    def result(self) -> str:
        return self.stopped or (self.impact.words if self.impact else self.foreseen)


@dataclass(frozen=True, slots=True)
class Summons:
    """What is being summoned."""

    creature: str  # the id of its stat block
    name: str
    stats: Stats
    templates: tuple[TemplateName, ...] = ()
    count: Amount = 1


@dataclass(frozen=True, slots=True)
class Casting:
    id: str
    caster: str
    name: str  # as it is listed, with its metamagic
    key: str  # the spell itself
    form: str = ""  # its preset as JSON, unless that is the built-in one
    stage: Stage = "declared"
    level: int = 0
    caster_level: int = 1
    dc: int = 10
    concentration: int = 0
    attack_bonus: int = 0  # typed beside the rolls
    spell_like: bool = False
    metamagic: tuple[str, ...] = ()
    choice: str = ""
    amount: int | None = None  # typed, before saves and defences
    rounds: int | None = None  # typed
    summons: Summons | None = None
    again: bool = False
    counters: str | None = None  # the id of the casting that it is meant to counter
    by_player: bool = False
    targets: tuple[SpellTarget, ...] = ()
    rolled: tuple[tuple[str, int], ...] = ()  # each roll is made once, for all targets
    effect: str | None = None  # the id of the one that shows it while it takes a round
    clock: str | None = None

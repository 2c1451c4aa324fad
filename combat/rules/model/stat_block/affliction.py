"""A poison, disease or curse, as a stat block prints it."""

from dataclasses import dataclass, replace

from combat.rules.model.stat_block.attack import AbilityHarm, ExtraDamage
from combat.rules.model.stats import SAVES, Save
from combat.rules.model.wording import length


@dataclass(frozen=True, slots=True)
class TimeSpan:
    """`length` (a number or dice) times `unit` rounds: "1d4 minutes" is "1d4" and 10."""

    length: str
    unit: int = 1


@dataclass(frozen=True, slots=True)
class InflictedCondition:
    name: str  # in lower case: "nauseated"
    lasts: TimeSpan | None = None  # None for as long as the affliction does


@dataclass(frozen=True, slots=True)
class AfflictionEffect:
    """What a failed save does. Show `text`, since it can say more than the other fields hold."""

    text: str = ""
    ability_losses: tuple[AbilityHarm, ...] = ()
    damage: tuple[ExtraDamage, ...] = ()
    conditions: tuple[InflictedCondition, ...] = ()
    negative_levels: int = 0


@dataclass(frozen=True, slots=True)
class Affliction:
    name: str  # "Filth fever", or else the name of the ability
    kind: str = ""  # "poison", "disease", "curse", or none of them
    ability: str = ""  # the special ability that holds it, in lower case
    delivery: str = ""  # in lower case: "sting-injury"
    save: Save = "fort"
    dc: int | None = None  # None where the block gives a formula
    onset: TimeSpan | None = None
    frequency: int = 0  # the rounds between saves; 0 where it strikes once
    limit: int | None = None  # how many saves follow the first: 4 for "1/round for 4 rounds"
    effect: AfflictionEffect = AfflictionEffect()
    initial_effect: AfflictionEffect | None = None  # of the first failure, in place of `effect`
    cure: int | None = None  # the saves in a row that end it; None where no save does
    text: str = ""

    def is_like(self, other: "Affliction") -> bool:
        """Whether it is another dose of the same thing, though its DC may differ."""
        if self.kind == other.kind == "disease" and self.name.lower() != "disease":
            return self.name.lower() == other.name.lower()
        return replace(other, name=self.name, dc=self.dc) == self

    @property
    def reminder(self) -> str:
        """What it does and what cures it. Its victim's player may read this."""
        first = f"At first, {self.initial_effect.text}. " if self.initial_effect else ""
        cures = {None: "No save cures it", 1: "One save cures it"}
        cure = cures.get(self.cure, f"{self.cure} saves in a row cure it")
        return f"{first}A failed save: {self.effect.text or 'see its text'}. {cure}."

    @property
    def summary(self) -> str:
        """For the GM, who is choosing one."""
        every = f", every {length(self.frequency).removeprefix('1 ')}" if self.frequency else ""
        return f"{SAVES[self.save]}{f' DC {self.dc}' if self.dc else ''}{every}. {self.reminder}"


@dataclass(frozen=True, slots=True)
class Progress:
    """How far an affliction has run in one victim."""

    of: Affliction
    dc: int  # with any further doses
    wait: int  # the rounds until the next save; 0 while that is due
    saves_left: int | None = None
    saves_made: int = 0  # in a row
    set_in: bool = False  # its onset is over
    struck: bool = False  # it has dealt its effect

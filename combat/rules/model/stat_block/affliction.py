"""A poison, disease or curse, as a stat block prints it."""

from dataclasses import dataclass

from combat.rules.model.stat_block.attack import AbilityHarm, ExtraDamage
from combat.rules.model.stats import Save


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

"""What a stat block says beyond its plain figures. Names and kinds are in lower case."""

from dataclasses import dataclass

from combat.rules.model.stat_block.affliction import Affliction
from combat.rules.model.stat_block.attack import Attack, Routine
from combat.rules.model.stat_block.limited_use import AreaAttack, LimitedUse
from combat.rules.model.stat_block.spell_list import SpellList


@dataclass(frozen=True, slots=True)
class SpecialAbility:
    name: str  # as printed
    text: str


@dataclass(frozen=True, slots=True)
class ManoeuvreNumber:
    """The "+12 grapple" beside a CMB, or the "25 vs. trip" beside a CMD."""

    manoeuvre: str
    figure: int


@dataclass(frozen=True, slots=True)
class Smite:
    against: str = "evil"
    uses: int = 1
    attack: int = 0
    damage: int = 0
    deflection: int = 0


@dataclass(frozen=True, slots=True)
class EnergyDrain:
    levels: int = 1
    dc: int | None = None


@dataclass(frozen=True, slots=True)
class Paralysis:
    """It lasts `length` (a number or dice) times `unit` rounds: 10 where it is in minutes."""

    length: str
    unit: int = 1
    dc: int | None = None


@dataclass(frozen=True, slots=True)
class Rend:
    """Its `attack` lands by itself once so many `hits` with that `limb` fall on one target."""

    hits: int
    limb: str
    attack: Attack


@dataclass(frozen=True, slots=True)
class StatBlock:
    name: str = ""  # as it is called in a fight
    type: str = ""
    subtypes: tuple[str, ...] = ()
    alignment: str = ""  # in capitals: "CE", "N"
    classes: tuple[tuple[str, int], ...] = ()
    base_attack: int | None = None
    feats: tuple[str, ...] = ()  # with their brackets: "weapon focus (bite)"
    features: tuple[str, ...] = ()  # the names listed as special attacks, qualities and defences
    abilities: tuple[SpecialAbility, ...] = ()
    included: tuple[str, ...] = ()  # effects that the figures already count: "mage armor", "rage"

    ac_bonuses: tuple[tuple[str, int], ...] = ()  # ("armor", 5), ("dex", 1), ("size", -1)
    cmb_for: tuple[ManoeuvreNumber, ...] = ()
    cmd_against: tuple[ManoeuvreNumber, ...] = ()
    immune_to_manoeuvres: tuple[str, ...] = ()
    immune_to_criticals: bool = False
    immune_to_precision: bool = False
    immune_to_flanking: bool = False

    routines: tuple[Routine, ...] = ()  # melee first
    unread_attacks: tuple[str, ...] = ()

    sneak_attack: str = ""  # its dice
    rage_bonus: int = 0  # to Str and Con: 4, 6 or 8, and 0 for a creature that has no rage
    rage_rounds: int | None = None
    smite: Smite | None = None
    inspire_courage: int = 0
    performance_rounds: int | None = None

    constrict: Attack | None = None  # only its damage and riders apply
    rend: Rend | None = None
    energy_drain: EnergyDrain | None = None
    paralysis: Paralysis | None = None
    afflictions: tuple[Affliction, ...] = ()

    spell_lists: tuple[SpellList, ...] = ()
    limited_uses: tuple[LimitedUse, ...] = ()  # rage, smite and the area attacks among them
    area_attacks: tuple[AreaAttack, ...] = ()
    channel_resistance: int = 0

    @property
    def attacks(self) -> tuple[Attack, ...]:
        return tuple(attack for routine in self.routines for attack in routine)

    def class_level(self, name: str) -> int:
        return sum(level for each, level in self.classes if each == name)

    def ability(self, name: str) -> SpecialAbility | None:
        return next((each for each in self.abilities if each.name.lower() == name.lower()), None)

    def limit_of(self, name: str) -> LimitedUse | None:
        return next((each for each in self.limited_uses if each.name == name), None)

    def affliction_of(self, attack: Attack, rider: str) -> Affliction | None:
        """What a rider such as "poison" passes on. Of several, it is the one for this attack."""
        named = [each for each in self.afflictions if rider in (each.ability, each.name.lower())]
        fitting = named or [each for each in self.afflictions if each.kind == rider]
        limb = attack.name.lower().rpartition(" ")[2].removesuffix("s")
        return max(fitting, key=lambda each: limb in each.delivery, default=None)

"""What a stat block says beyond its plain figures. Names and kinds are in lower case."""

from dataclasses import dataclass
from typing import Literal

from combat.rules.model.rule.active import ActiveRule, Bonus
from combat.rules.model.rule.form import Rule
from combat.rules.model.rule.vocabulary import Bearing
from combat.rules.model.stat_block.attack import Attack, Routine
from combat.rules.model.stat_block.item import Item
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


State = Literal["automatic", "offered", "manual", "none"]


@dataclass(frozen=True, slots=True)
class Feature:
    """A feat, a special attack or quality, a sense or a class feature."""

    name: str  # as it is listed, without its brackets and counts
    rule: Rule | None = None  # filled in from the stat block; None if it is left to the table
    level: int = 1  # of the class that gives it, or else the Hit Dice
    uses: int | None = None  # a day
    listed: bool = True  # False for what only follows from its type or its classes
    of_weapon: bool = False  # a property, which only some attacks have
    bears_on: tuple[Bearing, ...] = ()  # as `Rule` has it; with no rule, guessed from its text
    origin: Literal["built-in", "text", "own"] = "built-in"  # of its rule
    entry: str = ""  # as it is listed, with its brackets
    counted_as: str = ""  # where its counter has a printed name, and not its rule's

    @property
    def names(self) -> tuple[str, ...]:
        rule = self.rule
        return (self.name, rule.name.lower(), *rule.listed_as) if rule else (self.name,)

    @property
    def counter(self) -> str:
        if self.counted_as:
            return self.counted_as
        return (self.rule.pool or self.rule.name) if self.rule else self.name.capitalize()

    @property
    def state(self) -> State:
        rule = self.rule
        if rule is None or rule.works in ("manual", "none"):
            return "none" if rule and rule.works == "none" else "manual"
        offers = any(o.does == "manoeuvre" for each in rule.triggers for o in each.outcomes)
        return (
            "offered" if offers or rule.aura or rule.works in ("action", "switch") else "automatic"
        )


@dataclass(frozen=True, slots=True)
class StatBlock:
    name: str = ""  # as it is called in a fight
    type: str = ""
    subtypes: tuple[str, ...] = ()
    alignment: str = ""  # in capitals: "CE", "N"
    classes: tuple[tuple[str, int], ...] = ()
    base_attack: int | None = None
    fly_speed: int = 0
    ride: int | None = None  # its skill
    features: tuple[Feature, ...] = ()
    rules: tuple[ActiveRule, ...] = ()  # those of its features that are always in force
    auras: tuple[ActiveRule, ...] = ()
    abilities: tuple[SpecialAbility, ...] = ()
    included: tuple[str, ...] = ()  # effects that the figures already count: "mage armor", "rage"

    ac_bonuses: tuple[tuple[str, int], ...] = ()  # ("armor", 5), ("dex", 1), ("size", -1)
    while_off: tuple[ActiveRule, ...] = ()  # each in force while the switch in its `id` is off
    worn: tuple[Bonus, ...] = ()  # of its gear, which the figures already count
    cmb_for: tuple[ManoeuvreNumber, ...] = ()
    cmd_against: tuple[ManoeuvreNumber, ...] = ()
    immune_to_manoeuvres: tuple[str, ...] = ()

    routines: tuple[Routine, ...] = ()  # melee first
    unread_attacks: tuple[str, ...] = ()

    follow_ups: tuple[Attack, ...] = ()  # that a rule sets off, such as constrict and rend
    afflictions: tuple[Rule, ...] = ()

    spell_lists: tuple[SpellList, ...] = ()
    limited_uses: tuple[LimitedUse, ...] = ()
    area_attacks: tuple[AreaAttack, ...] = ()
    items: tuple[Item, ...] = ()

    @property
    def attacks(self) -> tuple[Attack, ...]:
        return tuple(attack for routine in self.routines for attack in routine)

    @property
    def usual_weapon(self) -> str:
        """Its first; but an archer's bow, which hits better than anything in melee."""
        best = max(self.attacks, key=lambda each: (each.bonuses[:1], not each.ranged))
        return (best if best.ranged else self.attacks[0]).name

    def feature(self, name: str) -> Feature | None:
        """By its name as listed or as its rule has it, in lower case."""
        return next((each for each in self.features if name in each.names), None)

    def features_with(self, flag: str) -> list[tuple[Feature, Rule]]:
        """Each with its rule, whether or not that is in force."""
        return [(f, f.rule) for f in self.features if f.rule and flag in f.rule.flags]

    def yours_to_apply(self, bearing: Bearing) -> list[str]:
        """The names of what is left to the table, and may change such a roll."""
        return [f.name for f in self.features if bearing in (f.rule or f).bears_on]

    def ability(self, name: str) -> SpecialAbility | None:
        return next((each for each in self.abilities if each.name.lower() == name.lower()), None)

    def limit_of(self, name: str) -> LimitedUse | None:
        return next((each for each in self.limited_uses if each.name == name), None)

"""The one form of a rule: a spell, a condition, a feat, a monster's ability, a poison, a trap.

The built-in ones are tables in `combat/rules/data`, and a GM's own are stored in the same form.
"""

from operator import attrgetter
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from combat.rules.model import limits
from combat.rules.model.damage import ENERGY_TYPES
from combat.rules.model.dice import Dice
from combat.rules.model.fields import (
    AnyCase,
    Formula,
    LongText,
    Model,
    Name,
    SpellLevel,
    Text,
    Word,
    Words,
    one_or_many,
)
from combat.rules.model.hp_input import read_types
from combat.rules.model.number_types import Natural, Number
from combat.rules.model.rule.amounts import PRINTED, Figures, number_at
from combat.rules.model.rule.flags import DESCRIPTIVE, FLAGS, WHEN
from combat.rules.model.rule.traits import (
    is_judged,
)
from combat.rules.model.rule.vocabulary import (
    AGAINST_ENERGY,
    CHOSEN,
    CONDITION_KEYS,
    KNOWN_WORDS,
    NEEDS_NO_AMOUNT,
    NEEDS_WHAT,
    WHAT,
    WITHOUT_AMOUNT,
    Aim,
    AttackKind,
    Bearing,
    BonusTarget,
    CastingTime,
    Does,
    Moment,
    WardKind,
    Works,
)
from combat.rules.model.stats import Ability, Save
from combat.rules.model.upgrades import upgrade_bonus, upgrade_elements


def _a_condition(name: str) -> str:
    if name not in CONDITION_KEYS:
        raise ValueError(f"{name!r} is not one of the built-in conditions.")
    return name


def _a_flag(flag: str) -> str:
    if flag.partition(WHEN)[0] not in FLAGS:
        raise ValueError(f"{flag!r} is not one of these: {', '.join(FLAGS)}.")
    return flag


_Few = Field(max_length=limits.LIST)
_OneOrMany = BeforeValidator(one_or_many, json_schema_input_type=str | list[str])
Conditions = Annotated[tuple[Annotated[Word, AfterValidator(_a_condition)], ...], _Few, _OneOrMany]
Flags = Annotated[tuple[Annotated[Word, AfterValidator(_a_flag)], ...], _Few, _OneOrMany]


class BonusField(Model):
    """A bonus, or below 0 a penalty. Those of one `kind` do not stack, but dodge and untyped do."""

    to: Annotated[BonusTarget, AnyCase]
    amount: Formula
    follows: Ability | None = None
    """Changes to this modifier are added, where the printed figure counts it already."""
    kind: Word = ""
    only: Words = ()
    """It counts only then, such as `fear` or `evil`. What cannot be judged is offered as a tick."""
    by_hands: bool = False
    """To damage: half as much again in two hands, and half in the off hand."""

    _upgrade = model_validator(mode="before")(staticmethod(upgrade_bonus))


class DiceField(Model):
    """More damage on a hit, which a critical does not multiply."""

    amount: Formula
    what: Word = ""
    """Its type, or `precision`."""
    only: Words = ()
    name: Word = ""
    """Under which real dice are typed for it. By default, its type."""


class AttackField(Model):
    """An attack that it gains. Its bonus to hit, and its Strength, are worked out."""

    name: Word
    """With its count: `2 claws`."""
    amount: Formula
    """Its dice, for a Medium creature."""
    what: Word = ""
    """What follows those in a stat block: `fire`, `plus grab`."""
    only: Words = ()


class WardField(Model):
    """A defence."""

    kind: WardKind
    against: Word = ""
    """An energy, what it is immune to, what bypasses damage reduction, or whose spells.

    For suppression, the name of the effects that do nothing meanwhile, or a flag of theirs.
    """
    amount: Formula | None = None
    """Points. For fortification, per cent; for healing, the damage that heals 1 hp.

    For resistance to cures, the DC of the caster level check that restoring hit points needs.
    Any other spell needs it too, if it has the descriptor that the ward is `against`.
    """
    absorbs: Formula | None = None
    """The effect ends once it has stopped this many points."""
    only: Words = ()
    """A level, or one of the rule's choices."""

    @model_validator(mode="after")
    def _complete(self) -> Self:
        of_energy = self.kind in AGAINST_ENERGY and not PRINTED.match(self.against)
        if of_energy and self.against not in (*ENERGY_TYPES, CHOSEN):
            raise ValueError(f"Say which energy: {', '.join(ENERGY_TYPES)}.")
        if self.kind == "immunity" and not self.against:
            raise ValueError("Say what it is immune to.")
        if self.kind not in WITHOUT_AMOUNT and not (self.amount or self.absorbs):
            raise ValueError(f"Give an amount for {self.kind}.")
        return self


class Outcome(Model):
    """One thing that a rule does to a target."""

    does: Does
    amount: Formula | None = None
    """Points; or a condition's or an effect's rounds: by default the rule's, and 0 for no end."""
    what: Words = ()
    """Damage types, conditions, abilities, a poison or disease, a rule, or what is removed.

    For a calling, the creature and its chance. For death, a second save.
    For negative levels, the rule of the effect that each leaves.
    """
    when: Literal["failed", "saved", "always", "first"] = "failed"
    """By the target's save, which fails if there is none. `first` is an affliction's first."""
    only: Words = ()
    """Traits that the target must have, such as `undead`, `not good` or `0-4 hd`."""
    half: bool = False

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.amount is None and self.does not in NEEDS_NO_AMOUNT:
            raise ValueError(f"Give an amount of {self.does}.")
        if not self.what and self.does in NEEDS_WHAT:
            raise ValueError(f"Say which {self.does} it is.")
        return self


class Course(Model):
    """How a poison, a disease or a curse runs. Each failed save brings the rule's outcomes."""

    kind: Word = ""
    onset: Formula | None = None
    frequency: Annotated[int, Field(ge=0, le=limits.ROUNDS)] = 0
    """The rounds between saves; 0 where it strikes once."""
    limit: Natural | None = None
    """How many saves follow the first: 4 for "1/round for 4 rounds"."""
    cure: Natural | None = None
    """The saves in a row that end it. With none, no save does."""
    effect: LongText = ""
    """In words, which can say more than the outcomes do."""
    initial_effect: LongText = ""
    delivery: LongText = ""


class Elements(Model):
    """What a rule does while it is in force."""

    conditions: Conditions = ()
    """Conditions that it brings, besides the one that it may be named after."""
    suspends: Conditions = ()
    """Conditions that do not count meanwhile."""
    bonuses: Annotated[tuple[BonusField, ...], _Few] = ()
    dice: Annotated[tuple[DiceField, ...], _Few] = ()
    attacks: Annotated[tuple[AttackField, ...], _Few] = ()
    wards: Annotated[tuple[WardField, ...], _Few] = ()
    immune: Words = ()
    """Conditions, kinds of threat, or spells."""
    flags: Flags = ()
    """Such as `half speed` or `ends on attack`. One can have a trait after `if`."""
    size_steps: Annotated[int, Field(ge=-8, le=8)] = 0
    """Size categories gained, or below 0 lost."""
    miss_chance: Annotated[int, Field(ge=0, le=100)] = 0
    temp_hp: Formula | None = None
    """Temporary hit points, which go when it ends."""
    burn: Formula = 0
    """Damage at each upkeep, which healing does not stop."""
    burn_type: Annotated[Word, AfterValidator(lambda word: " ".join(read_types(word)))] = ""
    bleed: Formula = 0
    """Damage at each upkeep, until healed."""
    save: Annotated[Save, AnyCase] | None = None
    """A save that is repeated each turn to end it."""

    _upgrade = model_validator(mode="before")(staticmethod(upgrade_elements))

    @property
    def is_blank(self) -> bool:
        return not any(_besides_flags(self)) and DESCRIPTIVE.issuperset(self.flags)


_besides_flags = attrgetter(*(name for name in Elements.model_fields if name != "flags"))


class Action(Elements):
    """What a rule does when it is used. Its elements are left on the target as an effect."""

    rounds: Natural = 0
    rounds_per_level: Natural = 0
    """Added to `rounds` for each level. With neither, it is open-ended."""
    length: Formula | None = None
    """In place of those two, where it is rolled or grows more slowly."""
    instant: bool = False
    """It leaves no effect, though it has no `outcomes` either."""
    attack: AttackKind | None = None
    shots: Formula | None = None
    """Rays or missiles, which are shared among the targets."""
    sr: bool = False
    """Spell resistance applies."""
    saving_throw: Annotated[Save, AnyCase] | None = None
    half: bool = False
    """A made save halves its amounts. Otherwise it negates all that hangs on a failure."""
    bursts: Annotated[int, Field(ge=1, le=limits.LIST)] = 1
    """Each target saves so many times, each for an equal share of the damage."""
    harmless: bool = False
    """Allies neither resist it nor save."""
    descriptors: Words = ()
    """Such as `fear` or `poison`, for immunities and for bonuses against them."""
    only: Words = ()
    """Traits that a target must have."""
    outcomes: Annotated[tuple[Outcome, ...], _Few] = ()
    course: Course | None = None


class Trigger(Action):
    """An action that a moment sets off. Its `only` can speak of that moment too."""

    on: Moment
    whom: Literal["other", "self", "held"] = "other"
    """The other creature of that moment; with none, those within its aura, or else its bearer."""
    to_hit: Number = 0
    """Added to its attack rolls. A trap has no other bonus."""


class Rule(Action):
    """A spell, an ability, or an effect that a GM uses often."""

    name: Name
    works: Works = "action"
    """It is cast or used; is `always` in force; is a `switch`; or is a `rider` of some attacks."""
    reminder: Text = ""
    triggers: Annotated[tuple[Trigger, ...], _Few] = ()
    aura: Formula | None = None
    """In feet. Its triggers reach those within it, and its bonuses the allies among them."""

    level: SpellLevel = 0
    """Its spell level. Whoever casts it is taken to be of a level that can."""
    time: CastingTime = "standard"
    time_on_self: CastingTime | None = None
    """In place of that. A switch takes a standard action only where this says so."""
    supernatural: bool = False
    """Not a spell: it provokes nothing, and cannot be disrupted, countered or dispelled."""
    aim: Aim = "others"
    """A spell on a `place` is timed on its caster, and only its outcomes reach the targets."""
    again: Literal["standard", "move", "swift", "free"] | None = None
    """While it lasts, this action brings a place's outcomes again, or changes its choice."""
    one_target: bool = False
    """A single touch or ray has one anyway."""
    others_dc: Annotated[int, Field(ge=-20, le=20)] = 0
    """Added to the DC for every target but the first."""
    effect_only: Words = ()
    """Traits that a target must have to get its lasting effect."""
    hit_dice: Formula | None = None
    """How many it affects in all, the weakest first."""
    choices: Words = ()
    """The user picks one. It stands for the word `chosen`, and counts as a trait."""
    choice_needs: Words = ()
    """The alignment that its bearer needs for some of those: `holy if good`."""
    shapes: Words = ()
    """The forms of `data/shapes.toml` that it can take. The user picks a creature that fits one."""
    keeps: Words = ()
    """The abilities of that creature that come with its shape."""
    from_level: Annotated[dict[Word, Natural], Field(max_length=2 * limits.LIST)] = {}
    """The least level for some of its `choices`, `shapes` and `keeps`, or a quicker action."""
    counters: Words = ()
    """The spells that it counters, besides itself. On one who bears one, it only ends that."""
    on_weapon: Words = ()
    """It is put on one weapon, which must have these traits."""
    slot_levels: SpellLevel | None = None
    """It is metamagic, and takes a slot that is so much higher."""
    adjectives: Words = ()
    """Of metamagic: the words that stand for it before a spell's name."""

    listed_as: Words = ()
    """Other names under which a stat block lists it."""
    classes: Annotated[dict[Word, Natural], _Few] = {}
    """Whose levels are its `level`, each with the level that grants it; 0 if it is picked."""
    races: Words = ()
    """Those that have it, whether or not it is listed."""
    ability: Annotated[Ability, AnyCase] | None = None
    """Its DC is 10 + half its level + this modifier. By default, Con, or Cha for the undead."""
    dc: Number | None = None
    """In place of that."""
    dc_formula: Formula | None = None
    """Or what it is worked out from, such as `10 + bab`."""
    uses: Formula | None = None
    """A day, where the stat block prints none."""
    pool: Text = ""
    """The counter that its uses come from. By default, its own."""
    renewed_by: Word = ""
    """A switch that gives its uses back each time that it is turned on."""
    cost: Natural = 1
    """How many of those one use takes."""
    comes_with: Words = ()
    """A domain, a bloodline or another feature, without which its `classes` do not grant it."""
    flurry: Formula | None = None
    """It can make a flurry, and adds this to its base attack for that."""
    adds_to: Word = ""
    """Another feature, which gains its elements, outcomes and choices."""
    brackets: Literal["figures", "features", "cases"] = "figures"
    """What its brackets list: other `features`, or `cases` that each fill the rule in once."""
    says: Words = ()
    """Words that its entry, its own text or the creature's size and type must hold, or `not`."""
    deals: Word = ""
    """Its brackets print an attack of its own: by default of this type, or like that attack."""
    unprinted: Formula | None = None
    """Stands for `printed dice`, and for that attack's damage, where the brackets give none."""
    inner_ac: Formula | None = None
    """Of its inside, for those whom it holds there; 0 for the usual, by its natural armor."""
    inner_hp: Formula | None = None
    """The damage that cuts a way out; 0 for a tenth of its hit points."""
    needs: Words = ()
    """Traits that its user must have."""
    left_to_table: LongText = ""
    """The part of it that is not applied."""
    bears_on: tuple[Bearing, ...] = ()
    """The rolls on whose cards it is named, since the table has to apply it or a part of it."""

    def __hash__(self) -> int:
        return hash((self.name, self.dc))

    @model_validator(mode="after")
    def _known_words(self) -> Self:
        actions: tuple[Action, ...] = (self, *self.triggers)
        for action in actions:
            outcomes = (trait for each in action.outcomes for trait in each.only)
            for trait in *action.only, *self.effect_only, *self.needs, *outcomes:
                self._check_trait(trait)
            for outcome in action.outcomes:
                self._check_what(outcome)
        chosen = [ward.against for ward in self.wards] + [w for o in self.outcomes for w in o.what]
        if CHOSEN in chosen and not self.choices:
            raise ValueError("Give the choices that “chosen” stands for.")
        if self.again and self.aim != "place" and not self.choices:
            raise ValueError("Only a spell on a place, or one with choices, can be used again.")
        return self

    def _check_trait(self, trait: str) -> None:
        if not (PRINTED.search(trait) or is_judged(trait, KNOWN_WORDS.union(self.choices))):
            raise ValueError(
                f"“{trait}” does not say whom it affects. Try living, undead, humanoid, evil, "
                "not good, ally, foe, 0-4 hd, 5+ hd or 0-100 hp."
            )

    def _check_what(self, outcome: Outcome) -> None:
        allowed = WHAT.get(outcome.does)
        open_choices = [each for each in self.choices if f"not {each}" not in outcome.only]
        for word in outcome.what:
            for meant in open_choices if word == CHOSEN else [word]:
                if allowed is not None and meant not in allowed and not PRINTED.match(meant):
                    hint = f"Try {', '.join(allowed)}." if allowed else "Leave that blank."
                    raise ValueError(f"“{meant}” does not go with {outcome.does}. {hint}")

    @classmethod
    def of_trigger(cls, name: str, trigger: Trigger) -> "Rule":
        """As a rule that can be used. Its `only` has been met by then."""
        action = {each: getattr(trigger, each) for each in Action.model_fields}
        # One that only asks for a save leaves its name on whoever fails.
        leaves_nothing = trigger.is_blank and not trigger.saving_throw
        action |= {"only": (), "instant": trigger.instant or leaves_nothing}
        return cls.model_construct(name=name, supernatural=True, **action)

    @property
    def lingers(self) -> bool:
        """Whether it leaves an effect of its own, besides any that its outcomes bring."""
        if self.course or any(each.does == "hold" for each in self.outcomes):
            return False
        reacts = any(each.on != "landing" for each in self.triggers)
        lasts = reacts or not self.is_blank or self.aim == "place"
        return lasts or not (self.outcomes or self.instant)

    @property
    def summary(self) -> str:
        left = self.left_to_table and f"Left to the table: {self.left_to_table.rstrip('.')}."
        return f"{self.reminder} {left}".strip()

    @property
    def is_open(self) -> bool:
        """Whether what it does is for the table to say, and so can be typed as it is cast."""
        acts = self.outcomes or self.triggers or not self.is_blank
        return not acts and bool(self.instant or self.left_to_table)

    @property
    def reaches_one(self) -> bool:
        is_a_touch = self.attack in ("melee touch", "ranged touch") and not self.shots
        return self.one_target or is_a_touch

    @property
    def is_only_an_effect(self) -> bool:
        """Whether putting its effect on a friend is all that casting it would do to them."""
        return self.lingers and (self.harmless or len(self.outcomes) == len(self.side_effects))

    @property
    def side_effects(self) -> list[str]:
        """The other effects that it always leaves, for as long as its own."""
        always = (o for o in self.outcomes if (o.does, o.when, o.only) == ("effect", "always", ()))
        return [name for each in always for name in each.what]

    def open_at(self, level: int, among: tuple[str, ...]) -> list[str]:
        return [each for each in among if self.from_level.get(each, 0) <= level]

    def joined(self, other: "Rule") -> Self:
        """With all that the other lists, after its own."""
        lists = (n for n in (*Action.model_fields, "triggers", "choices") if getattr(other, n))
        more = {
            n: mine + getattr(other, n) for n in lists if type(mine := getattr(self, n)) is tuple
        }
        return self.model_copy(update=more)

    @property
    def scales(self) -> bool:
        grows = any(isinstance(bonus.amount, str) for bonus in self.bonuses)
        return bool(self.rounds_per_level or grows or self.wards or self.temp_hp)

    @property
    def least_caster_level(self) -> int:
        return max(1, 2 * self.level - 1)

    def lasts(self, dice: Dice, figures: Figures) -> int | None:
        rounds = self.rounds + self.rounds_per_level * figures["level"]
        rounds = number_at(self.length, figures, dice) if self.length else rounds
        return min(max(0, rounds), limits.ROUNDS) or None


def as_trigger(action: Action, on: Moment, **more: Any) -> Trigger:
    given: dict[str, Any] = {name: getattr(action, name) for name in Action.model_fields}
    return Trigger.model_construct(on=on, **given | more)

"""The one form of a built-in spell and of a GM's own preset."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from combat.rules.commands.fields import AnyCase, Formula, Model, Name, SpellLevel, Text, Words
from combat.rules.effects.afflictions.common import COMMON_AFFLICTIONS
from combat.rules.effects.effect_fields import CHOSEN, Workings
from combat.rules.effects.presets.traits import check_trait
from combat.rules.model import limits
from combat.rules.model.combatant import BonusTarget
from combat.rules.model.damage import DAMAGE_TYPES
from combat.rules.model.dice import Dice
from combat.rules.model.number_types import Natural
from combat.rules.model.refusals import AgainstTheRules
from combat.rules.model.spells.formulas import amount_at
from combat.rules.model.stats import ABILITIES, SAVES, Save
from combat.rules.modifiers.conditions import CONDITIONS

Does = Literal[
    "damage", "damage down to 1 hp", "life drain", "healing", "condition", "penalty",
    "ability damage", "ability drain", "negative levels", "death", "removal", "first aid",
    "revival", "dispelling", "affliction",
]  # fmt: skip
CastingTime = Literal["standard", "swift", "immediate", "full", "round"]
Aim = Literal["others", "self", "place"]
AttackKind = Literal["melee touch", "ranged touch", "weapon", "grapple"]

DAMAGING: tuple[Does, ...] = ("damage", "damage down to 1 hp", "life drain")
HELPFUL: tuple[Does, ...] = ("healing", "removal", "first aid", "revival")
# What `what` may hold. A removal takes any words, since it can name an effect.
WHAT: dict[Does, tuple[str, ...]] = {
    **dict.fromkeys(DAMAGING, DAMAGE_TYPES),
    "condition": tuple(key for key in CONDITIONS if key != "bleed"),
    "penalty": get_args(BonusTarget),
    "ability damage": tuple(ABILITIES),
    "ability drain": tuple(ABILITIES),
    "death": tuple(SAVES),
    "affliction": tuple(COMMON_AFFLICTIONS),
}
NEEDS_WHAT: tuple[Does, ...] = (
    "condition", "penalty", "ability damage", "ability drain", "removal", "affliction",
)  # fmt: skip
NEEDS_NO_AMOUNT: tuple[Does, ...] = (
    "condition", "death", "removal", "first aid", "dispelling", "affliction",
)  # fmt: skip


class SpellOutcome(Model):
    """One thing that a spell does to a target."""

    does: Does
    amount: Formula | None = None
    """Points; for a condition its rounds, which are otherwise the spell's; 0 is open-ended."""
    what: Words = ()
    """Damage types, conditions, abilities, a common poison or disease, or what is removed.

    For death, a second save.
    """
    when: Literal["failed", "saved", "always"] = "failed"
    """By the target's save. Where there is none, it counts as failed."""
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


class Preset(Workings):
    """A spell, or an effect that a GM uses often. It counts down on its caster's turn."""

    name: Name
    rounds: Natural = 0
    rounds_per_level: Natural = 0
    """Added to `rounds` for each caster level. With neither, it is open-ended."""
    length: Formula | None = None
    """In place of those two, where it is rolled or grows more slowly."""
    instant: bool = False
    """It leaves no effect, though it has no `outcomes` either."""
    reminder: Text = ""
    obvious: bool = False
    """Anyone would see it, so players are shown it on an enemy too, without its duration."""
    level: SpellLevel = 0
    """Its spell level. Whoever casts it is taken to be of a level that can."""

    time: CastingTime = "standard"
    supernatural: bool = False
    """Not a spell: it provokes nothing, and cannot be disrupted, countered or dispelled."""
    aim: Aim = "others"
    """A spell on a `place` is timed on its caster, and only its outcomes reach the targets."""
    again: Literal["standard", "move", "free"] | None = None
    """While a spell on a place lasts, this action brings its outcomes again."""
    attack: AttackKind | None = None
    shots: Formula | None = None
    """Rays or missiles, which are shared among the targets."""
    sr: bool = False
    """Spell resistance applies."""
    saving_throw: Annotated[Save, AnyCase] | None = None
    half: bool = False
    """A made save halves its amounts. Otherwise it negates all that hangs on a failure."""
    others_dc: Annotated[int, Field(ge=-20, le=20)] = 0
    """Added to the DC for every target but the first."""
    harmless: bool = False
    """Allies neither resist it nor save."""
    descriptors: Words = ()
    """Such as `fear` or `poison`, for immunities and for bonuses against them."""
    only: Words = ()
    """Traits that a target must have."""
    effect_only: Words = ()
    """Traits that a target must have to get its lasting effect."""
    hit_dice: Formula | None = None
    """How many it affects in all, the weakest first."""
    choices: Words = ()
    """The caster picks one. It stands for the word `chosen`, and counts as a trait."""
    outcomes: Annotated[tuple[SpellOutcome, ...], Field(max_length=limits.LIST)] = ()

    @model_validator(mode="after")
    def _known_words(self) -> Self:
        for trait in *self.only, *self.effect_only, *(t for o in self.outcomes for t in o.only):
            check_trait(trait, self.choices)
        chosen = [ward.against for ward in self.wards] + [w for o in self.outcomes for w in o.what]
        if CHOSEN in chosen and not self.choices:
            raise ValueError("Give the choices that “chosen” stands for.")
        for outcome in self.outcomes:
            self._check_what(outcome)
        if self.again and self.aim != "place":
            raise ValueError("Only a spell on a place can be used again.")
        return self

    def _check_what(self, outcome: SpellOutcome) -> None:
        allowed = WHAT.get(outcome.does, ())
        open_choices = [each for each in self.choices if f"not {each}" not in outcome.only]
        for word in outcome.what:
            for meant in open_choices if word == CHOSEN else [word]:
                if meant not in allowed and outcome.does != "removal":
                    hint = f"Try {', '.join(allowed)}." if allowed else "Leave that blank."
                    raise ValueError(f"“{meant}” does not go with {outcome.does}. {hint}")

    def chosen(self, choice: str | None) -> str:
        """One of its choices, by any start that fits. By default, the first."""
        fitting = [each for each in self.choices if each.startswith(choice or "")]
        if self.choices and not fitting:
            raise AgainstTheRules(f"For {self.name}, choose from {', '.join(self.choices)}.")
        return fitting[0] if fitting else ""

    @property
    def lingers(self) -> bool:
        """Whether it leaves an effect of its own, besides any that its outcomes bring."""
        return not self.is_blank or self.aim == "place" or not (self.outcomes or self.instant)

    @property
    def is_only_an_effect(self) -> bool:
        """Whether putting its effect on a friend is all that casting it would do to them."""
        return self.lingers and (self.harmless or not self.outcomes)

    @property
    def scales(self) -> bool:
        grows = any(bonus.every for bonus in self.bonuses)
        return bool(self.rounds_per_level or grows or self.wards or self.temp_hp)

    @property
    def least_caster_level(self) -> int:
        return max(1, 2 * self.level - 1)

    def lasts(self, dice: Dice, caster_level: int) -> int | None:
        if self.length:
            return dice.roll(amount_at(self.length, caster_level)).total or None
        return min(self.rounds + self.rounds_per_level * caster_level, limits.ROUNDS) or None

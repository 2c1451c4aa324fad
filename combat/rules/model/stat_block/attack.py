"""An attack as a stat block prints it, before any effect changes it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from combat.rules.model.damage import WEAPON_TYPES
from combat.rules.model.rule.active import ActiveRule
from combat.rules.model.rule.form import Outcome
from combat.rules.model.rule.vocabulary import Does
from combat.rules.model.stats import Ability
from combat.rules.model.wording import singular

StrengthUse = Literal["one and a half", "full", "half", "thrown", "bow", "composite bow", "none"]
"""How Strength reaches the damage. A sling takes it in full, though it is not thrown."""

_FROM_ENHANCEMENT = (
    (1, ("magic",)),
    (3, ("cold iron", "silver")),
    (4, ("adamantine",)),
    (5, ("good", "evil", "lawful", "chaotic")),
    (6, ("epic",)),
)


def qualities_of(enhancement: int) -> list[str]:
    """What a weapon with this bonus counts as, against damage reduction."""
    return [each for least, some in _FROM_ENHANCEMENT if enhancement >= least for each in some]


@dataclass(frozen=True, slots=True)
class ExtraDamage:
    """The "plus 2d6 cold" of an attack. With no type, no defence meets it."""

    amount: str
    type: str = ""


@dataclass(frozen=True, slots=True)
class AbilityHarm:
    """Damage or drain to an ability score, such as "1d4 Con drain"."""

    amount: str
    ability: Ability
    drain: bool = False

    @property
    def outcome(self) -> Outcome:
        does: Does = "ability drain" if self.drain else "ability damage"
        return Outcome(does=does, amount=self.amount, what=(self.ability,))

    def __str__(self) -> str:
        return f"{self.amount} {self.ability.title()} {'drain' if self.drain else 'damage'}"


@dataclass(frozen=True)
class Attack:
    """One entry of an attack line, such as "2 claws +8 (1d6+5/19-20 plus grab)"."""

    name: str = ""
    ranged: bool = False
    touch: bool = False
    count: int = 1
    bonuses: tuple[int, ...] = ()  # none for a swarm, which hits without a roll

    has_damage: bool = False  # to hit points; a net has none
    dice: str = ""  # none where the damage is a flat amount
    damage_bonus: int = 0
    types: tuple[str, ...] = ()  # "weapon" where the kind is unknown; none where it is untyped
    nonlethal: bool = False
    qualities: tuple[str, ...] = ()  # what overcomes damage reduction: magic, silver, good
    threat: int = 20
    multiplier: int = 2

    extras: tuple[ExtraDamage, ...] = ()
    ability_losses: tuple[AbilityHarm, ...] = ()
    riders: tuple[str, ...] = ()  # in lower case
    bleed: str = ""  # the amount, for the rider of that name
    notes: tuple[str, ...] = ()  # what is printed and left to the GM: "2d6 vs. good"

    strength: StrengthUse = "none"
    enhancement: int = 0
    masterwork: bool = False
    natural: bool = False
    secondary: bool = False  # a natural attack that counts as an off hand, whatever its Strength
    fixed: bool = False  # it is no blow, and takes no bonus to damage: a stomach's acid
    finessable: bool = False
    unarmed: bool = False
    crossbow: bool = False
    weapon: str = ""  # its name in the table of weapons
    grip: str = ""  # as that table has it: "light", "bow"
    off_hand: bool = False
    keen: bool = False  # its threat range is doubled already
    hasted: bool = False  # its line has the extra swing of haste, or of the like
    # The names of its weapon's properties, of feats chosen for it, and of what its line counts.
    properties: tuple[str, ...] = ()
    lifted: tuple[tuple[str, int], ...] = ()  # its line's penalties, which a single swing lacks
    # Its riders and its weapon's properties, which are in force only for this attack.
    rules: tuple[ActiveRule, ...] = field(default=(), compare=False)

    @cached_property
    def words(self) -> tuple[str, ...]:
        """What traits can ask about it."""
        name = singular(self.name.lower()).split()
        kinds = {
            "ranged" if self.ranged else "melee": True,
            "natural": self.natural,
            "thrown": self.strength == "thrown",
            "touch": self.touch,
            "finessable": self.finessable,
            "unarmed": self.unarmed,
            "light weapon": self.grip == "light",
            "two-handed": self.strength == "one and a half" and not self.natural,
            "shield bash": self.weapon.endswith("shield"),
            "off hand": self.off_hand,
            "bow": self.grip == "bow",
            "firearm": self.grip == "firearm",
            **{each: each in self.types for each in ("slashing", "piercing", "bludgeoning")},
        }
        names = *(" ".join(name[at:]) for at in range(len(name))), self.weapon, *self.properties
        return *(word for word, holds in kinds.items() if holds), *(f"with {n}" for n in names if n)

    @property
    def swing_name(self) -> str:
        """A swing of "2 claws" is a claw."""
        return singular(self.name) if self.count > 1 else self.name

    @property
    def damage(self) -> str | None:
        """The weapon's part, as "1d8+2" or "6". For a shadow's touch, it is the Strength lost."""
        if not self.has_damage:
            return self.ability_losses[0].amount if self.ability_losses else None
        if not self.dice:
            return str(self.damage_bonus)
        return f"{self.dice}{self.damage_bonus:+}" if self.damage_bonus else self.dice

    @property
    def swings(self) -> tuple[int, ...]:
        """The bonus of each swing in a full attack. "2 swords +6/+6" already lists both."""
        if self.bonuses[: self.count] == self.bonuses[:1] * self.count:
            return self.bonuses
        return self.bonuses * self.count

    @property
    def beyond_damage(self) -> str:
        """What an attack does besides the weapon's own damage."""
        critical = f"{self.threat}–20" if self.threat < 20 else ""
        multiplier = f"×{self.multiplier}" if self.multiplier > 2 else ""
        further = [
            *(f"{extra.amount} {extra.type}".strip() for extra in self.extras),
            *(str(loss) for loss in self.ability_losses),
            *(f"{self.bleed} bleed".strip() if each == "bleed" else each for each in self.riders),
        ]
        parts = (
            *(kind for kind in self.types if kind not in WEAPON_TYPES),
            "nonlethal" if self.nonlethal else "",
            "/".join(filter(None, (critical, multiplier))),
            f"{'plus ' if self.has_damage else ''}{', '.join(further)}" if further else "",
            *(f"({note})" for note in self.notes),
        )
        return " ".join(filter(None, parts))


Routine = tuple[Attack, ...]
"""The attacks that are made together in one full attack."""

"""The types of damage, and damage that has been rolled."""

from dataclasses import dataclass

from combat.rules.model.stats import Save

WEAPON_TYPES = ("slashing", "piercing", "bludgeoning", "weapon")
ENERGY_TYPES = (
    "acid", "cold", "electricity", "fire", "sonic", "force", "negative", "positive", "poison",
    "necrotic", "radiant", "psychic",
)  # fmt: skip
QUALITIES = (
    "magic", "silver", "cold iron", "adamantine", "good", "evil", "lawful", "chaotic", "epic",
)  # fmt: skip
DAMAGE_TYPES = WEAPON_TYPES + ENERGY_TYPES + QUALITIES


@dataclass(frozen=True, slots=True)
class DamagePart:
    """An amount that meets its own defence."""

    amount: int
    types: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class DamageRoll:
    """Damage that has been rolled and has yet to land."""

    hits: tuple[int, ...]
    types: tuple[str, ...] = ()
    nonlethal: bool = False
    source: str | None = None
    working: str = ""
    bypass: bool = False
    save: Save | None = None
    negates: bool = False  # a successful save means no damage, not half
    smites: bool = False  # it ignores damage reduction
    attack: bool = False  # rolled from its source's stat block
    plus: tuple[DamagePart, ...] = ()  # of other types than the hits

    @property
    def parts(self) -> tuple[DamagePart, ...]:
        return *(DamagePart(hit, self.types) for hit in self.hits), *self.plus

"""The attacks of the turn under way, kept swing by swing so that any of them can be changed."""

from dataclasses import dataclass
from typing import Literal

from combat.rules.model.combatant import AbilityLoss
from combat.rules.model.damage import DamageRoll

Verdict = Literal["hit", "critical", "miss", "concealed", "image"]
"""`concealed` is a miss by a miss chance, and `image` a hit that fell on a mirror image."""

HITS: tuple[Verdict, ...] = ("hit", "critical")


@dataclass(frozen=True, slots=True)
class Typed:
    """Real dice. Whatever is None is rolled, or asked for."""

    die: int | None = None
    total: int | None = None
    confirm: int | None = None
    chance: int | None = None
    damage: int | None = None
    extras: tuple[tuple[str, int], ...] = ()  # "sneak", or an extra part's type


@dataclass(frozen=True, slots=True)
class Landed:
    """What a swing changed, for taking it back."""

    taken: int = 0  # the damage, after defences
    wounds: int = 0
    temp_hp: int = 0
    nonlethal: int = 0
    negative_levels: int = 0
    ability_losses: tuple[AbilityLoss, ...] = ()
    killed: bool = False
    was_stable: bool = False
    stopped_regeneration: bool = False
    made: tuple[str, ...] = ()  # the ids of effects and questions


@dataclass(frozen=True, slots=True)
class Swing:
    attacker: str
    target: str
    name: str  # of the attack, or of the manoeuvre
    attack: int | None = None  # its place among the stat block's attacks; None for a manoeuvre
    printed: int | None = None  # its bonus in the stat block; None if it hits without a roll
    typed: Typed = Typed()
    offered: bool = False  # a rider's manoeuvre, which has yet to be taken up
    rends: bool = False  # it follows from the other hits, and stands or falls with them
    on_the_fallen: bool = False  # its target was down already, and it is meant to finish it
    spare: bool = False  # its target has fallen since, and it can go to another

    die: int | None = None
    total: int | None = None
    seen_total: int | None = None  # where secret effects make that another
    working: str = ""  # what was added to the printed bonus
    defence: int | None = None
    verdict: Verdict | None = None
    unconfirmed: bool = False  # a threat whose second roll is still to come
    confirm: int | None = None  # that roll's total
    revised: bool = False  # by the GM
    sneak: bool = False
    damage: DamageRoll | None = None
    landed: Landed | None = None

    @property
    def hits(self) -> bool:
        return self.verdict in HITS

    def unrolled(self) -> "Swing":
        return Swing(
            self.attacker, self.target, self.name, self.attack, self.printed, rends=self.rends
        )


@dataclass(frozen=True, slots=True)
class Situation:
    """What holds for every swing of an attack."""

    full: bool = False
    flanking: bool = False
    charge: bool = False
    cover: bool = False
    bonus: int = 0
    against: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class AttackRecord:
    id: str
    swings: tuple[Swing, ...]
    situation: Situation = Situation()
    real_dice: bool = False  # each die is asked for
    by_player: bool = False
    state: Literal["proposed", "landing", "dropped"] = "landing"
    held: str | None = None  # the action that waits for it, if it is an attack of opportunity

    def label(self, index: int) -> str:
        """A swing's name, numbered where its attacker makes several alike: "claw 2"."""
        swing = self.swings[index]
        alike = [(each.attacker, each.name) == (swing.attacker, swing.name) for each in self.swings]
        return f"{swing.name} {sum(alike[: index + 1])}" if sum(alike) > 1 else swing.name

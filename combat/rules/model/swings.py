"""The attacks of the turn under way, kept swing by swing so that any of them can be changed."""

from dataclasses import dataclass
from typing import Literal

from combat.rules.model.copying import replace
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
    extras: tuple[tuple[str, int], ...] = ()  # by the name of the extra dice


@dataclass(frozen=True, slots=True)
class Landed:
    taken: int = 0  # the damage, after defences


@dataclass(frozen=True, slots=True)
class Swing:
    attacker: str
    target: str
    name: str  # of the attack, or of the manoeuvre
    attack: int | None = None  # its place among the stat block's attacks; None for a manoeuvre
    printed: int | None = None  # its bonus in the stat block; None if it hits without a roll
    typed: Typed = Typed()
    key: str = ""  # the same when the turn is played again
    offered: bool = False  # a rider's manoeuvre, which has yet to be taken up
    option: str = ""  # of a manoeuvre: "pin", or how far it moves its target
    follows: str = ""  # the key of the swing that set it off
    on_the_fallen: bool = False  # its target was down already, and it is meant to finish it
    spare: bool = False  # its target has fallen since, and it can go to another
    nth: int = 0  # its place among its attacker's swings
    cleaving: bool = False  # it is made only if the one before it hits, and at another foe
    pooled: tuple[tuple[int | None, Typed], ...] | None = None  # the other rolls of one shot

    die: int | None = None
    total: int | None = None
    seen_total: int | None = None  # where secret effects make that another
    working: str = ""  # what was added to the printed bonus
    defence: int | None = None
    verdict: Verdict | None = None
    unconfirmed: bool = False  # a threat whose second roll is still to come
    confirm: int | None = None  # that roll's total
    more_hits: int = 0  # among its pooled rolls
    to_confirm: int = 0  # what those add to the second roll
    revised: bool = False  # by the GM
    words: tuple[str, ...] = ()  # what was so as it was rolled, such as "flanking"
    damage: DamageRoll | None = None
    landed: Landed | None = None

    @property
    def hits(self) -> bool:
        return self.verdict in HITS

    @property
    def critical_words(self) -> tuple[str, ...]:
        return ("critical", "confirmed") if self.verdict == "critical" else ()

    def unrolled(self) -> "Swing":
        bare = Swing(self.attacker, self.target, self.name, self.attack, self.printed)
        return replace(bare, key=self.key, nth=self.nth, cleaving=self.cleaving, pooled=self.pooled)


@dataclass(frozen=True, slots=True)
class Situation:
    """What holds for every swing of an attack."""

    full: bool = False
    flanking: bool = False
    charge: bool = False
    cover: bool = False
    bonus: int = 0
    against: tuple[str, ...] = ()
    opportunity: bool = False
    increments: int = 0  # of range, past the first


@dataclass(frozen=True, slots=True)
class AttackRecord:
    id: str
    swings: tuple[Swing, ...]
    situation: Situation = Situation()
    real_dice: bool = False  # each die is asked for
    by_player: bool = False
    state: Literal["proposed", "landing", "dropped"] = "landing"
    held: str | None = None  # the action that waits for it, if it is an attack of opportunity
    due: bool = False  # a rule has set it off, and it is yet to be judged
    seed: int = 0  # of its dice, so that they stand when a result is changed

    def label(self, index: int) -> str:
        """A swing's name, numbered where its attacker makes several alike: "claw 2"."""
        swing = self.swings[index]
        alike = [(each.attacker, each.name) == (swing.attacker, swing.name) for each in self.swings]
        return f"{swing.name} {sum(alike[: index + 1])}" if sum(alike) > 1 else swing.name

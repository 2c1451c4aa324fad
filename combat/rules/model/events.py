"""What happened, worded at the time for each audience, so that the log never changes later."""

import zlib
from dataclasses import dataclass
from typing import Literal, Self

from combat.rules.model.combatant import Combatant
from combat.rules.model.swings import Verdict

Kind = Literal[
    # Banners
    "surprise_round", "round", "interrupt", "timed",
    # The sequence
    "start", "end", "awareness", "initiative", "tie", "turn", "passed", "put_back", "last_call",
    "move", "act", "delay", "resume", "ready", "lapse", "watch", "held",
    # Who is there
    "join", "leave", "out", "back", "hide", "reveal", "edit", "group",
    # Hit points and effects
    "attack", "revision", "spell", "damage", "heal", "temp_hp", "health", "ability",
    "effect", "effect_end", "counter",
    # The rest
    "roll", "dice", "proposal", "dropped", "schedule", "time", "board", "trap",
]  # fmt: skip

BANNERS: frozenset[Kind] = frozenset({"surprise_round", "round", "interrupt", "timed"})


@dataclass(frozen=True, slots=True)
class Mention:
    """A combatant as it was when something happened."""

    id: str
    name: str
    public_name: str = ""
    side: str = "enemy"
    hidden: bool = False

    @classmethod
    def of(cls, who: Combatant) -> Self:
        return cls(who.id, who.name, who.public_name, who.side, not who.visible)


@dataclass(frozen=True, slots=True)
class Shown:
    """The figures of a line as players may know them, for screens that do not print its words."""

    label: str = ""  # the weapon, the spell, the save or the effect
    result: str = ""  # a verdict, "saves", "fails", or "fall"
    die: int | None = None
    amount: int | None = None
    brief: str = ""  # the line without its small print, if it has any
    against: str = ""  # what a save is against, where no line has said so
    sort: Literal["", "ability", "aura", "item", "swallowing"] = ""
    targets: str = ""  # a spell's, as " on Ana and Bo", where it has several


@dataclass(frozen=True, slots=True)
class Event:
    """One line of the log. Only `public` and `shown` are safe for players."""

    kind: Kind
    gm: str
    public: str | None = None
    round: int = 0
    who: Mention | None = None
    source: Mention | None = None
    amount: int | None = None  # damage taken, hit points healed, or a roll's total
    absorbed: int = 0  # by damage reduction, resistance or immunity
    nonlethal: bool = False
    hp: int | None = None  # of `who`, afterwards
    max_hp: int | None = None
    rolled: int | None = None  # the damage of a party's hit before defences, which players know
    die: int | None = None  # the face of an attack's d20
    verdict: Verdict | None = None
    replaces: Verdict | None = None  # the verdict that a revision of format 2 took back
    spell: str | None = None  # the name of the one that is cast
    cr: str | None = None  # of one who leaves, for the XP that it is worth
    xp: int | None = None
    public_version: int | None = None  # of the players' screens, when they were told of it
    creature: str | None = None  # and for its treasure
    shown: Shown | None = None
    reminder: str = ""  # the end of `gm` that names rules which are left to the table
    cause: str = ""  # the same for a swing or a spell's target, and all that came of it
    withdraws: tuple[int, ...] = ()  # the `digest` of each earlier line that a revision replaces

    @property
    def digest(self) -> int:
        return zlib.crc32(f"{self.kind} {self.gm} {self.hp} {self.cause}".encode())

    @property
    def secret(self) -> bool:
        return self.public is None

    def tell(self, gm: bool) -> str | None:
        return self.gm if gm else self.public


class Withdrawn:
    """Tells which lines a revision has replaced. Give it every event, the newest first."""

    def __init__(self) -> None:
        self._digests: list[int] = []

    def holds(self, event: Event) -> bool:
        if self._digests and event.digest in self._digests and event.kind != "revision":
            self._digests.remove(event.digest)
            return True
        self._digests += event.withdraws
        return False

"""What happened, worded at the time for each audience, so that the log never changes later."""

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
    "roll", "proposal", "dropped", "schedule", "time", "board", "trap",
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
class Event:
    """One line of the log. Only `public` is safe for players: the other fields are the GM's."""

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
    replaces: Verdict | None = None  # the verdict that a revision takes back
    spell: str | None = None  # the name of the one that is cast
    cr: str | None = None  # of one who leaves, for the XP that it is worth
    xp: int | None = None
    public_version: int | None = None  # of the players' screens, when they were told of it
    creature: str | None = None  # and for its treasure

    @property
    def secret(self) -> bool:
        return self.public is None

    def tell(self, gm: bool) -> str | None:
        return self.gm if gm else self.public

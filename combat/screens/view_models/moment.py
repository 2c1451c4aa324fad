"""Where the fight stands: the round, who acts and who is next."""

from collections.abc import Sequence
from typing import NamedTuple

from combat.rules.initiative import turn_queries
from combat.rules.model.combatant import Combatant
from combat.rules.model.fight import Fight, Phase

TITLES: dict[Phase, str] = {
    "camp": "Between fights",
    "setup": "Setting up",
    "initiative": "Initiative",
    "surprise": "Surprise round",
    "ended": "The fight is over",
}


class Moment(NamedTuple):
    phase: Phase
    title: str
    seconds: int
    current: str | None
    actor: str
    acting: tuple[str, ...]
    interrupted: tuple[str, ...]
    deck: str | None
    deck_size: int

    @property
    def timed(self) -> bool:
        return self.phase not in ("camp", "setup")

    @property
    def of_the_round(self) -> "Moment":
        """Without what changes at every turn, for the parts of a screen that do not."""
        actor = self.actor if self.interrupted else ""
        return self._replace(current=None, actor=actor, acting=(), deck=None, deck_size=0)

    @property
    def words(self) -> str:
        return f"{self.title}: {self.actor} acts" if self.actor else self.title


def of(fight: Fight, gm: bool) -> Moment:
    acting = turn_queries.acting(fight, gm)
    deck = next(turn_queries.upcoming(fight, gm), [])
    return Moment(
        fight.phase,
        TITLES.get(fight.phase, f"Round {fight.round}"),
        fight.seconds,
        current=acting[0].id if acting else None,
        actor=called(acting, gm),
        acting=tuple(each.id for each in acting),
        interrupted=tuple(each.called(gm) for each in turn_queries.interrupted(fight, gm)),
        deck=deck[0].id if deck else None,
        deck_size=len(deck),
    )


def called(together: Sequence[Combatant], gm: bool) -> str:
    """Those who share a turn, leaving out the companions of any who are named."""
    ids = {each.id for each in together}
    together = [each for each in together if each.master not in ids]
    if len(together) > 2:
        return f"{together[0].called(gm)} and {len(together) - 1} more"
    return " and ".join(each.called(gm) for each in together)

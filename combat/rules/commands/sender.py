"""The player who sends a command: whom they command, and whom they can name."""

from collections.abc import Sequence

from combat.rules.commands.lookup import NOTHING_NEW, Lookup
from combat.rules.commands.step import nobody
from combat.rules.model.combatant import Combatant
from combat.rules.model.fight import Fight
from combat.rules.model.question import Question
from combat.rules.model.refusals import Ambiguous, NotAllowed
from combat.rules.model.secrecy import seen


def commanded(fight: Fight, characters: frozenset[str]) -> list[Combatant]:
    """A player's heroes, and those who follow them."""
    everyone = list(fight.in_order())
    heroes = {who.id for who in everyone if who.character in characters and who.visible}
    return [who for who in everyone if (who.id in heroes or who.master in heroes) and who.visible]


class Sender:
    """To a player, a hidden combatant is the same as none."""

    def __init__(
        self, fight: Fight, characters: frozenset[str], lookup: Lookup = NOTHING_NEW
    ) -> None:
        self.fight, self.lookup = fight, lookup
        self.mine = {who.id: who for who in commanded(fight, characters)}

    def see(self, name: str) -> Combatant:
        known = seen(list(self.fight.in_order()), gm=False)
        found = [who for who in known if name in (who.id, who.public_name)]
        if len(found) > 1:
            raise Ambiguous(f"Several combatants are called “{name}”.")
        if not found:
            raise nobody(name)
        return found[0]

    def ids(self, names: Sequence[str]) -> tuple[str, ...]:
        return tuple(self.see(name).id for name in names)

    def own(self, name: str) -> Combatant:
        if (who := self.see(name)).id not in self.mine:
            raise NotAllowed(who, " is not yours to command.")
        return who

    @property
    def me(self) -> Combatant:
        """Whichever of theirs is acting, or else their first."""
        if not self.mine:
            raise NotAllowed("You have no character in this fight.")
        return max(self.mine.values(), key=self.fight.is_acting)

    def may_answer(self, question: Question) -> bool:
        return question.who in self.mine and not question.gm_only

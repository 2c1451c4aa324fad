"""Why the rules say no. A refused command changes nothing."""

from combat.rules.model.combatant import Combatant
from combat.rules.model.secrecy import Part, if_seen, line

# For a player who is held up by a question to the GM, whose subject they need not know.
WAIT = "Wait a moment: the GM has a question to answer."


class Refusal(Exception):
    """`str()` is safe to show a player; `tell(gm=True)` uses true names."""

    can_overrule = False

    def __init__(self, *parts: Part) -> None:
        self.line = line(
            *(if_seen(p, otherwise="someone") if isinstance(p, Combatant) else p for p in parts)
        )
        super().__init__(self.tell(gm=False))

    def tell(self, gm: bool) -> str:
        return self.line.tell(gm) or "That cannot be done now."


class Unknown(Refusal):
    """No such combatant, effect or question."""


class NoLongerOpen(Unknown):
    """A question that has been answered, or was never put to this player."""

    def __init__(self) -> None:
        super().__init__("That question is no longer open.")


class Ambiguous(Refusal):
    """A name that several combatants share."""


class WrongPhase(Refusal):
    """The command belongs to another part of the fight."""


class NotYourTurn(Refusal):
    """It can only be done on one's own turn."""


class AgainstTheRules(Refusal):
    """A rule forbids it."""


class NoSuchAction(Refusal):
    """The turn does not hold this action. The GM can send it again with `overrule`."""

    can_overrule = True


class Immune(Refusal):
    """The target's kind cannot suffer this. The GM can send it again with `overrule`."""

    can_overrule = True


class TooMany(Refusal):
    """Past a stated limit."""


class NotAllowed(Refusal):
    """Not this player's to do."""


def uphold(refusal: Refusal | None, overruled: bool) -> None:
    """Raise a refusal, unless the GM has overruled one that can be."""
    if refusal and not (overruled and refusal.can_overrule):
        raise refusal

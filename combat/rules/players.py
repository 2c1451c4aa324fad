"""A command as it comes from a player. Each command has its own rights, in `for_player`."""

from combat.rules.commands.base import Command, Proposable
from combat.rules.commands.sender import Sender
from combat.rules.model.fight import Fight
from combat.rules.model.refusals import NotAllowed
from combat.rules.proposals import Propose

GMS_FIELDS = ("overrule", "secret", "ask", "group", "hidden", "until_turn")


def as_player(fight: Fight, command: Command, characters: frozenset[str]) -> Command:
    """The command to apply: itself with its names checked, or a proposal to the GM."""
    for field in GMS_FIELDS:
        if field in command.model_fields_set and getattr(command, field):
            raise NotAllowed(f"Only the GM can give `{field}`.")
    sender = Sender(fight, characters)
    command = command.for_player(sender)
    if isinstance(command, Proposable) and command.needs_approval(sender):
        return Propose(who=sender.me.id, command=command)
    return command

"""What a player may do. Anything that is not granted here is the GM's."""

from collections.abc import Iterable
from typing import Any, TypeVar

from . import commands as c
from .combatant import Combatant
from .commands.fields import AboutOne
from .commands.roster import STAT_NAMES
from .effects import matches, no_such_effect
from .lineup import tied_with
from .offers import is_asked_to_fire, may_roll_initiative
from .prompts import prompts_for
from .refusals import AgainstTheRules, NotAllowed, Unknown
from .scene import named
from .state import Fight

C = TypeVar("C", bound=c.BaseCommand)

_GM_FIELDS = (
    "overrule", "secret", "hidden", "until_turn", "arrives", "group", "notes", "public_name",
    "bypass", "saved", "totals",
)  # fmt: skip
_FOR_ONESELF = (
    c.Act | c.Declare | c.Opportunity | c.Delay | c.Resume | c.Trigger | c.Cast | c.SetCounter
)
_HELPFUL = c.Heal | c.TempHp | c.Stabilise | c.AddEffect


def commanded(fight: Fight, characters: frozenset[str]) -> list[Combatant]:
    """A player's visible characters, with their companions and summons."""
    mine: dict[str, Combatant] = {}
    for who in fight.combatants.values():  # a master is always added before its followers
        if who.character in characters or who.master in mine:
            mine[who.id] = who
    return [who for who in mine.values() if who.visible]


def as_player(fight: Fight, command: c.Command, characters: frozenset[str]) -> c.Command:
    """The command to apply for a player: with ids for names, or turned into a request to the GM."""
    player = _Player(fight, characters)
    if not player.mine:
        raise NotAllowed("You have no character in this fight.")
    if isinstance(command, c.Propose):
        command = command.command.model_copy(update={"key": command.key, "turn": command.turn})
    if isinstance(command, c.Hp):
        command = command.meaning()
    if forbidden := [name for name in _GM_FIELDS if getattr(command, name, None)]:
        raise NotAllowed(f"Only the GM can use {forbidden[0]!r}.")
    if isinstance(command, c.Proposable):
        return player.affect(command)
    return player.turn_command(command) or player.other_command(command)


def _with(command: C, **changes: Any) -> C:
    return command.model_copy(update=changes)


class _Player:
    def __init__(self, fight: Fight, characters: frozenset[str]) -> None:
        self.fight = fight
        self.mine = {who.id: who for who in commanded(fight, characters)}
        # Before the start, the GM's creatures have not been seen.
        self.seen = [
            who
            for who in fight.combatants.values()
            if who.visible and (fight.phase != "setup" or who.in_party)
        ]

    def see(self, name: str) -> Combatant:
        return named(self.seen, name, gm=False)

    def own(self, name: str) -> Combatant:
        who = self.see(name)
        if who.id not in self.mine:
            raise NotAllowed(who, " is not yours to command.")
        return who

    def own_ids(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(self.own(name).id for name in names)

    def actor(self, name: str | None = None) -> Combatant:
        """The one named, or else the player's own that is acting, or else their first."""
        if name:
            return self.own(name)
        mine = list(self.mine.values())
        return next((who for who in mine if self.fight.is_acting(who)), mine[0])

    def affect(self, command: c.Proposable) -> c.Command:
        """One's own, and help for allies, go straight through. The rest is proposed."""
        if isinstance(command, c.Grapple):
            actor, targets = self.own(command.who), [self.see(command.target)]
            command = _with(command, who=actor.id, target=targets[0].id)
        else:
            actor = self.actor(getattr(command, "source", None))
            targets = [self.see(name) for name in command.who]
            command = _with(command, who=tuple(who.id for who in targets))
        if "source" in type(command).model_fields:
            command = _with(command, source=actor.id)
        if isinstance(command, c.AddEffect) and command.clock:
            command = _with(command, clock=self.see(command.clock).id)
        helps = isinstance(command, _HELPFUL)
        if all(who.id in self.mine or (helps and who.side == actor.side) for who in targets):
            return command
        return c.Propose(who=actor.id, command=command, key=command.key, turn=command.turn)

    def turn_command(self, command: c.Command) -> c.Command | None:
        if isinstance(command, _FOR_ONESELF):
            return _with(command, who=self.own(command.who).id)
        match command:
            case c.Next():
                who = self.actor(command.who)
                if not self.fight.is_acting(who):
                    raise NotAllowed("You can end only your own turn.")
                return _with(command, who=who.id)
            case c.Ready():
                watch = command.watch
                if watch and watch.who not in ("enemy", "anyone"):
                    watch = watch.model_copy(update={"who": self.see(watch.who).id})
                return _with(command, who=self.own(command.who).id, watch=watch)
            case c.Fire():
                who = self.own(command.who)
                if is_asked_to_fire(self.fight, who):
                    return _with(command, who=who.id, by=None)
                return c.Trigger(who=who.id, key=command.key, turn=command.turn)
            case c.Initiative() | c.Tie():
                return self._initiative(command)
        return None

    def _initiative(self, command: c.Initiative | c.Tie) -> c.Command:
        who = self.own(command.who)
        if isinstance(command, c.Tie):
            if not tied_with(self.fight, self.fight.place_of(who), gm=False):
                raise AgainstTheRules(who, " has no tie to settle.")
            other = self.see(command.swap_with).id if command.swap_with else None
            return _with(command, who=who.id, swap_with=other)
        typed = isinstance(command.total, int) or command.die is not None
        correcting = typed and self.fight.phase in ("setup", "initiative")
        if not (correcting or may_roll_initiative(self.fight, who)):
            raise NotAllowed("Initiative is rolled once. The GM can correct it.")
        return _with(command, who=who.id)

    def other_command(self, command: c.Command) -> c.Command:
        match command:
            case c.Answer():
                if all(p.id != command.prompt for p in prompts_for(self.fight, self.mine)):
                    raise Unknown("That question is no longer open.")
                return command
            case c.Roll():
                return _with(
                    command, who=self.own_ids(command.who) or (self.actor().id,), ask=False
                )
            case c.EndEffect():
                return self._end_effect(command)
            case c.Add() if command.master:
                return _with(command, master=self.own(command.master).id)
            case c.Out() if command.who:
                return _with(command, who=self.own_ids(command.who))
            case c.Remove():
                return _with(command, who=self._follower(command).id)
            case c.Edit() if command.model_fields_set <= STAT_NAMES | {
                *AboutOne.model_fields,
                "type",
            }:
                return _with(command, who=self.own(command.who).id)
        raise NotAllowed("Only the GM can do that.")

    def _follower(self, command: c.Remove) -> Combatant:
        who = self.own(command.who)
        if not who.master:
            raise NotAllowed("Only the GM can remove a character.")
        return who

    def _end_effect(self, command: c.EndEffect) -> c.Command:
        """Any effect on one's own, and one's own effects on others."""
        bearers = [self.see(name) for name in command.who] or self.seen
        found = [
            (who, effect)
            for who in bearers
            for effect in who.effects
            if not effect.secret and matches(effect, command.effect)
        ]
        if not found:
            raise no_such_effect(command.effect)
        mine = [(who, e) for who, e in found if who.id in self.mine or e.source in self.mine]
        if not mine:
            raise NotAllowed("That effect is not yours to end.")
        casting = mine[0][1].id
        return _with(command, effect=casting, who=tuple(w.id for w, e in mine if e.id == casting))

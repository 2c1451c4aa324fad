"""What a player may command. Anything that is not allowed here is the GM's alone."""

from collections.abc import Sequence
from typing import TypeVar

from . import commands as c
from .actions import inability
from .combatant import Combatant
from .lineup import acting, tied_with
from .order import no_tie
from .presets import is_harmful
from .prompts import open_prompts, prompts_for
from .refusals import WAIT, Ambiguous, NoLongerOpen, NotAllowed, uphold
from .state import Fight
from .step import nobody
from .watches import ANY

C = TypeVar("C", bound=c.BaseCommand)

OWN_TURN = c.Delay | c.Resume | c.Ready | c.Trigger | c.Act | c.Declare | c.Cast | c.Walk
OWN = OWN_TURN | c.Opportunity | c.SetCounter
GMS_FIELDS = ("overrule", "secret", "ask", "group", "hidden", "until_turn")


def commanded(fight: Fight, characters: frozenset[str]) -> list[Combatant]:
    """A player's heroes, and those who follow them."""
    seen = [who for who in fight.in_order() if who.visible]
    heroes = {who.id for who in seen if who.character in characters}
    return [who for who in seen if who.id in heroes or who.master in heroes]


class Hand:
    """One player's hold on a fight. To them, a hidden combatant is the same as none."""

    def __init__(self, fight: Fight, characters: frozenset[str]) -> None:
        self.fight = fight
        self.mine = {who.id: who for who in commanded(fight, characters)}

    def see(self, name: str) -> Combatant:
        seen = (who for who in self.fight.in_order() if who.visible)
        found = [who for who in seen if name in (who.id, who.public_name)]
        if len(found) > 1:
            raise Ambiguous(f"Several combatants are called “{name}”.")
        if not found:
            raise nobody(name)
        return found[0]

    def ids(self, names: Sequence[str]) -> tuple[str, ...]:
        return tuple(self.see(name).id for name in names)

    def own(self, name: str) -> str:
        if (who := self.see(name)).id not in self.mine:
            raise NotAllowed(who, " is not yours to command.")
        return who.id

    @property
    def me(self) -> str:
        """Whichever of theirs is acting, or else their first."""
        if not self.mine:
            raise NotAllowed("You have no character in this fight.")
        return max(self.mine.values(), key=self.fight.is_acting).id


def changed(command: C, **fields: object) -> C:
    return command.model_copy(update=fields)


def as_player(fight: Fight, command: c.Command, characters: frozenset[str]) -> c.Command:
    """The command to apply: itself with its names made sure of, or a proposal to the GM."""
    hand = Hand(fight, characters)
    command = command.meaning() if isinstance(command, c.Hp) else command
    for field in GMS_FIELDS:
        if field in command.model_fields_set and getattr(command, field):
            raise NotAllowed(f"Only the GM can give `{field}`.")
    if isinstance(command, OWN_TURN | c.Fire) and fight.turns and not acting(fight, gm=False):
        raise NotAllowed(WAIT)
    if isinstance(command, c.Next | c.Delay | c.Ready):
        wait_for_readiers(hand)
    if isinstance(command, c.Walk | c.Add):
        actor = command.who if isinstance(command, c.Walk) else command.master
        uphold(inability(fight, hand.mine[hand.own(actor)], "do that") if actor else None, False)
    if isinstance(command, c.Proposable):
        return on_others(hand, command)
    return in_sequence(hand, command) or bookkeeping(hand, command)


def wait_for_readiers(hand: Hand) -> None:
    """Ending a turn would let another's readied action pass, which is not the player's to say."""
    for prompt in open_prompts(hand.fight):
        theirs = prompt.who in hand.mine and not prompt.gm_only
        if prompt.kind in ("watch", "trigger", "held") and not theirs:
            readier = hand.fight.combatants[prompt.who]
            if prompt.kind == "held" or not readier.in_party:
                raise NotAllowed(WAIT)
            raise NotAllowed(readier, "’s readied action may come first. Wait for the answer.")


def in_sequence(hand: Hand, command: c.Command) -> c.Command | None:
    fight = hand.fight
    match command:
        case c.Ready(watch=c.WatchFor(who=watched) as watch) if watched not in ANY:
            seen = watch.model_copy(update={"who": hand.see(watched).id})
            return changed(command, who=hand.own(command.who), watch=seen)
        case c.Next():
            return changed(command, who=hand.own(command.who) if command.who else hand.me)
        case c.Fire():  # Without a watch that has been set off, firing is for the GM to allow.
            who = hand.own(command.who)
            asked = any(prompt.kind == "watch" for prompt in prompts_for(fight, {who}))
            return c.Fire(who=who) if asked else c.Trigger(who=who)
        case c.Answer():
            if all(prompt.id != command.prompt for prompt in prompts_for(fight, hand.mine)):
                raise NoLongerOpen
            return command
        case c.Initiative():
            who = hand.own(command.who)
            if fight.running and hand.mine[who].acted_at:
                raise NotAllowed(
                    "Once you have had a turn, only the GM can change your initiative."
                )
            return changed(command, who=who)
        case c.Tie():
            return settling(hand, command)
    return changed(command, who=hand.own(command.who)) if isinstance(command, OWN) else None


def settling(hand: Hand, command: c.Tie) -> c.Command:
    """To a player, a tie with someone hidden is no tie."""
    who = hand.mine[hand.own(command.who)]
    other = hand.see(command.swap_with).id if command.swap_with else None
    if not tied_with(hand.fight, hand.fight.place_of(who), gm=False):
        raise no_tie(who)
    return changed(command, who=who.id, swap_with=other)


def bookkeeping(hand: Hand, command: c.Command) -> c.Command:
    match command:
        case c.Roll():
            if hand.mine and not command.who:
                return changed(command, who=(hand.me,))
            return changed(command, who=tuple(map(hand.own, command.who)))
        case c.Add(master=str(master)):
            return changed(command, master=hand.own(master))
        case c.Remove() if hand.see(command.who).master:
            return changed(command, who=hand.own(command.who))
        case c.PlaceToken():
            who = hand.own(command.who)
            if hand.fight.running and hand.mine[who].at:
                raise NotAllowed("A token moves on its own turn. The GM can move it at any time.")
            return changed(command, who=who)
        case c.EndEffect():
            return ending(hand, command)
    raise NotAllowed("Only the GM can do that.")


def ending(hand: Hand, command: c.EndEffect) -> c.Command:
    """Players end what is on their own combatants, and what they caused on anyone."""
    seen = [who for who in hand.fight.in_order() if who.visible]
    held = [
        (who, effect)
        for who in list(map(hand.see, command.who)) or seen
        for effect in who.effects
        if not effect.secret and effect.answers_to(command.effect)
    ]
    theirs = [effect for who, effect in held if {who.id, effect.source} & hand.mine.keys()]
    if not theirs:
        raise NotAllowed("You have no such effect to end.")
    effect = theirs[0]
    bearers = tuple(who.id for who, each in held if each.id == effect.id)
    if not (effect.source in hand.mine or effect.partner or hand.mine.keys() >= set(bearers)):
        raise NotAllowed(f"Only its caster or the GM can end {effect.name} on others.")
    return changed(command, effect=effect.id, who=bearers)


def on_others(hand: Hand, command: c.Proposable) -> c.Command:
    if isinstance(command, c.Grapple):
        grab = changed(command, who=hand.own(command.who), target=hand.see(command.target).id)
        uphold(inability(hand.fight, hand.mine[grab.who], "grapple"), overruled=False)
        return c.Propose(who=grab.who, command=grab)
    fields: dict[str, object] = {"who": hand.ids(command.who)}
    if isinstance(command, c.Damage | c.Area | c.Heal | c.TempHp | c.AddEffect):
        fields["source"] = hand.own(command.source) if command.source else hand.me
    if isinstance(command, c.AddEffect) and command.clock:
        fields["clock"] = hand.see(command.clock).id
    if isinstance(command, c.Area):
        fields |= {"saved": hand.ids(command.saved), "totals": {}}
    command = changed(command, **fields)
    targets = [hand.fight.combatants[who] for who in command.who]
    if all(who.id in hand.mine for who in targets) and not isinstance(command, c.Area):
        return command
    if is_help(command) and all(who.in_party for who in targets):
        return command
    return c.Propose(who=hand.me, command=command)


def is_help(command: c.Proposable) -> bool:
    """What an ally need not be asked about."""
    match command:
        case c.AddEffect():
            return not is_harmful(command)
        case c.TempHp():
            return bool(command.amount)  # 0 takes them away.
    return isinstance(command, c.Heal | c.Stabilise)

"""Whether a combatant is in the fight, and whether the players know of it."""

import re
from collections.abc import Iterable
from dataclasses import replace

from .combatant import Combatant, OutReason
from .commands import Back, Hide, Out, Reveal
from .refusals import AgainstTheRules
from .state import Fight, Place
from .step import Step

NUMBERED = re.compile(r"(.*\S) ([0-9]{1,6})", re.DOTALL)
FATES: dict[OutReason, str] = {"dead": "is dead", "captured": "is captured", "fled": "flees"}


def take_out(step: Step, who: Combatant, reason: OutReason) -> None:
    who.out, who.delayed_in, who.readied = reason, None, None
    release(step.fight, who)
    step.say("out", who, f" {FATES[reason]}.")


def release(fight: Fight, who: Combatant) -> None:
    """End its grapples, and any spell that it was casting."""
    for each in fight.combatants.values():
        each.effects = tuple(
            effect
            for effect in each.effects
            if effect.partner != who.id
            and not (each is who and (effect.partner or effect.role == "casting"))
        )


def out(step: Step, command: Out) -> None:
    for who in step.find_all(command.who, command.side):
        if not (command.side and who.out):
            take_out(step, who, command.reason)


def back(step: Step, command: Back) -> None:
    gone = [who for who in step.find_all(command.who, command.side) if who.out]
    if command.side:  # A side that rallies does not raise its dead.
        gone = [who for who in gone if who.out != "dead"]
    if not gone:
        raise AgainstTheRules("Only someone who is out can come back.")
    for who in gone:
        who.out = None
        step.say("back", who, " is back in the fight.")


def withdraw(fight: Fight, who: Combatant) -> None:
    """Take it from its place and its turn. Effects that it counted down go on counting there."""
    place = fight.place_of(who)
    if not who.waiting:
        # In a readied action of a later round, its upkeep is still to come.
        counted = who.upkept if fight.turn_of(who) else who.came_up
        fight.order.insert(fight.index(place), Place(who.id, count=place.count, came_up=counted))
    place.members = tuple(member for member in place.members if member != who.id)
    if not place.members:
        fight.order = [each for each in fight.order if each is not place]
        fight.waiting = [each for each in fight.waiting if each is not place]
    for turn in fight.turns:
        turn.members = tuple(member for member in turn.members if member != who.id)
    who.delayed_in = who.readied = None
    who.returning = who.surprised = False
    release(fight, who)


def dismiss(step: Step, who: Combatant, how: str = "leaves the fight") -> None:
    fight = step.fight
    step.say("leave", who, f" {how}.", cr=who.stats.cr, xp=who.stats.xp)
    withdraw(fight, who)
    del fight.combatants[who.id]
    for each in fight.combatants.values():
        if each.master == who.id:
            each.master = None
        if each.readied and each.readied.watch and each.readied.watch.who == who.id:
            each.readied = replace(each.readied, watch=None)


def hide(step: Step, command: Hide) -> None:
    for who in step.find_all(command.who, command.side):
        who.hidden, who.until_turn = True, command.until_turn
        step.say("hide", who, " is hidden", " until its turn." if who.until_turn else ".")


def reveal(step: Step, command: Reveal) -> None:
    hidden = [who for who in step.find_all(command.who, command.side) if who.hidden]
    if not hidden:
        raise AgainstTheRules("Only someone who is hidden can be revealed.")
    for who in hidden:
        show(step, who)


def show(step: Step, who: Combatant) -> None:
    who.hidden = who.until_turn = False
    introduce(step.fight, who)
    step.say("join", who, " joins the fight.")


def split_number(name: str) -> tuple[str, int | None]:
    match = NUMBERED.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, None)


def introduce(fight: Fight, who: Combatant) -> None:
    """Give it the name that players will know. Its number tells of nobody that they cannot see."""
    if who.public_name or not who.visible:
        return
    stem, number = split_number(who.name)
    if number is None or (who.alias and not who.numbered):
        who.public_name = who.alias or who.name
        return
    stem = who.alias or stem
    others = [each for each in fight.combatants.values() if each is not who]
    seen = numbers_of(stem, (each.public_name for each in others))
    if who.lone and not seen:
        who.public_name = stem
        return
    unseen = numbers_of(stem, (each.name for each in others if not each.public_name))
    number -= sum(other < number for other in unseen)
    if who.numbered or number in seen:
        number = max(seen, default=0) + 1
    who.public_name = f"{stem} {number}"


def numbers_of(stem: str, names: Iterable[str]) -> set[int]:
    """The numbers that names of one kind carry. "Goblin" counts as "Goblin 1"."""
    alike = (split_number(name) for name in names if name.startswith(stem))
    return {number or 1 for each, number in alike if each == stem}


def introduce_all(fight: Fight) -> None:
    """Name everyone afresh as the fight starts, since players have seen nothing of the setup."""
    for who in fight.combatants.values():
        who.public_name = ""
    for who in sorted(fight.combatants.values(), key=lambda each: split_number(each.name)[1] or 0):
        introduce(fight, who)

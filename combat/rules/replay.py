"""Changing a result: the turn is played again from before it, with the GM's ruling in place.

While a fight holds a result that can be changed, it also holds how it was before that, and each
command since with the seed of its dice. For example, a sting hits, its poison save is answered,
and the victim is healed. Ruled a miss, the three are played again: the sting misses, the answer
finds no question and is passed over, and the healing stands.
"""

from collections.abc import Callable
from itertools import takewhile
from operator import attrgetter, eq
from typing import NamedTuple

from combat.rules.commands.base import Command
from combat.rules.commands.lookup import Lookup
from combat.rules.commands.step import Step
from combat.rules.model import limits
from combat.rules.model.copying import replace
from combat.rules.model.dice import Dice
from combat.rules.model.events import Event
from combat.rules.model.fight import Fight, Replay, Ruling, results_in
from combat.rules.model.refusals import AgainstTheRules, NoLongerOpen, Refusal
from combat.rules.registry import COMMAND
from combat.rules.roster.hero_changes import take_back
from combat.rules.roster.party import SyncParty, changes_between
from combat.rules.roster.restating import Restate
from combat.rules.sequence.delay import Resume
from combat.rules.sequence.owed_turns import owe_turns

Run = Callable[[Fight, Command | SyncParty, Dice, Lookup], Step]


def start_of(fight: Fight, replay: Replay) -> Fight:
    """The whole fight as it was."""
    start = replay.start
    order, known = start.order or fight.order, fight.combatants | start.combatants
    placed = (known[who] for place in (*order, *start.waiting) for who in place.members)
    everyone = sorted(placed, key=attrgetter("joined"))
    return replace(start, combatants={who.id: who for who in everyone}, order=order)


def replay_from(start: Fight, replay: Replay, now: Fight) -> Replay:
    """With that start, of which it leaves out what `now` still has."""
    changed = {id: who for id, who in start.combatants.items() if now.combatants.get(id) != who}
    order = [] if start.order == now.order else start.order
    bare = replace(start, combatants=changed, order=order, replay=None, rulings=())
    return replace(replay, start=bare)


def record(before: Fight, step: Step, command: Command | SyncParty, seed: int, run: Run) -> None:
    """Add a command to the replay, or begin one with it, or let go of one that is over."""
    after, replay, results = step.fight, before.replay, results_in(step.fight)
    goes_on = replay and len(replay.commands) < limits.REPLAYED and results & results_in(before)
    if replay and goes_on:
        start = start_of(before, replay)
    else:
        # `before_turn` is large, and needed only if a delayer steps in ahead, or still can.
        still_can = after.before_turn and after.marker == before.marker
        steps_in = still_can or isinstance(command, Resume)
        start = before if steps_in else replace(before, before_turn=None)
        replay = Replay(start)
        # This command may have finished an earlier result, and will need its rulings again.
        needed = results and results | results_in(before)
        after.rulings = tuple(each for each in after.rulings if each.about in needed)
    if not results:
        return
    if isinstance(command, SyncParty | Restate):
        # An edit on a page is no part of the turn, and is taken as made before it.
        edit = as_of(start, before, command) if isinstance(command, SyncParty) else command
        was, start = start, run(start, edit, step.dice.seeded(seed), step.lookup).fight
        if (present(was), present(before)) != (present(start), present(after)):
            start, replay = after, Replay(after)  # With a hero more or less, turns go another way.
    else:
        replay = replace(replay, commands=(*replay.commands, (command.to_json(), seed)))
    after.replay = replay_from(start, replay, after)


def record_owed(fight: Fight, skipped: tuple[str, ...]) -> None:
    """The last command got in ahead of these hidden creatures."""
    if replay := fight.replay:
        owed = ((len(replay.commands) - 1, who) for who in skipped)
        fight.replay = replace(replay, owed=(*replay.owed, *owed))


def present(fight: Fight) -> set[str]:
    return {who.id for who in fight.in_order()}


def as_of(start: Fight, now: Fight, sync: SyncParty) -> SyncParty:
    """The party, less what has happened to it since `start`."""
    changes = {change.character: change for change in changes_between(start, now)}
    heroes = (
        take_back(h, changes[h.character]) if h.character in changes else h for h in sync.heroes
    )
    return SyncParty(tuple(heroes))


class Played(NamedTuple):
    fight: Fight
    events: list[Event]
    refused: dict[int, Refusal]  # by the command's place


def play(start: Fight, replay: Replay, rulings: tuple[Ruling, ...], step: Step, run: Run) -> Played:
    played = Played(step.lookup.attach(replace(start, rulings=rulings)), [], {})
    for number, (sent, seed) in enumerate(replay.commands):
        command = COMMAND.validate_json(sent)
        try:
            taken = run(played.fight, command, step.dice.seeded(seed), step.lookup)
            played.events.extend(taken.events)
            played = played._replace(fight=taken.fight)
        except Refusal as refusal:
            if not isinstance(refusal, NoLongerOpen):
                played.refused[number] = refusal
        if skipped := [who for at, who in replay.owed if at == number]:
            played = played._replace(fight=played.fight.copy())
            owe_turns(Step(played.fight, step.dice), skipped)
    return played


def play_again(before: Fight, step: Step, run: Run) -> None:
    """Put the fight as the new ruling makes it, and log the lines that differ."""
    if (replay := before.replay) is None:
        return
    start, rulings = start_of(before, replay), step.fight.rulings
    old, new = (play(start, replay, each, step, run) for each in (before.rulings, rulings))
    if turn_in(new.fight) != turn_in(before):
        raise AgainstTheRules("That would change whose turn it is now. Undo goes back to it.")
    step.fight = replace(new.fight.copy(), rulings=rulings)
    step.fight.replay = replay_from(start, replay, step.fight)

    revision = step.events.pop()
    gone, fresh = differences(old.events, new.events, only_changes=revision.secret)
    step.events += [replace(revision, withdraws=tuple(each.digest for each in gone)), *fresh]
    for number in sorted(new.refused.keys() - old.refused.keys()):
        told = "A later step no longer applies: ", new.refused[number].line
        step.say("dropped", *told, topic="bookkeeping")


def play_after_reaction(before: Fight, step: Step, run: Run) -> Fight:
    """A recorded command has made a ruling, and last a mark by which it knows so when replayed.

    It gives the fight as that command left it.
    """
    mark, replay = step.fight.rulings[-1], step.fight.replay
    if replay is None or mark.about in results_in(replay.start):
        raise AgainstTheRules("That can no longer be changed. Undo goes back to it.")
    reacted = replace(step.fight, rulings=(*before.rulings, mark))
    announced, *rolls = step.events
    step.events = [announced]
    play_again(reacted, step, run)
    step.events[1:1] = rolls
    return reacted


def turn_in(fight: Fight) -> tuple[object, ...]:
    place = fight.place_of_turn()
    return fight.phase, fight.round, place.id if place else None


def differences(
    old: list[Event], new: list[Event], only_changes: bool
) -> tuple[list[Event], list[Event]]:
    """The lines to withdraw and to log: all from the first that differs, to keep their order.

    A secret ruling must not show by moving lines that players have read, so it has `only_changes`.
    """
    same = len(list(takewhile(bool, map(eq, old, new))))
    if only_changes:
        return [each for each in old if each not in new], [each for each in new if each not in old]
    return old[same:], new[same:]

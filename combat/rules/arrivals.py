"""Adding, changing and removing combatants, at any time."""

from collections.abc import Sequence

from . import health, limits
from .awareness import starts_flat_footed
from .clocks import close, limit_stay
from .combatant import Combatant, alone, id_of
from .commands import Add, Arrive, Edit, Remove
from .effects import begin_casting
from .harm import take_stock
from .initiative import admit, mind_the_turn
from .naming import introduce, numbers_of
from .refusals import AgainstTheRules, TooMany
from .standing import dismiss
from .state import Place
from .stats import Stats
from .step import Step, timed_event
from .timed import call_off
from .words import names, subject


def enlist(step: Step, who: Combatant) -> Combatant:
    fight = step.fight
    # There is always room for the party.
    if len(fight.combatants) >= limits.COMBATANTS and not who.character:
        raise TooMany(f"A fight can hold at most {limits.COMBATANTS:,} combatants.")
    fight.added += 1
    who.joined = fight.added
    fight.combatants[who.id] = who
    return who


def names_for(step: Step, command: Add) -> list[str]:
    if command.count is None:
        return [command.name]
    rolled = step.dice.roll(command.count)
    if rolled.working:
        step.say("roll", f"How many: {rolled.total}{rolled.aside}.", secret=True)
    count = min(max(1, rolled.total), limits.COMBATANTS + 1)
    present = (who.name for who in step.fight.combatants.values())
    last = max(numbers_of(command.name, present), default=0)
    if count == 1 and not last:
        return [command.name]
    return [f"{command.name} {last + number}" for number in range(1, count + 1)]


def hit_points(step: Step, command: Add | Edit, name: str) -> int | None:
    if not isinstance(command.hp, str):
        return command.hp
    rolled = step.dice.roll(command.hp)
    step.say("roll", f"Hit points of {name}: {max(1, rolled.total)}{rolled.aside}.", secret=True)
    return max(1, rolled.total)


def add(step: Step, command: Add) -> None:
    step.in_a_fight()
    master = step.find(command.master) if command.master else None
    whom = [recruit(step, command, name, master) for name in names_for(step, command)]
    if len(whom) == 1:
        whom[0].lone = whom[0].numbered
    lasts = None if command.rounds is None else max(1, step.dice.roll(command.rounds).total)
    if master:
        attend(step, whom, master, lasts, command.casting)
    elif command.group:
        send_in(step, command, whom, lasts)
    else:
        for who in whom:
            send_in(step, command, [who], lasts)


def recruit(step: Step, command: Add, name: str, master: Combatant | None) -> Combatant:
    who = Combatant(
        step.dice.new_id(),
        name,
        master.side if master else command.side,
        command.over(Stats(), hit_points(step, command, name)),
        creature=command.creature,
        master=id_of(master),
        notes=command.notes,
        hidden=command.hidden or command.until_turn,
        until_turn=command.until_turn,
        waiting=True,
        alias=command.public_name,
        numbered=name != command.name,
    )
    return enlist(step, who)


def send_in(step: Step, command: Add, whom: list[Combatant], lasts: int | None) -> None:
    """Give them a place: in the order, or among the waves that are still to come."""
    place = Place(step.dice.new_id(), tuple(who.id for who in whom), lasts=lasts)
    if command.total is not None:
        place.count = step.dice.roll(command.total).total
    step.fight.waiting.append(place)
    if command.arrives and command.arrives > step.fight.round:
        place.arrives = command.arrives
        step.say("schedule", names(whom), f" will arrive in round {place.arrives}.")
    else:
        bring_in(step, place)


def bring_in(step: Step, place: Place, at_the_top: bool = False) -> None:
    """From waiting into the order. A wave that comes as a round opens misses nothing of it."""
    fight, whom = step.fight, step.fight.members(place)
    fight.waiting = [each for each in fight.waiting if each is not place]
    for who in whom:
        who.waiting = False
        who.flat_footed = starts_flat_footed(fight, who)
        introduce(fight, who)
    company = " the party." if fight.phase == "camp" else " the fight."
    step.say("join", subject(whom, "joins", "join"), company, who=alone(whom))
    admit(step, place)
    if fight.running and not at_the_top:
        mind_the_turn(fight, place)
        for who in whom:
            who.arrived = fight.round
    limit_stay(step, whom, fight.current or whom[0], place.lasts)
    place.arrives = place.lasts = None


def attend(
    step: Step, whom: Sequence[Combatant], master: Combatant, lasts: int | None, casting: bool
) -> None:
    """A mount, a companion or a summons shares its master's place and turn."""
    fight, ids = step.fight, tuple(who.id for who in whom)
    if casting:
        spell = begin_casting(step, master, "a summons")
        fight.waiting.append(Place(step.dice.new_id(), ids, casting=spell.id, lasts=lasts))
        return
    fight.place_of(master).members += ids
    turn = fight.turn_of(master)
    if turn and not turn.readied:
        turn.members += ids
    for who in whom:
        who.waiting = False
        who.came_up, who.upkept, who.closed = master.came_up, master.upkept, master.closed
        who.delayed_in, who.returning = master.delayed_in, master.returning
        who.surprised = master.surprised
        who.flat_footed = not turn and lasts is None and starts_flat_footed(fight, who)
        introduce(fight, who)
        step.say("join", who, " joins the fight.")
    limit_stay(step, whom, master, lasts)


def arrive(step: Step, command: Arrive) -> None:
    who = step.find(command.who, waiting=True)
    if not (who.waiting and step.fight.place_of(who).arrives):
        raise AgainstTheRules(who, " is not waiting to arrive.")
    bring_in(step, step.fight.place_of(who))


def remove(step: Step, command: Remove) -> None:
    step.in_a_fight()
    if (place := timed_event(step.fight, command.who)) and place.event:
        call_off(step, place, place.event)
        return
    who = step.find(command.who, waiting=True)
    if step.fight.running and who.upkept == step.fight.round:
        close(step, who)
    dismiss(step, who)


def edit(step: Step, command: Edit) -> None:
    fight, who = step.fight, step.find(command.who, waiting=True)
    was, known_as = health.health(fight.rules, who), who.public_name
    who.stats = command.over(who.stats, hit_points(step, command, who.name))
    who.side = command.side or who.side
    who.notes = who.notes if command.notes is None else command.notes
    who.flat_footed &= not who.stats.uncanny_dodge
    name = command.name or who.name
    alias = who.alias if command.public_name is None else command.public_name
    if alias != who.alias or (name != who.name and not alias):
        who.public_name = ""
    if name != who.name:
        who.numbered = who.lone = False
    who.name, who.alias = name, alias
    introduce(fight, who)
    step.say("edit", "The GM edits ", who, ".", secret=True)
    if known_as and who.public_name != known_as:
        step.say("reveal", f"{known_as} turns out to be ", who, ".")
    if not who.waiting:
        take_stock(step, who, was)

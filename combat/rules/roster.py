"""Adding, changing, hiding and removing combatants."""

from . import limits
from .combatant import Combatant
from .commands import Add, Arrive, Back, Edit, Hide, Out, Remove, Reveal
from .damage import consequences
from .dice import Amount, Rolled
from .effects import begin_casting
from .health import hp, is_slain, lowest_living_hp
from .initiative import roll_count
from .naming import christen, number
from .order import event_named
from .presence import dismiss, enter
from .refusals import AgainstTheRules, TooMany
from .scene import Scene
from .state import Place
from .stats import Stats
from .words import names, party_only


def _roll_hp(scene: Scene, amount: Amount | None) -> Rolled | None:
    if amount is None:
        return None
    rolled = scene.dice.roll(amount)
    return Rolled(max(1, rolled.total), rolled.working) if rolled.working else rolled


def make_room(scene: Scene, count: int) -> None:
    if len(scene.fight.combatants) + count > limits.COMBATANTS:
        raise TooMany(f"A fight can hold at most {limits.COMBATANTS:,} combatants.")


def enlist(scene: Scene, name: str, side: str, stats: Stats) -> Combatant:
    """A new combatant, waiting for a place."""
    fight = scene.fight
    fight.added += 1
    who = Combatant(scene.new_id(), name, side, stats, joined=fight.added, waiting=True)
    fight.combatants[who.id] = who
    return who


def line_up(scene: Scene, members: list[Combatant]) -> Place:
    place = Place(scene.new_id(), tuple(who.id for who in members))
    scene.fight.waiting.append(place)
    return place


def _recruit(scene: Scene, command: Add, master: Combatant | None) -> list[tuple[Combatant, str]]:
    """The new combatants, each with the dice of its hit points."""
    called = [command.name]
    if command.count:
        count = max(1, scene.dice.roll(command.count).total)
        make_room(scene, count)
        called = number(command.name, count, [who.name for who in scene.fight.combatants.values()])
    make_room(scene, len(called))
    recruits = []
    for name in called:
        rolled = _roll_hp(scene, command.hp)
        stats = command.over(Stats(), rolled.total if rolled else None)
        who = enlist(scene, name, master.side if master else command.side, stats)
        who.master, who.creature = master.id if master else None, command.creature
        who.hidden, who.until_turn = command.hidden or command.until_turn, command.until_turn
        who.alias, who.numbered, who.notes = (
            command.public_name,
            name != command.name,
            command.notes,
        )
        dice = f" with {rolled.total} hp{rolled.aside}" if rolled and rolled.working else ""
        recruits.append((who, dice))
    return recruits


def add(scene: Scene, command: Add) -> None:
    fight = scene.fight
    master = scene.present(command.master) if command.master else None
    if command.rounds and not master:
        master = fight.current
        if not master:
            raise AgainstTheRules("A summons needs a `master`, on whose turn its time counts down.")
    recruits = _recruit(scene, command, master)
    everyone = [who for who, _ in recruits]
    later = command.casting or (command.arrives or 0) > max(fight.round, 0 if fight.running else 1)
    for who in everyone:
        who.waiting = later
    christen(fight)
    for who, dice in recruits:
        told = " waits to arrive" if later else " joins the fight"
        scene.say("join", who, told, party_only(who, dice), ".")
    for members in [everyone] if command.group or master else [[who] for who in everyone]:
        place = line_up(scene, members)
        place.group = command.name if command.group else ""
        place.lasts = max(1, scene.dice.roll(command.rounds).total) if command.rounds else None
        if command.total is not None and not master:
            roll_count(scene, place, command.total)
        if master and command.casting:
            place.casting = begin_casting(scene, master, "a summons").id
        elif later:
            place.arrives = command.arrives
        else:
            enter(scene, place, master, quiet=True)


def arrive(scene: Scene, command: Arrive) -> None:
    who = scene.find(command.who)
    place = scene.fight.place_of(who)
    if not place.arrives:
        raise AgainstTheRules(who, " is not in a waiting wave.")
    enter(scene, place)


def edit(scene: Scene, command: Edit) -> None:
    who = scene.find(command.who)
    if command.name and command.name != who.name:
        who.name, who.numbered = command.name, False
        who.public_name = who.public_name if who.alias else ""
    if command.public_name is not None and command.public_name != who.alias:
        who.alias, who.public_name = command.public_name, ""
    christen(scene.fight)
    who.side = command.side or who.side
    who.notes = who.notes if command.notes is None else command.notes
    with consequences(scene, who):
        rolled = _roll_hp(scene, command.hp)
        who.stats = command.over(who.stats, rolled.total if rolled else None)
        scene.say("edit", who, " is edited.", secret=True)


def remove(scene: Scene, command: Remove) -> None:
    place = event_named(scene.fight, command.who)
    if place and place.event:
        scene.say("schedule", f"{place.event.name}: called off.", secret=place.event.secret)
        place.event = None
    else:
        dismiss(scene, scene.find(command.who))


def out(scene: Scene, command: Out) -> None:
    told = {"dead": " is dead.", "captured": " is captured.", "fled": " flees."}[command.reason]
    for who in scene.chosen(command):
        if command.side and who.out:
            continue
        if command.reason != "dead" and who.out == "dead" and is_slain(scene.rules, who):
            raise AgainstTheRules(who, " is dead.")
        who.out, who.delayed_in, who.readied = command.reason, None, None
        scene.say("out", who, told)


def back(scene: Scene, command: Back) -> None:
    chosen = [who for who in scene.chosen(command) if who.out]
    if command.side:  # a side that rallies leaves its dead behind
        chosen = [who for who in chosen if who.out != "dead"] or chosen
    if not chosen:
        raise AgainstTheRules("Only someone who is out can come back.")
    for who in chosen:
        if is_slain(scene.rules, who) and (left := hp(who)) is not None:
            who.wounds = max(0, who.wounds - max(0, lowest_living_hp(who) - left))
            who.stable = (hp(who) or 0) < 0
        who.out = None
        scene.say("back", who, " is back in the fight.")


def hide(scene: Scene, command: Hide) -> None:
    chosen = scene.chosen(command)
    for who in chosen:
        who.hidden, who.until_turn = True, command.until_turn
    scene.say("hide", "Hidden from the players: ", names(chosen), ".", secret=True)


def reveal(scene: Scene, command: Reveal) -> None:
    chosen = [who for who in scene.chosen(command) if who.hidden]
    for who in chosen:
        who.hidden = who.until_turn = False
    christen(scene.fight)
    for who in chosen:
        scene.say("reveal", who, " appears.")

"""Initiative: totals, ties, and where a new count goes in the order."""

from .combatant import NEVER, Combatant
from .commands import Initiative, Tie
from .dice import Amount
from .figures import modifier
from .health import score
from .order import detach, seat_by, settle
from .refusals import AgainstTheRules
from .scene import Scene
from .state import Fight, Place
from .words import line, names, party_only

_ROLL_OFFS = 20  # loaded dice could tie for ever


def leader(fight: Fight, place: Place) -> Combatant:
    return fight.combatants[place.members[0]]


def tie_break(fight: Fight, place: Place) -> int:
    who = leader(fight, place)
    return score(who, "dex") or 0 if fight.rules.ties == "dex" else who.stats.initiative


def ambush_rank(fight: Fight, place: Place) -> tuple[int, int, int]:
    """Lowest first, in a surprise round that has no counts."""
    who = leader(fight, place)
    return -who.stats.initiative, -(score(who, "dex") or 0), who.joined


def seat_by_count(scene: Scene, place: Place) -> None:
    """Put an unseated place before the first that it beats. Nobody else moves."""
    fight = scene.fight
    if fight.countless:
        seat_by(fight, place, lambda other: ambush_rank(fight, place) < ambush_rank(fight, other))
    elif place.count is None:
        fight.order.append(place)
    else:
        seat_by(fight, place, lambda other: _beats(scene, place, other))
        rivals = [other for other in fight.order if other.members and other.count == place.count]
        if scene.rules.ties == "decide" and len(rivals) > 1:
            for rival in rivals:
                rival.tied = True


def _beats(scene: Scene, place: Place, other: Place) -> bool:
    fight = scene.fight
    if place.count is None or other.count is None:
        return other.count is None
    if place.count != other.count:
        return place.count > other.count
    mine, theirs = tie_break(fight, place), tie_break(fight, other)
    if mine != theirs:
        return mine > theirs
    if scene.rules.ties == "decide":
        return leader(fight, place).joined < leader(fight, other).joined
    return _wins_roll_off(scene, place, other)


def _wins_roll_off(scene: Scene, place: Place, other: Place) -> bool:
    """Each die is rolled once and kept; another is rolled only by those still tied."""
    for attempt in range(_ROLL_OFFS):
        missing = [each for each in (other, place) if len(each.roll_off) <= attempt]
        for each in missing:
            each.roll_off += (scene.dice.die(20),)
        mine, theirs = place.roll_off[attempt], other.roll_off[attempt]
        if missing:
            first, second = leader(scene.fight, other), leader(scene.fight, place)
            tied = f"Roll-off on {place.count}: "
            scene.say("tie", tied, first, f" {theirs}, ", second, f" {mine}.")
        if mine != theirs:
            return mine > theirs
    return False


def roll_count(
    scene: Scene, place: Place, total: Amount | None = None, die: int | None = None
) -> None:
    who = leader(scene.fight, place)
    rolled = scene.dice.check(modifier(scene.rules, who, "initiative"), total, die)
    if rolled.total != place.count:
        place.roll_off = ()
    place.count, place.tied = rolled.total, False
    working = party_only(who, rolled.aside)
    place.reason = line(f"rolled {rolled.total}", working)
    everyone = names(scene.fight.members(place))
    scene.say("initiative", "Initiative for ", everyone, f": {rolled.total}", working, ".")


def set_count(
    scene: Scene, place: Place, total: Amount | None = None, die: int | None = None
) -> Place:
    """Give a seated place a new total, and move it to where that belongs."""
    fight = scene.fight
    if fight.countless or place in fight.waiting:
        roll_count(scene, place, total, die)
        return place
    if fight.running:
        place = detach(scene, fight.members(place))
    else:
        fight.order.remove(place)
    roll_count(scene, place, total, die)
    seat_by_count(scene, place)
    return place


def time_arrival(fight: Fight, place: Place) -> None:
    """A latecomer above the turn, or added at last call, first acts next round."""
    late = fight.phase == "last_call"
    if fight.turns:
        late = fight.order.index(place) < fight.order.index(fight.place(fight.turns[0].place))
    place.came_up = fight.round if late else NEVER
    for who in fight.members(place):
        who.came_up = who.upkept = who.closed = place.came_up


def initiative(scene: Scene, command: Initiative) -> None:
    fight = scene.fight
    place = fight.place_of(scene.find(command.who))
    asked = scene.withdraw(lambda p: p.kind == "initiative" and p.who in place.members)
    late = asked and fight.running and not any(each.acted_at for each in fight.members(place))
    if late and command.total is None and command.die is None:
        return  # a latecomer keeps the roll that was made for them
    place = set_count(scene, place, command.total, command.die)
    if late:
        time_arrival(fight, place)


def collect(scene: Scene, ask: bool = True) -> None:
    """Roll for those with no total, or where they are the party's, ask."""
    fight = scene.fight
    asked = {prompt.who for prompt in fight.prompts if prompt.kind == "initiative"}
    for place in [place for place in fight.order if place.members and place.count is None]:
        hero = next((each for each in fight.members(place) if each.is_player_character), None)
        if not (hero and ask):
            set_count(scene, place)
        elif hero.id not in asked:
            scene.ask("initiative", hero)
    missing = {member for place in fight.order if place.count is None for member in place.members}
    scene.withdraw(lambda prompt: prompt.kind == "initiative" and prompt.who not in missing)


def order_for_ambush(fight: Fight) -> None:
    occupied = sorted((p for p in fight.order if p.members), key=lambda p: ambush_rank(fight, p))
    fight.order = occupied + [place for place in fight.order if not place.members]


def order_by_totals(scene: Scene) -> None:
    """Leave the order of a surprise round for that of the totals that were kept."""
    fight = scene.fight
    occupied = [place for place in fight.order if place.members]
    empty = [place for place in fight.order if not place.members]
    fight.order = sorted(empty, key=lambda place: (place.count is not None, -(place.count or 0)))
    for place in sorted(occupied, key=lambda place: leader(fight, place).joined):
        seat_by_count(scene, place)


def tie(scene: Scene, command: Tie) -> None:
    fight = scene.fight
    who = scene.present(command.who)
    place = fight.place_of(who)
    if not place.tied or fight.countless:
        raise AgainstTheRules(who, " has no tie to settle.")
    if command.swap_with:
        other = fight.place_of(scene.present(command.swap_with))
        if not other.tied or other.count != place.count:
            raise AgainstTheRules("Only those tied on the same count can swap.")
        here, there = fight.order.index(place), fight.order.index(other)
        fight.order[here], fight.order[there] = other, place
    tied = [leader(fight, p) for p in fight.order if p.members and p.count == place.count]
    settle(fight, place)
    scene.say("tie", f"The tie on {place.count} is settled: ", names(tied), ", in that order.")

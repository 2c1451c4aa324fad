"""Which rows a command has left as they were, so that only the others are worked out again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from combat.rules.effects.endings import names_a_turn
from combat.rules.model.combatant import Combatant
from combat.rules.model.fight import Fight
from combat.screens.view_models.rows import EventRow, Row

# Those whom an effect's tag can name, or whose turns it counts by.
mentioned = attrgetter("source", "clock", "partner")
clock = attrgetter("clock")


@dataclass
class LastRows:
    """The rows that one kind of viewer was last shown, and what they were drawn from."""

    fight: Fight | None = None
    flanked: Mapping[str, Sequence[Combatant]] = field(default_factory=dict)
    rows: Sequence[Row | EventRow] = ()

    def unchanged(
        self, fight: Fight, flanked: Mapping[str, Sequence[Combatant]], gm: bool
    ) -> dict[str, Row]:
        before = self.fight
        if before is None or setting(before) != setting(fight):
            return {}
        changed = changed_ids(before, fight)
        stale = {*changed, *flanked, *self.flanked}
        renamed = {id for id in changed if identity(before, id) != identity(fight, id)}
        new_round = before.round != fight.round
        for who in fight.combatants.values():
            names = renamed and not all(map(renamed.isdisjoint, map(mentioned, who.effects)))
            # Only the GM's rows say when each effect ends.
            timed = gm and (new_round or not changed.isdisjoint(map(clock, who.effects)))
            times = timed and any(map(names_a_turn, who.effects))
            # What a readier or a delayer is offered hangs on whose turn it is.
            if names or times or who.readied or who.delaying:
                stale.add(who.id)
        return {row.id: row for row in self.rows if row.id not in stale and isinstance(row, Row)}


def identity(fight: Fight, id: str) -> tuple[object, ...] | None:
    """All that another's row can take from a combatant."""
    who = fight.combatants.get(id)
    return (who.name, who.public_name, who.hidden, who.waiting, who.in_party) if who else None


def setting(fight: Fight) -> tuple[object, ...]:
    """What bears on every row."""
    return fight.rules, fight.phase, fight.countless


def changed_ids(before: Fight, after: Fight) -> set[str]:
    """Of combatants and places. Those in a turn, and the tied, always count as changed."""
    was, now = before.combatants, after.combatants
    changed = {id for id, who in now.items() if was.get(id) is not who} | (was.keys() - now.keys())
    changed.update(id for turn in (*before.turns, *after.turns) for id in turn.members)
    places = {place.id: place for place in before.order}
    for place in after.order:
        # A group's first row is the first that can be seen, so its members hang together.
        moved = places.pop(place.id, None) is not place
        if moved or place.tied or not changed.isdisjoint(place.members):
            changed.update((place.id, *place.members))
    return changed | places.keys()

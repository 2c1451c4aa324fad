"""Undo, redo and reset, over stored states. No step is replayed, so dice stay as they fell."""

from collections.abc import Iterator
from dataclasses import replace

from combat.encounters import hero_sync, snapshots, sql
from combat.encounters.commit import Outcome, Retraced
from combat.encounters.fight_cache import read_dumped
from combat.encounters.snapshots import steps
from combat.models import Encounter, Entry, heroes
from combat.rules import storage
from combat.rules.history import Redo, Undo
from combat.rules.model.fight import Fight
from combat.rules.model.refusals import Refusal, WrongPhase
from combat.rules.roster.hero_changes import HeroChange
from combat.rules.roster.party import hero_of, present, vitals_of
from combat.rules.storage import Dumped

STEPS_KEPT = 500
# Old snapshots are deleted in batches, which spares most commands a query.
BATCH = 200


class NothingThere(Refusal):
    """There is no step to undo or to redo."""


class NotYetSeen(Refusal):
    """The step to undo is another's, and came after the Undo was sent."""


def make_room(encounter: Encounter) -> None:
    """For a new step."""
    if encounter.redos:
        sql.drop_redos(encounter)
        encounter.redos = 0
    if encounter.undos >= STEPS_KEPT + BATCH:
        oldest = steps(encounter).order_by("version")[:BATCH]
        Entry.objects.filter(id__in=oldest.values("id")).update(snapshot=None)
        encounter.undos -= BATCH
    encounter.undos += 1


def forget(encounter: Encounter) -> None:
    steps(encounter).update(snapshot=None)
    encounter.undos = encounter.redos = 0


def retrace(encounter: Encounter, command: Undo | Redo, sender: str) -> Outcome:
    """Swap the present state with the one that the nearest step holds."""
    undo = isinstance(command, Undo)
    entry = sql.nearest_step(encounter, undone=not undo)
    if entry is None or entry.snapshot is None:
        raise NothingThere(f"There is nothing to {command.type}.")
    dumped = read_dumped(encounter)
    step = Retraced(entry, snapshots.unpack(bytes(entry.snapshot), dumped.data))
    seen = command.version if isinstance(command, Undo) else None
    if seen is not None and entry.version > seen and entry.sender != sender:
        raise NotYetSeen(f"A player has just acted: “{step.words}” Undo again to take that back.")

    now, fight = dumped.fight, Dumped.read(step.state, dumped).fight
    undoing = [*heroes.load_changes(entry.hero_changes), *as_guests(fight, now)]
    fight, _, changes = hero_sync.step_back(encounter, now, fight, undoing)
    entry.undone, entry.hero_changes = undo, heroes.dump_changes(changes)
    back = 1 if undo else -1
    encounter.undos -= back
    encounter.redos += back
    return Outcome(fight, restores=True, retraced=step)


def as_guests(then: Fight, now: Fight) -> Iterator[HeroChange]:
    """What happened to heroes who had no character yet, which no entry has recorded."""
    for who in present(now).values():
        if (guest := then.combatants.get(who.id)) and not guest.character:
            yield HeroChange(replace(hero_of(who), vitals=vitals_of(guest)), hero_of(who))


def reset(encounter: Encounter) -> Outcome:
    """Back to the state in which it left setup. This too can be undone."""
    if encounter.phase == "setup" or encounter.prepared is None:
        raise WrongPhase("Only a fight that has started can be reset.")
    # A fight that was played to its end has happened, and the party keeps its wounds.
    undoing = [] if encounter.phase == "ended" else changes_since_start(encounter)
    fight, _, changes = hero_sync.sync(encounter, storage.load(bytes(encounter.prepared)), undoing)
    make_room(encounter)
    return Outcome(fight, can_be_undone=True, hero_changes=changes, restores=True)


def changes_since_start(encounter: Encounter) -> list[HeroChange]:
    """The latest first. Edits are corrections to a sheet, and are left out."""
    entries = encounter.entries.filter(undone=False).order_by("-version")
    start = entries.filter(command__type="start").values_list("version", flat=True).first()
    played = entries.filter(version__gte=start or 0, hero_changes__isnull=False)
    stored = played.exclude(command__type="edit").values_list("hero_changes", flat=True)
    return [change for changes in stored for change in heroes.load_changes(changes)]

"""A command's way from a viewer to the database."""

import json
from dataclasses import replace
from uuid import UUID

from django.db import transaction

from combat import broadcast
from combat.access import Viewer
from combat.models import Campaign, Encounter
from combat.play import history, ledger, party, spotlight
from combat.play.ledger import Step
from combat.play.scenes import DICE, Scene, read
from combat.rules import storage
from combat.rules.commands import Add, Answer, Command, Redo, Reset, Undo, to_json
from combat.rules.engine import apply
from combat.rules.events import Event
from combat.rules.permission import as_player
from combat.rules.refusals import NotAllowed, Refusal, WrongPhase
from combat.rules.state import Fight

BEFORE_A_FIGHT = ("setup", "camp")


class StaleTurn(Refusal):
    """The command was meant for a turn that is over."""


@transaction.atomic
def submit(encounter_id: UUID, command: Command, viewer: Viewer) -> Scene:
    """Carry out a command, or raise a `Refusal` and change nothing."""
    encounter, repeated = ledger.lock(viewer.campaign_id, encounter_id, command.key, viewer.sender)
    before, was_live = read(encounter), encounter.live
    if repeated:
        return Scene(encounter, before)
    if command.turn not in (None, encounter.turn):
        raise StaleTurn("The turn has moved on since that was sent, so it was not carried out.")
    check_standing(encounter, command, viewer)

    step = Step(before, json.loads(to_json(command)), sender=viewer.sender, key=command.key)
    retraced = ""
    if isinstance(command, Undo | Redo):
        fight, entry = history.retrace(encounter, undo=isinstance(command, Undo))
        step = replace(step, fight=fight, leaps=True)
        retraced = entry.events[0]["gm"] if entry.events else entry.command["type"]
    elif isinstance(command, Reset):
        fight = as_prepared(encounter)
        step = replace(step, fight=fight, snapshot=history.remember(encounter), leaps=True)
    else:
        fight, events = carry_out(encounter, before, command, viewer)
        step = replace(step, fight=fight, events=events, snapshot=history.remember(encounter))

    spotlight.follow(encounter, before, fight)
    if fight.phase == "camp" or (step.leaps and follows_the_party(encounter, fight)):
        # Who is at the table is not something that undo takes back.
        step = replace(step, fight=party.muster(encounter.campaign, fight)[0])
    return replace(ledger.record(encounter, before, step, was_live=was_live), retraced=retraced)


def check_standing(encounter: Encounter, command: Command, viewer: Viewer) -> None:
    """Refuse what this viewer may not do in this encounter, whatever the rules would say."""
    in_camp = encounter.phase == "camp"
    if in_camp and encounter.campaign.encounters.filter(live=True).exists():
        raise WrongPhase("The party is in a fight. End that first, or do this there.")
    if viewer.role == "gm":
        return
    if viewer.role != "player":
        raise NotAllowed("This screen only watches.")
    if not (encounter.live or in_camp):
        raise NotAllowed("That fight is not the one at the table.")
    if encounter.phase == "setup" and not isinstance(command, Answer):
        raise NotAllowed("The fight has not begun.")
    if isinstance(command, Undo | Redo | Reset):
        raise NotAllowed(f"Only the GM can {command.type}.")
    if isinstance(command, Add) and command.creature:
        raise NotAllowed("Only the GM can add from the bestiary.")


def carry_out(
    encounter: Encounter, fight: Fight, command: Command, viewer: Viewer
) -> tuple[Fight, list[Event]]:
    arrivals: list[Event] = []
    if fight.phase in BEFORE_A_FIGHT:
        fight, arrivals = party.muster(encounter.campaign, fight)
    if viewer.role == "player":
        command = as_player(fight, command, viewer.characters)
    fight, events = apply(fight, command, DICE)
    return fight, [*arrivals, *events]


def as_prepared(encounter: Encounter) -> Fight:
    if encounter.phase in BEFORE_A_FIGHT or encounter.prepared is None:
        raise WrongPhase("Only a fight that has started can be reset.")
    return storage.load(bytes(encounter.prepared))


def follows_the_party(encounter: Encounter, fight: Fight) -> bool:
    return encounter.live or fight.phase in BEFORE_A_FIGHT


def open_scene(encounter: Encounter) -> Scene:
    """An encounter to show. One that has yet to start takes in the party as it is now."""
    fight = read(encounter)
    if fight.phase in BEFORE_A_FIGHT and party.muster(encounter.campaign, fight)[0] is not fight:
        return muster(encounter)
    return Scene(encounter, fight)


@transaction.atomic
def muster(stale: Encounter, *, going_live: bool = False) -> Scene:
    encounter, _ = ledger.lock(stale.campaign_id, stale.id)
    before, was_live = read(encounter), encounter.live
    if going_live and not was_live and spotlight.wants_the_table(before):
        spotlight.take(encounter)
    fight, events = before, list[Event]()
    if follows_the_party(encounter, before):
        fight, events = party.muster(encounter.campaign, before)
    if fight is before and encounter.live == was_live:
        return Scene(encounter, before)
    step = Step(fight, {"type": "muster"}, events)
    return ledger.record(encounter, before, step, was_live=was_live)


def go_live(encounter: Encounter) -> None:
    """Bring the table back to an unfinished fight that a later one displaced."""
    muster(encounter, going_live=True)


@transaction.atomic
def party_changed(campaign: Campaign) -> None:
    for encounter in campaign.encounters.filter(live=True).only("campaign"):
        muster(encounter)
    broadcast.campaign_changed(campaign.id)

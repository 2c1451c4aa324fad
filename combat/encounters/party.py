"""Steps that nobody commands: an encounter takes in the party as it is now."""

from django.db import transaction

from combat import broadcast
from combat.encounters import commit, hero_sync, live_encounter
from combat.encounters.commit import Outcome
from combat.encounters.fight_cache import EncounterState, read
from combat.models import Campaign, Encounter


def current_state(encounter: Encounter) -> EncounterState:
    """An encounter to show, with the party as it is now."""
    fight = read(encounter)
    return (
        sync_party(encounter)
        if hero_sync.is_behind(encounter, fight)
        else EncounterState(encounter, fight)
    )


@transaction.atomic
def party_changed(campaign: Campaign) -> None:
    """To be called after any change to a character that no command made."""
    campaign.lock()
    hero_sync.next_revision(campaign)
    update_screens(campaign)


def update_screens(campaign: Campaign) -> None:
    for encounter in campaign.encounters.filter(live=True).only("campaign"):
        sync_party(encounter)
    broadcast.campaign_changed(campaign.id)


@transaction.atomic
def go_live(stale: Encounter) -> None:
    """Bring the screens back to an unfinished fight that a later one displaced."""
    encounter, _ = commit.lock(stale.campaign_id, stale.id)
    before = read(encounter)
    if not encounter.live and live_encounter.should_be_live(before):
        live_encounter.make_live(encounter)
        fight, events, _ = hero_sync.catch_up(encounter, before)
        commit.record(encounter, Outcome(fight, events))


@transaction.atomic
def sync_party(stale: Encounter) -> EncounterState:
    encounter, _ = commit.lock(stale.campaign_id, stale.id)
    before = read(encounter)
    fight, events, changes = hero_sync.catch_up(encounter, before)
    if changes:  # A hero took over a row that the GM had filled in.
        broadcast.campaign_changed(encounter.campaign_id)
    if fight is not before:
        return commit.record(encounter, Outcome(fight, events))
    encounter.save(update_fields=["party_revision"])
    return EncounterState(encounter, before)

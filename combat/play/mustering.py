"""Steps that nobody commands: an encounter takes in the party as it is now."""

from django.db import transaction

from combat import broadcast
from combat.models import Campaign, Encounter
from combat.play import ledger, party, spotlight
from combat.play.ledger import Outcome
from combat.play.scenes import Scene, read


def open_scene(encounter: Encounter) -> Scene:
    """An encounter to show, with the party as it is now."""
    fight = read(encounter)
    return muster(encounter) if party.is_behind(encounter, fight) else Scene(encounter, fight)


@transaction.atomic
def party_changed(campaign: Campaign) -> None:
    """To be called after any change to a character that no command made."""
    campaign.lock()
    party.next_revision(campaign)
    update_screens(campaign)


def update_screens(campaign: Campaign) -> None:
    for encounter in campaign.encounters.filter(live=True).only("campaign"):
        muster(encounter)
    broadcast.campaign_changed(campaign.id)


@transaction.atomic
def go_live(stale: Encounter) -> None:
    """Bring the screens back to an unfinished fight that a later one displaced."""
    encounter, _ = ledger.lock(stale.campaign_id, stale.id)
    before = read(encounter)
    if not encounter.live and spotlight.wants_the_table(before):
        spotlight.take(encounter)
        fight, events, _ = party.catch_up(encounter, before)
        ledger.record(encounter, before, Outcome(fight, events))


@transaction.atomic
def muster(stale: Encounter) -> Scene:
    encounter, _ = ledger.lock(stale.campaign_id, stale.id)
    before = read(encounter)
    fight, events, changes = party.catch_up(encounter, before)
    if changes:  # A hero took over a row that the GM had filled in.
        broadcast.campaign_changed(encounter.campaign_id)
    if fight is not before:
        return ledger.record(encounter, before, Outcome(fight, events))
    encounter.save(update_fields=["party_revision"])
    return Scene(encounter, before)

"""Making encounters."""

from django.db import transaction
from django.db.models import Max

from combat.encounters import hero_sync
from combat.encounters.fight_cache import read, stored
from combat.models import Campaign, Encounter
from combat.rules import storage
from combat.rules.model.fight import Fight
from combat.rules.storage import Dumped


@transaction.atomic
def create_encounter(
    campaign: Campaign, name: str, fight: Fight | None = None, notes: str = ""
) -> Encounter:
    campaign.lock()
    fight = hero_sync.sync(Encounter(campaign=campaign), fight or Fight(campaign.rule_set)).fight
    last = campaign.encounters.aggregate(last=Max("position", default=0))["last"]
    return campaign.encounters.create(
        name=name,
        notes=notes,
        position=last + 1,
        party_revision=campaign.party_revision,
        **stored(Dumped.of(fight)),
    )


def copy_encounter(encounter: Encounter, campaign: Campaign, name: str) -> Encounter:
    """A new encounter with the creatures that this one had in setup."""
    started = encounter.phase != "setup" and encounter.prepared
    fight = storage.load(bytes(started or encounter.state))
    fight.prompts = ()
    return create_encounter(campaign, name, fight, encounter.notes)


def live_fight(campaign: Campaign) -> Fight | None:
    encounter = campaign.encounters.filter(live=True).first()
    return read(encounter) if encounter else None


def camp(campaign: Campaign) -> Encounter:
    """Where the party stands between fights, so that the same commands and screens serve there."""
    fresh = {"name": "Between fights", **stored(Dumped.of(Fight(campaign.rule_set, "camp")))}
    return campaign.encounters.get_or_create(phase="camp", defaults=fresh)[0]

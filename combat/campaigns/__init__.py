"""What happens around fights: campaigns, their parties and seats, and building encounters."""

from django.db import transaction
from django.db.models import QuerySet

from combat import broadcast, encounters, portraits
from combat.bestiary.sheet import MAX_NAME
from combat.models import Campaign, Encounter


def create_campaign(gm_id: int, name: str, preset: str = "pathfinder") -> Campaign:
    return Campaign.objects.create(owner_id=gm_id, name=name, rules={"preset": preset, "house": {}})


def copy_name(name: str) -> str:
    suffix = " (copy)"
    return name[: MAX_NAME - len(suffix)] + suffix


@transaction.atomic
def duplicate(original: Campaign) -> Campaign:
    """The same game for another table: a rested party without players, and fights yet to be run."""
    copy = Campaign.objects.create(
        owner_id=original.owner_id,
        name=copy_name(original.name),
        rules=original.rules,
        health_shown=original.health_shown,
        turn_seconds=original.turn_seconds,
        presets=original.presets,
    )
    for character in original.party.all():
        twin = copy.party.create(
            name=character.name, sheet=character.sheet, off_sheet=character.off_sheet
        )
        portraits.copy(copy.owner_id, *map(portraits.of_character, (character.id, twin.id)))
    for encounter in fights(original).filter(archived=False).order_by("created_at"):
        encounters.copy_encounter(encounter, copy, encounter.name)
    return copy


def fights(campaign: Campaign) -> QuerySet[Encounter]:
    """A campaign's encounters, without the one that holds the party between fights."""
    return campaign.encounters.exclude(phase="camp")


@transaction.atomic
def delete(campaign: Campaign) -> None:
    campaign.lock()
    broadcast.campaign_changed(campaign.id)
    campaign.delete()


@transaction.atomic
def delete_fight(encounter: Encounter) -> None:
    encounter.campaign.lock()
    broadcast.campaign_changed(encounter.campaign_id)
    encounter.delete()

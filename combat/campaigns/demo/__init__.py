"""A made-up campaign, so that a new GM sees a fight running before they have typed anything."""

import tomllib
from importlib.resources import files
from typing import Any

from django.db import transaction

from combat import access, encounters, portraits
from combat.bestiary import shipped
from combat.bestiary.adding import add_command
from combat.bestiary.readers import pictures
from combat.bestiary.sheet import Sheet
from combat.campaigns import create_campaign
from combat.models import Campaign, Character, Encounter
from combat.rules.sequence.phases import Next, Start

FILES = files(__package__)


@transaction.atomic
def start(gm_id: int) -> Encounter:
    """Make the demo campaign, and play its first encounter into round 1."""
    demo = tomllib.loads(FILES.joinpath("campaign.toml").read_text("utf-8"))
    campaign = create_campaign(gm_id, demo["name"])
    for hero in demo["heroes"]:
        character = Character(campaign=campaign)
        character.stat_block = Sheet(**hero)
        character.save()
        picture = pictures.read(FILES.joinpath(f"{hero['name'].lower()}.webp").read_bytes())
        portraits.change(gm_id, portraits.of_character(character.id), picture)
    first, *_ = [_prepare(campaign, plan) for plan in demo["encounters"]]
    for command in Start(), Next():
        encounters.submit(first.id, command, access.gm_viewer(campaign))
    return first


def _prepare(campaign: Campaign, plan: dict[str, Any]) -> Encounter:
    encounter = encounters.create_encounter(campaign, plan["name"])
    for key, count in plan["creatures"].items():
        reference = shipped.PREFIX + key
        add = add_command(shipped.monsters()[reference], reference, count=count)
        encounters.submit(encounter.id, add, access.gm_viewer(campaign))
    return encounter

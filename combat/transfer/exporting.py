"""Writing a GM's data out. Links, seats, devices and the undo history stay behind."""

import json
from collections import defaultdict
from typing import Any

from django.db.models import QuerySet

from combat import portraits
from combat.bestiary import library
from combat.bestiary.models import Creature
from combat.bestiary.readers.pictures import as_text
from combat.models import Campaign, Encounter, Entry, Portrait
from combat.transfer.schema import FORMAT, EntryData

SETTINGS = (
    "name",
    "rules",
    "health_shown",
    "turn_seconds",
    "presets",
    "xp_track",
    "summons",
    "joining_locked",
    "archived",
)


def bestiary(gm_id: int) -> dict[str, Any]:
    return _export(gm_id, library.creatures(gm_id), _of_creatures(gm_id))


def campaign(campaign: Campaign, *, whole_bestiary: bool = False) -> dict[str, Any]:
    """A campaign, with the creatures that its encounters refer to or else with all of them."""
    encounters = _encounters(campaign)
    creatures = library.creatures(campaign.owner_id)
    pictures = _of_creatures(campaign.owner_id)
    if not whole_bestiary:
        states = (each[key] for each in encounters for key in ("state", "prepared") if each[key])
        combatants = [
            who for state in states for who in state["fight"].get("combatants", {}).values()
        ]
        subjects = {portraits.of_creature(who.get("creature", "")) for who in combatants}
        subjects |= {
            portraits.of_name(who["name"], ally) for who in combatants for ally in (True, False)
        }
        pictures = pictures.filter(subject__in=subjects)
        used = {who.get("creature", "") for who in combatants} | {*campaign.summon_list.added}
        creatures = creatures.filter(reference__in=used)
    of_party = portraits.stored(campaign.owner_id).filter(character__campaign=campaign)
    faces = dict(of_party.values_list("character", "large"))
    party = [
        {
            "id": character.id,
            "sheet": character.stat_block.dump(),
            "off_sheet": character.off_sheet,
            "vitals": character.vitals,
            "xp": character.xp,
            "absent": character.absent,
            "master": character.master_id,
            "portrait": as_text(faces[character.id]) if character.id in faces else None,
        }
        for character in campaign.party.all()
    ]
    settings = {name: getattr(campaign, name) for name in SETTINGS}
    return {
        **_export(campaign.owner_id, creatures, pictures),
        "campaign": {**settings, "party": party, "encounters": encounters},
    }


def _of_creatures(gm_id: int) -> QuerySet[Portrait]:
    return portraits.stored(gm_id).filter(character=None).order_by("subject")


def _export(
    gm_id: int, creatures: QuerySet[Creature], pictures: QuerySet[Portrait]
) -> dict[str, Any]:
    listed = list(creatures.order_by("name", "reference").values("reference", "sheet"))
    licence = library.licence(gm_id) if listed else ""
    shown = [
        {"subject": subject, "picture": as_text(large)}
        for subject, large in pictures.values_list("subject", "large")
    ]
    return {
        "sixseconds_format": FORMAT,
        "creatures": listed,
        "portraits": shown,
        "licence": licence,
    }


def _encounters(campaign: Campaign) -> list[dict[str, Any]]:
    encounters = list(campaign.encounters.order_by("created_at"))
    entries = Entry.objects.filter(encounter__campaign=campaign, undone=False).order_by("version")
    logs = defaultdict(list)
    for entry in entries.values("encounter", *EntryData.model_fields):
        row: dict[str, Any] = dict(entry)
        row["command"].pop("key", None)
        logs[row.pop("encounter")].append(row)
    return [_encounter(encounter, logs[encounter.id]) for encounter in encounters]


def _encounter(encounter: Encounter, log: list[dict[str, Any]]) -> dict[str, Any]:
    return {
        "name": encounter.name,
        "notes": encounter.notes,
        "position": encounter.position,
        "award": encounter.award,
        "created_at": encounter.created_at,
        "went_live_at": encounter.went_live_at,
        "live": encounter.live,
        "archived": encounter.archived,
        "version": encounter.version,
        "state": json.loads(bytes(encounter.state)),
        "prepared": json.loads(bytes(encounter.prepared)) if encounter.prepared else None,
        # No lock is held, so a running fight may have moved on since its state was read.
        "log": [entry for entry in log if entry["version"] <= encounter.version],
    }

"""Reading an exported file back in: all of it, or none."""

import gzip
import io
import json
import re
import uuid
import zlib
from typing import Any

from django.db import transaction
from pydantic import BaseModel, StrictInt, ValidationError

from combat import broadcast, portraits
from combat.bestiary import library
from combat.bestiary.readers.limits import MAX_UNPACKED, Unreadable
from combat.bestiary.readers.text import decode
from combat.encounters import format_1
from combat.encounters.fight_cache import stored
from combat.models import Campaign, Character, Encounter, Entry, Portrait, heroes
from combat.rules import storage
from combat.rules.storage import Dumped
from combat.transfer.schema import (
    FORMAT,
    CampaignData,
    CharacterData,
    EncounterData,
    Export,
    fight_in,
)

_UUID = re.compile(r'(?<=")[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}(?=")')


class Unrestorable(Exception):
    """Its message is for the GM."""


class _ExportHeader(BaseModel):
    sixseconds_format: StrictInt


def parse(data: bytes) -> Export:
    try:
        text = decode(_unpacked(data))
        header = _ExportHeader.model_validate_json(text)
    except (Unreadable, ValidationError) as error:
        raise Unrestorable("This is not a Six Seconds export, or not a whole one.") from error
    if header.sixseconds_format > FORMAT:
        raise Unrestorable("This file is from a newer version of Six Seconds. Upgrade to open it.")
    # The original characters may still be on this server, so every mention gets a new id.
    fresh = uuid.uuid4()
    text = _UUID.sub(lambda old: str(uuid.uuid5(fresh, old[0])), text)
    try:
        return Export.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        where, why = ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")
        raise Unrestorable(f"This export cannot be used. At {where[:200]}: {why[:200]}") from error


def restore(gm_id: int, export: Export) -> tuple[Campaign | None, int]:
    """Add the campaign as a new one, and count the creatures that are new."""
    # Rows are made first: running fights wait for as long as the transaction lasts.
    campaign = _campaign(gm_id, export.campaign) if export.campaign else None
    party: list[Character] = []
    rows: list[Encounter] = []
    entries: list[Entry] = []
    if campaign and export.campaign:
        party = [_character(campaign, each) for each in export.campaign.party]
        for each in export.campaign.encounters:
            rows.append(_encounter(campaign, each))
            log = _entries(rows[-1], each)
            if export.sixseconds_format == 1:
                format_1.upgrade_entries(rows[-1], log)
            entries += log
        if export.sixseconds_format == 1:
            format_1.upgrade_party(party, rows)
    with transaction.atomic():
        new = library.restore(gm_id, {each.reference: each.sheet for each in export.creatures})
        if export.licence and not library.licence(gm_id):
            library.keep_licence(gm_id, export.licence)
        if campaign:
            campaign.save()
            for character in party:  # One by one, since the party stands in order of creation.
                character.save()
            Encounter.objects.bulk_create(rows, batch_size=100)
            Entry.objects.bulk_create(entries, batch_size=500)
        # A picture that the GM already has for a creature stays.
        Portrait.objects.bulk_create(_portraits(gm_id, export), 20, ignore_conflicts=True)
    if export.portraits:
        broadcast.gm_changed(gm_id)
    return campaign, new


def _portraits(gm_id: int, export: Export) -> list[Portrait]:
    party = export.campaign.party if export.campaign else []
    found = [(portraits.of_character(each.id), each.portrait) for each in party]
    found += [(each.subject, each.picture) for each in export.portraits]
    return [portraits.row(gm_id, subject, picture) for subject, picture in found if picture]


def _unpacked(data: bytes) -> bytes:
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_UNPACKED + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise Unrestorable("This compressed file is damaged.") from error
    if len(data) > MAX_UNPACKED:
        raise Unrestorable(f"This file unpacks to more than {MAX_UNPACKED // 2**20} MB.")
    return data


def _campaign(gm_id: int, data: CampaignData) -> Campaign:
    settings = data.model_dump(mode="json", exclude={"party", "encounters"}, exclude_unset=True)
    return Campaign(owner_id=gm_id, **settings)


def _character(campaign: Campaign, data: CharacterData) -> Character:
    vitals: Any = data.model_dump(mode="json", include={"vitals"}, exclude_defaults=True)
    character = Character(id=data.id, campaign=campaign, absent=data.absent, **vitals)
    character.master_id = data.master
    character.stat_block = data.sheet
    character.off_sheet, character.xp = data.off_sheet, data.xp
    return character


def _encounter(campaign: Campaign, data: EncounterData) -> Encounter:
    return Encounter(
        campaign=campaign,
        prepared=storage.dump(fight_in(data.prepared)) if data.prepared else None,
        turn_began=data.version,
        **stored(Dumped.of(fight_in(data.state))),
        award=data.award and data.award.model_dump(mode="json"),
        **data.model_dump(exclude={"state", "prepared", "log", "award"}),
    )


def _entries(encounter: Encounter, data: EncounterData) -> list[Entry]:
    return [
        Entry(
            encounter=encounter,
            events=json.loads(storage.dump_events(entry.events)),
            hero_changes=heroes.dump_changes(entry.hero_changes or ()),
            **entry.model_dump(exclude={"events", "hero_changes"}),
        )
        for entry in data.log
    ]

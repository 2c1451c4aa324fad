"""Mends the characters' sheets, and the defences that encounters copied from sheets."""

import json
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F

from combat.bestiary.migrations._stuck_headings import mended

STUCK = " offense"


def mend_characters(apps: Apps, schema_editor: object) -> None:
    for character in apps.get_model("combat", "Character").objects.all():
        if (sheet := mended(character.sheet)) != character.sheet:
            character.sheet = sheet
            character.save(update_fields=["sheet"])
            campaign = apps.get_model("combat", "Campaign").objects.filter(id=character.campaign_id)
            campaign.update(party_revision=F("party_revision") + 1)


def mend_encounters(apps: Apps, schema_editor: object) -> None:
    encounters = apps.get_model("combat", "Encounter").objects
    for column in ("state", "prepared"):
        for key, stored in encounters.values_list("id", column).iterator():
            if stored and f'{STUCK}"'.encode() in bytes(stored):
                state = json.loads(bytes(stored))
                for who in state["fight"].get("combatants", {}).values():
                    mend_stats(who.get("stats", {}))
                encounters.filter(id=key).update(**{column: json.dumps(state).encode()})


def mend_stats(stats: dict[str, Any]) -> None:
    for reduction in stats.get("dr", ()):
        bypass = f" {reduction.get('bypass', '')}".removesuffix(STUCK)
        reduction["bypass"] = bypass.strip()
    for name in stats.keys() & {"immunities", "vulnerabilities"}:
        stats[name] = [word.removesuffix(STUCK) for word in stats[name]]


class Migration(migrations.Migration):
    dependencies = [("combat", "0006_experience_and_notes")]

    operations = [
        migrations.RunPython(mend_characters, migrations.RunPython.noop),
        migrations.RunPython(mend_encounters, migrations.RunPython.noop),
    ]

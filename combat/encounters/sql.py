"""The statements that every command runs, those that heroes and undo add, and the resync's.

They are put together once, since having the ORM build them each time slows a turn by half.
"""

import json
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import (
    BinaryField,
    BooleanField,
    CharField,
    Field,
    IntegerField,
    JSONField,
    Model,
)
from pydantic_core import to_json

from combat.models import Campaign, Encounter, Entry

M = TypeVar("M", bound=Model)
Fields = Sequence["Field[Any, Any]"]

# Every driver takes the values of these as they are.
PLAIN = (BinaryField, BooleanField, CharField, IntegerField)
# `prepared` is as large as the state, and dates are slow to parse.
SELDOM_WANTED = ("prepared", "notes", "position", "award", "archived", "created_at", "went_live_at")
ENCOUNTER = [field for field in Encounter._meta.concrete_fields if field.name not in SELDOM_WANTED]
CHANGING = [
    field for field in ENCOUNTER if field.name not in ("id", "campaign", "name", "public_clock")
]
CLOCK_CHARACTERS = 48
CHANGED_AT = Campaign._meta.get_field("changed_at")
ENTRY = [field for field in Entry._meta.concrete_fields if field.name not in ("id", "events")]


def listed(fields: Fields, form: str = '"{}"') -> str:
    return ", ".join(form.format(field.column) for field in fields)


COLUMNS = listed(ENCOUNTER, 'e."{}"')
SELECT = f"""
    SELECT {COLUMNS}, EXISTS(
        SELECT 1 FROM combat_entry WHERE encounter_id = e.id AND "key" = %s AND sender = %s
    ) AS repeated,
    c.party_revision, c.changed_at
    FROM combat_encounter e JOIN combat_campaign c ON c.id = e.campaign_id
    WHERE e.id = %s AND c.id = %s
"""
ASSIGNMENTS = listed(CHANGING, '"{}" = %s')
UPDATE = f"UPDATE combat_encounter SET {ASSIGNMENTS}, public_clock = %s WHERE id = %s"
INSERT = f"INSERT INTO combat_entry ({listed(ENTRY)}, events) VALUES ({listed(ENTRY, '%s')}, %s)"
VERSIONS = """
    SELECT REPLACE(CAST(e.id AS text), '-', ''), e.version, c.changed_at
    FROM combat_encounter e JOIN combat_campaign c ON c.id = e.campaign_id WHERE e.id IN ({})
"""
UPDATE_VITALS = "UPDATE combat_character SET vitals = %s WHERE id = %s"
UPDATE_REVISION = "UPDATE combat_campaign SET party_revision = %s WHERE id = %s"
DROP_REDOS = """
    UPDATE combat_entry SET snapshot = NULL
    WHERE encounter_id = %s AND undone = %s AND snapshot IS NOT NULL
"""
STEP = [field for field in Entry._meta.concrete_fields if field.name != "created_at"]
NEAREST_STEP = f"""
    SELECT {listed(STEP)} FROM combat_entry
    WHERE encounter_id = %s AND undone = %s AND snapshot IS NOT NULL ORDER BY version {{}} LIMIT 1
"""
RETRACED = [field for field in ENTRY if field.name in ("snapshot", "undone", "hero_changes")]
RETRACED_ASSIGNMENTS = listed(RETRACED, '"{}" = %s')
UPDATE_RETRACED = f"UPDATE combat_entry SET {RETRACED_ASSIGNMENTS} WHERE id = %s"


def as_stored(id: UUID) -> str:
    """SQLite stores this form, and PostgreSQL reads it."""
    return id.hex


def values(row: Model, fields: Fields) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]  # `connection` looks this up again at every use.
    prepared = []
    for field in fields:
        value = getattr(row, field.attname)
        if isinstance(field, JSONField) and value is not None:
            value = to_json(value).decode()
        elif not isinstance(field, PLAIN) and value is not None:
            value = field.get_db_prep_save(value, database)
        prepared.append(value)
    return prepared


def from_row(model: type[M], fields: Fields, row: Sequence[Any]) -> M:
    parsed = [
        json.loads(column) if column and isinstance(field, JSONField) else field.to_python(column)
        for field, column in zip(fields, row, strict=True)
    ]
    return model.from_db(DEFAULT_DB_ALIAS, [field.attname for field in fields], parsed)


def select(
    campaign_id: UUID, encounter_id: UUID, key: str | None, sender: str
) -> tuple[Encounter, bool]:
    """An encounter, and whether this sender has used this key in it."""
    asked = [key, sender, as_stored(encounter_id), as_stored(campaign_id)]
    with connection.cursor() as cursor:  # `objects.raw` takes longer to set up than this to run.
        cursor.execute(SELECT, asked)
        row = cursor.fetchone()
    if row is None:
        raise Encounter.DoesNotExist
    *columns, repeated, revision, changed_at = row
    encounter = from_row(Encounter, ENCOUNTER, columns)
    # Stored in UTC, which SQLite does not say.
    encounter.turn_began_at = encounter.turn_began_at.replace(tzinfo=UTC)
    known = campaign_id, revision, CHANGED_AT.to_python(changed_at).replace(tzinfo=UTC)
    encounter.campaign = Campaign.from_db(
        DEFAULT_DB_ALIAS, ["id", "party_revision", "changed_at"], known
    )
    return encounter, bool(repeated)


def save(encounter: Encounter, entry: Entry, events: bytes) -> None:
    """The entry's events are JSON already."""
    # SQLite writes all of a row again if its size changes, and a time's digits vary.
    clock = to_json(encounter.public_clock).decode().ljust(CLOCK_CHARACTERS)
    with connection.cursor() as cursor:
        cursor.execute(UPDATE, [*values(encounter, CHANGING), clock, as_stored(encounter.id)])
        cursor.execute(INSERT, [*values(entry, ENTRY), events.decode()])


def save_vitals(vitals: Mapping[str, bytes]) -> None:
    """As JSON, by the ids of their characters."""
    rows = [(each.decode(), as_stored(UUID(id))) for id, each in vitals.items()]
    with connection.cursor() as cursor:
        cursor.executemany(UPDATE_VITALS, rows)


def save_revision(campaign: Campaign) -> None:
    with connection.cursor() as cursor:
        cursor.execute(UPDATE_REVISION, [campaign.party_revision, as_stored(campaign.id)])


def drop_redos(encounter: Encounter) -> None:
    with connection.cursor() as cursor:
        cursor.execute(DROP_REDOS, [as_stored(encounter.id), True])


def nearest_step(encounter: Encounter, undone: bool) -> Entry | None:
    """The one that Undo would take back, or with `undone` the one that Redo would make again."""
    with connection.cursor() as cursor:
        query = NEAREST_STEP.format("ASC" if undone else "DESC")
        cursor.execute(query, [as_stored(encounter.id), undone])
        row = cursor.fetchone()
    return from_row(Entry, STEP, row) if row else None


def save_retraced(entry: Entry) -> None:
    with connection.cursor() as cursor:
        cursor.execute(UPDATE_RETRACED, [*values(entry, RETRACED), entry.id])


class Version(NamedTuple):
    version: int
    changed_at: datetime  # of its campaign


def versions(encounters: Sequence[UUID]) -> dict[str, Version]:
    """By the hex of their ids."""
    if not encounters:
        return {}
    with connection.cursor() as cursor:
        query = VERSIONS.format(", ".join(["%s"] * len(encounters)))
        cursor.execute(query, list(map(as_stored, encounters)))
        return {id: Version(version, at.replace(tzinfo=UTC)) for id, version, at in cursor}

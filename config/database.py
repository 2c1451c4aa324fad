"""Bringing the database up to date, backing it up and restoring it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts.models import GM
from config.folder import lock

FIRST_GM = "gm"
MIGRATION_LOCK = 0x5135EC  # Any number does, if all processes use the same one.


def prepare() -> None:
    with one_process_at_a_time():
        migrate()
        if not GM.objects.exists():
            GM.objects.create_user(FIRST_GM)


@contextmanager
def one_process_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with lock(settings.DATA_DIR):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


def migrate() -> None:
    executor = MigrationExecutor(connection)
    applied, graph = executor.loader.applied_migrations, executor.loader.graph
    if applied.keys() - graph.nodes.keys():
        raise CommandError(
            "This data was saved by a newer version of Six Seconds, and has been left as it is. "
            "Upgrade Six Seconds, or restore a backup from before the upgrade."
        )
    if not executor.migration_plan(graph.leaf_nodes()):
        return
    if applied and connection.vendor == "sqlite":
        print(f"Backed up to {back_up(dated_file('before-upgrade'))}")
    print("Upgrading the database." if applied else "Creating the database.", flush=True)
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def dated_file(label: str) -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    return folder / f"{datetime.now().astimezone():%Y-%m-%d-%H%M%S-%f}-{label}.sqlite3"


def back_up(target: Path) -> Path:
    """Writes a consistent copy while others go on writing."""
    source = sqlite_file()
    if not source.exists():
        raise CommandError(f"There is no database in {source.parent} to back up.")
    if target.exists():
        raise CommandError(f"{target} is already there. Give the name of a new file.")
    target.parent.mkdir(parents=True, exist_ok=True)
    target.touch(mode=0o600)
    try:
        copy(source, target)
    except CommandError:
        target.unlink()
        raise
    return target.resolve()


def restore(source: Path) -> None:
    """Goes through SQLite, since a copied file would be mixed with the old write-ahead log."""
    try:
        with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=rw", uri=True)) as backup:
            backup.execute(f"SELECT 1 FROM {GM._meta.db_table}")
    except sqlite3.Error as error:
        raise CommandError(f"{source} is not a Six Seconds backup ({error}).") from error
    if sqlite_file().exists():
        print(f"What was there is kept as {back_up(dated_file('before-restore'))}")
    copy(source, sqlite_file())


def copy(source: Path, target: Path) -> None:
    try:
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
            old.backup(new)
    except sqlite3.Error as error:
        raise CommandError(f"Could not copy {source} to {target}: {error}.") from error


def sqlite_file() -> Path:
    if connection.vendor != "sqlite":
        raise CommandError("This server uses PostgreSQL: use pg_dump and pg_restore.")
    return Path(connection.settings_dict["NAME"])

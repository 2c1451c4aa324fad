"""The database is backed up unasked, and a ruined one leads to a good backup."""

import os
import re
import shlex
import shutil
import signal
import sqlite3
import sys
from contextlib import closing

import pytest
from django.core.management import CommandError

from config import commands
from config.storage import backups
from config.storage.database import check_or_create_file
from tests.config.databases import gms, query, zero_a_page
from tests.support.game import Game
from tests.support.programs import wait_until


def truncate(database):
    database.write_bytes(database.read_bytes()[: database.stat().st_size // 2])


def replace_with_a_blank_one(database):
    database.unlink()
    query(database, "VACUUM")


RUINS = {
    "overwritten": lambda database: database.write_text("not a database " * 100),
    "zeroed": lambda database: database.write_bytes(bytes(database.stat().st_size)),
    "one page zeroed": zero_a_page,
    "truncated": truncate,
    "emptied": lambda database: database.write_bytes(b""),
    "blank": replace_with_a_blank_one,
    "deleted": lambda database: database.unlink(),
}
each_ruin = pytest.mark.parametrize("ruin", RUINS.values(), ids=RUINS)


def daily(folder):
    return sorted(folder.glob("backups/*-daily.sqlite3"))


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*.sqlite3*")}


def rename_the_gm(database, name):
    query(database, f"UPDATE accounts_gm SET username = '{name}'")


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_a_server_backs_up_when_it_starts_and_when_its_terminal_closes(stopped):
    shutil.rmtree(stopped.data / "backups")
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The server would inherit a `nohup`.
    with stopped:
        assert gms(wait_until(lambda: daily(stopped.data))[-1]) == ["gm"]
        rename_the_gm(stopped.database, "ana")
        stopped.process.send_signal(signal.SIGHUP)
        assert stopped.process.wait(20) == 0
    assert gms(daily(stopped.data)[-1]) == ["ana"]


def test_a_server_that_stays_up_keeps_backing_up(folder, stopped, monkeypatch):
    names, backed_up = iter(["ana", "bo"]), []

    def an_hour_passes(seconds):
        backed_up.extend(gms(daily(folder)[-1]))
        rename_the_gm(stopped.database, next(names))

    monkeypatch.setattr(backups, "sleep", an_hour_passes)
    with pytest.raises(StopIteration):
        backups.back_up_hourly()
    assert backed_up == ["gm", "ana", "bo"]


@pytest.mark.parametrize("year", [2001, 2999])
def test_ten_days_are_kept_and_no_other_backup_is_dropped(folder, year):
    asked_for = commands.backup(None)
    daily(folder)[0].unlink()
    others = [folder / f"backups/{year}-01-{day}-daily.sqlite3" for day in range(10, 25)]
    for file in others:
        shutil.copy(asked_for, file)
    backups.back_up_today()
    assert [file for file in others if file.exists()] == others[-9:]
    assert (len(daily(folder)), asked_for.exists()) == (10, True)


@each_ruin
def test_a_ruined_database_is_never_kept_as_a_backup(folder, stopped, caplog, ruin):
    before = contents(folder / "backups")
    ruin(stopped.database)
    backups.back_up_today()
    assert "The daily backup failed" in caplog.text
    with pytest.raises(CommandError):
        commands.backup(None)
    assert contents(folder / "backups") == before


@each_ruin
def test_a_ruined_backup_is_not_restored(folder, ruin):
    backup = commands.backup(None)
    ruin(backup)
    before = contents(folder)
    with pytest.raises(CommandError, match="not a Six Seconds backup that can be restored"):
        commands.restore(backup)
    assert contents(folder) == before


@each_ruin
def test_a_ruined_database_names_the_newest_good_backup_which_restores(folder, stopped, ruin):
    os.utime(daily(folder)[0], (0, 0))
    rename_the_gm(stopped.database, "ana")
    good = commands.backup(None)
    zero_a_page(commands.backup(None))
    ruin(stopped.database)
    before = contents(folder)

    with pytest.raises(CommandError, match=re.escape(f'sixseconds restore "{good}"')):
        check_or_create_file()
    assert contents(folder) == before

    commands.restore(good)
    check_or_create_file()
    assert gms(stopped.database) == ["ana"]
    kept = [file.read_bytes() for file in folder.glob("damaged/*")]
    assert kept == [data for file, data in before.items() if file == stopped.database]


def test_an_emptied_database_with_no_backup_is_not_begun_afresh(folder, stopped):
    shutil.rmtree(folder / "backups")
    stopped.database.write_bytes(b"")
    with pytest.raises(CommandError, match=r"(?s)is empty.*no good backup.*To start again"):
        check_or_create_file()


def test_the_log_of_a_lost_database_is_not_mixed_into_the_restored_one(folder, stopped):
    log = folder / "sixseconds.sqlite3-wal"
    with closing(sqlite3.connect(stopped.database)) as crashed:
        crashed.execute("SELECT 1 FROM accounts_gm")
        rename_the_gm(stopped.database, "ana")
        left_behind = log.read_bytes()
    stopped.database.unlink()
    log.write_bytes(left_behind)
    commands.restore(daily(folder)[0])
    assert gms(stopped.database) == ["gm"]


def test_the_command_that_a_refused_start_prints_brings_the_games_back(stopped):
    with stopped:
        game = Game(stopped)
        before = game.begin()
        stopped.stop()
        zero_a_page(stopped.database)
        advice = re.search(r"sixseconds (restore .*)", stopped.fail_to_start())[1]
        stopped.last_line(*shlex.split(advice))
        stopped.start()
        assert game.read() == before


def test_a_backup_made_while_serving_can_be_restored_after_a_crash(stopped):
    with stopped:
        rename_the_gm(stopped.database, "ana")
        backup = stopped.last_line("backup")
        rename_the_gm(stopped.database, "bo")
        stopped.kill()
    stopped.last_line("restore", backup)
    (kept,) = stopped.data.glob("backups/*before-restore*")
    assert (gms(stopped.database), gms(kept)) == (["ana"], ["bo"])


def test_screens_follow_a_backup_that_is_restored_while_serving(stopped):
    with stopped:
        game = Game(stopped)
        game.begin()
        backup = stopped.last_line("backup")
        with game.table_socket() as screen:
            game.send("next")
            screen.sees("Orc acts")
            stopped.last_line("restore", backup)
            screen.sees("Ana acts")
            game.send("delay", who="Ana")
            screen.sees("Orc acts")


def test_an_upgrade_backs_up_first(stopped):
    query(stopped.database, "DROP TABLE django_session")
    query(stopped.database, "DELETE FROM django_migrations WHERE app = 'sessions'")
    sessions = "SELECT name FROM sqlite_master WHERE name = 'django_session'"
    with stopped:
        (backup,) = stopped.data.glob("backups/*before-upgrade*")
    assert (gms(backup), query(backup, sessions)) == (["gm"], [])
    assert query(stopped.database, sessions)

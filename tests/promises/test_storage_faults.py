"""When the database cannot be written, a command is refused in plain words and nothing changes."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import islice

import pytest

from tests.support.game import Game

BLOW = {"who": "Orc", "amount": 1}


@contextmanager
def full_disk(server):
    """No file of the server's can take another byte."""
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit the files of a process that is running.")
    pid, size = server.process.pid, resource.RLIMIT_FSIZE
    usual = resource.prlimit(pid, size)
    resource.prlimit(pid, size, (0, usual[1]))
    yield
    resource.prlimit(pid, size, usual)


@contextmanager
def locked_database(server):
    with closing(sqlite3.connect(server.database)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


def patiently(socket, **command):
    """The error that answers a command, after the heartbeats that go on while it waits."""
    socket.link.send(json.dumps({"id": 0, "ask": "command", "command": command}))
    messages = map(json.loads, islice(socket.link, 30))
    return next(message["error"] for message in messages if "id" in message)


@pytest.mark.parametrize(("fault", "cause"), [(full_disk, "disk"), (locked_database, "locked")])
def test_a_command_that_cannot_be_saved_says_why_and_changes_nothing(fresh_server, fault, cause):
    game = Game(fresh_server)
    before = game.begin()

    with game.gm_socket() as gm, ThreadPoolExecutor() as pool:
        with fault(fresh_server):
            posted = pool.submit(game.post, "damage", key="by API", **BLOW)
            errors = patiently(gm, type="damage", key="by socket", **BLOW), posted.result().text
            assert posted.result().status_code == 503
            assert all(cause in error and "The fight is as it was" in error for error in errors)
            assert game.read() == before
            assert fresh_server.gm.get(game.gm_path).status_code == 200

        assert "error" not in gm.send("damage", key="by socket", **BLOW)
        game.send("damage", key="by API", **BLOW)
        game.send("next")
        gm.sees("Orc acts")

    fresh_server.restart()
    assert (game.read()["version"], game.who("Orc")["hp"]) == (before["version"] + 3, 8)

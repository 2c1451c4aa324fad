"""When the database cannot be written, a command is refused in plain words and nothing changes."""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from tests.support.faults import full_disk, locked_database
from tests.support.game import Game

HIT = {"who": "Orc", "amount": 1}


def patiently(socket, **command):
    """The error that answers a command, after the heartbeats that go on while it waits."""
    socket.link.send(json.dumps({"id": 0, "ask": "command", "command": command}))
    messages = map(json.loads, islice(socket.link, 30))
    return next(message["error"] for message in messages if "id" in message)


@pytest.mark.parametrize(("fault", "cause"), [(full_disk, "disk"), (locked_database, "locked")])
def test_a_command_that_cannot_be_saved_says_why_and_changes_nothing(server, fault, cause):
    game = Game(server)
    before = game.begin()

    with game.gm_socket() as gm, ThreadPoolExecutor() as pool:
        with fault(server):
            posted = pool.submit(game.post, "damage", key="by API", **HIT)
            errors = patiently(gm, type="damage", key="by socket", **HIT), posted.result().text
            assert posted.result().status_code == 503
            assert all(cause in error and "The fight is as it was" in error for error in errors)
            assert game.read() == before
            assert server.gm.get(game.gm_path).status_code == 200

        assert "error" not in gm.send("damage", key="by socket", **HIT)
        game.send("damage", key="by API", **HIT)
        game.send("next")
        gm.sees("Orc acts")

    server.restart()
    assert (game.read()["version"], game.who("Orc")["hp"]) == (before["version"] + 3, 8)

"""PostgreSQL stops, restarts, or loses its link in the middle of a commit."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.game import Game
from tests.support.programs import wait_until
from tests.support.proxy import Proxy
from tests.support.server import Server

HIT = {"who": "Orc", "amount": 1}


class CommitCutter(Proxy):
    """Once given a `plan`, breaks the link at the next COMMIT."""

    plan = None

    def deliver(self, data, source, sink):
        at_commit = self.plan and b"COMMIT" in data
        # "Q" starts the query. If that is let through, it is the answer that is cut.
        if not at_commit or (data.startswith(b"Q") and self.plan["commits"]):
            sink.sendall(data)
        else:
            plan, self.plan = self.plan, None
            if plan["stays_down"]:
                self.drop()
            else:
                sink.shutdown(socket.SHUT_RDWR)
                source.shutdown(socket.SHUT_RDWR)


@pytest.fixture(scope="module")
def link(postgres):
    with CommitCutter(postgres) as link:
        yield link


@pytest.fixture(scope="module")
def server(postgres, link, tmp_path_factory):
    url = postgres.new_database().replace(f":{postgres.port}/", f":{link.port}/")
    with Server(tmp_path_factory.mktemp("outages"), {"DATABASE_URL": url}) as server:
        server.expects_tracebacks = True
        yield server


@pytest.fixture
def game(server):
    game = Game(server)
    game.begin()
    return game


def together(job, times):
    start = threading.Barrier(times)
    with ThreadPoolExecutor(times) as pool:
        return list(pool.map(lambda _: (start.wait(), job())[1], range(times)))


def test_while_it_is_away_taps_are_refused_and_none_lands_later(game, link):
    """A socket here gives up after a few heartbeats, so a tap that hangs fails the test."""
    with game.gm_socket() as gm, game.table_socket() as screen:
        link.drop()
        errors = [gm.send("damage", **HIT)["error"] for _ in range(10)]
        answers = together(lambda: game.post("damage", **HIT), 5)
        assert {answer.status_code for answer in answers} == {503}
        assert {*errors, *(answer.json()["error"] for answer in answers)} == {
            "That could not be saved (the database is not answering). "
            "The fight is as it was: try again."
        }
        link.restore()
        wait_until(lambda: "error" not in gm.send("next"), seconds=10)
        screen.sees("Orc acts")
    assert game.who("Orc")["hp"] == 10


def test_the_first_commands_after_an_idle_restart_land(game, postgres):
    with game.gm_socket() as gm:
        assert "error" not in gm.send("damage", **HIT)
    together(game.read, 12)  # Fills the pool with connections for the restart to break.
    postgres.stop()
    postgres.start()
    with game.gm_socket() as gm:
        assert "error" not in gm.send("damage", **HIT)
    game.send("damage", **HIT)
    assert game.who("Orc")["hp"] == 7


@pytest.mark.parametrize("commits", [True, False], ids=["after", "before"])
def test_a_command_whose_link_is_cut_at_the_commit_lands_once(game, link, commits):
    with game.gm_socket() as gm:
        link.plan = {"commits": commits, "stays_down": False}
        assert "error" not in gm.send("damage", **HIT)
        assert link.plan is None
        link.plan = {"commits": commits, "stays_down": False}
        game.send("damage", **HIT)
        assert link.plan is None
    assert game.who("Orc")["hp"] == 8


def test_if_the_link_stays_cut_the_answer_does_not_say_that_nothing_happened(game, link):
    link.plan = {"commits": True, "stays_down": True}
    answer = game.post("damage", key="once", **HIT)
    link.restore()
    assert answer.status_code == 503
    assert "see whether it happened" in answer.text
    wait_until(lambda: game.server.api.get(game.api_path).is_success)
    assert game.who("Orc")["hp"] == 9
    game.send("damage", key="once", **HIT)
    assert game.who("Orc")["hp"] == 9

"""The server is killed with signal 9 while the API, a dashboard and a phone all send commands."""

import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from random import Random
from sqlite3 import connect

import httpx
import pytest
from websockets import ConnectionClosed

from tests.support.game import Game
from tests.support.programs import wait_until
from tests.support.soak import SOAK

KILLS = 200 if SOAK else 2
HP = 99_999


class Sender:
    """Takes one hit point at a time from a combatant of its own, so its wounds count its blows."""

    def __init__(self, game, name, line):
        self.game, self.name, self.line = game, name, line
        self.acknowledged = 0

    @property
    def landed(self):
        return HP - self.game.who(self.name)["hp"]

    def strike(self, send, number):
        answer = send("damage", who=self.name, amount=1, key=f"{self.name} {number}")
        assert "error" not in answer, answer

    def strike_until_cut_off(self):
        with suppress(httpx.TransportError, ConnectionClosed), self.line() as send:
            while True:
                self.strike(send, self.acknowledged + 1)
                self.acknowledged += 1

    def send_again(self):
        """The last command that was answered, and then twice the one that was not."""
        with self.line() as send:
            for ahead in 0, 1, 1:
                self.strike(send, self.acknowledged + ahead)
        self.acknowledged += 1


@contextmanager
def through_the_api(game):
    yield game.send


@contextmanager
def through(socket):
    with socket:
        yield socket.send


def kill_amid_commands(server, senders, delay):
    before = {sender: sender.acknowledged for sender in senders}
    with ThreadPoolExecutor(len(senders)) as pool:
        running = [pool.submit(sender.strike_until_cut_off) for sender in senders]
        try:
            wait_until(lambda: all(each.acknowledged > before[each] for each in senders))
            time.sleep(delay)
        finally:
            server.kill()
            for each in running:
                each.result()


@pytest.mark.soak
def test_a_kill_loses_nothing_acknowledged_and_a_command_sent_again_lands_once(server):
    game = Game(server, cast=[{"name": name, "hp": HP} for name in ("Orc", "Rat")])
    phone = game.join("Ana")
    game.send("edit", who="Ana", hp=HP)
    game.send("initiative", who="Ana", total=20)
    first = game.begin()["version"]
    senders = [
        Sender(game, "Orc", lambda: through_the_api(game)),
        Sender(game, "Rat", lambda: through(game.gm_socket())),
        Sender(game, "Ana", lambda: through(game.phone_socket(phone))),
    ]
    random, unanswered = Random(6), Counter()

    for _ in range(KILLS):
        kill_amid_commands(server, senders, delay=random.uniform(0, 0.1))
        server.start()
        for sender in senders:
            ahead = sender.landed - sender.acknowledged
            assert ahead in (0, 1)
            unanswered["had been saved" if ahead else "had not"] += 1
            sender.send_again()
            assert sender.landed == sender.acknowledged

    commands = sum(sender.acknowledged for sender in senders)
    assert game.read()["version"] == first + commands
    with closing(connect(server.database)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    print(f"\n{KILLS} kills, {commands} commands. Of those left unanswered: {dict(unanswered)}")


def test_the_server_stops_when_asked_to_in_the_middle_of_commands(server):
    game = Game(server)
    with game.gm_socket() as gm:
        for number in range(150):
            gm.link.send(json.dumps({"id": number, "ask": "command", "command": {"type": "roll"}}))
        gm.until(lambda message: message.get("id") == 5)
        server.process.terminate()
        server.process.wait(20)
    server.start()
    assert game.read()["version"] > 5

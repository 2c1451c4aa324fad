"""Measuring and reporting."""

import statistics
import time
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from tests.support.game import Game
from tests.support.server import Server

HEROES = ("Ana", "Bo", "Cy", "Dara", "Eli")


def p95(samples):
    return statistics.quantiles(samples, n=20, method="inclusive")[-1]


def spread(samples):
    return f"p50 {statistics.median(samples):.1f} ms, p95 {p95(samples):.1f} ms"


def report(name, figure):
    print(f"  {name:<62} {figure}", flush=True)


def timed(work, times=40):
    """Milliseconds for each of several calls, after one to warm up."""
    work()
    samples = []
    for _ in range(times):
        began = time.perf_counter()
        work()
        samples.append((time.perf_counter() - began) * 1000)
    return samples


@contextmanager
def running(kind=Server, **options):
    with TemporaryDirectory() as folder, kind(folder, **options) as server:
        yield server


def fight_of(server, size, heroes=4):
    """A fight in its first round: heroes with a spell on them, and goblins for the rest."""
    numbers = {"hp": 9000, "ac": 16, "touch": 13, "cmd": 14, "fort": 3, "ref": 2, "will": 1}
    party = [{"name": name, "side": "party", **numbers} for name in HEROES[:heroes]]
    game = Game(server, cast=[*party, {"name": "Goblin", "count": size - heroes, **numbers}])
    game.begin()
    game.send("effect", who=HEROES[:heroes], preset="Bless", rounds=9000)
    return game


def play_on(game, commands):
    """Turns, damage, healing and conditions, as a long fight has them."""
    names = [each["name"] for each in game.read()["order"]]
    with game.gm_socket() as gm:
        for number in range(commands):
            who = names[number * 7 % len(names)]
            type, fields = (
                ("next", {}),
                ("damage", {"who": who, "amount": "1d6"}),
                ("next", {}),
                ("heal", {"who": who, "amount": 2}),
                ("effect", {"who": who, "name": "Shaken", "rounds": 1}),
            )[number % 5]
            while "Too many" in (error := gm.send(type, **fields).get("error", "")):
                time.sleep(0.2)
            assert not error, error
            gm.pushes.clear()

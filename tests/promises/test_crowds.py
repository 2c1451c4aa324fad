"""Everyone taps at once."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from tests.support.game import Game

HEROES = "Ana", "Bo", "Cy", "Di", "Ed", "Flo"
HITS = 7


def together(*jobs):
    with ThreadPoolExecutor(len(jobs)) as pool:
        return [running.result() for running in [pool.submit(job) for job in jobs]]


def test_a_gm_and_six_players_acting_together_all_land(server):
    game = Game(server, cast=[{"name": "Orc", "total": 1, "hp": 100}])
    phones = [game.join(name) for name in HEROES]
    for total, name in enumerate(HEROES, start=2):
        game.send("edit", who=name, hp=100)
        game.send("initiative", who=name, total=total)
    version = game.begin()["version"]

    def repeat(socket, type, **fields):
        return lambda: [socket.send(type, **fields).get("error") for _ in range(HITS)]

    with ExitStack() as stack:
        gm = stack.enter_context(game.gm_socket())
        sockets = [stack.enter_context(game.phone_socket(phone)) for phone in phones]
        players = zip(HEROES, sockets, strict=True)
        hits = [repeat(socket, "damage", who=name, amount=1) for name, socket in players]
        assert together(repeat(gm, "next"), *hits) == [[None] * HITS] * 7

    fight = game.read()
    assert (fight["version"], fight["round"]) == (version + 7 * HITS, 2)
    assert [each["hp"] for each in fight["order"]] == [100 - HITS] * 6 + [100]


def test_two_taps_on_next_advance_once(game):
    turn = game.begin()["turn"]
    with game.gm_socket() as laptop, game.gm_socket() as tablet:
        answers = together(
            lambda: laptop.send("next", turn=turn), lambda: tablet.send("next", turn=turn)
        )
    assert sorted("error" in answer for answer in answers) == [False, True]
    assert game.read()["current"] == game.who("Orc")["id"]

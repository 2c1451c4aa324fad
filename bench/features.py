"""Each part of a game night, through the socket, the API and the page, at two sizes."""

import itertools
import time
from functools import partial

from bench.fights import fight_of, play_on
from bench.timing import report, running, spread, timed


def accepted(answer):
    assert "error" not in answer, answer


def shown(gm, table, type, **fields):
    """Sends a command, and waits until the table screen has its push."""
    accepted(gm.send(type, **fields))
    table.until(lambda message: message)


def fetched(response):
    assert response.status_code == 200, response.text


def run():
    with running() as server:
        for size, rounds in (20, 50), (120, 10):
            print(f"  With {size} combatants, in round {rounds}:")
            game = fight_of(server, size)
            play_on(game, (rounds - 1) * size * 5 // 2)
            through_the_socket(game)
            through_http(game)
        print("  With 100 tokens on the board:")
        on_the_board(fight_of(server, 100))


def on_the_board(game):
    fight = game.send("board", width=40, height=30)
    who = fight["current"]
    game.send("place", who=who, at=[20, 0])
    squares = itertools.cycle([[20, 4], [20, 0]])
    with game.gm_socket() as gm, game.table_socket() as table:
        seen = partial(shown, gm, table)
        preview = timed(lambda: accepted(gm.ask("route", who=who, stops=[[30, 15]])))
        report("  Previewing a move", spread(preview))
        moves = timed(lambda: seen("walk", who=who, to=[next(squares)]))
        report("  A move, to the table's socket", spread(moves))
        report("  Next turn, to the table's socket", spread(timed(lambda: seen("next"))))


def through_the_socket(game):
    # Heroes first: their numbers show on the table screen, so every blow is a push.
    order = sorted(game.read()["order"], key=lambda each: each["side"] != "party")
    targets = [each["id"] for each in order[:20]]
    fireball = {"who": targets, "amount": "6d6", "types": "fire", "dc": 15, "ask": False}
    with game.gm_socket() as gm, game.table_socket() as table:
        seen = partial(shown, gm, table)

        def asking(ask, **fields):
            return lambda: accepted(gm.ask(ask, **fields))

        for name, work in {
            "Next turn, to the table's socket": lambda: seen("next"),
            "Area damage on 20, to the table's socket": lambda: seen("area", **fireball),
            "Undo, to the table's socket": lambda: seen("undo"),
            "Command bar, `gob* 6d6 ref 15`": asking("suggest", text="gob* 6d6 ref 15"),
            "Command bar, completing `ana b`": asking("suggest", text="ana b"),
            "Command bar, `4 gobiln`": asking("suggest", text="4 gobiln"),
            "The condition dialog": asking("dialog", name="effect", who=targets[0]),
        }.items():
            time.sleep(0.5)  # Stay under the socket's rate limit.
            report(f"  {name}", spread(timed(work)))


def through_http(game):
    gm, anyone = game.server.gm, game.server.client()
    for name, work in {
        "API, next": lambda: game.send("next"),
        "API, reading the fight": game.read,
        "Dashboard page": lambda: fetched(gm.get(game.gm_path)),
        "Table page": lambda: fetched(anyone.get(game.table_path)),
        "Print page": lambda: fetched(gm.get(f"{game.gm_path}print/")),
        "Recap page": lambda: fetched(gm.get(f"{game.gm_path}recap/")),
        "Log as Markdown": lambda: fetched(gm.get(f"{game.gm_path}log.md")),
    }.items():
        report(f"  {name}", spread(timed(work, 10 if "Recap" in name or "Log" in name else 40)))

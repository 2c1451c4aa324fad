"""Every socket and every kind of request, tried by everyone against the real server."""

import json
from types import SimpleNamespace

import pytest
from websockets import ConnectionClosed

from combat.realtime import requests, routing
from combat.realtime.consumers import CUT_OFF
from combat.realtime.rate_limit import BURST, RateLimit
from tests.support.game import Game, Socket, cookie_header

KINDS = requests.REQUEST.json_schema()["discriminator"]["mapping"].keys()


def closing_code(link):
    """How the server ends this socket, after whatever it still had to say."""
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        for _ in range(6):
            link.recv(timeout=15)
    return closed.value.rcvd.code


@pytest.fixture(scope="module")
def table(shared_server):
    game = Game(shared_server, cast=[{"name": "Orc", "total": 5}])
    people = game.everyone()
    game.send("board")
    game.send("start")
    return SimpleNamespace(game=game, people=people)


def admitted(server, path, client):
    with server.connect(f"/ws{path}", additional_headers=cookie_header(client)) as link:
        try:
            return bool(link.recv(timeout=15))
        except ConnectionClosed as closed:
            assert closed.rcvd.code == CUT_OFF  # noqa: PT017
            return False


@pytest.mark.parametrize("name", [route.name for route in routing.urlpatterns])
def test_a_socket_admits_only_its_own(server, table, name):
    game, everyone = table.game, table.people.keys()
    path, welcome = {
        "dashboard": (game.gm_path, {"the GM"}),
        "lobby": (game.lobby_path, {"the GM"}),
        "phone": (game.phone_path, {"the seat's player", "another player"}),
        "table": (game.table_path, everyone),
        "overlay": (game.overlay_path, everyone),
    }[name]
    assert {who for who in everyone if admitted(server, path, table.people[who])} == welcome


def test_one_screens_link_opens_no_other_socket(server, table):
    game, stranger = table.game, table.people["a stranger"]
    assert not admitted(server, game.overlay_path.replace("/o/", "/t/"), stranger)
    assert not admitted(server, game.join_path.replace("/j/", "/t/"), stranger)


@pytest.mark.parametrize("kind", sorted(KINDS))
def test_a_request_about_ana_is_answered_only_to_those_who_may_ask(server, table, kind):
    game, ana = table.game, table.game.who("Ana")["id"]
    hers = {"the GM", "the seat's player"}
    fields, answered = {
        "command": ({"command": {"type": "roll", "who": ana}}, hers),
        "dialog": ({"name": "actions", "who": ana}, hers),
        "statblock": ({"who": ana}, hers),
        "route": ({"who": ana, "stops": [[1, 1]]}, hers),
        "pick": ({"who": ana}, {*hers, "another player"}),
        "suggest": ({"text": "Orc"}, {"the GM"}),
    }[kind]
    pages = {
        "the GM": game.gm_path,
        "the seat's player": game.phone_path,
        "another player": game.phone_path,
        "the table screen": game.table_path,
        "the overlay": game.overlay_path,
    }
    for who, page in pages.items():
        with Socket(server, page, table.people.get(who)) as socket:
            assert ("error" not in socket.ask(kind, **fields)) == (who in answered), who


NONSENSE = [
    "", "hello", b"\xff\x00", "null", "[]", "[" * 100_000, '{"ask": "dance"}', '{"id": "one"}',
    '{"ask": "command"}', '{"ask": "command", "command": {"type": "\\ud800"}}',
    '{"ask": "command", "command": {"type": "add", "name": NaN}}',
    '{"ask": "command", "command": {"type": ["next"]}}',
    '{"ask": "dialog", "name": "../base"}', '{"ask": "statblock", "who": "\\u0000"}',
    '{"ask": "route", "who": "", "stops": []}',
]  # fmt: skip


def test_nonsense_gets_an_error_and_leaves_the_socket_working(game):
    before = game.begin()
    with game.gm_socket() as gm:
        for message in NONSENSE:
            gm.link.send(message)
            assert gm.until(lambda answer: "id" in answer)["error"]
        assert game.read() == before
        assert "error" not in gm.send("next")


def test_a_malformed_request_is_answered_under_its_id(game):
    with game.gm_socket() as gm:
        assert "`name` is required" in gm.ask("dialog")["error"]


def test_a_flood_is_refused_and_holds_up_no_other_screen(game):
    game.begin()
    with game.table_socket() as flooder, game.gm_socket() as gm:
        for id in range(BURST * 5):
            flooder.link.send(json.dumps({"id": id, "ask": "pick"}))
        assert "error" not in gm.send("next")
        errors = [flooder.until(lambda answer: "id" in answer)["error"] for _ in range(BURST * 5)]
    assert RateLimit.message not in errors[:BURST]
    assert RateLimit.message in errors


def test_a_removed_player_is_cut_off(game):
    with game.phone_socket(game.join("Cy")) as phone:
        game.remove_players()
        assert closing_code(phone.link) == CUT_OFF


def test_renewing_the_links_cuts_off_the_table_screen(game):
    with game.table_socket() as screen:
        game.server.gm.post(f"{game.lobby_path}renew/")
        assert closing_code(screen.link) == CUT_OFF


def test_signing_out_cuts_off_that_devices_dashboard_alone(game):
    tablet = game.server.sign_in("gm")
    with Socket(game.server, game.gm_path, tablet) as left, game.gm_socket() as laptop:
        tablet.post("/logout/")
        assert closing_code(left.link) == CUT_OFF
        assert "error" not in laptop.send("start")

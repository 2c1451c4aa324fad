"""Several processes on PostgreSQL and Redis behave as one server."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.support.browser import Screens
from tests.support.game import Game
from tests.support.pages import button, expect_acting, sit
from tests.support.programs import wait_until


@pytest.fixture(scope="module")
def servers(start_processes):
    servers = start_processes(3)
    for server in servers:
        server.expects_tracebacks = True  # When Redis is killed. `pair` reads the logs otherwise.
    return servers


@pytest.fixture
def pair(servers):
    starts = {server: len(server.log) for server in servers[:2]}
    yield servers[:2]
    for server, start in starts.items():
        assert "Traceback" not in server.log[start:], server.log[start:]


def test_processes_that_start_together_migrate_once(servers):
    assert sum("Creating the database" in server.log for server in servers) == 1
    assert not any("Traceback" in server.log for server in servers)
    applied, gms = servers[0].query(
        "SELECT app, name FROM django_migrations", "SELECT username FROM accounts_gm"
    )
    assert len(applied) == len(set(applied))
    assert gms == [("gm",)]


def test_a_gm_on_one_and_players_on_the_other_see_one_fight(pair, browser):
    one, other = pair
    game = Game(one, cast=[{"name": "Orc", "total": 15}])
    with Screens(browser, one) as here, Screens(browser, other) as there:
        gm, ana = here.gm(game.gm_path), sit(there, game, "Ana")
        everyone = gm, ana, there.table(game.table_path)
        expect(button(gm, "1 player")).to_be_visible()
        game.send("start")
        game.send("initiative", who="Ana", total=20)
        game.send("next")
        expect_acting("Ana", *everyone)

        game.send("ready", who="Ana", trigger="the orc moves", action="shoot")
        expect_acting("Orc", *everyone)
        button(gm, "Fire").first.click()
        expect_acting("Ana", *everyone)
        button(gm, "Next turn").click()
        expect_acting("Orc", *everyone)


def test_commands_racing_on_both_land_once_each(pair):
    game = Game(pair[0], cast=[{"name": "Orc", "total": 15, "hp": 500}])
    before = game.begin()
    clients = [server.api for server in pair]

    def hit(number):  # Each key goes to both processes.
        command = {"type": "damage", "who": "Orc", "amount": 1, "key": f"hit {number // 2}"}
        return clients[number % 2].post(f"{game.api_path}/commands", json=command).status_code

    with ThreadPoolExecutor(12) as pool:
        assert set(pool.map(hit, range(80))) == {200}
    assert game.who("Orc")["hp"] == 500 - 40
    assert game.read()["version"] == before["version"] + 40


def test_party_changes_racing_with_commands_never_deadlock(pair):
    one, other = pair
    game = Game(one, cast=[{"name": "Orc", "total": 15, "hp": 500}])
    game.join("Ana")
    game.begin()
    [[(ana,)]] = one.query(
        f"SELECT id FROM combat_character WHERE campaign_id = '{game.campaign['id']}'"
    )
    gm = other.gm

    def act(number):
        if number % 2:
            return game.post("damage", who="Orc", amount=1)
        return gm.post(f"/characters/{ana}/{'absent' if number % 4 else 'arrived'}/")

    with ThreadPoolExecutor(8) as pool:
        assert {answer.status_code for answer in pool.map(act, range(120))} == {200, 204}
    assert game.who("Orc")["hp"] == 500 - 60


def test_a_campaigns_channel_is_freed_when_its_last_viewer_is_cut_off(pair, redis):
    server, _ = pair
    wait_until(lambda: not redis.campaigns_followed(), "earlier viewers to have left")
    game = Game(server)
    with game.table_socket():
        assert redis.campaigns_followed()
        server.gm.post(f"{game.lobby_path}renew/")
        wait_until(lambda: not redis.campaigns_followed(), "the hub to unsubscribe")


def test_screens_catch_up_while_redis_is_away_and_after(servers, redis, browser):
    one, other, _ = servers
    game = Game(one)
    game.begin()
    with Screens(browser, other) as screens:
        screen = screens.table(game.table_path)
        expect_acting("Ana", screen)
        wait_until(redis.campaigns_followed, "the hub to subscribe")

        redis.kill()
        game.send("next")
        expect_acting("Orc", screen)

        redis.start()
        wait_until(redis.campaigns_followed, "the hub to subscribe again")
        game.send("next")
        expect_acting("Bo", screen)

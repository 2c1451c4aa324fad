"""The live screens, over a network that drops, delays and silently swallows their connections."""

from copy import copy

import pytest
from playwright.sync_api import expect

from tests.support.browser import Screens
from tests.support.game import Game
from tests.support.pages import LIVE, button, connected, enter, expect_acting, row, sit
from tests.support.programs import wait_until
from tests.support.proxy import Proxy
from tests.support.server import BROWSER_HOST
from tests.support.soak import SOAK, skip_unless_soak

NOTICED_MS, CAUGHT_UP_MS = 10_000, 3_000
# Chromium holds new sockets back for longer, the more of them have failed.
OUTAGE_MS = 45_000 if SOAK else 0
SHOWN = "#when, #now, #head, #order > *, #prompts > *, #log > *"


@pytest.fixture
def proxy(server):
    with Proxy(server) as proxy:
        yield proxy


@pytest.fixture
def proxied(browser, server, proxy):
    """Screens that reach the server through the proxy."""
    distant = copy(server)
    distant.browser_url = f"http://{BROWSER_HOST}:{proxy.port}"
    with Screens(browser, distant) as screens:
        yield screens


@pytest.fixture
def gm(proxied, game):
    game.begin()
    return connected(proxied.gm(game.gm_path))


def warning(page):
    return page.get_by_role("alert").filter(has_text="Out of touch with the table. Reconnecting")


def strike_the_orc(gm):
    row(gm, "Orc").locator(".hp").click()
    enter(gm, "3")


@pytest.mark.soak
@pytest.mark.parametrize(
    ("kind", "outage", "recovery"),
    [
        pytest.param("dashboard", Proxy.drop, Proxy.restore, marks=skip_unless_soak),
        ("phone", Proxy.blackhole, Proxy.reroute),
        pytest.param("table", Proxy.blackhole, Proxy.restore, marks=skip_unless_soak),
    ],
)
def test_a_screen_shows_the_outage_and_then_equals_a_fresh_load(
    server, screens, proxied, proxy, kind, outage, recovery
):
    game = Game(server, cast=[{"name": name, "total": 9, "hp": 10} for name in ("Orc", "Rat")])
    if kind == "phone":
        page = sit(proxied, game, "Ana")
    else:
        page = proxied.gm(game.gm_path) if kind == "dashboard" else proxied.table(game.table_path)
    game.begin()
    expect(row(connected(page), "Rat")).to_be_visible()

    outage(proxy)
    expect(warning(page)).to_be_visible(timeout=NOTICED_MS)
    game.send("remove", who="Rat")
    game.send("add", name="Imp", total=50)
    game.send("damage", who="Orc", amount=6)
    game.send("next")
    fresh = connected(screens.page(page.url, cookies=page.context.cookies()))
    wanted = fresh.locator(SHOWN).all_text_contents()
    acting = fresh.locator('[aria-current="step"] .name').text_content()
    page.wait_for_timeout(OUTAGE_MS)

    recovery(proxy)
    expect(page.locator(SHOWN)).to_have_text(wanted, timeout=CAUGHT_UP_MS)
    expect_acting(acting, page)
    expect(warning(page)).to_be_hidden()


def test_a_screen_catches_up_after_a_change_of_network_too_brief_to_notice(gm, game, proxy):
    game.send("next")
    expect_acting("Orc", gm)
    proxy.blackhole()
    game.send("next")
    proxy.reroute()
    expect(gm.locator('[aria-current="step"] .name')).to_have_text("Bo", timeout=CAUGHT_UP_MS)
    button(gm, "Next turn").click()
    expect_acting("Rat", gm)


@pytest.mark.soak
@pytest.mark.parametrize("seconds_each_way", [0.8, 1.6] if SOAK else [1.6])
def test_a_slow_link_still_plays(gm, game, proxy, seconds_each_way):
    proxy.delay = seconds_each_way
    proxy.drop()
    expect(warning(gm)).to_be_visible()
    proxy.restore()
    expect(gm.locator(LIVE)).to_be_attached(timeout=30_000)
    strike_the_orc(gm)
    wait_until(lambda: game.who("Orc")["hp"] == 7)


@pytest.mark.parametrize("tap", [strike_the_orc, lambda gm: button(gm, "Next turn").click()])
def test_a_tap_that_was_held_up_is_never_played_into_another_turn(gm, game, proxy, tap):
    proxy.blackhole()
    tap(gm)
    expect(warning(gm)).to_be_visible(timeout=NOTICED_MS)
    expect(button(gm, "Next turn")).to_be_disabled()
    later = game.send("next")

    proxy.restore()
    expect(gm.locator("#refusal")).to_contain_text("The turn has moved on")
    expect_acting("Orc", gm)
    assert game.read() == later


def test_a_tap_that_was_lost_lands_once_if_the_turn_is_still_its_own(gm, game, proxy):
    version = game.read()["version"]
    proxy.blackhole()
    strike_the_orc(gm)
    expect(warning(gm)).to_be_visible(timeout=NOTICED_MS)

    proxy.restore()
    button(connected(gm), "Next turn").click()
    expect_acting("Orc", gm)
    assert (game.who("Orc")["hp"], game.read()["version"]) == (7, version + 2)


def test_a_tap_whose_answer_was_lost_lands_once(gm, game, proxy):
    proxy.hold_answers()
    strike_the_orc(gm)
    wait_until(lambda: game.who("Orc")["hp"] == 7)
    proxy.drop()
    expect(warning(gm)).to_be_visible()
    later = game.send("next")

    proxy.restore()
    expect_acting("Orc", connected(gm))
    expect(gm.locator("input:focus")).to_have_count(0)  # The form has had its answer.
    expect(gm.locator("#refusal")).to_be_hidden()
    assert game.read() == later


def test_a_page_does_not_spend_sockets_on_a_server_that_is_away(gm, proxy):
    """Firefox delays each new socket by more, the more of them have been refused."""
    sockets = []
    gm.on("websocket", lambda socket: sockets.append(socket))
    proxy.drop()
    for _ in range(3):
        gm.wait_for_event("requestfailed")
    assert len(sockets) == 1

    proxy.restore()
    connected(gm)

"""A button whose request fails says why, and leaves the page and what was typed as they were."""

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.bestiary.books import STAT_BLOCK
from tests.support.browser import assert_accessible
from tests.support.faults import full_disk
from tests.support.pages import button, connected


@pytest.fixture
def builder(screens, game):
    page = screens.gm(f"/encounters/{game.encounter_id}/build/")
    page.get_by_text("Paste a stat block", exact=True).click()
    page.get_by_label("Paste one stat block").fill(STAT_BLOCK)
    return page


def assert_refused(builder, cause):
    button(builder, "Add pasted").click()
    expect(builder.locator("#request-error")).to_contain_text(cause)
    expect(builder.locator("#roster")).to_contain_text("Orc")
    expect(builder.get_by_label("Paste one stat block")).to_have_value(STAT_BLOCK)


def test_with_no_connection(builder, screens):
    builder.context.set_offline(True)
    assert_refused(builder, "The server did not answer")
    assert_accessible(builder)
    screens.forgive("Failed to fetch")

    builder.context.set_offline(False)
    button(builder, "Add pasted").click()
    expect(builder.locator("#roster")).to_contain_text("Mire Stalker")
    expect(builder.locator("#request-error")).to_be_hidden()


def test_when_a_proxy_answers_for_the_server(builder, screens):
    builder.route("**/paste/", lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"))
    assert_refused(builder, "The server did not answer")
    screens.forgive("status of 502")


def test_when_signed_out(builder):
    builder.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
    assert_refused(builder, "You are signed out")


def test_with_a_full_disk(screens, game):
    lobby = connected(screens.gm(game.lobby_path))
    with full_disk(game.server):
        button(lobby, "Lock joining").click()
        expect(lobby.locator("#request-error")).to_contain_text("disk may be full")
    screens.forgive("status of 503")

    button(lobby, "Lock joining").click()
    expect(button(lobby, "Unlock joining")).to_be_visible()
    expect(lobby.locator("#request-error")).to_be_hidden()

"""Players come and go while the GM watches the campaign page."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.pages import connected, row, sit

IN_THE_FIGHT = re.compile(r"/play/[^/]+/$")


@pytest.fixture
def gm_page(screens):
    page = screens.gm("/campaigns/new/")
    page.on("dialog", lambda confirmation: confirmation.accept())
    page.get_by_label("Name", exact=True).fill("Thursdays")
    page.get_by_role("button", name="Create campaign").click()
    return page


def link(gm_page, kind):
    return gm_page.locator(f"#{kind}-link").input_value()


def join(screens, gm_page, name):
    phone = screens.phone(link(gm_page, "join"))
    phone.get_by_role("textbox").fill(name)
    phone.get_by_role("button", name="Join").tap()
    expect(phone).to_have_url(IN_THE_FIGHT)
    return phone


def test_a_player_joins_and_keeps_the_seat_across_a_restart(screens, server, gm_page):
    phone = join(screens, gm_page, "Ana")
    people = gm_page.locator("#people")
    expect(people).to_contain_text("Ana")
    expect(people.get_by_text("Connected", exact=True)).to_be_visible()
    assert_accessible(gm_page)

    server.restart()
    phone.goto("/")
    expect(phone).to_have_url(IN_THE_FIGHT)
    phone.close()
    expect(people.get_by_text("Not connected")).to_be_visible()


def test_a_seat_comes_back_with_one_tap(screens, gm_page):
    old = join(screens, gm_page, "Ana")
    new = screens.phone(link(gm_page, "join"))
    assert_accessible(new)
    new.get_by_role("button", name="Ana").tap()
    expect(gm_page.locator("#people")).to_contain_text(new.locator(".ticket").inner_text())

    gm_page.get_by_role("button", name="Refuse").click()
    expect(new.get_by_text("You were not given that seat")).to_be_visible()

    new.get_by_role("button", name="Ana").tap()
    gm_page.get_by_role("button", name="Give it back").click()
    expect(new).to_have_url(IN_THE_FIGHT)
    expect(old.get_by_text("Scan the GM's code")).to_be_visible()


def test_removing_a_player_and_renewing_the_links_cut_screens_off(screens, gm_page):
    phone = join(screens, gm_page, "Ana")
    old_join, table = link(gm_page, "join"), screens.table(link(gm_page, "table"))
    expect(table.locator(".qr")).to_be_visible()

    gm_page.get_by_role("button", name="Renew links").click()
    expect(gm_page.locator("#join-link")).not_to_have_value(old_join)
    expect(table.locator(".qr")).to_have_count(0)
    expect(screens.phone(old_join).get_by_text("This link does not work")).to_be_visible()
    expect(phone).to_have_url(IN_THE_FIGHT)

    gm_page.get_by_role("button", name="Remove player").click()
    expect(phone.get_by_text("Scan the GM's code")).to_be_visible()


def test_open_pages_follow_a_sheet_and_the_partys_wounds(screens, game):
    phone, lobby = sit(screens, game, "Cy"), connected(screens.gm(game.lobby_path))
    game.make_camp()
    dashboard = connected(screens.gm(game.gm_path))
    row(dashboard, "Cy").locator(".name").click()

    phone.goto(f"{game.phone_path}seat/")
    phone.get_by_role("link", name="Edit").tap()
    phone.locator("[name=will]").fill("17")
    phone.locator("[name=hp]").fill("23")
    phone.locator("[name=hp]").press("Enter")
    expect(dashboard.locator("#statblock")).to_contain_text("Will +17")
    expect(lobby.locator("#party")).to_contain_text("23/23")
    game.send("damage", who="Cy", amount=4)
    expect(lobby.locator("#party")).to_contain_text("19/23")

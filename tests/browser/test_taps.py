"""Every common task, counted in taps and entries as the page receives them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.taps import at_most
from tests.support.browser import Screens
from tests.support.game import Game
from tests.support.pages import button, connected, dialog, enter, expect_acting, names, row


def test_from_the_first_start_to_a_running_demo(browser, fresh_server):
    with Screens(browser, fresh_server) as screens:
        gm = screens.gm("/")
        with at_most(1, gm):
            button(gm, re.compile("demo")).click()
            expect(gm.locator('[aria-current="step"]')).to_be_visible()


def test_starting_a_prepared_fight_with_the_party_in_it(screens, server):
    game = Game(server, cast=[{"name": "Orc", "total": 99}])
    game.join("Ana")
    gm = screens.gm(f"/campaigns/{game.campaign['id']}/")
    with at_most(2, gm):
        button(gm, re.compile("^Start")).click()
        button(gm, "Next turn").click()
        expect_acting("Orc", gm)
    expect(names(gm)).to_have_text(["Orc", "Ana"])


@pytest.mark.parametrize(
    "asking",
    [
        {"type": "start"},
        {"type": "awareness", "dc": {"enemy": 12}, "ask": True},
        {"type": "roll", "who": ["Ana", "Bo", "Cy"], "check": "will", "ask": True},
    ],
    ids=lambda asking: asking["type"],
)
def test_the_partys_real_dice_go_down_one_column(screens, server, asking):
    party = [{"name": name, "side": "party"} for name in ("Ana", "Bo", "Cy")]
    game = Game(server, cast=[*party, {"name": "Orc", "total": 1}])
    gm = connected(screens.gm(game.gm_path))
    game.send(asking["type"], **{key: value for key, value in asking.items() if key != "type"})
    with at_most(6, gm):
        for total in "17", "13", "11":
            enter(gm, total)
        expect(gm.locator("#prompts li")).to_have_count(0)
    for name, total in ("Ana", 17), ("Bo", 13), ("Cy", 11):
        expect(
            gm.locator("#log li", has_text=re.compile(f"{name}.*{total}")).first
        ).to_be_attached()


def test_adding_four_goblins(gm):
    with at_most(3, gm):
        button(gm, "Add").click()
        enter(gm, "4 goblin")
        expect(names(gm)).to_have_count(8)
    expect_acting("Ana", gm)


def test_ending_a_turn_and_undoing_it(gm):
    with at_most(1, gm):
        button(gm, "Next turn").click()
        expect_acting("Orc", gm)
    with at_most(1, gm):
        gm.keyboard.press("z")
        expect_acting("Ana", gm)


@pytest.mark.parametrize(
    ("entry", "shown"),
    [("7", "0/10"), ("+2", "9/10"), ("t10", "+10"), ("n4", "n4"), ("2d1+3", "2/10")],
)
def test_damage_and_healing(gm, game, entry, shown):
    game.send("damage", who="Bo", amount=3)
    with at_most(3, gm):
        row(gm, "Bo").locator(".hp").click()
        enter(gm, entry)
        expect(row(gm, "Bo").locator(".hp")).to_contain_text(shown)


def test_a_fireball_on_four_two_of_whom_save(gm, game):
    with at_most(7, gm):
        button(gm, "Area").click()
        gm.get_by_label("Damage", exact=True).fill("7")
        for outcome in "Ana caught", "Orc saved", "Bo caught", "Rat saved":
            gm.get_by_label(outcome).click()
        button(dialog(gm), "fire").click()
        expect(dialog(gm)).to_have_count(0)
    assert [each["hp"] for each in game.read()["order"]] == [3, 7, 3, 7]


def test_a_condition_with_a_duration(gm):
    with at_most(3, gm):
        button(row(gm, "Orc"), "Add a condition").click()
        expect(gm.get_by_label("Rounds")).to_be_focused()
        gm.keyboard.type("3")
        button(dialog(gm), "Shaken").click()
        expect(row(gm, "Orc")).to_contain_text("Shaken 3")


def test_surprising_a_side_and_its_flight(screens, game):
    gm = connected(screens.gm(game.gm_path))
    with at_most(1, gm):
        button(gm, "Surprise the enemy").click()
        expect(gm.locator("#order .tag", has_text="surprised")).to_have_count(2)
    game.begin()
    with at_most(2, gm):
        button(gm, "Fight").click()
        button(gm.get_by_role("group", name="The enemy"), "Flees").click()
        expect(gm.locator("#order .tag", has_text="fled")).to_have_count(2)
    expect(button(gm, "End the fight")).to_be_visible()


def test_a_players_damage_a_late_arrival_and_the_qr_code(gm, game):
    with game.phone_socket(game.join("Ana")) as ana:
        ana.send("hp", who=game.who("Orc")["id"], entry="4")
    with at_most(1, gm):
        button(gm, "Accept").click()
        expect(row(gm, "Orc")).to_contain_text("6/10")

    gm.locator("#player_count").click()
    button(dialog(gm), re.compile("bsent")).click()
    expect(row(gm, "Ana")).to_have_count(0)
    gm.keyboard.press("Escape")
    with at_most(1, gm):
        button(gm, "Ana has arrived").click()
        expect(row(gm, "Ana")).to_be_visible()
    with at_most(1, gm):
        button(gm, "Show the QR code").click()
        expect(dialog(gm).locator(".qr").first).to_be_visible()


def test_delay_coming_back_ready_and_fire(gm):
    with at_most(1, gm):
        button(gm, "Delay").click()
        expect_acting("Orc", gm)
    with at_most(1, gm):
        button(gm, "Act next").click()
        expect(names(gm)).to_have_text(["Orc", "Ana", "Bo", "Rat"])
    with at_most(3, gm):
        button(gm, "Ready…").click()
        dialog(gm).get_by_role("button", name="casts").click()
        expect_acting("Ana", gm)
    with at_most(1, gm):
        button(gm, "Fire").click()
        expect_acting("Orc", gm)

"""The party goes from fight to fight, as the GM's pages and a phone show it."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.game import Game
from tests.support.pages import button, connected, row


def test_wounds_reach_every_open_page_and_the_old_fight_can_be_ended(screens, server):
    game = Game(server, cast=[{"name": "Orc", "total": 5}])
    game.join("Ana")
    game.send("edit", who="Ana", hp=40)
    game.begin()
    first = game.encounter_id
    game.new_encounter([{"name": "Rat"}], name="The bridge")
    second = game.encounter_id
    gm, lobby = connected(screens.gm(game.gm_path)), screens.gm(game.lobby_path)

    game.turn_to(first)
    game.send("damage", who="Ana", amount=30)
    expect(row(gm, "Ana").locator(".hp")).to_contain_text("10/40")
    expect(lobby.get_by_text("10/40")).to_be_visible()

    button(gm, "Start the fight").click()
    offer = gm.get_by_text("Ambush at the ford was left unfinished.")
    expect(offer).to_be_visible()
    assert_accessible(gm)
    button(gm, "End that fight").click()
    expect(offer).to_be_hidden()
    assert game.read()["phase"] == "ended"
    game.turn_to(second)
    assert game.who("Ana")["hp"] == 10


def test_undo_is_refused_while_a_players_command_is_on_its_way(screens, game):
    phone = game.join("Ana")
    game.begin()
    gm = connected(screens.gm(game.gm_path))
    gm.evaluate("""() => {
      const hold = (event) => event.stopPropagation();
      addEventListener("live:push", hold, {capture: true});
    }""")
    with game.phone_socket(phone) as ana:
        ana.send("damage", who="Ana", amount=2)
    button(gm, "Undo").click()
    expect(gm.get_by_text("A player has just acted: “Ana takes 2")).to_be_visible()
    assert game.who("Ana")["hp"] == 8

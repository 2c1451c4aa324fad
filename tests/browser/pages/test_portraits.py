"""Pasting, dropping and choosing a picture."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.game import Game
from tests.support.pages import connected, row, sit
from tests.support.pictures import picture

HAND_OVER = """(target, [type, bytes]) => {
  const files = new DataTransfer();
  files.items.add(new File([new Uint8Array(bytes)], "face.png", { type: "image/png" }));
  const given = { bubbles: true, cancelable: true, clipboardData: files, dataTransfer: files };
  target.dispatchEvent(new (type === "paste" ? ClipboardEvent : DragEvent)(type, given));
}"""
TRANSFERRED = "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"


def expect_picture(within):
    expect(within.locator("img").last).not_to_have_js_property("naturalWidth", 0)


def test_the_gm_pastes_for_whoever_acts_and_drops_on_a_row(screens, server):
    game = Game(server, cast=[{"name": "Wight", "total": 9}, {"name": "Mummy", "total": 5}])
    game.begin()
    gm, table = connected(screens.gm(game.gm_path)), connected(screens.table(game.table_path))

    gm.locator("body").evaluate(HAND_OVER, ["paste", list(picture())])
    for shown in row(gm, "Wight"), row(table, "Wight"), table.locator("#actor"):
        expect_picture(shown)
    expect(gm.locator("#dialog")).to_be_hidden()

    row(gm, "Mummy").evaluate(HAND_OVER, ["drop", list(b"no picture")])
    expect(gm.locator("#dialog").get_by_role("alert")).to_contain_text("not a JPEG")
    assert_accessible(gm)
    gm.locator(".portrait-picker").evaluate(HAND_OVER, ["drop", list(picture())])
    expect_picture(row(table, "Mummy"))

    gm.get_by_role("button", name="Remove", exact=True).click()
    expect(row(table, "Mummy").locator("svg.portrait")).to_be_visible()


def test_a_player_takes_a_photo(screens, server):
    game = Game(server, cast=[])
    phone, table = sit(screens, game, "Ana"), connected(screens.table(game.table_path))
    phone.locator(".vitals").tap()
    phone.get_by_role("link", name="Picture").tap()
    with phone.expect_file_chooser() as camera:
        phone.get_by_text("Take a photo").tap()
    photo = picture(size=(2000, 1500), format="JPEG")
    camera.value.set_files({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": photo})
    expect_picture(phone.locator(".portrait-picker"))
    expect_picture(row(table, "Ana"))
    assert_accessible(phone)


def test_a_phones_cold_load_is_under_70_kb(screens, server):
    screens.spare = None  # They have the files cached.
    game = Game(server, cast=[{"name": "Goblin", "count": 11, "hp": 6}])
    cookies = screens.cookies_of(game.join("Ana"))
    game.begin()
    phone = connected(screens.phone(game.phone_path, cookies=cookies))
    phone.wait_for_load_state("networkidle")
    assert 30_000 < phone.evaluate(TRANSFERRED) < 70_000

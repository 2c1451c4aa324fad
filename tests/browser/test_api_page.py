from playwright.sync_api import expect


def test_the_apis_page_reads_a_fight_under_the_strict_policy(screens, server, game):
    page = screens.page("/api/docs")
    page.get_by_role("button", name="Authorize").first.click()
    page.locator(".modal-ux input").fill(server.api.headers["Authorization"].split()[1])
    page.keyboard.press("Enter")
    page.locator(".modal-ux .close-modal").click()

    page.get_by_text("Send Command").click()
    expect(page.get_by_text("409 if the rules refuse it")).to_be_visible()
    page.get_by_text("Send Command").click()
    page.get_by_text("Read Fight").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_placeholder("encounter_id").fill(game.api_path.rpartition("/")[2])
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"Orc"')

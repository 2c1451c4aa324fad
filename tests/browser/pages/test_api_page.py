from playwright.sync_api import expect

from tests.support.browser import assert_accessible


def test_the_apis_page_describes_requests_and_commands(screens):
    page = screens.page("/api/docs")
    expect(page.get_by_text("409 if the rules refuse it")).to_be_visible()
    page.get_by_text("resume", exact=True).click()
    expect(page.get_by_role("row", name='when "next" | "now" | "top" By default')).to_be_visible()
    assert_accessible(page)

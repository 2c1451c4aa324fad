import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible


def test_an_invited_gm_signs_up_out_and_in(screens):
    host = screens.gm("/account/")
    host.get_by_role("button", name="Invite a GM").click()
    guest = screens.phone(host.get_by_label("Send this link").input_value())
    assert_accessible(guest)

    for button in ["Make my account", "Sign in"]:
        guest.get_by_label("Name").fill("Wren")
        guest.get_by_label("Password", exact=True).fill("owlbear at dusk")
        guest.get_by_role("button", name=button).click()
        guest.get_by_role("link", name="Account").click()
        expect(guest.get_by_role("heading", level=1)).to_have_text("Signed in as Wren")
        guest.get_by_role("button", name="Sign out").click()


def test_a_link_takes_one_click_and_none_when_the_server_opens_it(screens, server):
    pasted = screens.page(server.login_path())
    assert not pasted.evaluate("isSecureContext")
    assert_accessible(pasted)
    pasted.get_by_role("button").click()
    opened = screens.page(f"{server.login_path()}#now")
    for page in [pasted, opened]:
        expect(page).to_have_url(f"{server.browser_url}/")


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_the_pages_are_accessible(screens, theme):
    page = screens.gm("/account/", color_scheme=theme)
    page.get_by_label("What is it for?").fill("Stream deck")
    page.get_by_role("button", name="Make a token").click()
    page.get_by_role("button", name="Show a sign-in code").click()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    assert_accessible(page)
    for path in ["/login/", "/login/spent/", "/signup/", "/nothing/here"]:
        page.goto(path)
        assert_accessible(page)

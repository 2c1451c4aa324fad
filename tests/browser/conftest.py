import pytest
from playwright.sync_api import expect

from tests.support.browser import Screens, chromium

expect.set_options(timeout=10_000)


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def screens(browser, server):
    with Screens(browser, server) as screens:
        yield screens

import pytest

from tests.support.browser import Screens, chromium


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def screens(browser, server):
    with Screens(browser, server) as screens:
        yield screens

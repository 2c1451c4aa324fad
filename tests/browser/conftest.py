import pytest

from tests.support.browser import Screens, chromium
from tests.support.pages import connected


@pytest.fixture(scope="package")
def browser():
    """Closed on leaving this package: Django refuses queries while Playwright's loop is running."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def screens(browser, server):
    with Screens(browser, server) as screens:
        yield screens


@pytest.fixture
def gm(screens, game):
    game.begin()
    return connected(screens.gm(game.gm_path))

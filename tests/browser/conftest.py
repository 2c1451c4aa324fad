from collections import defaultdict

import pytest

from tests.support.browser import Screens, chromium
from tests.support.pages import connected


@pytest.fixture(scope="package")
def browser():
    """Closed on leaving this package: Django refuses queries while Playwright's loop is running."""
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def spare_profiles(browser):
    return defaultdict(list)


@pytest.fixture
def screens(browser, server, spare_profiles):
    with Screens(browser, server, spare_profiles) as screens:
        yield screens


@pytest.fixture
def gm(screens, game):
    game.begin()
    return connected(screens.gm(game.gm_path))

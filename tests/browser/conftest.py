import pytest

from tests.support.browser import Screens, chromium


@pytest.fixture(scope="package")
def browser():
    """Closed on leaving this package: Django refuses queries while Playwright's loop is running."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def screens(browser, server):
    with Screens(browser, server) as screens:
        yield screens

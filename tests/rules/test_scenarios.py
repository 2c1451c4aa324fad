import pytest

from tests.scenarios.runner import play, scenarios
from tests.support.rules import Library


@pytest.mark.parametrize(("scenario", "rules"), list(scenarios()))
def test_scenario(scenario, rules):
    play(scenario, Library(rules))

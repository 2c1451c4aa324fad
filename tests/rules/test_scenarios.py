import pytest

from tests.rules.table import Table
from tests.scenarios.runner import play, scenarios


@pytest.mark.parametrize(("rules", "scenario"), list(scenarios()))
def test_scenario(rules, scenario):
    play(Table(rules), scenario)

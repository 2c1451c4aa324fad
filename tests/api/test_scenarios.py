import pytest

from tests.scenarios.runner import play, scenarios
from tests.support.game import Game


class ThroughTheApi(Game):
    def send(self, command):
        response = self.post(command.pop("type"), **command)
        assert response.status_code in (200, 409), response.text
        return response.json().get("error")


@pytest.mark.parametrize(("scenario", "rules"), list(scenarios()))
def test_scenario(server, scenario, rules):
    play(scenario, ThroughTheApi(server, rules, cast=()))

import pytest
from django.test import Client

from combat import access, encounters, links
from combat.campaigns import create_campaign
from combat.rules.registry import COMMAND


@pytest.fixture
def campaign(gm):
    return create_campaign(gm.pk, "Thursdays")


@pytest.fixture
def pick(campaign):
    """Has a phone, new unless one is given, pick a name on the join page."""

    def pick(name, phone=None):
        phone = phone or Client()
        phone.answer = phone.post(links.path(campaign, "join"), {"name": name})
        return phone

    return pick


@pytest.fixture
def viewer_of(campaign):
    def viewer_of(phone):
        cookies = {name: cookie.value for name, cookie in phone.cookies.items()}
        return access.player_viewer(cookies, campaign.id)

    return viewer_of


@pytest.fixture
def run(campaign):
    """Sends the GM's command, and gives the fight."""

    def run(encounter, type, **fields):
        command = COMMAND.validate_python({"type": type, **fields})
        return encounters.submit(encounter.id, command, access.gm_viewer(campaign)).fight

    return run


@pytest.fixture
def prepared(campaign, run):
    encounter = encounters.create_encounter(campaign, "Ford")
    run(encounter, "add", name="Orc", hp=12, total=5)
    encounter.refresh_from_db()
    return encounter


@pytest.fixture
def live(prepared, run):
    run(prepared, "add", name="Wolf", total=3)
    if run(prepared, "start").phase == "initiative":
        run(prepared, "next")
    prepared.refresh_from_db()
    return prepared

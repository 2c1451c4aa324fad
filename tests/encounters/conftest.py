import pytest

from combat import access, encounters
from combat.bestiary.sheet import Sheet
from combat.models import Campaign, Character
from tests.support.encounters import Driver


@pytest.fixture
def campaign(gm):
    campaign = Campaign.objects.create(owner=gm, name="The Salt Road")
    Character(campaign=campaign, stat_block=Sheet(name="Ana", hp=20, con=14, level=3)).save()
    return campaign


@pytest.fixture
def player(campaign):
    campaign.party.update(player=campaign.players.create())
    return access.find_seat(campaign.id)


@pytest.fixture
def new_fight(campaign):
    def make(name="Ambush"):
        driver = Driver(encounters.create_encounter(campaign, name))
        driver.send("add", name="Orc", hp=10, total=5, cr="1")
        driver.send("initiative", who="Ana", total=20)
        return driver

    return make


@pytest.fixture
def fight(new_fight):
    return new_fight()


@pytest.fixture
def camp(campaign):
    return Driver(encounters.camp(campaign))

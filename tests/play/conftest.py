import pytest

from combat import access, play
from combat.bestiary.sheet import Sheet
from combat.models import Campaign, Character
from combat.rules.commands import COMMAND
from combat.rules.summary import summarise


class Seat:
    """The GM's hand on one encounter, with no server in between."""

    def __init__(self, encounter):
        self.id, self.campaign = encounter.id, encounter.campaign

    @property
    def encounter(self):
        return self.campaign.encounters.get(id=self.id)

    def send(self, type, /, viewer=None, **fields):
        command = COMMAND.validate_python({"type": type, **fields})
        return play.submit(self.id, command, viewer or access.gm_viewer(self.campaign))

    def begin(self):
        self.send("start")
        return self.send("next")

    def everyone(self):
        return {each.name: each for each in summarise(play.open_scene(self.encounter).fight).order}


@pytest.fixture
def campaign(gm):
    campaign = Campaign.objects.create(owner=gm, name="The Salt Road")
    Character(campaign=campaign, stat_block=Sheet(name="Ana", hp=20, con=14, level=3)).save()
    return campaign


@pytest.fixture
def new_fight(campaign):
    def make(name="Ambush"):
        seat = Seat(play.create_encounter(campaign, name))
        seat.send("add", name="Orc", hp=10, total=5, cr="1")
        seat.send("initiative", who="Ana", total=20)
        return seat

    return make


@pytest.fixture
def fight(new_fight):
    return new_fight()


@pytest.fixture
def camp(campaign):
    return Seat(play.camp(campaign))

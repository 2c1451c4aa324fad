import pytest
from django.test import Client

from combat import encounters
from combat.bestiary.sheet import Sheet
from combat.models import Campaign, Character


@pytest.fixture
def other(django_user_model):
    return django_user_model.objects.create_user("other")


@pytest.fixture
def other_client(other):
    client = Client()
    client.force_login(other)
    return client


@pytest.fixture
def campaign(gm):
    campaign = Campaign.objects.create(owner=gm, name="The Salt Road")
    for name in ("Ana", "Bo", "Cy", "Dara"):
        Character(campaign=campaign, stat_block=Sheet(name=name, level=2, hp=20)).save()
    return campaign


@pytest.fixture
def encounter(campaign):
    return encounters.create_encounter(campaign, "Ambush")

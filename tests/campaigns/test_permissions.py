"""Every URL of `combat.campaign_urls`, tried by everyone who might come by."""

import pytest
from django.test import Client
from django.urls import get_resolver, reverse

from combat.models import Campaign, Character, Encounter, Player, SeatRequest

PARAMETERS = {
    name: entry[0][0][1]
    for name, entry in get_resolver("combat.campaign_urls").reverse_dict.items()
    if isinstance(name, str)
}
ANYONES = {"home", "join", "seat_answer"}
ANY_GMS = {"demo", "campaign_new"}
PLAYERS = {"seat", "seat_character", "seat_import"}
OWNERS = PARAMETERS.keys() - ANYONES - ANY_GMS - PLAYERS


@pytest.fixture
def ana(pick):
    return pick("Ana")


@pytest.fixture
def url_of(campaign, prepared, ana, pick):
    pick("Ana")
    ids = {
        "campaign_id": campaign.id,
        "encounter_id": prepared.id,
        "character_id": campaign.party.get().id,
        "player_id": campaign.players.get().id,
        "request_id": SeatRequest.objects.get().id,
    }
    return lambda name: reverse(name, kwargs={key: ids[key] for key in PARAMETERS[name]})


@pytest.fixture
def other_gm(django_user_model):
    client = Client()
    client.force_login(django_user_model.objects.create_user("other"))
    return client


def everything():
    models = Campaign, Character, Encounter, Player, SeatRequest
    return [list(model.objects.values()) for model in models]


def attempts(client, url):
    return [client.get(url), client.post(url, {"name": "Changed", "preset": "core"})]


@pytest.mark.parametrize("name", sorted(OWNERS))
def test_only_the_owner_runs_a_campaign(name, url_of, gm_client, other_gm, ana):
    url, before = url_of(name), everything()
    assert {answer.status_code for answer in attempts(other_gm, url)} <= {404, 405}
    for outsider in ana, Client():
        assert all(answer.url.startswith(reverse("login")) for answer in attempts(outsider, url))
    assert everything() == before

    statuses = {answer.status_code for answer in attempts(gm_client, url)}
    assert statuses & {200, 204, 302}
    assert 404 not in statuses


@pytest.mark.parametrize("name", sorted(ANY_GMS))
def test_only_a_gm_makes_a_campaign(name, url_of, ana):
    for outsider in ana, Client():
        assert outsider.post(url_of(name)).url.startswith(reverse("login"))


@pytest.mark.parametrize("name", sorted(PLAYERS))
def test_a_seats_pages_are_its_players(name, url_of, ana, other_gm, pick):
    url = url_of(name)
    outsiders = [other_gm, Client()] + ([] if name == "seat" else [pick("Bo")])
    before = everything()
    for outsider in outsiders:
        assert [answer.status_code for answer in attempts(outsider, url)] == [404, 404]
    assert everything() == before
    assert ana.get(url).status_code == 200

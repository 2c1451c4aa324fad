"""A command that finds its encounter deleted as it takes the lock."""

import pytest
from asgiref.sync import async_to_sync
from django.urls import reverse

from accounts.models import ApiToken
from combat import access
from combat.encounters import commit
from combat.models import Encounter
from combat.realtime import requests
from combat.screens.campaign_screens import CampaignScreens, Screen


@pytest.fixture
def doomed(fight, monkeypatch):
    lock = commit.lock

    def delete_then_lock(*arguments):
        Encounter.objects.filter(id=fight.id).delete()
        return lock(*arguments)

    monkeypatch.setattr(commit, "lock", delete_then_lock)
    return fight


def test_the_api_answers_404(doomed, client, gm):
    answer = client.post(
        f"/api/encounters/{doomed.id}/commands",
        {"type": "start"},
        content_type="application/json",
        headers={"Authorization": f"Bearer {ApiToken.issue(gm, name='test')}"},
    )
    assert (answer.status_code, "no such" in answer.json()["error"]) == (404, True)


@pytest.mark.parametrize("page", ["encounter_start", "go_live", "builder_quick"])
def test_a_page_answers_404(doomed, gm_client, page):
    form = {"name": "Rat", "count": 1, "side": "enemy"}
    assert gm_client.post(reverse(page, args=[doomed.id]), form).status_code == 404


def test_a_dashboard_that_was_catching_up_answers_404(doomed, gm_client):
    Encounter.objects.update(party_revision=0)
    assert gm_client.get(reverse("dashboard", args=[doomed.id])).status_code == 404


def test_a_socket_is_told(transactional_db, doomed, campaign):
    screen = Screen("dashboard", access.gm_viewer(campaign), doomed.id)
    request = requests.parse('{"ask": "command", "command": {"type": "start"}}')
    answer = async_to_sync(request.answer)(screen, CampaignScreens.load(campaign.id, [screen]))
    assert answer == {"error": "This encounter has been deleted."}

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from combat import encounters
from combat.encounters import create_encounter


def act(client, action, encounter, **data):
    return client.post(reverse(f"encounter_{action}", args=[encounter.id]), data)


def listed(client, campaign, query=""):
    page = client.get(campaign.get_absolute_url() + query)
    return [encounter.name for encounter in page.context["encounters"]]


def test_a_new_encounter_opens_the_builder(gm_client, campaign):
    answer = gm_client.post(reverse("encounter_new", args=[campaign.id]), {"name": "Ford"})
    assert answer.url == reverse("builder", args=[campaign.encounters.get(name="Ford").id])


def test_start_brings_the_party_and_survives_a_second_tap(gm_client, campaign, prepared, pick):
    pick("Ana")
    for _ in range(2):
        assert act(gm_client, "start", prepared).url == prepared.get_absolute_url()
    fight = encounters.live_fight(campaign)
    assert fight.phase == "initiative"
    assert {each.name for each in fight.in_order()} == {"Ana", "Orc"}


def test_a_displaced_fight_can_be_resumed(gm_client, campaign, live):
    act(gm_client, "start", encounters.copy_encounter(live, campaign, "Later"))
    act(gm_client, "start", live)
    assert campaign.encounters.get(live=True) == live


def test_rename_duplicate_archive_restore_and_delete(gm_client, campaign, prepared):
    assert act(gm_client, "rename", prepared, name=" ").status_code == 422
    act(gm_client, "rename", prepared, name="Bridge")
    act(gm_client, "duplicate", prepared)
    act(gm_client, "archive", prepared)
    assert listed(gm_client, campaign) == ["Bridge (copy)"]
    assert listed(gm_client, campaign, "?archived") == ["Bridge"]
    act(gm_client, "restore", prepared)
    assert listed(gm_client, campaign) == ["Bridge", "Bridge (copy)"]
    act(gm_client, "delete", prepared)
    assert listed(gm_client, campaign) == ["Bridge (copy)"]


def test_the_longest_name_can_be_duplicated(gm_client, campaign):
    act(gm_client, "duplicate", encounters.create_encounter(campaign, "x" * 200))
    assert [len(name) for name in listed(gm_client, campaign)] == [200, 200]


def test_the_live_fight_cannot_be_archived(gm_client, campaign, live):
    act(gm_client, "archive", live)
    assert listed(gm_client, campaign) == ["Ford"]


def test_the_camp_is_not_an_encounter(gm_client, campaign):
    answer = gm_client.get(reverse("campaign_camp", args=[campaign.id]))
    camp = encounters.camp(campaign)
    assert answer.url == camp.get_absolute_url()
    assert listed(gm_client, campaign) == []
    assert act(gm_client, "delete", camp).status_code == 404


def test_old_fights_are_paged_behind_the_rest_and_never_loaded(gm_client, campaign, live):
    encounters.create_encounter(campaign, "Next week")
    for number in range(20):
        campaign.encounters.create(name=f"Old {number}", phase="ended", state=b"")
    with CaptureQueriesContext(connection) as queries:
        first = listed(gm_client, campaign)
    assert first[:2] == ["Ford", "Next week"]
    assert len({*first, *listed(gm_client, campaign, "?page=2")}) == 22
    assert not any('"state"' in each["sql"] or '"prepared"' in each["sql"] for each in queries)


def test_prepared_encounters_are_put_in_order(gm_client, campaign):
    made = [create_encounter(campaign, name) for name in ("Gate", "Hall", "Vault")]
    gm_client.post(reverse("encounter_earlier", args=[made[2].id]))
    gm_client.post(reverse("encounter_earlier", args=[made[0].id]))
    gm_client.post(reverse("encounter_later", args=[made[0].id]))
    listed = gm_client.get(campaign.get_absolute_url()).context["encounters"]
    assert [each.name for each in listed] == ["Vault", "Gate", "Hall"]


def test_notes_are_on_the_dashboard_and_outlast_commands_and_copying(
    gm_client, campaign, live, run
):
    gm_client.post(reverse("encounter_notes", args=[live.id]), {"notes": "They <flee> at 5 hp."})
    run(live, "add", name="Imp")
    assert "They &lt;flee&gt; at 5 hp." in gm_client.get(live.get_absolute_url()).text
    gm_client.post(reverse("encounter_duplicate", args=[live.id]))
    assert campaign.encounters.filter(notes="They <flee> at 5 hp.").count() == 2

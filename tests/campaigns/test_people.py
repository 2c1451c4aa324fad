from django.template.loader import render_to_string
from django.urls import reverse

from accounts.qr import qr_svg
from combat import encounters, links
from combat.campaigns import people
from combat.views import people as views


def test_the_panel_needs_no_request_and_no_database(campaign, pick, django_assert_num_queries):
    for name in "Ana", "<b>Bo</b>", "Ana":
        pick(name)
    with django_assert_num_queries(3):
        roster = people.roster(campaign)
    context = {"roster": roster, "connected": frozenset([roster.seats[0].player_id])}
    with django_assert_num_queries(0):
        html = render_to_string("campaigns/people.html", context)
    assert (html.count(">Connected<"), html.count(">Not connected<")) == (1, 1)
    assert roster.requests[0].grant_url in html
    assert "<b>" not in html
    assert hash(roster) == hash(people.roster(campaign))


def test_an_absent_character_sits_out_until_it_arrives(gm_client, campaign, prepared, pick, run):
    pick("Ana")
    gm_client.post(reverse("character_absent", args=[campaign.party.get().id]))
    assert "Ana" not in [each.name for each in run(prepared, "start").in_order()]
    gm_client.post(people.roster(campaign).absent[0].arrived_url)
    assert "Ana" in [each.name for each in encounters.live_fight(campaign).in_order()]


def test_a_freed_character_can_be_picked_and_its_player_stays(gm_client, campaign, pick, viewer_of):
    first = pick("Ana")
    gm_client.post(reverse("character_free", args=[campaign.party.get().id]))
    assert viewer_of(first).characters == frozenset()
    assert viewer_of(pick("Ana")).characters
    first.post(reverse("seat", args=[campaign.id]), {"name": "Bo"})
    assert viewer_of(first).characters


def test_a_removed_player_is_cut_off_and_the_character_stays(gm_client, campaign, pick, viewer_of):
    phone = pick("Ana")
    gm_client.post(reverse("player_remove", args=[viewer_of(phone).player_id]))
    assert viewer_of(phone) is None
    assert phone.get(reverse("seat", args=[campaign.id])).status_code == 404
    assert [member.name for member in people.roster(campaign).unclaimed] == ["Ana"]


def test_the_invitation_switches_only_between_known_addresses(gm_client, campaign, monkeypatch):
    home, vpn = "http://192.168.1.5:8000", "http://10.8.0.2:8000"
    monkeypatch.setattr(views, "base_url", lambda request: home)
    monkeypatch.setattr(views, "player_urls", lambda port: [home, vpn])
    for asked, shown in [("", home), (vpn, vpn), ("http://elsewhere.test", home)]:
        page = gm_client.get(reverse("invite", args=[campaign.id]), {"address": asked}).text
        assert qr_svg(shown + links.path(campaign, "join")) in page
        assert shown + links.path(campaign, "table") in page
        assert shown + links.path(campaign, "overlay") in page
        assert "style=" not in page

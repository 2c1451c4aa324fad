"""The GM's buttons for who is at the table. Each answers 204; the change arrives as a push."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from accounts.addresses import base_url, named_url, player_urls
from accounts.qr import qr_svg
from combat import access, broadcast, links
from combat.campaigns import party, seats
from combat.models import Campaign
from combat.views.pages import done


def invitation(request: HttpRequest, campaign: Campaign) -> dict[str, object]:
    """The context of campaigns/invite.html, at the address that the GM picked or the likeliest."""
    usual, reachable = base_url(request), player_urls(request.get_port())
    addresses = list(dict.fromkeys([usual, *reachable]))
    by_name = named_url(request.get_port())
    picked = request.GET.get("address")
    address = picked if picked and picked in (*addresses, by_name) else usual
    urls = links.urls(campaign, address)
    return {
        "campaign": campaign,
        "addresses": addresses,
        "address": address,
        "by_name": by_name,
        # Opened at the GM's own address, since on localhost the page can keep the screen on.
        "table_path": links.path(campaign, "table"),
        "troubleshooting": picked is not None,
        "off_network": not reachable,
        "qr": qr_svg(urls["join_url"]),
        **urls,
    }


@require_safe
def invite(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = access.own_campaign(request, campaign_id)
    return render(request, "campaigns/invite.html", invitation(request, campaign))


@require_POST
def renew_links(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    links.renew(access.own_campaign(request, campaign_id))
    return trigger_client_event(done(), "links-renewed")


@require_POST
def lock_joining(request: HttpRequest, campaign_id: UUID, locked: bool) -> HttpResponse:
    campaign = access.own_campaign(request, campaign_id)
    campaign.joining_locked = locked
    campaign.save(update_fields=["joining_locked"])
    broadcast.campaign_changed(campaign.id)
    return done()


@require_POST
def mark_absent(request: HttpRequest, character_id: UUID, absent: bool) -> HttpResponse:
    party.mark_absent(access.own_character(request, character_id), absent)
    return done()


@require_POST
def free_seat(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seats.free(access.own_character(request, character_id))
    return done()


@require_POST
def remove_player(request: HttpRequest, player_id: UUID) -> HttpResponse:
    seats.remove(access.own_player(request, player_id))
    return done()


@require_POST
def grant_seat(request: HttpRequest, request_id: UUID) -> HttpResponse:
    seats.give_back(access.own_seat_request(request, request_id))
    return done()


@require_POST
def refuse_seat(request: HttpRequest, request_id: UUID) -> HttpResponse:
    asked = access.own_seat_request(request, request_id)
    seats.withdraw(asked.character.campaign, asked.device)
    return done()

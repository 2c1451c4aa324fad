"""Who may open what. A GM has an account, a player a cookie, and a screen a secret link."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, cast
from uuid import UUID

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from combat import links
from combat.devices import device
from combat.models import Campaign, Character, Encounter, Player, SeatRequest
from combat.rules.model.refusals import NotAllowed

Role = Literal["gm", "player", "table", "overlay"]


@dataclass(frozen=True, slots=True)
class Viewer:
    role: Role
    campaign_id: UUID
    sender: str
    player_id: UUID | None = None
    characters: frozenset[str] = frozenset()


def gm_viewer(campaign: Campaign) -> Viewer:
    return Viewer("gm", campaign.id, f"gm:{campaign.owner_id}")


def player_viewer(cookies: Mapping[str, str], campaign_id: UUID) -> Viewer | None:
    """The seat that a request's or a socket's cookies hold in a campaign."""
    return find_seat(campaign_id, device=device(cookies))


def current_seat(viewer: Viewer) -> Viewer:
    """A player's rights as they are stored now. Their socket may not have heard of a change."""
    seat = find_seat(viewer.campaign_id, id=viewer.player_id)
    if seat is None:
        raise NotAllowed("You no longer have a seat at this table.")
    return seat


def find_seat(campaign_id: UUID, **player: object) -> Viewer | None:
    seat = Player.objects.filter(campaign_id=campaign_id, **player)
    rows = list(seat.values_list("id", "characters__id"))
    if not rows:
        return None
    player_id = rows[0][0]
    characters = frozenset(str(character) for _, character in rows if character)
    return Viewer("player", campaign_id, f"player:{player_id}", player_id, characters)


def screen_viewer(secret: str, role: Literal["table", "overlay"]) -> Viewer | None:
    campaign = links.campaign_for(secret, role)
    return Viewer(role, campaign.id, role) if campaign else None


def gm_id(request: HttpRequest) -> int:
    """For any view that is not marked `login_not_required`."""
    return cast(int, request.user.pk)


def own_campaign(request: HttpRequest, campaign_id: UUID) -> Campaign:
    return get_object_or_404(Campaign, id=campaign_id, owner=gm_id(request))


def own_encounter(request: HttpRequest, encounter_id: UUID) -> Encounter:
    encounters = Encounter.objects.select_related("campaign")
    return get_object_or_404(encounters, id=encounter_id, campaign__owner=gm_id(request))


def own_fight(request: HttpRequest, encounter_id: UUID) -> Encounter:
    """Any encounter but the one that holds the party between fights."""
    encounter = own_encounter(request, encounter_id)
    if encounter.phase == "camp":
        raise Http404
    return encounter


def own_character(request: HttpRequest, character_id: UUID) -> Character:
    party = Character.objects.select_related("campaign")
    return get_object_or_404(party, id=character_id, campaign__owner=gm_id(request))


def own_player(request: HttpRequest, player_id: UUID) -> Player:
    return get_object_or_404(Player, id=player_id, campaign__owner=gm_id(request))


def own_seat_request(request: HttpRequest, request_id: UUID) -> SeatRequest:
    return get_object_or_404(SeatRequest, id=request_id, character__campaign__owner=gm_id(request))


def own_seat(request: HttpRequest, campaign_id: UUID) -> Player:
    """The seat that this phone holds."""
    seats = Player.objects.select_related("campaign")
    return get_object_or_404(seats, campaign=campaign_id, device=device(request.COOKIES))

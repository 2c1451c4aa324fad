"""Who is at a campaign's table, as a value that can be rendered without the database."""

from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.urls import reverse

from combat.models import Campaign, SeatRequest


@dataclass(frozen=True, slots=True)
class Member:
    """A character in the party."""

    id: UUID
    name: str
    absent: bool
    player_id: UUID | None
    master_id: UUID | None

    @property
    def arrived_url(self) -> str:
        return reverse("character_arrived", args=[self.id])


@dataclass(frozen=True, slots=True)
class Seat:
    player_id: UUID
    characters: tuple[Member, ...]

    @property
    def name(self) -> str:
        return " and ".join(member.name for member in self.characters)


@dataclass(frozen=True, slots=True)
class WaitingPhone:
    """A phone that asks for a seat back."""

    id: UUID
    number: int
    name: str

    @property
    def grant_url(self) -> str:
        return reverse("seat_grant", args=[self.id])

    @property
    def refuse_url(self) -> str:
        return reverse("seat_refuse", args=[self.id])


@dataclass(frozen=True)
class Roster:
    campaign_id: UUID
    locked: bool
    seats: tuple[Seat, ...]
    unclaimed: tuple[Member, ...]
    absent: tuple[Member, ...]
    requests: tuple[WaitingPhone, ...]

    @cached_property
    def played_by(self) -> dict[UUID | None, dict[str, str]]:
        """The names of each player's characters, by id."""
        return {
            seat.player_id: {str(each.id): each.name for each in seat.characters}
            for seat in self.seats
        }


def roster(campaign: Campaign) -> Roster:
    rows = campaign.party.values_list("id", "name", "absent", "player", "master")
    party = [Member(*row) for row in rows]
    seats = {
        player_id: Seat(player_id, tuple(each for each in party if each.player_id == player_id))
        for player_id in campaign.players.values_list("id", flat=True)
    }
    seat_of = {member.id: seat for seat in seats.values() for member in seat.characters}
    return Roster(
        campaign_id=campaign.id,
        locked=campaign.joining_locked,
        seats=tuple(seats.values()),
        unclaimed=tuple(member for member in party if member.player_id is None),
        absent=tuple(member for member in party if member.absent and not member.master_id),
        requests=tuple(
            WaitingPhone(asked.id, asked.number, seat_of[asked.character_id].name)
            for asked in SeatRequest.objects.waiting().filter(character__in=seat_of)
        ),
    )

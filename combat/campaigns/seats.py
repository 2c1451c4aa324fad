"""Taking a seat, getting it back and giving it up."""

from django.db import transaction

from combat import broadcast
from combat.campaigns import party
from combat.campaigns.party import Declined
from combat.encounters.hero_sync import named
from combat.models import Campaign, Character, Player, SeatRequest

MAX_SEATS = 30
MAX_CHARACTERS_A_SEAT = 10
MAX_REQUESTS = 20


@transaction.atomic
def sit(campaign: Campaign, device: str, name: str) -> Character | SeatRequest:
    """Give a phone the character of this name, new if need be. For a taken one, ask the GM."""
    campaign.lock()  # Or two phones could take the same character.
    character = named(campaign, name)
    if character and character.master:
        raise Declined(f"{character.name} is a companion. Pick {character.master.name} instead.")
    holder = character.player if character else None
    if character and holder:
        return character if holder.device == device else _ask_back(character, device)
    player = _seat_with_room(campaign, device)
    withdraw(campaign, device)
    if character:
        character.player = player
        character.save(update_fields=["player"])
        party.mark_absent(character, False)
    else:
        character = Character(campaign=campaign, player=player)
        party.save(character, party.first_sheet(campaign, name))
    return character


def _seat_with_room(campaign: Campaign, device: str) -> Player:
    """The phone's seat, new if need be, provided that it can hold one more character."""
    player = campaign.players.filter(device=device).first()
    if player is None:
        if campaign.joining_locked:
            raise Declined("The GM has locked joining. Ask them to unlock it.")
        if campaign.players.count() >= MAX_SEATS:
            raise Declined(f"All {MAX_SEATS} seats are taken. Ask the GM to remove a player.")
        return campaign.players.create(device=device)
    if player.characters.count() >= MAX_CHARACTERS_A_SEAT:
        raise Declined(f"A player can have at most {MAX_CHARACTERS_A_SEAT} characters.")
    return player


def _ask_back(character: Character, device: str) -> SeatRequest:
    campaign = character.campaign
    waiting = SeatRequest.objects.waiting_in(campaign)
    if asked := waiting.filter(character=character, device=device).first():
        return asked
    withdraw(campaign, device)
    if waiting.count() >= MAX_REQUESTS:
        raise Declined("Too many phones are waiting for a seat. Ask the GM to answer them first.")
    broadcast.campaign_changed(campaign.id)
    return character.seat_requests.create(device=device)


def withdraw(campaign: Campaign, device: str) -> None:
    """Drop a phone's request, because the GM refused it or the player thought again."""
    dropped, _ = SeatRequest.objects.filter(character__campaign=campaign, device=device).delete()
    if dropped:
        broadcast.campaign_changed(campaign.id)


def give_back(asked: SeatRequest) -> None:
    """Move a seat, with all its characters, to the phone that asks. The old phone is cut off."""
    campaign = asked.character.campaign
    with party.changing(campaign):
        old = campaign.players.filter(characters__seat_requests=asked).first()
        if old is None:
            return
        SeatRequest.objects.filter(character__player=old).delete()
        new, _ = campaign.players.get_or_create(device=asked.device)
        old.characters.update(player=new)
        if new != old:
            old.delete()


def free(character: Character) -> None:
    """Let anyone pick this character. Its player stays at the table, and can pick another."""
    with party.changing(character.campaign):
        character.seat_requests.all().delete()
        character.player = None
        character.save(update_fields=["player"])


def remove(player: Player) -> None:
    """Cut a phone off. Its characters stay in the party, for anyone to pick."""
    with party.changing(player.campaign):
        SeatRequest.objects.filter(character__player=player).delete()
        player.delete()

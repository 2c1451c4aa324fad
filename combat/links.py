"""A campaign's three secret links: for joining, the table screen and the overlay.

A secret is the campaign's tag, which finds the row, and a signature under SECRET_KEY. So it can be
shown again at any time, while a copy of the database gives nobody a working link.
"""

import uuid
from typing import Literal, get_args

from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import GM
from combat import broadcast
from combat.models import Campaign, SeatRequest
from combat.models.campaigns import LINK_ALPHABET, LINK_TAG_LENGTH, new_link_tag

# Each is also the name of the URL that takes the secret.
Kind = Literal["join", "table", "overlay"]

SIGNATURE_LENGTH = 10  # 49 bits, which can only be tried against the server


def secret(campaign: Campaign, kind: Kind) -> str:
    digest = salted_hmac(f"combat.links.{kind}", campaign.link_nonce.bytes, algorithm="sha256")
    letters = (LINK_ALPHABET[byte % len(LINK_ALPHABET)] for byte in digest.digest())
    return campaign.link_tag + "".join(letters)[:SIGNATURE_LENGTH]


def path(campaign: Campaign, kind: Kind) -> str:
    return reverse(kind, args=[secret(campaign, kind)])


def urls(campaign: Campaign, base: str) -> dict[str, str]:
    return {f"{kind}_url": base + path(campaign, kind) for kind in get_args(Kind)}


def latest_join_path(gm: GM) -> str | None:
    """The join link of the campaign that a GM last played or made."""
    latest = Campaign.objects.filter(owner=gm).in_play().first()
    return path(latest, "join") if latest else None


def campaign_for(given: str, kind: Kind) -> Campaign | None:
    """The campaign whose link of this kind holds the secret, typed in either letter case."""
    given = given.lower()
    if not given.isalnum():
        return None
    for campaign in Campaign.objects.filter(link_tag=given[:LINK_TAG_LENGTH]):
        if constant_time_compare(secret(campaign, kind), given):
            return campaign
    return None


@transaction.atomic
def renew(campaign: Campaign) -> None:
    """Cut off the old links, and whoever waits at one. Seated players keep their seats."""
    campaign.link_tag = new_link_tag()
    campaign.link_nonce = uuid.uuid4()
    campaign.save(update_fields=["link_tag", "link_nonce"])
    SeatRequest.objects.filter(character__campaign=campaign).delete()
    broadcast.campaign_changed(campaign.id)

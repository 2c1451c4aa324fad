"""Encounters as the GM's dashboard names and links to them."""

from typing import NamedTuple
from uuid import UUID


class EncounterView(NamedTuple):
    id: UUID
    name: str
    campaign_id: UUID

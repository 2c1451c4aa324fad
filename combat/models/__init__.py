from combat.models.campaigns import Campaign, Character, Player, SeatRequest
from combat.models.encounters import Encounter, Entry
from combat.models.portraits import Portrait

__all__ = ["Campaign", "Character", "Encounter", "Entry", "Player", "Portrait", "SeatRequest"]

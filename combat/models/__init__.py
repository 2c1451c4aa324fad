from combat.models.campaigns import Campaign, Character, Player, SeatRequest
from combat.models.encounters import Encounter, Entry

__all__ = ["Campaign", "Character", "Encounter", "Entry", "Player", "SeatRequest"]

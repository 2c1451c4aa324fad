"""The dashboard's side panel: whoever acts, or the row that the GM picked."""

from functools import lru_cache

from combat.audience import Sight
from combat.audience.cards import Card
from combat.screens.frames import Frame, Listing
from combat.screens.render import render

# Their buttons say "this" for the combatant, so most are the same from one turn to the next.
PARTS = ("title", "deeds", "figures", "lasting", "reach")


def panel(sight: Sight, picked: str | None, can_surprise: bool) -> Frame:
    who = sight.find(picked or sight.moment.current)
    card = sight.card(who.id) if who else None
    cues = {
        "picked": picked,
        "panel": who.id if who else None,
        "statblock": bool(who and (who.creature or who.character)),
    }
    return Frame({"panel": parts(card, bool(picked), can_surprise)}, cues)


@lru_cache(maxsize=4096)
def parts(card: Card | None, picked: bool, can_surprise: bool) -> Listing:
    context = {"card": card, "picked": picked, "can_surprise": can_surprise}
    return Listing({f"panel-{p}": render(f"dashboard/panel/{p}.html", **context) for p in PARTS})

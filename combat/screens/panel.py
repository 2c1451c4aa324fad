"""The dashboard's side panel: whoever acts, or the row that the GM picked."""

from collections.abc import Hashable

from combat.screens.frames import ElementList, Frame
from combat.screens.render import render_common
from combat.screens.view_models.fight import FightView


def panel(view: FightView, picked: str | None, can_surprise: bool) -> Frame:
    who = view.find(picked or view.moment.current)
    card = view.card(who.id) if who else None
    cues = {
        "picked": picked,
        "panel": who.id if who else None,
        "statblock": bool(who and (who.creature or who.character)),
    }
    if not (card and card.numbers and card.turn):
        return Frame({"panel": ElementList({"panel-title": part("title")})}, cues)
    numbers = card.numbers
    parts = {
        "title": part("title", name=card.name, acting=card.turn.acting, picked=bool(picked)),
        "actions": part("actions", turn=card.turn, secrets=card.gm, can_surprise=can_surprise),
        "figures": part("figures", figures=numbers.figures),
        "effects": part("effects", card=card),
        "reach": part("reach", size=numbers.footprint, shape=numbers.shape),
    }
    return Frame({"panel": ElementList({f"panel-{id}": html for id, html in parts.items()})}, cues)


def part(template: str, **context: Hashable) -> str:
    """Buttons say "this" for the combatant, so one part serves all who are alike."""
    return render_common(f"dashboard/panel/{template}.html", **context)

"""The parts that the table screen and the overlay have beside the order."""

from combat.screens.frames import Parts, element, elements
from combat.screens.render import render_common
from combat.screens.view_models import highlights
from combat.screens.view_models.fight import FightView


def stage(view: FightView, campaign: str, portraits: str) -> Parts:
    moment = view.moment
    actor, deck = view.row(moment.current), view.row(moment.deck)
    shown = highlights.of_the_turn(view.lines, actor.name if actor else "")
    return {
        "now": render_common("table/now.html", moment=moment.of_the_round, campaign=campaign),
        "actor": render_common(
            "table/actor.html",
            row=actor,
            company=len(moment.acting) - 1,
            interrupted=moment.interrupted[-1:],
            phase=moment.phase,
            portraits=portraits,
        ),
        "deck": render_common(
            "table/deck.html", row=deck, company=moment.deck_size - 1, portraits=portraits
        ),
        "highlights": elements(
            {each.id: element("table/highlight.html", highlight=each) for each in shown}
        ),
    }

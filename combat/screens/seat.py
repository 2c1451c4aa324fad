"""The part of a phone's screen that is that player's alone."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from combat.audience import Sight
from combat.audience.cards import Card
from combat.rules.actions import Pip
from combat.rules.offers import Offers
from combat.screens.frames import Frame, Parts
from combat.screens.render import render_common
from combat.screens.stage import Stage


class Choices(NamedTuple):
    """What one of a player's combatants can do now."""

    id: str
    name: str
    acting: bool
    offers: Offers
    pips: tuple[Pip, ...]
    tied_with: tuple[tuple[str, str], ...]


def choices(card: Card) -> Choices | None:
    turn = card.turn
    if not turn or not (turn.acting or turn.offers.resume or turn.offers.trigger or turn.tied_with):
        return None
    pips = turn.pips if turn.acting and turn.logged else ()  # They stay quiet until used.
    return Choices(card.id, card.name, turn.acting, turn.offers, pips, turn.tied_with)


def seat(stage: Stage, characters: frozenset[str], seat_url: str) -> Frame:
    sight = stage.public
    mine = sight.mine(characters)
    cards = tuple(filter(None, (sight.card(who, brief=True) for who in mine)))
    # Without their turns, which the cards on show leave out, they seldom need drawing again.
    on_show = tuple(replace(card, turn=None) if card.turn else card for card in cards)
    heroes = tuple(card for card in on_show if not card.master)
    asks = sight.asks(mine)
    kind, words = when(sight, cards, named=len(heroes) > 1)
    if any(ask.kind == "watch" for ask in asks):
        kind, words = "asked", "Your trigger!"
    elif asks and kind != "turn":
        kind, words = "asked", "Roll initiative" if sight.moment.phase == "initiative" else "Roll!"
    # A companion's turn ends with its master's, so it needs buttons only when it acts alone.
    led = {card.id for card in cards if card.master in sight.moment.acting}
    offered = tuple(filter(None, (choices(card) for card in cards if card.id not in led)))
    parts: Parts = {
        "when": render_common("phone/when.html", kind=kind, words=words),
        "prompts": stage.prompts(asks),
        "actions": stage.easel(
            "phone/actions.html",
            heroes=offered,
            named=any(len(heroes) > 1 or each.id != heroes[0].id for each in offered),
            seat_url="" if characters else seat_url,
        ),
        "tray": stage.easel("board/tray.html", unplaced=sight.unplaced(mine)),
        "vitals": stage.easel("phone/vitals.html", cards=heroes),
        "mine": stage.easel("phone/mine.html", cards=on_show, mine=tuple(mine)),
    }
    call = kind and {"kind": kind, "words": words}
    return Frame(parts, {"mine": mine, "call": call, "dropped": dropped_proposal(stage, mine)})


def dropped_proposal(stage: Stage, mine: Collection[str]) -> str | None:
    """An id for the latest of this player's proposals that the GM dropped."""
    lines = (each for each in stage.public.lines if each.kind == "dropped" and each.about in mine)
    return next((f"{stage.encounter.id.hex[:8]}-{each.version}" for each in lines), None)


def when(sight: Sight, cards: Sequence[Card], named: bool) -> tuple[str | None, str]:
    """The answer to "when am I?", and the kind of call that goes with it."""
    moment = sight.moment
    turns = [(sight.turns_away[c.id], c.name) for c in cards if c.id in sight.turns_away]
    away, name = min(turns, key=lambda turn: turn[0], default=(None, ""))
    whose = f": {name}" if named else ""
    delaying = any(card.turn and card.turn.offers.resume for card in cards)
    if away == 0:
        return "turn", f"Your {'readied action' if moment.interrupted else 'turn'}{whose}"
    if delaying:
        return ("asked", "Last call") if moment.phase == "last_call" else (None, "Delaying")
    if moment.phase not in ("surprise", "round", "last_call"):
        return None, {"setup": "Stand by", "initiative": "Get ready"}.get(moment.phase, "At rest")
    if away == 1:
        return "deck", f"On deck{whose}"
    return None, f"{away} turns away" if away else "Watching"

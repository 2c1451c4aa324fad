"""The part of a phone's screen that is that player's alone."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from combat.rules.actions.economy import Pip
from combat.rules.sequence.offers import Offers
from combat.screens.encounter_frames import EncounterFrames
from combat.screens.frames import Frame, Parts
from combat.screens.render import render_common
from combat.screens.view_models.cards import Card
from combat.screens.view_models.fight import FightView
from combat.screens.view_models.rows import Health


class Choices(NamedTuple):
    """What one of a player's combatants can do now."""

    id: str
    name: str
    acting: bool
    offers: Offers
    pips: tuple[Pip, ...]
    tied_with: tuple[tuple[str, str], ...]


class Glance(NamedTuple):
    id: str
    name: str
    ac: int | None
    health: Health


def glance(card: Card) -> Glance:
    return Glance(card.id, card.name, card.numbers and card.numbers.figures.ac.value, card.health)


def choices(card: Card) -> Choices | None:
    turn = card.turn
    if not turn or not (turn.acting or turn.offers.resume or turn.offers.trigger or turn.tied_with):
        return None
    pips = turn.pips if turn.acting and turn.logged else ()  # They stay quiet until used.
    return Choices(card.id, card.name, turn.acting, turn.offers, pips, turn.tied_with)


def can_attack(card: Card) -> bool:
    armed = card.numbers and card.numbers.offence.routines
    return bool(armed and card.turn and "standard" in card.turn.offers.costs)


def own_part(frames: EncounterFrames, characters: frozenset[str], seat_url: str) -> Frame:
    view, drawn = frames.public, frames.drawn
    mine = view.mine(characters)
    cards = tuple(filter(None, (view.card(who, brief=True) for who in mine)))
    # The card's template does not use `turn`, so leaving it out lets the HTML be reused.
    on_show = tuple(card._replace(turn=None) if card.turn else card for card in cards)
    heroes = tuple(card for card in on_show if not card.master)
    asks = view.asks(mine)
    kind, words = when(view, cards, named=len(heroes) > 1)
    if any(ask.kind == "watch" for ask in asks):
        kind, words = "asked", "Your trigger!"
    elif asks and kind != "turn":
        kind, words = "asked", "Roll initiative" if asks[0].kind == "initiative" else "Roll!"
    # A companion's turn ends with its master's, so it needs buttons only when it acts alone.
    led = {card.id for card in cards if card.master in view.moment.acting}
    offered = tuple(filter(None, (choices(card) for card in cards if card.id not in led)))
    followers = tuple((card.id, card.name) for card in cards if card.id in led and can_attack(card))
    parts: Parts = {
        "when": render_common("phone/when.html", kind=kind, words=words),
        "prompts": frames.prompts(asks, characters),
        "attacks": frames.turn_cards(view, "phone", characters, mine),
        "actions": render_common(
            "phone/actions.html",
            heroes=offered,
            followers=followers,
            named=any(len(heroes) > 1 or each.id != heroes[0].id for each in offered),
            seat_url="" if characters else seat_url,
        ),
        "tray": drawn.element("board/tray.html", characters, unplaced=view.unplaced(mine)),
        "vitals": drawn.element(
            "phone/vitals.html", characters, heroes=[glance(card) for card in heroes]
        ),
        "mine": drawn.element("phone/mine.html", characters, cards=on_show, mine=mine),
    }
    call = kind and {"kind": kind, "words": words}
    return Frame(parts, {"mine": mine, "call": call, "dropped": dropped_proposal(frames, mine)})


def dropped_proposal(frames: EncounterFrames, mine: Collection[str]) -> dict[str, object] | None:
    """Identifies the latest of this player's proposals that the GM dropped."""
    lines = (each for each in frames.public.dropped_proposals if each.about in mine)
    return next(
        ({"fight": frames.encounter.id.hex[:8], "version": each.version} for each in lines), None
    )


def when(view: FightView, cards: Sequence[Card], named: bool) -> tuple[str | None, str]:
    """The answer to "when am I?", and the kind of call that goes with it."""
    moment = view.moment
    turns = [(view.turns_away[c.id], c.name) for c in cards if c.id in view.turns_away]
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

"""The part of a phone's screen that is that player's alone."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple

from combat.rules.actions.economy import Pip
from combat.rules.sequence.offers import Offers
from combat.screens.encounter_frames import EncounterFrames
from combat.screens.frames import Element, Frame, Nested, Parts, element, elements
from combat.screens.render import render_common
from combat.screens.view_models.cards import TurnView
from combat.screens.view_models.effect_looks import Rank
from combat.screens.view_models.fight import FightView
from combat.screens.view_models.own_card import OwnCard, buttons
from combat.screens.view_models.rows import Health
from combat.screens.view_models.true_numbers import Numbers


class Choices(NamedTuple):
    """What one of a player's combatants can do now."""

    id: str
    name: str
    acting: bool
    offers: Offers
    pips: tuple[Pip, ...]
    tied_with: tuple[tuple[str, str], ...]


class VitalsBar(NamedTuple):
    id: str
    name: str
    ac: int | None
    health: Health


def vitals_bar(card: OwnCard) -> VitalsBar:
    return VitalsBar(
        card.id, card.name, card.numbers and card.numbers.figures.ac.value, card.health
    )


def choices(card: OwnCard, turn: TurnView | None) -> Choices | None:
    if not turn or not (turn.acting or turn.offers.resume or turn.offers.trigger or turn.tied_with):
        return None
    pips = turn.pips if turn.acting and turn.logged else ()  # They stay quiet until used.
    return Choices(card.id, card.name, turn.acting, turn.offers, pips, turn.tied_with)


def can_attack(card: OwnCard, turn: TurnView | None) -> bool:
    armed = card.numbers and card.numbers.offence.routines
    return bool(armed and turn and "standard" in turn.offers.costs)


def actions(
    view: FightView, cards: Sequence[OwnCard], turns: Mapping[str, TurnView]
) -> dict[str, Hashable]:
    heroes = [card.id for card in cards if not card.master]
    # A companion's turn ends with its master's, so it needs buttons only when it acts alone.
    led = [card for card in cards if card.master in view.moment.acting]
    own = (choices(card, turns.get(card.id)) for card in cards if card not in led)
    offered = tuple(filter(None, own))
    return {
        "heroes": offered,
        "followers": tuple(
            (each.id, each.name) for each in led if can_attack(each, turns.get(each.id))
        ),
        "named": any(len(heroes) > 1 or each.id != heroes[0] for each in offered),
    }


def draw_card(item: tuple[OwnCard, Numbers, bool]) -> Element:
    """Its parts change at different times, and each is pushed by itself."""
    card, numbers, named = item
    parts: dict[str, str | Element] = {
        "figures": render_common("live/stats.html", figures=numbers.figures),
        "effects": element(
            "phone/effects.html",
            urgent=[each for each in card.effects if each.rank < Rank.ENDING],
            buffs=[each for each in card.effects if each.rank >= Rank.ENDING],
            readied=numbers.readied,
            tallies=numbers.tallies,
        ),
        "buttons": element("phone/buttons.html", buttons=buttons(numbers)),
    }
    return element(
        "phone/card.html",
        id=card.id,
        name=card.name,
        named=named,
        dead=card.dead,
        size=numbers.footprint,
        shape=numbers.shape,
        **{key: Nested("div", f"{key}-{card.id}", "contents", part) for key, part in parts.items()},
    )


def own_part(frames: EncounterFrames, characters: frozenset[str], seat_url: str) -> Frame:
    view = frames.public
    mine = view.mine(characters)
    cards = list(filter(None, map(view.own_card, mine)))
    turns = {who: turn for who in mine if (turn := view.turn(who, if_involved=True))}
    heroes = [card for card in cards if not card.master]
    asks = view.asks(mine)
    kind, words = when(view, cards, turns.values(), named=len(heroes) > 1)
    if any(ask.kind == "watch" for ask in asks):
        kind, words = "asked", "Your trigger!"
    elif asks and kind != "turn":
        kind, words = "asked", "Roll initiative" if asks[0].kind == "initiative" else "Roll!"
    hidden = len(heroes) < len(characters) and is_hidden(view, characters)
    if hidden and not heroes:
        words = "Hidden"
    offered = actions(view, cards, turns) if turns else {}
    parts: Parts = {
        "when": render_common("phone/when.html", kind=kind, words=words),
        "prompts": frames.prompts(asks),
        "attacks": frames.turn_cards(view, "phone", mine),
        "actions": render_common(
            "phone/actions.html",
            **offered,
            hidden=hidden,
            resting=() if view.source.running else tuple((c.id, c.name) for c in heroes),
            in_camp=view.moment.phase == "camp",
            seat_url="" if characters else seat_url,
        ),
        "tray": element("board/tray.html", unplaced=view.unplaced(mine)),
        "vitals": element("phone/vitals.html", heroes=[vitals_bar(card) for card in heroes]),
        "mine": elements(
            {f"card-{c.id}": (c, c.numbers, len(mine) > 1) for c in cards if c.numbers}, draw_card
        ),
    }
    call = kind and {"kind": kind, "words": words}
    return Frame(parts, {"mine": mine, "call": call, "dropped": dropped_proposal(frames, mine)})


def dropped_proposal(frames: EncounterFrames, mine: Collection[str]) -> dict[str, object] | None:
    """The latest time that the GM said no to this player."""
    for line in frames.public.dropped_proposals:
        if line.about in mine:
            return {
                "fight": frames.encounter.id.hex[:8],
                "version": line.version,
                "words": line.text,
            }
    return None


def is_hidden(view: FightView, characters: frozenset[str]) -> bool:
    """Whether the GM has hidden one of this player's own heroes."""
    everyone = view.source.combatants.values()
    return not view.concealed and any(
        who.hidden and who.character in characters for who in everyone
    )


def when(
    view: FightView, cards: Sequence[OwnCard], turns: Iterable[TurnView], named: bool
) -> tuple[str | None, str]:
    """The answer to "when am I?", and the kind of call that goes with it."""
    moment = view.moment
    coming = [(view.turns_away[c.id], c.name) for c in cards if c.id in view.turns_away]
    away, name = min(coming, key=itemgetter(0), default=(None, ""))
    whose = f": {name}" if named else ""
    delaying = any(turn.offers.resume for turn in turns)
    if away == 0:
        return "turn", f"Your {'readied action' if moment.interrupted else 'turn'}{whose}"
    if delaying:
        return ("asked", "Last call") if moment.phase == "last_call" else (None, "Delaying")
    if moment.phase not in ("surprise", "round", "last_call"):
        return None, {"setup": "Stand by", "initiative": "Get ready"}.get(moment.phase, "At rest")
    if away == 1:
        return "deck", f"On deck{whose}"
    return None, f"{away} turns away" if away else "Watching"

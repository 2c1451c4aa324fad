"""One combatant in full: the dashboard's side panel, and a player's own hero."""

from dataclasses import dataclass, field
from operator import attrgetter

from combat.rules.actions import economy
from combat.rules.actions.economy import Pip
from combat.rules.effects import endings
from combat.rules.effects.applying import reminder_of
from combat.rules.initiative import explanations, surprise, ties
from combat.rules.model.combatant import AbilityLoss, Combatant, Counter, Readied
from combat.rules.model.fight import Fight
from combat.rules.model.secrecy import (
    is_partys_doing,
    knows_effect,
    knows_numbers,
    seen_effects,
    sees,
)
from combat.rules.modifiers.numbers import AllNumbers
from combat.rules.modifiers.size import Footprint, footprint
from combat.rules.sequence.offers import Offers, offers
from combat.screens.view_models import board, rows
from combat.screens.view_models.offence import Offence
from combat.screens.view_models.spells import Magic
from combat.screens.view_models.true_numbers import LastNumbers, TrueNumbers

effect_id = attrgetter("id")


@dataclass(frozen=True, slots=True)
class Lasting:
    id: str
    name: str
    ending: str
    reminder: str
    # One casting on many can be ended for all at once.
    shared: bool
    # The member of the party who caused it, and whose player can therefore end it.
    caster: str | None


@dataclass(frozen=True, slots=True)
class Numbers:
    """What players know of the party, and not of the GM's creatures."""

    figures: AllNumbers
    offence: Offence
    magic: Magic
    footprint: Footprint
    shape: board.Shape
    counters: tuple[Counter, ...]
    ability_losses: tuple[AbilityLoss, ...]
    negative_levels: int
    state: str
    readied: Readied | None


@dataclass(frozen=True, slots=True)
class TurnView:
    offers: Offers
    acting: bool
    pips: tuple[Pip, ...]
    feet_left: int | None
    logged: bool
    opportunities: int
    tied_with: tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Secrets:
    side: str
    alias: str
    hidden: bool
    surprised: bool
    notes: str
    grouped: bool
    on_board: bool
    passed_over: str | None
    noticed: tuple[tuple[str, bool], ...]


@dataclass(frozen=True, slots=True)
class Card:
    id: str
    name: str
    side: str
    out: str | None
    master: str | None
    health: rows.Health
    why_count: str
    why_flat_footed: str | None
    effects: tuple[Lasting, ...]
    numbers: Numbers | None = field(hash=False)  # Slow to hash, and quick to compare.
    turn: TurnView | None
    gm: Secrets | None


def card(
    fight: Fight,
    who: Combatant,
    gm: bool,
    health_shown: str,
    last_numbers: LastNumbers,
    brief: bool = False,
) -> Card:
    """With `brief`, what it can do is left out unless it takes part in the present turn."""
    known, place = knows_numbers(who, gm), fight.place_of(who)
    involved = fight.is_acting(who) or who.delaying or who.readied or place.tied
    return Card(
        who.id,
        who.called(gm),
        rows.side_of(who),
        who.out,
        who.master if known else None,
        rows.health_of(fight, who, gm, health_shown),
        explanations.why_count(fight, place, gm),
        explanations.why_flat_footed(fight, who) if gm or who.flat_footed else None,
        lasting(fight, who, gm),
        numbers(last_numbers.of(fight.rules, who, gm)) if known else None,
        turn(fight, who, gm) if known and (involved or not brief) else None,
        secrets(fight, who) if gm else None,
    )


def lasting(fight: Fight, who: Combatant, gm: bool) -> tuple[Lasting, ...]:
    alone = borne_alone(fight, who, gm)
    return tuple(
        Lasting(
            effect.id,
            rows.effect_name(fight, who, effect, gm),
            endings.ending(fight, effect, gm)
            if gm or knows_effect(fight.combatants, who, effect)
            else "",
            reminder_of(effect),
            shared=effect.id not in alone and not effect.partner,
            caster=effect.source
            if is_partys_doing(fight.combatants.get(effect.source or ""))
            else None,
        )
        for effect in seen_effects(fight.combatants, who, gm)
    )


def borne_alone(fight: Fight, who: Combatant, gm: bool) -> set[str]:
    """The ids of its effects that this viewer sees on nobody else."""
    alone = set(map(effect_id, who.effects))
    for other in fight.combatants.values():
        if not alone:
            break
        has_one = not alone.isdisjoint(map(effect_id, other.effects))
        if has_one and other is not who and sees(other, gm):
            alone.difference_update(map(effect_id, seen_effects(fight.combatants, other, gm)))
    return alone


def numbers(true: TrueNumbers) -> Numbers:
    who = true.who
    return Numbers(
        true.figures,
        true.means.offence,
        true.means.magic,
        footprint(who),
        board.shape_of(true.rules, who, gm=True),
        who.counters,
        who.ability_losses,
        who.negative_levels,
        true.state,
        who.readied,
    )


def turn(fight: Fight, who: Combatant, gm: bool) -> TurnView:
    tied = ties.tied_with(fight, fight.place_of(who), gm)
    return TurnView(
        offers(fight, who, gm),
        fight.is_acting(who),
        economy.pips(fight, who),
        economy.feet_left(fight, who),
        bool(who.spent.costs or who.spent.feet),
        economy.opportunities_left(fight, who),
        tuple((each.id, each.called(gm)) for each in tied),
    )


def secrets(fight: Fight, who: Combatant) -> Secrets:
    return Secrets(
        who.side,
        who.alias,
        who.hidden,
        who.surprised,
        who.notes,
        len(fight.place_of(who).members) > 1,
        bool(fight.board and who.at),
        explanations.why_passed_over(fight, who),
        tuple((enemy.name, seen) for enemy, seen in surprise.noticed(fight, who)),
    )

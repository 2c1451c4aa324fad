"""A player's own card: what she would look up on her sheet in a fight."""

from typing import NamedTuple

from combat.memo import Memo
from combat.rules.model.combatant import Combatant, Counter
from combat.rules.model.fight import Fight
from combat.rules.model.secrecy import knows_numbers
from combat.screens.view_models import rows
from combat.screens.view_models.effect_looks import Rank, longest_first, worst_first
from combat.screens.view_models.offence import SwitchView
from combat.screens.view_models.spells import SpellButton
from combat.screens.view_models.true_numbers import Numbers, numbers


class OwnEffect(NamedTuple):
    name: str
    rank: Rank
    left: str
    reminder: str


class OwnCard(NamedTuple):
    id: str
    name: str
    dead: bool
    master: str | None
    health: rows.Health
    numbers: Numbers | None
    effects: tuple[OwnEffect, ...]


class Buttons(NamedTuple):
    switches: tuple[SwitchView, ...]
    powers: tuple[SpellButton, ...]
    items: tuple[SpellButton, ...]
    counters: tuple[Counter, ...]


def own_card(fight: Fight, who: Combatant, health_shown: str, memo: Memo) -> OwnCard:
    """A switch's button shows that it is on, so only one that runs out is among the effects."""
    untimed = memo.untimed_result(rows.untimed, fight, who, False, health_shown, memo)
    known = memo.untimed_result(numbers, fight, who, False) if knows_numbers(who, False) else None
    switched = {each.effect for each in known.offence.switches} if known else ()
    effects = (
        OwnEffect(look.title, rank, left, look.reminder)
        for (look, effect, rank, left), *_ in worst_first(longest_first(who, untimed.looks))
        if rank < Rank.ENDING or left or effect.id not in switched
    )
    name, master = who.called(gm=False), who.master if known else None
    return OwnCard(who.id, name, who.out == "dead", master, untimed.health, known, tuple(effects))


def buttons(of: Numbers) -> Buttons:
    """A counter is left out where a button shows the same uses."""
    magic, switches = of.magic, of.offence.switches
    shown = {each.name.casefold() for each in switches} | {each.name for each in magic.powers}
    counters = (each for each in of.tallies.counters if each.name.casefold() not in shown)
    return Buttons(switches, (*magic.going, *magic.powers), magic.items, tuple(counters))

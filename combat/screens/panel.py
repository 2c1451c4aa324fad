"""The dashboard's side panel: whoever acts, or the row that the GM picked.

What it must not forget and what it can do come first, then the turn's attacks, and then the rest.
"""

from collections.abc import Hashable
from dataclasses import fields
from operator import attrgetter

from combat.rules.model.combatant import Combatant, id_of
from combat.rules.model.fight import Fight
from combat.rules.modifiers.status import conditions_of
from combat.screens.frames import ElementList, Frame
from combat.screens.render import render_common
from combat.screens.view_models.effect_looks import Rank
from combat.screens.view_models.fight import FightView
from combat.screens.view_models.offence import RoutineView
from combat.screens.view_models.spells import Magic

# More than these are folded, so that spells stay in sight.
FEW_ROUTINES = 3
FEW_ITEMS = 3
# These change often, and show in a stat block only by the conditions that they bring.
NOT_IN_A_BLOCK = ("wounds", "nonlethal", "temp_hp", "at", "counters", "uses_spent", "reached")
bearing_on_block = attrgetter(
    *(each.name for each in fields(Combatant) if each.compare and each.name not in NOT_IN_A_BLOCK)
)


def panel(view: FightView, picked: str | None, can_surprise: bool) -> Frame:
    who = view.find(picked or view.moment.current)
    card, turn = view.card(id_of(who)), view.turn(id_of(who))
    cues = {
        "picked": picked,
        "panel": who.id if who else None,
        # The page keeps each stat block that it has fetched, under this.
        "statblock": who and view.memo.untimed_result(edition_of, view.source, who),
    }
    if not (card and card.numbers and turn and card.gm):
        return Frame({"panel": listed({"title": part("title")}), "panel_rest": listed({})}, cues)
    numbers, costs = card.numbers, turn.offers.costs
    urgent = tuple(each for each in card.effects if each.rank < Rank.BUFF)
    auras = tuple(each for each in numbers.magic.powers if each.aura)
    powers = tuple(each for each in numbers.magic.powers if not each.aura)
    spells, items = numbers.magic.groups, numbers.magic.items
    is_spent = turn.acting and "standard" not in costs
    folded = spells and is_spent
    routines = usual_first(numbers.offence.routines, who.last_weapon if who else "")
    # A switch shows that it is on, and its uses, so neither is listed again.
    switches = {each.name for each in numbers.offence.switches if each.uses and not each.included}
    switched_on = {each.effect for each in numbers.offence.switches}
    buffs, counters = card.effects[len(urgent) :], numbers.tallies.counters
    parts = {
        "title": part("title", name=card.name, acting=turn.acting, picked=bool(picked)),
        "actions": part(
            "actions",
            turn=turn,
            secrets=card.gm,
            can_surprise=can_surprise,
            armed=bool(numbers.offence.routines),
        ),
        "stats": part("stats", figures=numbers.figures, health=card.health),
        "reminders": part(
            "reminders",
            effects=urgent,
            readied=numbers.readied,
            tallies=numbers.tallies._replace(counters=()),
            notes=card.gm.notes,
        ),
        "abilities": part("abilities", auras=auras, left_to_table=numbers.left_to_table),
        "offence": part(
            "offence",
            offence=numbers.offence._replace(routines=routines[0]),
            spare_routines=routines[1],
            can_attack="standard" in costs or turn.offers.opportunities > 0,
            can_full="full" in costs,
        ),
        "magic": part(
            "magic",
            magic=Magic(numbers.magic.going, powers, () if folded else spells),
            items=items,
            fold_items=len(items) > FEW_ITEMS or bool(items and is_spent),
            folded=Magic(groups=spells) if folded else None,
        ),
    }
    rest = {
        "effects": part(
            "effects",
            effects=tuple(each for each in buffs if each.runs_out or each.id not in switched_on),
            counters=tuple(each for each in counters if each.name not in switches),
            on_switches=tuple(each for each in counters if each.name in switches),
            noticed=card.gm.noticed,
        ),
        "reach": part(
            "reach", turn=turn.acting and turn, size=numbers.footprint, shape=numbers.shape
        ),
    }
    return Frame({"panel": listed(parts), "panel_rest": listed(rest)}, cues)


def usual_first(
    routines: tuple[RoutineView, ...], last_weapon: str
) -> tuple[tuple[RoutineView, ...], tuple[RoutineView, ...]]:
    """Of many: its first for melee and for range, and what it last used. Then the rest."""
    if len(routines) <= FEW_ROUTINES:
        return routines, ()
    firsts = {each.weapons[0].attack.ranged: each for each in reversed(routines)}.values()
    usual = tuple(
        each
        for each in routines
        if each in firsts or any(one.attack.name == last_weapon for one in each.weapons)
    )
    return usual, tuple(each for each in routines if each not in usual)


def listed(parts: dict[str, str]) -> ElementList:
    return ElementList({f"panel-{id}": html for id, html in parts.items()})


def edition_of(fight: Fight, who: Combatant) -> str | None:
    """It changes with whatever can change its stat block. None if it has none."""
    if not (who.creature or who.character or who.own_rules):
        return None
    return f"{hash((bearing_on_block(who), conditions_of(fight.rules, who))) & 0xFFFFFFFF:x}"


def part(template: str, **context: Hashable) -> str:
    """Buttons say "this" for the combatant, so one part serves all who are alike."""
    return render_common(f"dashboard/panel/{template}.html", **context)

"""The turn's attacks, swing by swing: all of them for the GM, and a player's own."""

from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple

from combat.rules.health.defences import apply_defences
from combat.rules.model.combatant import Combatant
from combat.rules.model.fight import Fight
from combat.rules.model.rule.vocabulary import Bearing
from combat.rules.model.secrecy import knows_numbers, name_for
from combat.rules.model.swings import AttackRecord, Swing
from combat.rules.model.wording import listed
from combat.rules.modifiers.left_out import LeftOut, left_out
from combat.rules.swings.hit_or_miss import verdict_words
from combat.rules.swings.matchup import attack_of
from combat.rules.swings.records import damage_through, is_possible
from combat.screens.view_models.offence import Target, targets

MOST_SHOWN = 8


class SwingView(NamedTuple):
    number: int
    name: str
    die: int | None
    total: int | None
    verdict: str
    words: str
    damage: int | None  # for a player what was rolled, and for the GM what got through
    defence: str = ""
    working: str = ""
    notes: str = ""
    manoeuvre: bool = False


class AttackCard(NamedTuple):
    id: str
    title: str
    state: str
    swings: tuple[SwingView, ...]
    damage: int
    spare: int
    targets: tuple[Target, ...]  # for the spare swings
    left_out: tuple[LeftOut, ...]


def attack_cards(fight: Fight, gm: bool, mine: Collection[str] = ()) -> list[AttackCard]:
    """The latest first."""
    records = (each for each in reversed(fight.attacks) if gm or each.swings[0].attacker in mine)
    cards = (attack_card(fight, record, gm) for record in records)
    return list(islice(filter(None, cards), MOST_SHOWN if gm else 1))


def attack_card(fight: Fight, record: AttackRecord, gm: bool) -> AttackCard | None:
    numbered = [(n, each) for n, each in enumerate(record.swings) if is_possible(fight, each)]
    made = [n for n, each in numbered if each.verdict]
    spare = [each for _, each in numbered if each.spare]
    if not (made or spare):
        return None
    attackers, struck = (
        list(
            dict.fromkeys(
                name_for(fight.combatants[getattr(each, role)], gm) for _, each in numbered
            )
        )
        for role in ("attacker", "target")
    )
    swings = tuple(
        swing_view(fight, record, number, gm, len(attackers) > 1, len(struck) > 1)
        for number in made
    )
    others = targets(fight, fight.combatants[spare[0].attacker], gm) if spare else ()
    cleft = {record.swings[n].target for n in made if spare and spare[0].cleaving}
    subject = listed(attackers) if len(attackers) < 3 else f"{len(attackers)} attackers"
    return AttackCard(
        record.id,
        f"{subject} on {listed(struck)}",
        record.state,
        swings,
        sum(each.damage or 0 for each in swings),
        len(spare),
        tuple(each for each in others if each.foe and each.id not in cleft),
        tuple(dict.fromkeys(rule for n in made for rule in unapplied(fight, record.swings[n], gm))),
    )


def unapplied(fight: Fight, swing: Swing, gm: bool) -> Iterator[LeftOut]:
    """Of both creatures, as far as this viewer may know their rules."""
    attacker, target = fight.combatants[swing.attacker], fight.combatants[swing.target]
    if knows_numbers(attacker, gm):
        yield from left_out(attacker, "attacks", attack_of(attacker, swing) or swing.name)
    bearings: tuple[Bearing, ...] = ("attacked", "damage") if swing.hits else ("attacked",)
    for bearing in bearings if knows_numbers(target, gm) else ():
        whose = name_for(target, gm)
        yield from (
            each._replace(name=f"{whose}’s {each.name}") for each in left_out(target, bearing)
        )


def defences_met(target: Combatant, swing: Swing, taken: int) -> list[str]:
    """None is named if its defences have changed since, and would now let through another sum."""
    result = apply_defences(target, swing.damage, halved=False) if swing.damage else None
    return result.met if result and result.taken == taken else []


def swing_view(
    fight: Fight, record: AttackRecord, number: int, gm: bool, say_who: bool, say_whom: bool
) -> SwingView:
    swing = record.swings[number]
    attacker, target = fight.combatants[swing.attacker], fight.combatants[swing.target]
    name = (
        f"{name_for(attacker, gm)}: " * say_who
        + record.label(number)
        + f" on {name_for(target, gm)}" * say_whom
    )
    words = "threat" if swing.unconfirmed else verdict_words(swing)
    rolled = (
        sum(part.amount for part in swing.damage.parts) if swing.hits and swing.damage else None
    )
    if not gm:
        total = swing.total if swing.seen_total is None else swing.seen_total
        # What the GM typed over it may have counted a defence.
        return SwingView(
            number,
            name,
            swing.die,
            total,
            swing.verdict or "",
            words,
            None if swing.revised else rolled,
        )
    attack, taken = attack_of(attacker, swing), damage_through(fight, swing)
    notes = [
        *([f"{swing.confirm} to confirm"] if swing.confirm is not None else []),
        *([words] if swing.verdict in ("concealed", "image") or swing.unconfirmed else []),
        *(swing.damage.extras if swing.damage and swing.hits else ()),
        *([f"{rolled} rolled"] if rolled is not None and rolled != taken else []),
        *(defences_met(target, swing, taken) if rolled is not None and rolled > taken else ()),
        *((*attack.riders, *attack.notes) if attack and swing.hits else ()),
    ]
    figure = "CMD" if attack is None else "touch" if attack.touch else "AC"
    return SwingView(
        number,
        name,
        swing.die,
        swing.total,
        swing.verdict or "",
        words,
        taken if rolled is not None or taken else None,
        "" if swing.defence is None else f"{figure} {swing.defence}",
        "; ".join(filter(None, [swing.working, swing.damage.working if swing.damage else ""])),
        ", ".join(notes),
        manoeuvre=attack is None,
    )

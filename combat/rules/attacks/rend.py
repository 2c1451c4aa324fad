"""Rend: a swing that is added to an attack when enough of its claws hit one target."""

from dataclasses import replace

from combat.rules.attacks.landing import take_back_hit
from combat.rules.attacks.odds import attack_of
from combat.rules.attacks.records import has_fallen, is_possible, record_of, store, store_swing
from combat.rules.attacks.routines import goes_by
from combat.rules.commands.step import Step
from combat.rules.model.swings import Landed, Swing


def update_rend(step: Step, record_id: str, after: Swing) -> None:
    """Add the rend that this swing earns, or take back one that has lost its hits."""
    fight = step.fight
    attacker, record = fight.combatants[after.attacker], record_of(fight, record_id)
    rend = attacker.block.rend
    if rend is None or after.rends or not is_possible(fight, after):
        return
    own = [(at, each) for at, each in enumerate(record.swings) if each.attacker == attacker.id]
    hits = (
        attack_of(attacker, each) for _, each in own if each.hits and each.target == after.target
    )
    earned = sum(bool(each and goes_by(each, rend.limb)) for each in hits) >= rend.hits
    fresh = Swing(attacker.id, after.target, rend.attack.name, attack=0, rends=True)
    due = earned and not has_fallen(fight, fresh)
    at, old = next(((at, each) for at, each in own if each.rends), (0, None))
    if old is None:
        if due:
            store(fight, replace(record, swings=(*record.swings, fresh)))
    elif old.verdict is None and old.landed:  # It was withdrawn.
        if due:
            store_swing(fight, record_id, at, fresh)
    elif old.target == after.target and not earned:
        if old.landed:
            take_back_hit(step, old, old.landed)
        store_swing(fight, record_id, at, withdrawn(old))


def withdrawn(rend: Swing) -> Swing:
    """It keeps its place, since questions refer to swings by number."""
    return replace(rend.unrolled(), landed=Landed())

"""Finding and storing the attacks of the turn."""

from operator import attrgetter

from combat.rules.commands.step import Step
from combat.rules.health.defences import apply_defences
from combat.rules.model import limits
from combat.rules.model.combatant import Combatant
from combat.rules.model.copying import replace
from combat.rules.model.damage import DamageRoll
from combat.rules.model.fight import Fight
from combat.rules.model.refusals import AgainstTheRules, Unknown
from combat.rules.model.swings import AttackRecord, Swing
from combat.rules.modifiers import status


def record_of(fight: Fight, record_id: str) -> AttackRecord:
    for record in fight.attacks:
        if record.id == record_id:
            return record
    raise Unknown(
        "That attack’s turn is over, so it can no longer be changed. Undo goes back to it."
    )


def store(fight: Fight, record: AttackRecord) -> None:
    fight.attacks = tuple(record if each.id == record.id else each for each in fight.attacks)


def store_swing(fight: Fight, record_id: str, index: int, swing: Swing) -> None:
    record = record_of(fight, record_id)
    store(
        fight, replace(record, swings=(*record.swings[:index], swing, *record.swings[index + 1 :]))
    )


def is_possible(fight: Fight, swing: Swing) -> bool:
    """Whether both are still there."""
    both = fight.combatants.get(swing.attacker), fight.combatants.get(swing.target)
    return all(who and not who.waiting for who in both)


def aimed(fight: Fight, swing: Swing, target: Combatant) -> Swing:
    if target.out in ("dead", "fled"):
        raise AgainstTheRules(target, f" is {'dead' if target.out == 'dead' else 'gone'}.")
    if target.id == swing.attacker:
        raise AgainstTheRules(target, " needs someone else to attack.")
    down = status.is_down(fight.rules, target)
    return replace(swing, target=target.id, spare=False, on_the_fallen=down)


def has_fallen(fight: Fight, swing: Swing) -> bool:
    """Whether its target has gone down since it was aimed."""
    target = fight.combatants[swing.target]
    if target.out in ("dead", "fled"):
        return True
    return not swing.on_the_fallen and status.is_down(fight.rules, target)


def waiting_hits(fight: Fight, record: AttackRecord) -> list[Swing]:
    """Those that will land if the GM accepts them."""
    hits = (each for each in record.swings if each.hits and not each.landed)
    return [each for each in hits if record.state == "proposed" and is_possible(fight, each)]


def damage_through(fight: Fight, swing: Swing) -> int:
    """What its target has taken from it, or would take."""
    if swing.landed:
        return swing.landed.taken
    if not (swing.hits and swing.damage and is_possible(fight, swing)):
        return 0
    return apply_defences(fight.combatants[swing.target], swing.damage, halved=False).taken


def joining(
    fight: Fight, attack: tuple[str, str] | None, hits: tuple[int, ...]
) -> DamageRoll | None:
    """More of a swing's own damage, which meets only the damage reduction that the swing left."""
    swings = (s for record in fight.attacks for s in record.swings if (record.id, s.key) == attack)
    if (dealt := next((each.damage for each in swings), None)) is None:
        return None
    dealt = dealt.as_rolled
    typed, untyped = (past + sum(dealt.hits) for past in dealt.past_reduction)
    past = typed, untyped
    return replace(dealt, hits=hits, past_reduction=past, working="", extras=(), plus=())


def needs_acceptance(fight: Fight, record: AttackRecord) -> bool:
    """A player's does, unless the campaign lets it land. On one of the party it always does."""
    targets = (fight.combatants[each.target] for each in record.swings if is_possible(fight, each))
    trusted = fight.rules.players_attacks_land and not any(who.in_party for who in targets)
    return record.by_player and not trusted


def add_follow_up(fight: Fight, attack: tuple[str, str], swing: Swing) -> None:
    """At the end of the attack that set it off. What is on offer is not offered again."""
    record = next((each for each in fight.attacks if each.id == attack[0]), None)
    if record is None or len(record.swings) >= 2 * limits.SWINGS:
        return
    kind = attrgetter("attacker", "target", "name")
    alike = [each for each in record.swings if each.follows and kind(each) == kind(swing)]
    if not any(each.offered and not each.landed for each in alike):
        swing = replace(swing, key=f"{' '.join(kind(swing))} {len(alike)}", follows=attack[1])
        target = fight.combatants.get(swing.target)
        if swing.attack is not None and target and not status.is_down(fight.rules, target):
            # It waits behind the other swings, and is still due if one of those fells its target.
            swing = replace(swing, on_the_fallen=True)
        store(fight, replace(record, swings=(*record.swings, swing)))


def set_off_swing(step: Step, swing: Swing) -> None:
    """With no attack under way, a rule's swings make one, which `settle_rules` then judges."""
    fight = step.fight
    same = (each for each in fight.attacks if each.due and each.swings[0].follows == swing.follows)
    if record := next(same, None):
        add_follow_up(fight, (record.id, swing.follows), swing)
        return
    swings = (replace(swing, key="0"),)
    fight.attacks += (
        AttackRecord(step.dice.new_id(), swings, due=True, seed=step.dice.new_seed()),
    )

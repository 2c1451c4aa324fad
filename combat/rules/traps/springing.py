"""A trap goes off: its attack, its damage and its save."""

from dataclasses import dataclass, replace
from typing import Literal

from combat.rules.attacks.hit_or_miss import judge
from combat.rules.attacks.odds import Odds
from combat.rules.checks import RollQuestion
from combat.rules.commands.fields import Several
from combat.rules.commands.step import Step
from combat.rules.health.area import AreaSave
from combat.rules.health.damage import deal
from combat.rules.model.combatant import Combatant
from combat.rules.model.damage import DamageRoll
from combat.rules.model.question import Reply
from combat.rules.model.secrecy import gm_note
from combat.rules.model.stat_block.attack import Attack
from combat.rules.model.stat_block.trap import Trap
from combat.rules.model.swings import Situation, Swing
from combat.rules.traps.setting import AboutATrap, find_trap, leave_the_order, store


@dataclass(frozen=True)
class TrapSave(RollQuestion):
    """Against what a trap does besides damage, which the GM then applies."""

    kind = "trap_save"


class Spring(AboutATrap):
    """Set a trap or a haunt off. Players are asked for their own saves."""

    type: Literal["spring"] = "spring"
    who: Several = ()
    """Those who are caught."""

    def run(self, step: Step) -> None:
        trap, targets = find_trap(step.fight, self.trap), step.find_all(self.who)
        store(step.fight, trap.model_copy(update={"state": "sprung"}))
        if not trap.repeats:
            leave_the_order(step.fight, trap)
        effect = gm_note(f" {trap.effect.splitlines()[0]}" if trap.effect else "")
        step.say("trap", f"{trap.name} {'manifests' if trap.haunt else 'goes off'}.", effect)
        if trap.attack is not None:
            for who in targets:
                strike(step, trap, who)
            return
        damage = roll_damage(step, trap, 1) if targets else None
        for who in targets:
            catch(step, trap, who, damage)


def strike(step: Step, trap: Trap, who: Combatant) -> None:
    """It is judged as anyone's attack is, so the trap stands in as an attacker with no effects."""
    attack = Attack(
        "its attack",
        ranged=trap.ranged,
        touch=trap.touch,
        has_damage=trap.damage is not None,
        threat=trap.threat,
    )
    attacker = Combatant(trap.id, trap.name, public_name=trap.name)
    odds = Odds(step.fight, Situation(), attacker, who, attack)
    swing = judge(step, odds, Swing(trap.id, who.id, attack.name, 0, trap.attack))
    if swing.verdict is None:
        told = f"{trap.name} rolls {swing.total} against ", who, ", whose AC is not known."
        step.say("trap", *told, topic="bookkeeping")
    if swing.hits:
        if damage := roll_damage(step, trap, trap.multiplier if swing.verdict == "critical" else 1):
            deal(step, who, damage)
        catch(step, trap, who, None)


def catch(step: Step, trap: Trap, who: Combatant, damage: DamageRoll | None) -> None:
    if trap.save is None or trap.dc is None:
        if damage:
            deal(step, who, damage)
        return
    save: RollQuestion
    if damage:
        damage = replace(damage, save=trap.save, negates=not trap.half)
        save = AreaSave(
            step.dice.new_id(), who.id, False, trap.save, trap.dc, trap.name, damage=damage
        )
    else:
        save = TrapSave(step.dice.new_id(), who.id, False, trap.save, trap.dc, trap.name)
    if who.is_player_character:
        step.ask(save)
    else:
        save.answer(step, Reply())


def roll_damage(step: Step, trap: Trap, times: int) -> DamageRoll | None:
    if trap.damage is None:
        return None
    rolls = [step.dice.roll(trap.damage) for _ in range(times)]
    working = ", ".join(each.working for each in rolls if each.working)
    return DamageRoll((max(0, sum(each.total for each in rolls)),), trap.types, working=working)

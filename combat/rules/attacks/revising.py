"""Changing an attack after it is rolled: the GM's last word, and swings that are left over."""

from dataclasses import replace
from typing import Literal, Self

from pydantic import model_validator

from combat.rules.attacks.hit_or_miss import verdict_words
from combat.rules.attacks.landing import take_back_hit
from combat.rules.attacks.records import (
    aimed,
    has_fallen,
    is_possible,
    needs_acceptance,
    record_of,
    store,
    store_swing,
)
from combat.rules.attacks.resolving import resolve
from combat.rules.commands.base import Command
from combat.rules.commands.fields import Name, Points, Who
from combat.rules.commands.sender import Sender
from combat.rules.commands.step import Step
from combat.rules.model.combatant import Combatant
from combat.rules.model.damage import DamageRoll
from combat.rules.model.fight import Fight
from combat.rules.model.number_types import Natural
from combat.rules.model.refusals import AgainstTheRules, NotAllowed, Unknown
from combat.rules.model.swings import AttackRecord, Landed, Swing
from combat.rules.modifiers import status


class Revise(Command):
    """Change one swing's verdict or damage, until the turn ends. What it did is taken back."""

    type: Literal["revise"] = "revise"
    attack: Name
    """The attack's id."""
    swing: Natural = 0
    """From 0."""
    verdict: Literal["hit", "critical", "miss"] | None = None
    damage: Points | None = None
    """What the target takes, past all defences."""

    @model_validator(mode="after")
    def _something(self) -> Self:
        if self.verdict is None and self.damage is None:
            raise ValueError("Give a verdict or the damage.")
        return self

    def run(self, step: Step) -> None:
        fight = step.fight
        record = record_of(fight, self.attack)
        old = next(iter(record.swings[self.swing :]), None)
        if old is None or old.spare or old.offered or not is_possible(fight, old):
            raise Unknown("That attack has no such swing to change.")
        if record.state == "dropped":
            raise AgainstTheRules("That attack was dropped. Undo brings it back.")
        new = self.revised(step, old)
        attacker, target = fight.combatants[old.attacker], fight.combatants[old.target]
        told = "The GM rules on ", attacker, "’s attack on ", target, f": {verdict_words(new)}."
        step.say(
            "revision",
            *told,
            who=target,
            source=attacker,
            verdict=new.verdict,
            replaces=old.verdict,
        )
        if old.landed:
            take_back_hit(step, old, old.landed)
        store_swing(fight, record.id, self.swing, new)
        reconsider_the_rest(fight, record_of(fight, record.id), target)
        resolve(step, record.id)

    def revised(self, step: Step, old: Swing) -> Swing:
        """Its damage stands, unless it becomes or ceases to be a critical."""
        verdict = self.verdict or (old.verdict if old.hits else "hit")
        if verdict == "critical" and old.attack is None:
            raise AgainstTheRules("A manoeuvre succeeds or fails.")
        # It lands even on a target that a later swing has felled.
        new = replace(old, verdict=verdict, unconfirmed=False, landed=None, revised=True)
        if self.damage is not None:
            amount = max(0, step.dice.roll(self.damage).total)
            nonlethal = bool(old.damage and old.damage.nonlethal)
            return replace(
                new, damage=DamageRoll((amount,), (), nonlethal, old.attacker, attack=True)
            )
        if "critical" in (verdict, old.verdict) and verdict != old.verdict:
            return replace(new, damage=None, typed=replace(old.typed, damage=None))
        return new


def reconsider_the_rest(fight: Fight, record: AttackRecord, target: Combatant) -> None:
    """A manoeuvre on offer needs a hit to follow, and spare swings a target that has fallen."""
    hit = {each.attacker for each in record.swings if each.hits and each.target == target.id}
    swings = []
    for swing in record.swings:
        if swing.target == target.id and swing.offered and swing.attacker not in hit:
            swing = replace(swing, landed=Landed())
        elif swing.target == target.id and swing.spare and not has_fallen(fight, swing):
            swing = replace(swing, spare=False)
        swings.append(swing)
    store(fight, replace(record, swings=tuple(swings)))


class Retarget(Command):
    """Make the swings that were left over when their target fell, at another."""

    type: Literal["retarget"] = "retarget"
    attack: Name
    """The attack's id."""
    target: Who

    def run(self, step: Step) -> None:
        fight, target = step.fight, step.find(self.target)
        record = record_of(fight, self.attack)
        able = {who.id for who in fight.in_order() if status.can_act(fight.rules, who)}
        swings = tuple(
            aimed(fight, each, target) if each.spare and each.attacker in able else each
            for each in record.swings
        )
        if swings == record.swings:
            raise AgainstTheRules("That attack has no swing left to make.")
        record = replace(record, swings=swings)
        store(
            fight, replace(record, state="proposed") if needs_acceptance(fight, record) else record
        )
        resolve(step, record.id)

    def for_player(self, sender: Sender) -> Command:
        """Another's attack is the same as none, since it may be a hidden creature's."""
        own = (each for each in sender.fight.attacks if each.swings[0].attacker in sender.mine)
        if all(each.id != self.attack for each in own):
            raise NotAllowed("You have no such attack to go on with.")
        return self.changed(target=sender.see(self.target).id)

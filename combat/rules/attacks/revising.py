"""Changing an attack after it is rolled: the GM's last word, and swings that are left over."""

from typing import Literal, Self

from pydantic import model_validator

from combat.rules.attacks.resolving import resolve
from combat.rules.commands.base import Command, Correction
from combat.rules.commands.fields import Who
from combat.rules.commands.sender import Sender
from combat.rules.commands.step import Step
from combat.rules.model.copying import replace
from combat.rules.model.fields import Name, Points
from combat.rules.model.fight import Ruling
from combat.rules.model.number_types import Face, Natural
from combat.rules.model.refusals import AgainstTheRules, NotAllowed, Unknown
from combat.rules.model.swings import Swing
from combat.rules.modifiers import status
from combat.rules.swings.records import aimed, is_possible, needs_acceptance, record_of, store


class Revise(Correction):
    """Change one swing, until the turn ends. All is then as if it had been so at first."""

    type: Literal["revise"] = "revise"
    attack: Name
    """The attack's id."""
    swing: Natural = 0
    """From 0."""
    verdict: Literal["hit", "critical", "miss"] | None = None
    die: Face | None = None
    """Another face for its d20."""
    damage: Points | None = None
    """What the target takes, past all defences."""

    @model_validator(mode="after")
    def _something(self) -> Self:
        if self.verdict is None and self.damage is None and self.die is None:
            raise ValueError("Give a verdict, a die or the damage.")
        return self

    def run(self, step: Step) -> None:
        fight = step.fight
        record = record_of(fight, self.attack)
        old = next(iter(record.swings[self.swing :]), None)
        if old is None or old.spare or old.offered or not is_possible(fight, old):
            raise Unknown("That attack has no such swing to change.")
        if record.state == "dropped":
            raise AgainstTheRules("That attack was dropped. Undo brings it back.")
        self.require_replay(step, record.id)
        if self.verdict == "critical" and old.attack is None:
            raise AgainstTheRules("A manoeuvre succeeds or fails.")
        if self.damage is not None and old.attack is None:  # Its damage is that of what it set off.
            old = next((s for s in record.swings if s.follows == old.key and s.hits), old)
        attacker, target = fight.combatants[old.attacker], fight.combatants[old.target]
        told = "The GM rules on ", attacker, "’s attack on ", target, "."
        step.say("revision", *told, who=target, source=attacker)
        fight.rule_on(self.ruling(step, fight.ruling(record.id, old.key), old))

    def ruling(self, step: Step, earlier: Ruling, old: Swing) -> Ruling:
        is_critical = old.verdict == "critical"
        if not (earlier.verdict or earlier.die):
            earlier = replace(earlier, was_critical=is_critical)
        verdict = self.verdict or (None if self.die else earlier.verdict if old.hits else "hit")
        amount = earlier.amount
        if self.damage is not None:
            amount = max(0, step.dice.roll(self.damage).total)
        elif self.die or is_critical != (verdict == "critical"):
            amount = None
        return replace(earlier, verdict=verdict, die=self.die or earlier.die, amount=amount)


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

"""The GM's last word on a spell."""

from dataclasses import replace
from typing import Literal, Self

from pydantic import model_validator

from combat.rules.commands.base import Command
from combat.rules.commands.fields import Name, Points, Who
from combat.rules.commands.step import Step
from combat.rules.model.combatant import Combatant
from combat.rules.model.refusals import AgainstTheRules, Unknown
from combat.rules.model.secrecy import gm_note
from combat.rules.model.spells.castings import SpellTarget
from combat.rules.model.swings import HITS
from combat.rules.spells.impacts import take_back
from combat.rules.spells.records import Spell
from combat.rules.spells.resolving import resolve


class ReviseSpell(Command):
    """Change what a spell did, until the turn ends. Its dice stand."""

    type: Literal["revise_spell"] = "revise_spell"
    casting: Name
    """The casting's id."""
    who: Who | None = None
    """A target. With none, only `amount` can be given."""
    stopped: bool | None = None
    """False lets it past a miss, spell resistance or immunity; true stops it."""
    saved: bool | None = None
    amount: Points | None = None
    """What the target takes or regains, past all defences. With no target, the whole roll."""

    @model_validator(mode="after")
    def _something(self) -> Self:
        verdict = self.stopped is not None or self.saved is not None
        if self.amount is None and not verdict:
            raise ValueError("Give `stopped`, `saved` or an `amount`.")
        if verdict and not self.who:
            raise ValueError("Say `who` the verdict is for.")
        return self

    def run(self, step: Step) -> None:
        spell = Spell(step, self.casting)
        if spell.casting.stage not in ("proposed", "landing"):
            raise AgainstTheRules("That spell has yet to go off.")
        amount = None if self.amount is None else max(0, step.dice.roll(self.amount).total)
        if self.who is None:
            step.say("held", "The GM rules on ", spell.name, gm_note(f": {amount} in all"), ".")
            spell.change(amount=amount)
            for who in reversed(spell.present()):
                reopen(spell, who)
        else:
            who = step.find(self.who)
            if all(each is not who for each in spell.present()):
                raise Unknown(who, " is not a target of that spell.")
            step.say("held", "The GM rules on what ", spell.name, " does to ", who, ".")
            reopen(spell, who)
            ruled = self.ruled(spell.target(who.id), amount)
            spell.change(
                targets=tuple(ruled if t.who == who.id else t for t in spell.casting.targets)
            )
        resolve(spell)

    def ruled(self, target: SpellTarget, amount: int | None) -> SpellTarget:
        if self.stopped:
            return replace(target, stopped=target.stopped or "resisted", amount=None)
        if target.stopped == "missed" and not any(shot.verdict in HITS for shot in target.shots):
            hit = replace(target.shots[0], verdict="hit")
            target = replace(target, shots=(hit, *target.shots[1:]))
        saved = target.saved if self.saved is None else self.saved
        if saved is None and amount is not None:
            saved = False
        return replace(target, stopped=None, saved=saved, amount=amount)


def reopen(spell: Spell, who: Combatant) -> None:
    if impact := spell.target(who.id).impact:
        take_back(spell, who, impact)
        spell.change_target(who.id, impact=None)

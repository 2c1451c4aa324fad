"""Damage to an area, with a save for each who is caught in it."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import model_validator

from combat.rules.checks import typed_saves
from combat.rules.commands.base import Command
from combat.rules.commands.fields import Faces, Several, Totals
from combat.rules.commands.sender import Sender
from combat.rules.commands.step import Step
from combat.rules.health.damage import DamageFields, roll_damage
from combat.rules.model.copying import replace
from combat.rules.model.fields import AnyCase
from combat.rules.model.hp_input import read_hp_input
from combat.rules.model.number_types import Number
from combat.rules.model.rule.form import Outcome, Rule
from combat.rules.model.spells.castings import SpellTarget
from combat.rules.model.stats import SAVES, Save
from combat.rules.outcomes.resolving import use_rule


class Area(DamageFields):
    """One roll of damage on several, each with a save for half."""

    type: Literal["area"] = "area"
    save: Annotated[Save, AnyCase] = "ref"
    dc: Number | None = None
    """With a DC, saves that are not given are rolled. Without, only those in `saved` save."""
    saved: Several = ()
    totals: Totals = {}
    """Saves rolled with real dice, as totals."""
    save_dice: Faces = {}
    """Or as the faces of their d20s, to which the true modifiers are added."""
    ask: bool = True
    """Ask players for their own saves."""
    negates: bool = False
    """A successful save means no damage."""

    @model_validator(mode="before")
    @classmethod
    def _read_types_in_amount(cls, data: Any) -> Any:
        """The amount can be typed as in the hit point field: "21 fire"."""
        amount = data.get("amount") if isinstance(data, dict) else None
        if not (isinstance(amount, str) and re.search(r"\s[a-z]{3}", amount.lower())):
            return data
        entry = read_hp_input(amount)
        if entry.does != "damage":
            raise ValueError("Type the damage, such as 21 or 6d6 fire.")
        return data | {name: value for name, value in entry.as_damage().items() if value}

    @model_validator(mode="after")
    def _something_to_beat(self) -> Self:
        if (self.totals or self.save_dice) and self.dc is None:
            raise ValueError("Save totals need a `dc` to be held against.")
        return self

    def run(self, step: Step) -> None:
        typed = typed_saves(step, self.totals, self.save_dice)
        saved = {who.id for who in step.find_all(self.saved)}
        targets = [
            replace(
                typed.get(who.id, SpellTarget(who.id)),
                saved=who.id in saved if who.id in saved or self.dc is None else None,
            )
            for who in step.find_all([*self.who, *sorted(saved), *typed])
        ]
        rule = Rule(
            name="Area damage",
            supernatural=True,
            saving_throw=self.save,
            half=not self.negates,
            descriptors=self.types,
            outcomes=(Outcome(does="damage", amount=1),),
        )
        damage = roll_damage(step, self)
        how = {"dc": self.dc, "asks": self.ask, "overruled": True}
        use_rule(step, rule, damage.source or "", "area", targets, damage=damage, **how)

    def for_player(self, sender: Sender) -> Command:
        return (
            super()
            .for_player(sender)
            .changed(saved=sender.ids(self.saved), totals={}, save_dice={})
        )

    def needs_approval(self, sender: Sender) -> bool:
        return True

    def describe(self) -> str:
        save = "" if self.dc is None else f" ({SAVES[self.save]} DC {self.dc})"
        return super().describe() + save + (f" ({len(self.saved)} saved)" if self.saved else "")

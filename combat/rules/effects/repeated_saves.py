"""Saves that are repeated each turn to end an effect."""

from collections.abc import Sequence
from dataclasses import dataclass

from combat.rules.checks import RollQuestion
from combat.rules.commands.step import Step
from combat.rules.effects.durations import expire
from combat.rules.model.combatant import Combatant, Effect
from combat.rules.model.fight import Fight
from combat.rules.model.secrecy import sees_effect


@dataclass(frozen=True, kw_only=True)
class RepeatedSave(RollQuestion):
    kind = "repeated_save"

    about: str  # the effect's id

    def outcome(self, step: Step, who: Combatant, made: bool) -> None:
        if made:
            expire(step, self.about, [who])

    def stands(self, fight: Fight) -> bool:
        return any(effect.id == self.about for effect in fight.combatants[self.who].effects)


def ask_repeated_saves(step: Step, who: Combatant, effects: Sequence[Effect]) -> None:
    for effect in effects:
        if effect.save:
            unseen = not sees_effect(step.fight.combatants, who, effect)
            roll = unseen, effect.save, effect.dc, "a spell" if effect.guise else effect.name
            step.ask(RepeatedSave(step.dice.new_id(), who.id, *roll, about=effect.id))

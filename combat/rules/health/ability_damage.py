"""Ability damage and drain, and negative levels."""

from typing import Annotated, Literal

from combat.rules.commands.base import Harmful
from combat.rules.commands.step import Step
from combat.rules.health.dying import update_health
from combat.rules.model.combatant import AbilityLoss
from combat.rules.model.copying import replace
from combat.rules.model.fields import AnyCase, Total
from combat.rules.model.refusals import AgainstTheRules
from combat.rules.model.stats import ABILITIES, Ability
from combat.rules.model.wording import counted
from combat.rules.modifiers import status


class AbilityDamage(Harmful):
    """Deal ability damage or drain. An amount below 0 restores it."""

    type: Literal["ability"] = "ability"
    ability: Annotated[Ability, AnyCase]
    amount: Total
    drain: bool = False

    def run(self, step: Step) -> None:
        rolled, name = step.dice.roll(self.amount), ABILITIES[self.ability]
        kind = "drain" if self.drain else "damage"
        harms = harms_of(self.ability, self.drain) if rolled.total > 0 else ()
        for who in self.susceptible(step, *harms):
            if self.ability == "con" and who.stats.con is None:
                raise AgainstTheRules(who, " has no Constitution score to lose.")
            was = status.by_wounds(step.fight.rules, who)
            losses = {loss.ability: loss for loss in who.ability_losses}
            loss = losses.get(self.ability, AbilityLoss(self.ability))
            now = max(0, getattr(loss, kind) + rolled.total)
            losses[loss.ability] = (
                replace(loss, drain=now) if self.drain else replace(loss, damage=now)
            )
            who.ability_losses = tuple(
                each for each in losses.values() if each.damage or each.drain
            )
            told = f" now has {now} {name} {kind}{rolled.aside}."
            step.say("ability", who, told, topic="numbers")
            update_health(step, who, was)

    def describe(self) -> str:
        return f"{self.amount} {ABILITIES[self.ability]} {'drain' if self.drain else 'damage'}"


class NegativeLevels(Harmful):
    """Give negative levels. An amount below 0 takes them away."""

    type: Literal["negative_levels"] = "negative_levels"
    amount: Total = 1

    def run(self, step: Step) -> None:
        rolled = step.dice.roll(self.amount)
        for who in self.susceptible(step, *(["energy drain"] if rolled.total > 0 else [])):
            was = status.by_wounds(step.fight.rules, who)
            who.negative_levels = max(0, who.negative_levels + rolled.total)
            told = f" now has {counted(who.negative_levels, 'negative level')}{rolled.aside}."
            step.say("ability", who, told, topic="numbers")
            update_health(step, who, was)

    def describe(self) -> str:
        return f"negative levels ({self.amount})"


def harms_of(ability: Ability, drain: bool) -> tuple[str, ...]:
    """What a creature has to be immune to, to be spared this."""
    physical = ability in ("str", "dex", "con")
    return ("ability drain" if drain else f"{'physical' if physical else 'mental'} ability damage",)

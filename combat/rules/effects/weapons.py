"""Effects that are put on one of their bearer's weapons."""

from combat.rules.commands.step import Step
from combat.rules.model.combatant import Combatant, Effect
from combat.rules.model.copying import replace
from combat.rules.model.rule.traits import Facts
from combat.rules.model.wording import singular


def for_weapon(effect: Effect, name: str | None) -> Effect:
    """With the weapon that was named for it, if it is one that goes on a weapon."""
    if not (name and effect.weapon):
        return effect
    return replace(effect, weapon=(*effect.weapon, f"with {singular(name)}"))


def on_one_weapon(step: Step, effect: Effect, who: Combatant) -> Effect:
    """The first that fits. Where no attacks are known, it counts for all."""
    attacks = who.block.attacks
    if not attacks:
        return replace(effect, weapon=())
    fitting = next((a for a in attacks if not Facts.of(*a.words).lacks(effect.weapon)), None)
    if fitting is None:
        told = f" has no weapon for {effect.name.lower()} ({', '.join(effect.weapon)})."
        step.say("effect", who, told, topic="numbers", secret=effect.secret)
        return effect
    return replace(effect, weapon=(f"with {singular(fitting.name.lower())}",))

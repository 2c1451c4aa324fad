"""Spells that take a round to cast."""

from typing import Literal

from combat.rules.actions import watches
from combat.rules.actions.economy import require_able
from combat.rules.commands.base import OwnCommand
from combat.rules.commands.step import Step
from combat.rules.effects.putting_on import attach
from combat.rules.model.combatant import Combatant, Effect
from combat.rules.model.copying import replace
from combat.rules.model.fields import Name
from combat.rules.model.refusals import NotYourTurn
from combat.rules.model.secrecy import details


class BeginCasting(OwnCommand):
    """Begin a spell that takes a round. It completes just before the caster's next turn."""

    type: Literal["cast"] = "cast"
    name: Name

    def run(self, step: Step) -> None:
        begin_casting(step, step.find(self.who), self.name)


def begin_casting(step: Step, caster: Combatant, name: str) -> Effect:
    if not step.fight.is_acting(caster):
        raise NotYourTurn("A spell that takes a round is begun on the caster's own turn.")
    require_able(step.fight, caster, "cast a spell")
    spell = show_casting(step, caster, name)
    caster.spent = replace(caster.spent, casting=True)
    watches.declare(step, caster, "cast")
    return spell


def show_casting(step: Step, caster: Combatant, name: str) -> Effect:
    # What a creature is casting is for a Spellcraft check to tell.
    shown = f"Casting {name}" if caster.in_party else "Casting a spell"
    spell = Effect(
        step.dice.new_id(), shown, 1, caster.id, counted=step.fight.round, role="casting"
    )
    attach(caster, spell)
    step.say("effect", caster, " begins casting ", details(caster, name, otherwise="a spell"), ".")
    return spell

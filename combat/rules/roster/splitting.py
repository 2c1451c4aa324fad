"""A creature that splits in two."""

from combat.rules.commands.step import Step
from combat.rules.model import limits
from combat.rules.model.combatant import Combatant
from combat.rules.model.copying import replace
from combat.rules.model.public_names import numbers_of, split_number
from combat.rules.modifiers import status
from combat.rules.roster.adding import join_master, register


def split(step: Step, who: Combatant) -> None:
    """Each half has half of its hit points, and they share its turn."""
    half, everyone = (status.hp(who) or 0) // 2, step.fight.combatants.values()
    if half < 1 or who.in_party or len(everyone) >= limits.COMBATANTS:
        return
    who.stats, who.wounds = who.stats.changed(hp=half), 0
    stem = split_number(who.name)[0]
    name = f"{stem} {max(numbers_of(stem, (each.name for each in everyone))) + 1}"
    twin = replace(
        who, id=step.dice.new_id(), name=name, public_name="", numbered=True, lone=False, at=None
    )
    twin.effects, twin.temp_hp = (), 0
    step.say("effect", who, " splits in two.")
    join_master(step, [register(step, twin)], who, None, casting=False)

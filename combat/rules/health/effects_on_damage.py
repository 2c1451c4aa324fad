"""What damage does to the effects on its target: it wears wards down, and wakes sleepers."""

from combat.rules.commands.step import Step
from combat.rules.health.defences import apply_defences
from combat.rules.model.combatant import Combatant, Effect
from combat.rules.model.copying import replace
from combat.rules.model.damage import DamageRoll
from combat.rules.model.secrecy import effect_called, names_under


def wear_effects(
    step: Step, who: Combatant, roll: DamageRoll, halved: bool, taken: int, is_hurt: bool
) -> None:
    """`taken` is what its defences let through of the roll. The GM may have ruled otherwise."""
    borne = who.effects
    for effect in borne:
        worn: Effect | None = None if "ends on damage" in effect.flags and is_hurt else effect
        if worn and any(ward.absorbs for ward in effect.wards):
            bare = replace(who, effects=tuple(each for each in borne if each is not effect))
            worn = after_absorbing(effect, apply_defences(bare, roll, halved).taken - taken)
        if worn is None:
            on = names_under(step.fight.combatants, [who], effect)
            step.say("effect_end", effect_called(effect), " ends on ", on, ".")
        if worn is not effect:
            who.effects = tuple(filter(None, (worn if e is effect else e for e in who.effects)))


def after_absorbing(effect: Effect, amount: int) -> Effect | None:
    """None once it is used up."""
    if any(0 < ward.absorbs <= amount for ward in effect.wards):
        return None
    wards = (replace(ward, absorbs=max(0, ward.absorbs - amount)) for ward in effect.wards)
    return replace(effect, wards=tuple(wards))

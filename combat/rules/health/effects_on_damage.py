"""What damage does to the effects on its target: it wears wards down, and wakes sleepers."""

from collections.abc import Mapping

from combat.rules.commands.step import Step
from combat.rules.model.combatant import Combatant, Effect
from combat.rules.model.copying import replace
from combat.rules.model.secrecy import effect_called, names_under


def wear_effects(step: Step, who: Combatant, stopped: Mapping[str, int], is_hurt: bool) -> None:
    """`stopped` is by the id of the effect whose ward did."""
    for effect in who.effects:
        worn: Effect | None = None if "ends on damage" in effect.flags and is_hurt else effect
        if worn and (points := stopped.get(effect.id)):
            worn = after_absorbing(effect, points)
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

"""A touch spell that misses is held, until it hits or its caster casts another."""

from combat.rules.data import without_metamagic
from combat.rules.effects.durations import expire
from combat.rules.model.combatant import Effect
from combat.rules.model.copying import replace
from combat.rules.outcomes.lasting import leave
from combat.rules.outcomes.use import Use

HELD_CHARGE = "held charge", "ends with the fight"


def is_charge_of(effect: Effect, key: str) -> bool:
    return effect.has("held charge") and without_metamagic(effect.spell)[0] == key


def let_go_of_charge(use: Use) -> None:
    """As a spell goes off. Using an item, or a spell that is still going, is not casting."""
    caster, casting = use.caster, use.casting
    for effect in (each for each in caster.effects if each.has("held charge")):
        if casting.again and is_charge_of(effect, casting.key):
            caster.drop_effect(effect.id)
        elif not (casting.again or casting.item or use.rule.supernatural):
            expire(use.step, effect.id, [caster])
            use.fight.castings = tuple(c for c in use.fight.castings if c.effect != effect.id)


def hold_after_a_miss(use: Use) -> None:
    """A touch that destroys a mirror image is spent on it."""
    casting, rule = use.casting, use.rule
    shots = [shot for target in casting.targets for shot in target.shots]
    missed = shots and all(shot.verdict in ("miss", "concealed") for shot in shots)
    if missed and rule.attack == "melee touch" and not (rule.supernatural or rule.again):
        spell = " ".join([*casting.metamagic, casting.key])
        flags, reminder = ("again", *HELD_CHARGE), "It can try the touch again, at no cost in uses."
        held = Effect(casting.id, f"Holding {spell}", flags=flags, reminder=reminder)
        leave(use, use.caster, replace(held, spell=spell, dc=casting.dc))

"""A touch spell that has yet to hit is held, until it does or its caster casts another."""

from combat.rules.commands.step import Step
from combat.rules.effects.durations import expire
from combat.rules.effects.putting_on import attach
from combat.rules.model.combatant import Combatant, Effect
from combat.rules.model.copying import replace
from combat.rules.model.fight import Fight
from combat.rules.model.spells.castings import Casting
from combat.rules.outcomes.use import Use, forget


def charge_of(fight: Fight, who: Combatant) -> Casting | None:
    shown = [each.id for each in who.effects if "held charge" in each.flags]
    return next((c for c in fight.castings if c.stage == "in hand" and c.effect in shown), None)


def hold(step: Step, caster: Combatant, casting: Casting) -> None:
    """The casting waits, with no target, for as long as the effect that shows it."""
    spell = " ".join([*casting.metamagic, casting.key])
    effect = Effect(
        step.dice.new_id(),
        f"Holding {spell}",
        guise="" if caster.in_party else "Holding a spell",
        flags=("again", "held charge", "ends with the fight"),
        clock=caster.id,
        source=caster.id,
        reminder="Its next touch delivers it, or a natural or unarmed hit, or a spellstrike.",
        spell=spell,
    )
    attach(caster, effect)
    forget(step.fight, casting.id)
    held = replace(casting, stage="in hand", targets=(), effect=effect.id)
    step.fight.castings = held, *step.fight.castings  # The last is the latest to have gone off.


def discharge(step: Step, caster: Combatant, held: Casting) -> Use:
    caster.drop_effect(held.effect)
    forget(step.fight, held.id)
    step.fight.castings += (replace(held, effect=None),)
    return Use(step, held.id)


def let_go_of_charge(use: Use) -> None:
    """As another spell goes off. An item's, or one that is still going, ends it only by a touch."""
    casting, rule, held = use.casting, use.rule, charge_of(use.fight, use.caster)
    is_cast = not (casting.again or casting.item) or rule.attack == "melee touch"
    if held and is_cast and not rule.supernatural:
        expire(use.step, held.effect or "", [use.caster])
        forget(use.fight, held.id)


def images_of(use: Use) -> int:
    return sum(effect.images for who in use.present() for effect in who.effects)


def hold_after_a_miss(use: Use, images: int) -> None:
    """Its target had so many mirror images. A touch that destroys one is spent on it."""
    step, casting, rule = use.step, use.casting, use.rule
    shots = [shot for target in casting.targets for shot in target.shots]
    missed = shots and all(shot.verdict in ("miss", "concealed") for shot in shots)
    missed = missed and images_of(use) == images
    if missed and rule.attack == "melee touch" and not (rule.supernatural or rule.again):
        id, seed = step.dice.new_id(), step.dice.new_seed()
        hold(step, use.caster, replace(casting, id=id, seed=seed, amount=None, attack_bonus=0))
        step.say("effect", use.caster, " holds the charge.")

"""Taking conditions, effects, holds and ability damage away."""

from combat.rules.commands.step import Step
from combat.rules.data import (
    plain_name,
)
from combat.rules.effects.durations import expire
from combat.rules.effects.holds import unlink
from combat.rules.health.dying import update_health
from combat.rules.model.combatant import AbilityLoss, Combatant, Effect
from combat.rules.model.copying import replace
from combat.rules.model.stats import ABILITIES
from combat.rules.modifiers import status
from combat.rules.outcomes.amounts import RolledOutcome, meant
from combat.rules.outcomes.dispelling import can_be_dispelled
from combat.rules.outcomes.use import Use

HELD = frozenset({"grappled", "pinned"})


def remove(use: Use, who: Combatant, rolled: RolledOutcome) -> None:
    step, words = use.step, set(meant(use, rolled.outcome))
    was = status.by_wounds(use.fight.rules, who)
    penalties = [
        each.id
        for each in who.effects
        if "ability penalties" in words and only_lowers_a_score(each)
    ]
    if penalties and rolled.outcome.amount:  # What mends only so much does the one or the other.
        words.discard("ability damage")
    losses = mended(who.ability_losses, words, rolled.total)
    levels = who.negative_levels
    if "negative levels" in words:
        levels = max(0, levels - rolled.total) if rolled.outcome.amount else 0
    if (losses, levels) != (who.ability_losses, who.negative_levels):
        who.ability_losses, who.negative_levels = losses, levels
        step.say("ability", who, " is restored.")
    who.stable &= "stable" not in words
    update_health(step, who, was)
    if "holds" in words:
        free_from_holds(step, who)
    for effect in who.effects:
        kind = effect.affliction.course.kind if effect.affliction else ""
        named = not words.isdisjoint([plain_name(effect.name), kind, *effect.conditions])
        if kind == "disease" and effect.has("curse") and (named or "curse" in words):
            meet_its_curse(use, who, effect, lifts="curse" in words)
            continue
        named |= any(each in words and effect.has(each) for each in ("fear", "poison", "curse"))
        named |= "all spells" in words and can_be_dispelled(effect)
        was_chosen = not effect.switch and plain_name(effect.name) in use.rule.choices
        if named or effect.id in penalties or (was_chosen and "earlier choices" in words):
            expire(step, effect.id, [who])


def free_from_holds(step: Step, who: Combatant) -> None:
    """From another creature's, and from a web or the like."""
    for partner in dict.fromkeys(each.partner for each in who.effects):
        if other := step.fight.combatants.get(partner or ""):
            unlink(who, other)
            step.say("effect_end", who, " is free of ", other, ".")
    for effect in (each for each in who.effects if not HELD.isdisjoint(each.conditions)):
        expire(step, effect.id, [who])


def meet_its_curse(use: Use, who: Combatant, disease: Effect, lifts: bool) -> None:
    """The disease stays either way."""
    if lifts:
        flags = tuple(each for each in disease.flags if each != "curse")
        who.replace_effect(replace(disease, flags=flags))
    why = "its curse is lifted, and it can now be cured" if lifts else "lift its curse first"
    told = f"{disease.name} stays on ", who, f": {why}."
    use.step.say("effect", *told, topic="bookkeeping", secret=disease.secret)


def only_lowers_a_score(effect: Effect) -> bool:
    """Whether it is a spell that lowers an ability, and gives nothing for it."""
    lowers = any(each.to in ABILITIES for each in effect.bonuses)
    return lowers and can_be_dispelled(effect) and all(each.amount < 0 for each in effect.bonuses)


def mended(
    losses: tuple[AbilityLoss, ...], words: set[str], points: int
) -> tuple[AbilityLoss, ...]:
    """So many points of the worst damage, or with none all of it; and the worst drain."""
    left = {loss.ability: loss for loss in losses}
    if left and "ability damage" in words:
        for loss in [max(losses, key=lambda each: each.damage)] if points else losses:
            left[loss.ability] = replace(loss, damage=max(0, loss.damage - points) if points else 0)
    if left and "ability drain" in words:
        worst = max(left.values(), key=lambda each: each.drain)
        left[worst.ability] = replace(worst, drain=0)
    if "all ability drain" in words:
        left = {ability: replace(loss, drain=0) for ability, loss in left.items()}
    return tuple(loss for loss in left.values() if loss.damage or loss.drain)

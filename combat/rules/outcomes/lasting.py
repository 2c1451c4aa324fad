"""The effects that a rule leaves. They bear its name, and count down on its caster's turn."""

from combat.rules.data import plain_name
from combat.rules.effects.durations import clock_here, expire
from combat.rules.effects.making import new_effect
from combat.rules.effects.putting_on import put_on
from combat.rules.effects.weapons import for_weapon
from combat.rules.model import limits
from combat.rules.model.combatant import NEVER, Combatant, Effect, id_of
from combat.rules.model.copying import replace
from combat.rules.model.wording import listed
from combat.rules.modifiers.immunities import immunity
from combat.rules.outcomes.use import Use, is_known_to_players


def length_of(use: Use) -> int | None:
    """The spell's own, in rounds."""
    rule, casting = use.rule, use.casting
    if casting.rounds:
        return casting.rounds
    if rule.length:
        return extended(use, use.roll(rule.length, "rounds", metamagic=False))
    return extended(use, rule.lasts(use.step.dice, use.figures))


def extended(use: Use, rounds: int | None) -> int | None:
    if not rounds:
        return None
    return min(rounds * (2 if use.has("double length") else 1), limits.ROUNDS)


def own_effect(use: Use) -> Effect:
    """With the rule's elements."""
    casting, rule = use.casting, use.rule
    effect = new_effect(use.step.dice, rule.name, [rule], use.figures, casting.choice)
    if rule.temp_hp and casting.amount is not None and not rule.outcomes:
        effect = replace(effect, temp_hp=casting.amount)
    elif rule.temp_hp:
        effect = replace(effect, temp_hp=use.roll(rule.temp_hp, "temporary hp"))
    effect = for_weapon(effect, casting.weapon)
    return replace(effect, id=casting.id, rounds=length_of(use), dc=casting.dc)


def leave(use: Use, who: Combatant, effect: Effect) -> None:
    """Put it on, without any condition that its target is immune to."""
    fight, caster = use.fight, use.caster
    barred = {
        key: why
        for key in effect.conditions
        if not use.casting.overruled
        if (why := immunity(who, key))
    }
    if barred:
        use.step.say("effect", who, f" is spared: {listed(barred.values())}.", topic="numbers")
        if len(barred) == len(effect.conditions) and not effect.bonuses:
            return
    kept = [each for each in use.rule.flags if each in ("undispellable", "curse")]
    kept += ["fear"] * ("fear" in use.rule.descriptors and not use.rule.harmless)
    is_passing = effect.conditions and effect.rounds
    kept += ["poison"] * bool(is_passing and "poison" in use.rule.descriptors)
    clock = clock_of(use) if effect.rounds else ""
    keeper = fight.combatants.get(clock) or (caster if clock else who)
    # What a spell's trigger leaves for good is a result, such as stone, that no magic holds.
    is_magic = not use.rule.supernatural or (use.is_spell and bool(effect.rounds))
    named_apart = is_magic and use.casting.key != plain_name(effect.name)
    effect = replace(
        effect,
        spell=effect.spell or use.casting.key * named_apart,
        conditions=tuple(key for key in effect.conditions if key not in barred),
        source=id_of(use.source),
        clock=clock,
        counted=fight.round if fight.running and keeper.upkept == fight.round else NEVER,
        caster_level=use.casting.caster_level if is_magic else None,
        flags=tuple(dict.fromkeys((*effect.flags, *kept))),
    )
    if not is_known_to_players(fight, use.casting):
        effect = replace(effect, guise=looks_of(effect))
    for shape in (each for each in who.effects if each.has("shape") and effect.has("shape")):
        expire(use.step, shape.id, [who])
    who.effects = tuple(each for each in who.effects if not is_outdone(each, effect))
    put_on(use.step, [who], effect)


def is_outdone(old: Effect, new: Effect) -> bool:
    """The same spell cast again takes the place of one that is no stronger and no longer."""
    same = (old.name, old.conditions, old.reminder) == (new.name, new.conditions, new.reminder)
    longer = new.rounds is None or (old.rounds is not None and old.rounds <= new.rounds)
    piles_up = "bleed stacks" in old.flags or any(each.on == "running out" for each in old.triggers)
    was, now = (sum(abs(bonus.amount) for bonus in each.bonuses) for each in (old, new))
    return (
        same
        and longer
        and was <= now
        and old.bleed == new.bleed
        and not (old.switch or old.secret or old.weapon or piles_up)
    )


def clock_of(use: Use) -> str:
    """One for the whole casting. A clock that no effect uses is cleared away, and made afresh."""
    fight = use.fight
    if use.source is None or use.casting.cause == "affliction":
        return ""
    if not fight.rules.durations_stay_in_place:
        return use.caster.id
    if all(place.id != use.casting.clock for place in fight.order):
        use.change(clock=clock_here(use.step, use.caster))
    return use.casting.clock or use.caster.id


def looks_of(effect: Effect) -> str:
    """What players see of a spell whose name they do not know."""
    is_concealed = effect.miss_chance or any(each.to == "concealment" for each in effect.bonuses)
    looks = [
        *effect.conditions,
        *["several images"] * bool(effect.images),
        *["hard to see"] * bool(is_concealed),
        *["larger" if effect.size_steps > 0 else "smaller"] * bool(effect.size_steps),
        *["burning"] * bool(effect.burn),
    ]
    return listed(looks).capitalize() or "Under a spell"

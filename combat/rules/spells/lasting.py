"""The effects that a spell leaves. They bear its name, and count down on its caster's turn."""

from dataclasses import replace

from combat.rules.effects.applying import AddEffect, new_effect, put_on
from combat.rules.effects.durations import clock_here
from combat.rules.model import limits
from combat.rules.model.combatant import NEVER, Combatant, Effect
from combat.rules.model.wording import listed
from combat.rules.modifiers.immunities import immunity
from combat.rules.spells.records import A_SPELL, Spell


def length_of(spell: Spell) -> int | None:
    """The spell's own, in rounds."""
    preset, casting = spell.preset, spell.casting
    if casting.rounds:
        return casting.rounds
    if preset.length:
        return extended(spell, spell.roll(preset.length, "rounds", metamagic=False))
    return extended(spell, preset.lasts(spell.step.dice, casting.caster_level))


def extended(spell: Spell, rounds: int | None) -> int | None:
    if not rounds:
        return None
    return min(rounds * (2 if "extended" in spell.casting.metamagic else 1), limits.ROUNDS)


def own_effect(spell: Spell, who: Combatant) -> Effect:
    """With the preset's workings."""
    casting, preset = spell.casting, spell.preset
    command = AddEffect(who=(who.id,), preset=preset, choice=casting.choice or None)
    effect = new_effect(spell.step, command, casting.caster_level)
    if preset.temp_hp and casting.amount is not None and not preset.outcomes:
        effect = replace(effect, temp_hp=casting.amount)
    elif preset.temp_hp:
        effect = replace(effect, temp_hp=spell.roll(preset.temp_hp, "temporary hp"))
    return replace(effect, id=casting.id, rounds=length_of(spell), dc=casting.dc)


def leave(spell: Spell, who: Combatant, effect: Effect) -> None:
    """Put it on, without any condition that its target is immune to."""
    fight, caster = spell.fight, spell.caster
    barred = {key: why for key in effect.conditions if (why := immunity(who, key))}
    if barred:
        spell.step.say("effect", who, f" is spared: {listed(barred.values())}.", topic="numbers")
        if len(barred) == len(effect.conditions) and not effect.bonuses:
            return
    effect = replace(
        effect,
        conditions=tuple(key for key in effect.conditions if key not in barred),
        source=caster.id,
        clock=clock_of(spell) if effect.rounds else "",
        counted=fight.round if fight.running and caster.upkept == fight.round else NEVER,
        caster_level=None if spell.preset.supernatural else spell.casting.caster_level,
        undispellable=spell.preset.undispellable,
    )
    if spell.name.public == A_SPELL:
        effect = replace(effect, guise=looks_of(effect))
    who.effects = tuple(each for each in who.effects if not is_outdone(each, effect))
    put_on(spell.step, [who], effect)


def is_outdone(old: Effect, new: Effect) -> bool:
    """The same spell cast again takes the place of one that is no stronger and no longer."""
    same = (old.name, old.conditions, old.reminder) == (new.name, new.conditions, new.reminder)
    longer = new.rounds is None or (old.rounds is not None and old.rounds <= new.rounds)
    was, now = (sum(abs(bonus.amount) for bonus in each.bonuses) for each in (old, new))
    return same and longer and was <= now and not (old.switch or old.secret)


def clock_of(spell: Spell) -> str:
    """One for the whole casting. A clock that no effect uses is cleared away, and made afresh."""
    fight = spell.fight
    if not fight.rules.durations_stay_in_place:
        return spell.caster.id
    if all(place.id != spell.casting.clock for place in fight.order):
        spell.change(clock=clock_here(spell.step, spell.caster))
    return spell.casting.clock or spell.caster.id


def looks_of(effect: Effect) -> str:
    """What players see of a spell whose name they do not know."""
    looks = [
        *effect.conditions,
        *["several images"] * bool(effect.images),
        *["hard to see"] * bool(effect.miss_chance),
        *["larger" if effect.size_steps > 0 else "smaller"] * bool(effect.size_steps),
        *["burning"] * bool(effect.burn),
    ]
    return listed(looks).capitalize() or "Under a spell"

"""Landing a spell on a target so that it can be taken back, and taking it back."""

from collections.abc import Iterator
from dataclasses import fields, replace

from combat.rules.commands.step import Step
from combat.rules.health.damage import note_damage
from combat.rules.health.dying import update_health
from combat.rules.merge import merge
from combat.rules.model.combatant import Combatant
from combat.rules.model.spells.castings import Change, Impact, Standing
from combat.rules.model.wording import counted
from combat.rules.modifiers import status
from combat.rules.spells.outcomes import take_effect
from combat.rules.spells.records import Spell

FIELDS = [each.name for each in fields(Standing)]


def standing_of(who: Combatant) -> Standing:
    return Standing(*(getattr(who, name) for name in FIELDS))


def land(spell: Spell, who: Combatant) -> Impact:
    step, fight = spell.step, spell.fight
    touched = {each.id: standing_of(each) for each in (who, spell.caster)}
    logged, asked = len(step.events), len(fight.prompts)
    take_effect(spell, who)
    events = [each for each in step.events[logged:] if each.who and each.who.id == who.id]
    taken, healed = (sum(e.amount or 0 for e in events if e.kind == k) for k in ("damage", "heal"))
    # A summons that is dispelled has left the fight.
    here = (fight.combatants[each] for each in touched if each in fight.combatants)
    changes = (change_of(each, touched[each.id]) for each in here)
    impact = Impact("", taken, healed, tuple(filter(None, changes)))
    words = ", ".join(in_words(impact, who.id)) or "no effect"
    return replace(impact, words=words, asked=tuple(each.id for each in fight.prompts[asked:]))


def change_of(who: Combatant, before: Standing) -> Change | None:
    after = standing_of(who)
    if after == before:
        return None
    same = set(map(id, before.effects)) & set(map(id, after.effects))
    before, after = (
        replace(each, effects=tuple(effect for effect in each.effects if id(effect) not in same))
        for each in (before, after)
    )
    return Change(who.id, before, after)


def in_words(impact: Impact, who: str) -> Iterator[str]:
    if impact.taken:
        yield f"{impact.taken} damage"
    if impact.healed:
        yield f"regains {impact.healed}"
    for change in (each for each in impact.changes if each.who == who):
        before, after = change.before, change.after
        had, has = ({effect.id for effect in each.effects} for each in (before, after))
        gained = (effect for effect in after.effects if effect.id not in had)
        yield from dict.fromkeys(w for each in gained for w in each.conditions or ["affected"])
        kept = {effect.name for effect in after.effects}
        lost = (each for each in before.effects if each.id not in has and each.name not in kept)
        yield from (f"{effect.name} ends" for effect in lost)
        if (levels := after.negative_levels - before.negative_levels) > 0:
            yield counted(levels, "negative level")
        if after.ability_losses != before.ability_losses:
            yield "abilities changed"
        if after.out != before.out:
            yield after.out or "alive"


def foresee(spell: Spell, who: Combatant) -> str:
    """What it would do, tried on a copy. The dice that this rolls will stand."""
    trial = Spell(Step(spell.fight.copy(), spell.step.dice), spell.casting.id, spell.step)
    words = land(trial, trial.fight.combatants[who.id]).words
    spell.change(rolled=trial.casting.rolled)
    return words


def take_back(spell: Spell, who: Combatant, impact: Impact) -> None:
    step, fight = spell.step, spell.fight
    fight.prompts = tuple(each for each in fight.prompts if each.id not in impact.asked)
    for change in impact.changes:
        if bearer := fight.combatants.get(change.who):
            restore_standing(step, bearer, change)
    note_damage(fight, who, -impact.taken)
    if impact.taken:
        told = f" gets back {impact.taken} damage."
        step.say("damage", who, told, source=spell.caster, amount=-impact.taken, topic="numbers")
    if impact.healed:
        told = f" gives back {impact.healed} hp."
        step.say("heal", who, told, source=spell.caster, amount=-impact.healed, topic="numbers")


def restore_standing(step: Step, who: Combatant, change: Change) -> None:
    was, now = status.health(step.fight.rules, who), standing_of(who)
    restored = merge(now, change.after, change.before)
    for name in FIELDS:
        setattr(who, name, getattr(restored, name))
    if was == "dead" and who.out != "dead":
        step.say("back", who, " is not dead after all.")
        was = status.health(step.fight.rules, who)
    update_health(step, who, was)

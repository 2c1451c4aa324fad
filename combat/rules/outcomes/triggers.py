"""The one dispatcher of triggers, and the saves that come round each turn."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

from combat.rules.commands.step import Occasion, Step
from combat.rules.data import spell_named
from combat.rules.effects.afflictions import at_work_in
from combat.rules.model import limits
from combat.rules.model.combatant import Combatant, Effect
from combat.rules.model.copying import replace
from combat.rules.model.fight import Fight
from combat.rules.model.refusals import TooMany
from combat.rules.model.rule.amounts import number_at
from combat.rules.model.rule.form import Outcome, Rule
from combat.rules.model.rule.traits import Facts
from combat.rules.model.secrecy import sees_effect
from combat.rules.model.spells.castings import Cause, Shot, SpellTarget
from combat.rules.modifiers.facts import facts_of, with_guesses
from combat.rules.modifiers.numbers import Modifiers
from combat.rules.outcomes.afflictions import NO_SAVE
from combat.rules.outcomes.resolving import use_rule
from combat.rules.outcomes.use import A_SPELL, asked_about

TypedSaves = Mapping[str, SpellTarget]


def run_triggers(step: Step, typed: TypedSaves = MappingProxyType({})) -> None:
    """Use each trigger that has been set off, and any that those set off. `typed` has real dice."""
    for _ in range(limits.TRIGGERS):
        if not step.occasions:
            return
        occasion = step.occasions.pop(0)
        with step.rolling(occasion.seed, cause=occasion.cause):
            run_trigger(step, occasion, typed)
    raise TooMany("Rules keep setting each other off. End one of their effects.")


def run_trigger(step: Step, occasion: Occasion, typed: TypedSaves) -> None:
    fight, source, trigger, facts = step.fight, occasion.rule, occasion.trigger, occasion.facts
    who = fight.combatants.get(occasion.who)
    if who is None and trigger.on != "landing":
        return
    of_a_spell = isinstance(source, Effect) and bool(source.caster_level)
    facts = facts.plus(*["spell"] * of_a_spell, level=source.level)
    whom = [each for each in reached_by(fight, occasion) if qualifies(fight, occasion, facts, each)]
    if not whom:
        return
    doubled = facts.has("critical") and "doubled by a critical" in trigger.flags
    count = number_at(trigger.shots or 1, {"level": source.level}, step.dice)
    shots = (Shot(verdict="critical" if doubled else None),) * min(max(1, count), limits.SWINGS)
    saved = False if facts.has(NO_SAVE) else None
    is_unknown = isinstance(source, Effect) and source.guise and who and who.in_party
    name = A_SPELL if is_unknown else source.name
    # Its own name would tell what it comes from, or be that of a shape.
    if trigger.course and who and (who.alias or not who.visible or source.has("shape")):
        name = trigger.course.kind.title() or "Affliction"
    use_rule(
        step,
        Rule.of_trigger(name, trigger),
        occasion.who,
        "exposure" if trigger.course else "trigger" if who else "trap",
        (typed.get(each.id) or SpellTarget(each.id, shots, saved=saved) for each in whom),
        caster_level=source.level or 1,
        dc=source.dc,
        attack_bonus=trigger.to_hit,
        effect=source.id or None,
        secret=isinstance(source, Effect) and source.secret,
        words=tuple(sorted(facts.words)),
        figures=tuple(facts.figures.items()),
        asks=who is None or who.reach_of(source.name).asks,
        attack=occasion.attack,
    )


def reached_by(fight: Fight, occasion: Occasion) -> list[Combatant]:
    who, whom = fight.combatants.get(occasion.who), occasion.trigger.whom
    ids: Sequence[str | None] = [occasion.other]
    if who and whom == "held":
        is_a_hold = isinstance(occasion.rule, Effect) and occasion.rule.partner
        holds = (each for each in who.effects if not is_a_hold or each.id == occasion.rule.id)
        ids = [each.partner for each in holds if each.source == who.id]
    elif who and (whom == "self" or occasion.other is None):
        aura = occasion.rule.aura and whom != "self"
        within = who.reach_of(occasion.rule.name).within
        ids = (
            [id for id, w in fight.combatants.items() if id in within and not w.inside]
            if aura
            else [who.id]
        )
    immune = who.reach_of(occasion.rule.name).immune if who else ()
    found = (fight.combatants.get(each or "") for each in ids if each not in immune)
    return [each for each in found if each and not (each.waiting or each.out in ("dead", "fled"))]


def qualifies(fight: Fight, occasion: Occasion, moment: Facts, target: Combatant) -> bool:
    """Its `only` speaks of the other creature of the moment, or with none of its target."""
    if not occasion.trigger.only:
        return True
    who = fight.combatants.get(occasion.who, target)
    other = fight.combatants.get(occasion.other or "", target)
    facts = with_guesses(facts_of(fight.rules, other, who), other, occasion.rule.level)
    facts = facts.plus(*moment.words, **moment.figures)
    return Modifiers(fight.rules, who, facts).holds(occasion.trigger.only)


def ask_repeated_saves(step: Step, who: Combatant, effects: Sequence[Effect]) -> None:
    for effect in (each for each in effects if each.save):
        spell = spell_named(effect.name) if effect.caster_level else None
        rule = Rule(
            name=A_SPELL if effect.guise else effect.name,
            supernatural=True,
            saving_throw=effect.save,
            descriptors=(*spell.descriptors, "spell") if spell else (),
            outcomes=(Outcome(does="end", when="saved"),),
        )
        unseen = not sees_effect(step.fight.combatants, who, effect)
        save_against(step, who, effect, rule, "repeated_save", dc=effect.dc, secret=unseen)


def run_afflictions(step: Step, who: Combatant, effects: Sequence[Effect], rounds: int = 1) -> None:
    """Let rounds pass for those among `effects`, and call for the saves that fall due."""
    for effect, progress in at_work_in(who):
        asked = asked_about(step.fight)
        is_open = any(each.effect == effect.id and each.id in asked for each in step.fight.castings)
        if is_open or who.out or all(each.id != effect.id for each in effects):
            continue
        wait = max(0, progress.wait - rounds)
        progress = replace(progress, wait=wait, set_in=progress.set_in or not wait)
        who.replace_effect(replace(effect, affliction=progress))
        if not wait:
            how = {"dc": progress.dc, "secret": effect.secret}
            save_against(step, who, effect, progress.of, "affliction", **how)


def save_against(
    step: Step, who: Combatant, effect: Effect, rule: Rule, cause: Cause, **how: Any
) -> None:
    with step.rolling(step.fresh_seed(cause, who.id, effect.id)):
        targets = [SpellTarget(who.id)]
        use_rule(step, rule, effect.source or "", cause, targets, effect=effect.id, **how)

"""Carrying out each of a spell's outcomes on one target."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import cast

from combat.rules.attacks.riders import inflict
from combat.rules.checks import RollQuestion
from combat.rules.commands.step import Step
from combat.rules.effects.afflictions.common import COMMON_AFFLICTIONS
from combat.rules.effects.afflictions.course import Exposure
from combat.rules.effects.durations import expire
from combat.rules.effects.effect_fields import CHOSEN
from combat.rules.effects.presets import plain_name
from combat.rules.effects.presets.form import DAMAGING, Does, SpellOutcome
from combat.rules.health.ability_damage import AbilityDamage, NegativeLevels
from combat.rules.health.area import withstand
from combat.rules.health.damage import deal
from combat.rules.health.dying import update_health
from combat.rules.health.healing import restore
from combat.rules.initiative.leaving import take_out
from combat.rules.model.combatant import AbilityLoss, Bonus, BonusTarget, Combatant, Effect
from combat.rules.model.damage import DamagePart, DamageRoll
from combat.rules.model.question import Reply
from combat.rules.model.stats import Save
from combat.rules.modifiers import status
from combat.rules.modifiers.abilities import score
from combat.rules.spells.amounts import Dose, doses
from combat.rules.spells.dispelling import dispel
from combat.rules.spells.lasting import extended, leave, length_of, own_effect
from combat.rules.spells.records import Spell

# A save for half lessens these, and negates the rest.
LESSENED: tuple[Does, ...] = (*DAMAGING, "penalty", "ability damage", "ability drain")


def take_effect(spell: Spell, who: Combatant) -> None:
    preset, target, traits = spell.preset, spell.target(who.id), spell.traits(who)
    outcomes = [each for each in spell.outcomes_for(traits) if applies(spell, each, target.saved)]
    all_doses = doses(spell, target, outcomes)
    if target.amount is None:
        harm(spell, who, [dose for dose in all_doses if dose.outcome.does in DAMAGING])
    elif not any(each.does in ("healing", "revival") for each in outcomes):
        deal(spell.step, who, DamageRoll((target.amount,), source=spell.caster.id))
    for dose in (each for each in all_doses if each.outcome.does not in DAMAGING):
        if who.out != "dead" or dose.outcome.does == "revival":
            HANDLERS[dose.outcome.does](spell, who, dose)
    lingers = preset.lingers and preset.aim != "place" and not traits.lacks(preset.effect_only)
    if lingers and not (target.saved or who.out == "dead"):
        effect = own_effect(spell, who)
        if effect.rounds or not preset.length:
            leave(spell, who, effect)


def applies(spell: Spell, outcome: SpellOutcome, saved: bool | None) -> bool:
    if outcome.when == "failed":
        return not saved or (spell.preset.half and outcome.does in LESSENED)
    return outcome.when == "always" or bool(saved)


def after_save(spell: Spell, who: Combatant, dose: Dose) -> int:
    halved = spell.target(who.id).saved and spell.preset.half and dose.outcome.when != "always"
    return dose.total // 2 if halved else dose.total


def meant(spell: Spell, outcome: SpellOutcome) -> tuple[str, ...]:
    return tuple(spell.casting.choice if word == CHOSEN else word for word in outcome.what)


def harm(spell: Spell, who: Combatant, parts: Sequence[Dose]) -> None:
    """All its damage lands at once, and each part meets its own defence."""
    if not parts:
        return
    step, preset, first = spell.step, spell.preset, parts[0]
    more = (DamagePart(n, meant(spell, dose.outcome)) for dose in parts[1:] for n in dose.amounts)
    damage = DamageRoll(
        first.amounts, meant(spell, first.outcome), source=spell.caster.id, plus=tuple(more)
    )
    left = status.hp(who)
    if first.outcome.does == "damage down to 1 hp" and left is not None:
        most = max(0, left + who.temp_hp - 1)
        deal(step, who, replace(damage, hits=(min(after_save(spell, who, first), most),)))
    elif preset.half and first.outcome.when == "failed":
        saved = bool(spell.target(who.id).saved)
        withstand(step, who, replace(damage, save=preset.saving_throw), saved)
    elif (taken := deal(step, who, damage).taken) and first.outcome.does == "life drain":
        gained = taken if left is None else min(taken, left + (score(who, "con") or 0))
        vigour = Effect(spell.casting.id, preset.name, length_of(spell), temp_hp=max(0, gained))
        leave(spell, spell.caster, vigour)


def heal(spell: Spell, who: Combatant, dose: Dose) -> None:
    ruled = spell.target(who.id).amount
    restore(spell.step, who, dose.total if ruled is None else ruled, source=spell.caster)


def revive(spell: Spell, who: Combatant, dose: Dose) -> None:
    """Whether it died lately enough is for the GM to judge."""
    if who.out == "dead":
        ruled = spell.target(who.id).amount
        mended = replace(who, wounds=max(0, who.wounds - (dose.total if ruled is None else ruled)))
        if not status.is_slain(spell.fight.rules, mended):
            who.out = None
            spell.step.say("back", who, " comes back to life.")
            heal(spell, who, dose)
            inflict(spell.step, NegativeLevels(who=(who.id,)))
            return
    heal(spell, who, dose)


def part_of(spell: Spell, outcome: SpellOutcome, rounds: int | None) -> Effect:
    effect_id = f"{spell.casting.id}-{spell.preset.outcomes.index(outcome)}"
    own = spell.preset.reminder if spell.casting.form else ""
    return Effect(effect_id, spell.preset.name, rounds, reminder=own)


def impose(spell: Spell, who: Combatant, dose: Dose) -> None:
    outcome = dose.outcome
    rounds = extended(spell, dose.total) if outcome.amount else length_of(spell)
    leave(spell, who, replace(part_of(spell, outcome, rounds), conditions=meant(spell, outcome)))


def infect(spell: Spell, who: Combatant, dose: Dose) -> None:
    """The spell's save stands for the first one, and there is no onset."""
    for name in meant(spell, dose.outcome):
        affliction = COMMON_AFFLICTIONS[name]
        dc = spell.casting.dc if affliction.kind == "poison" else affliction.dc
        exposure = Exposure(
            spell.step.dice.new_id(),
            who.id,
            affliction=replace(affliction, dc=dc, onset=None),
            source=spell.caster.id,
        )
        if exposure.stands(spell.fight):
            exposure.outcome(spell.step, who, made=False)


def weaken(spell: Spell, who: Combatant, dose: Dose) -> None:
    if amount := after_save(spell, who, dose):
        penalties = (Bonus(cast(BonusTarget, to), -amount) for to in meant(spell, dose.outcome))
        effect = part_of(spell, dose.outcome, length_of(spell))
        leave(spell, who, replace(effect, bonuses=tuple(penalties)))


def sap(spell: Spell, who: Combatant, dose: Dose) -> None:
    amount, drain = after_save(spell, who, dose), dose.outcome.does == "ability drain"
    for ability in meant(spell, dose.outcome) if amount else ():
        inflict(spell.step, AbilityDamage(who=who.id, ability=ability, amount=amount, drain=drain))


def drain_levels(spell: Spell, who: Combatant, dose: Dose) -> None:
    inflict(spell.step, NegativeLevels(who=(who.id,), amount=dose.total))


@dataclass(frozen=True, kw_only=True)
class DeathSave(RollQuestion):
    """A second save, for one who failed the first."""

    kind = "death_save"

    otherwise: DamageRoll

    def outcome(self, step: Step, who: Combatant, made: bool) -> None:
        if made and any(self.otherwise.hits):
            deal(step, who, self.otherwise)
        elif not made and who.out != "dead":
            take_out(step, who, "dead")


def slay(spell: Spell, who: Combatant, dose: Dose) -> None:
    step, outcome = spell.step, dose.outcome
    if not outcome.what:
        take_out(step, who, "dead")
        return
    damage = spell.roll(outcome.amount, "damage") if outcome.amount else 0
    save = DeathSave(
        step.dice.new_id(),
        who.id,
        check=cast(Save, meant(spell, outcome)[0]),
        dc=spell.casting.dc,
        label="death",
        against=spell.preset.descriptors,
        otherwise=DamageRoll((damage,), source=spell.caster.id),
    )
    if who.is_player_character and spell.casting.stage == "landing":
        step.ask(save)
    else:
        save.answer(step, Reply())


def first_aid(spell: Spell, who: Combatant, dose: Dose) -> None:
    if status.health(spell.fight.rules, who) == "dying":
        who.stable = True
        update_health(spell.step, who, "dying")


def remove(spell: Spell, who: Combatant, dose: Dose) -> None:
    step, words = spell.step, set(meant(spell, dose.outcome))
    was = status.health(spell.fight.rules, who)
    losses = mended(who.ability_losses, words, dose.total)
    levels = 0 if "negative levels" in words else who.negative_levels
    if (losses, levels) != (who.ability_losses, who.negative_levels):
        who.ability_losses, who.negative_levels = losses, levels
        step.say("ability", who, " is restored.")
    who.stable &= "stable" not in words
    update_health(step, who, was)
    for effect in who.effects:
        kind = effect.affliction.of.kind if effect.affliction else ""
        if not words.isdisjoint([plain_name(effect.name), kind, *effect.conditions]):
            expire(step, effect.id, [who])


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
    return tuple(loss for loss in left.values() if loss.damage or loss.drain)


HANDLERS: dict[Does, Callable[[Spell, Combatant, Dose], None]] = {
    "healing": heal,
    "revival": revive,
    "condition": impose,
    "affliction": infect,
    "penalty": weaken,
    "ability damage": sap,
    "ability drain": sap,
    "negative levels": drain_levels,
    "death": slay,
    "first aid": first_aid,
    "removal": remove,
    "dispelling": lambda spell, who, dose: dispel(spell, who),
}

"""The first save against an affliction, and the course that it runs afterwards."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace

from combat.rules.checks import RollQuestion
from combat.rules.commands.step import Step
from combat.rules.effects.applying import put_on
from combat.rules.health.ability_damage import AbilityDamage, NegativeLevels, harms_of, lost_since
from combat.rules.health.damage import deal
from combat.rules.health.dying import update_health
from combat.rules.model import limits
from combat.rules.model.combatant import Combatant, Effect, id_of
from combat.rules.model.damage import DamageRoll
from combat.rules.model.dice import Amount
from combat.rules.model.fight import Fight
from combat.rules.model.question import Reply, Wording
from combat.rules.model.refusals import AgainstTheRules
from combat.rules.model.secrecy import details, gm_note, names_under
from combat.rules.model.stat_block.affliction import (
    Affliction,
    AfflictionEffect,
    Progress,
    TimeSpan,
)
from combat.rules.model.swings import Swing
from combat.rules.modifiers import status
from combat.rules.modifiers.abilities import life_force
from combat.rules.modifiers.conditions import CONDITIONS
from combat.rules.modifiers.immunities import immunity
from combat.rules.modifiers.numbers import Modifiers
from combat.rules.modifiers.wards import warded

DC_A_DOSE = 2


def expose(
    step: Step,
    victim: Combatant,
    affliction: Affliction,
    source: Combatant | None = None,
    *,
    total: Amount | None = None,
    secret: bool = False,
    overrule: bool = False,
) -> None:
    """Call for the first save: `total`, or else the party is asked and others roll."""
    if not overrule and (why := immunity(victim, affliction.kind)):
        step.say("effect", victim, f" is not affected: {why}.", topic="numbers", secret=secret)
        return
    affliction = as_dealt(step.fight, affliction, source)
    save = Exposure(
        step.dice.new_id(),
        victim.id,
        secret,
        affliction.save,
        label=affliction.name,
        against=(affliction.kind,),
        affliction=affliction,
        source=id_of(source),
    )
    if save.stands(step.fight):
        call_for(step, save, total)
    elif not victim.out:
        step.say("effect", victim, f" already has {affliction.name}.", topic="bookkeeping")


def as_dealt(fight: Fight, affliction: Affliction, source: Combatant | None) -> Affliction:
    """With a DC, and under a name that does not tell what a disguised creature is."""
    if source and (source.alias or not source.visible):
        affliction = replace(affliction, name=affliction.kind.title() or "Affliction")
    if affliction.dc is not None:
        return affliction
    if source is None or (hit_dice := status.hit_dice(source)) is None:
        raise AgainstTheRules(f"Give the DC of {affliction.name}.")
    ability = Modifiers(fight.rules, source).ability_modifier(life_force(source) or "con")
    return replace(affliction, dc=10 + hit_dice // 2 + ability)


def call_for(step: Step, save: RollQuestion, total: Amount | None = None) -> None:
    if total is None and step.fight.combatants[save.who].in_party and not save.gm_only:
        step.ask(save)
    else:
        save.answer(step, Reply(total=total))


def afflictions_on(who: Combatant) -> list[tuple[Effect, Progress]]:
    return [(effect, effect.affliction) for effect in who.effects if effect.affliction]


def at_work_in(who: Combatant) -> list[tuple[Effect, Progress]]:
    """Less those that a spell such as delay poison holds where they are."""
    if who.out or not (borne := afflictions_on(who)):
        return []
    held = set(warded(who).immunities) - set(who.stats.immunities)
    return [(effect, progress) for effect, progress in borne if progress.of.kind not in held]


@dataclass(frozen=True, kw_only=True)
class Exposure(RollQuestion):
    """The first save. Its DC is worked out late, since an earlier dose may have taken hold."""

    kind = "exposure"

    affliction: Affliction
    source: str | None = None

    def earlier_dose(self, fight: Fight) -> tuple[Effect, Progress] | None:
        borne = afflictions_on(fight.combatants[self.who])
        return next((each for each in borne if each[1].of.is_like(self.affliction)), None)

    def with_dc(self, fight: Fight) -> "Exposure":
        earlier = self.earlier_dose(fight)
        return replace(self, dc=earlier[1].dc + DC_A_DOSE if earlier else self.affliction.dc)

    def stands(self, fight: Fight) -> bool:
        """Only poisons add up."""
        adds = self.affliction.kind == "poison" or not self.earlier_dose(fight)
        return adds and fight.combatants[self.who].out != "dead"

    def is_open(self, fight: Fight) -> bool:
        exposures = (q for q in fight.prompts if isinstance(q, Exposure) and q.who == self.who)
        return next(exposures, self).id == self.id

    def wording(self, fight: Fight, gm: bool) -> Wording:
        return RollQuestion.wording(self.with_dc(fight), fight, gm)

    def answer(self, step: Step, reply: Reply) -> None:
        RollQuestion.answer(self.with_dc(step.fight), step, reply)

    def outcome(self, step: Step, who: Combatant, made: bool) -> None:
        if made:
            return
        before = copy(who)
        if earlier := self.earlier_dose(step.fight):
            add_dose(step, who, *earlier)
        else:
            contract(step, who, self)
        charge_to_the_hit(step.fight, self.id, before, who)


@dataclass(frozen=True, kw_only=True)
class AfflictionSave(RollQuestion):
    """One of the saves that follow."""

    kind = "affliction"

    about: str  # the effect's id

    def due(self, fight: Fight) -> tuple[Effect, Progress] | None:
        borne = afflictions_on(fight.combatants[self.who])
        return next((each for each in borne if each[0].id == self.about and not each[1].wait), None)

    def stands(self, fight: Fight) -> bool:
        return bool(self.due(fight)) and fight.combatants[self.who].out != "dead"

    def outcome(self, step: Step, who: Combatant, made: bool) -> None:
        if not (due := self.due(step.fight)):
            return
        effect, progress = due
        progress = replace(
            progress,
            wait=progress.of.frequency,
            saves_left=progress.saves_left and progress.saves_left - 1,
            saves_made=progress.saves_made + 1 if made else 0,
        )
        effect = update(who, replace(effect, affliction=progress))
        if not made:
            strike(step, who, effect, progress)
        if progress.saves_made == progress.of.cure:
            end(step, who, effect, "is cured in")
        elif progress.saves_left == 0:
            end(step, who, effect, "has run its course in")


def contract(step: Step, who: Combatant, exposure: Exposure) -> None:
    """With no onset it strikes at once, and with no frequency only once."""
    affliction = exposure.affliction
    onset = affliction.onset and rounds_of(step, affliction.onset)
    saves = affliction.limit if affliction.frequency else 0
    saves = 1 if onset and saves == 0 else saves
    wait = onset or affliction.frequency
    progress = Progress(affliction, affliction.dc or 0, wait, saves, set_in=not onset)
    # Under the id of its save, it goes with a hit that the GM takes back.
    effect = Effect(exposure.id, affliction.name, source=exposure.source, affliction=progress)
    effect = replace(effect, secret=exposure.gm_only)
    if saves != 0:
        put_on(step, [who], effect)
        effect = who.effects[-1]
    if not onset:
        strike(step, who, effect, progress)


def charge_to_the_hit(fight: Fight, exposure: str, before: Combatant, who: Combatant) -> None:
    """A save that is answered later is still part of its hit, if the GM takes that back."""

    def charged(swing: Swing) -> Swing:
        if not (landed := swing.landed) or exposure not in landed.made:
            return swing
        landed = replace(
            landed,
            wounds=landed.wounds + who.wounds - before.wounds,
            ability_losses=landed.ability_losses + lost_since(before.ability_losses, who),
            killed=landed.killed or who.out != before.out,
            made=(*landed.made, *(each.id for each in who.effects if each.id.startswith(exposure))),
        )
        return replace(swing, landed=landed)

    fight.attacks = tuple(
        replace(record, swings=tuple(map(charged, record.swings))) for record in fight.attacks
    )


def add_dose(step: Step, who: Combatant, effect: Effect, progress: Progress) -> None:
    longer = (progress.of.limit or 0) // 2
    progress = replace(
        progress,
        dc=progress.dc + DC_A_DOSE,
        saves_left=progress.saves_left and progress.saves_left + longer,
        saves_made=0,
    )
    effect = update(who, replace(effect, affliction=progress))
    told = f" takes another dose of {effect.name}", gm_note(f", now DC {progress.dc}"), "."
    step.say("effect", who, *told, topic="numbers", secret=effect.secret)
    if progress.set_in:
        strike(step, who, effect, progress)


def strike(step: Step, who: Combatant, effect: Effect, progress: Progress) -> None:
    """What a failed save does. Its text is logged, since that can say more than is applied."""
    harm = (not progress.struck and progress.of.initial_effect) or progress.of.effect
    told = " suffers ", effect.name, details(who, harm.text and f": {harm.text}"), "."
    unread = gm_note(" That is yours to apply." if harm == AfflictionEffect(harm.text) else "")
    step.say("effect", who, *told, unread, topic="numbers", secret=effect.secret)
    progress = replace(progress, struck=True, set_in=True)
    effect = update(who, replace(effect, affliction=progress))
    for condition in (each for each in harm.conditions if not immunity(who, each.name)):
        inflict_condition(step, who, effect, condition.name, condition.lasts)
    for loss in harm.ability_losses:
        has_it = loss.ability != "con" or who.stats.con is not None
        if has_it and not (who.out or immunity(who, *harms_of(loss.ability, loss.drain))):
            lose = {"ability": loss.ability, "amount": loss.amount, "drain": loss.drain}
            AbilityDamage.model_validate({"who": who.id, **lose}).run(step)
    for part in harm.damage:
        rolled, nonlethal = step.dice.roll(part.amount), part.type == "nonlethal"
        types = (part.type,) if part.type and not nonlethal else ()
        roll = DamageRoll((max(0, rolled.total),), types, nonlethal, effect.source, rolled.working)
        deal(step, who, roll)
    if harm.negative_levels and not immunity(who, "energy drain"):
        NegativeLevels(who=(who.id,), amount=harm.negative_levels).run(step)


def inflict_condition(
    step: Step, who: Combatant, effect: Effect, key: str, lasts: TimeSpan | None
) -> None:
    """With no length of its own, it lasts as long as the affliction, or else until it is ended."""
    borne = next((each for each in who.effects if each.id == effect.id), None)
    if borne and lasts is None and borne.affliction and borne.affliction.of.frequency:
        was = status.health(step.fight.rules, who)
        update(who, replace(borne, conditions=tuple(dict.fromkeys((*borne.conditions, key)))))
        update_health(step, who, was)
        return
    rounds = rounds_of(step, lasts) if lasts else None
    own = Effect(f"{effect.id}-{key}", CONDITIONS[key].name, rounds)
    who.effects = tuple(each for each in who.effects if each.id != own.id)
    put_on(step, [who], replace(own, conditions=(key,), source=effect.source))


def end(step: Step, who: Combatant, effect: Effect, how: str) -> None:
    """The harm that it has done stays."""
    told = f"{effect.name} {how} ", names_under(step.fight.combatants, [who], effect), "."
    who.effects = tuple(each for each in who.effects if each.id != effect.id)
    if who.out != "dead":
        step.say("effect_end", *told, who=who)


def run_afflictions(step: Step, who: Combatant, effects: Sequence[Effect], rounds: int = 1) -> None:
    """Let rounds pass for those among `effects`, and call for the saves that fall due."""
    asked = {each.about for each in step.fight.prompts if isinstance(each, AfflictionSave)}
    passing = {each.id for each in effects} - asked
    for effect, progress in at_work_in(who):
        if effect.id not in passing or who.out:
            continue
        wait = max(0, progress.wait - rounds)
        progress = replace(progress, wait=wait, set_in=progress.set_in or not wait)
        update(who, replace(effect, affliction=progress))
        if not wait:
            roll = effect.secret, progress.of.save, progress.dc, effect.name, (progress.of.kind,)
            call_for(step, AfflictionSave(step.dice.new_id(), who.id, *roll, about=effect.id))


def update(who: Combatant, effect: Effect) -> Effect:
    who.effects = tuple(effect if each.id == effect.id else each for each in who.effects)
    return effect


def rounds_of(step: Step, span: TimeSpan) -> int:
    return min(max(1, step.dice.roll(span.length).total) * span.unit, limits.ROUNDS)

"""Rules that stay on until they are switched off, such as Power Attack and rage."""

from contextlib import suppress
from typing import NamedTuple

from combat.rules.actions.economy import inability
from combat.rules.commands.step import Step
from combat.rules.data import FEATURES, SPELLS, plain_name
from combat.rules.effects.counters import spend_use, uses_left
from combat.rules.effects.durations import expire
from combat.rules.model.combatant import Combatant, Effect
from combat.rules.model.copying import replace
from combat.rules.model.fight import Fight
from combat.rules.model.refusals import NoSuchAction, Refusal, uphold
from combat.rules.model.rule.form import Rule
from combat.rules.model.rule.printed import NotPrinted, with_parameters
from combat.rules.model.rule.traits import Facts, is_judged
from combat.rules.model.stat_block import Feature
from combat.rules.model.stat_block.attack import Attack
from combat.rules.modifiers import status
from combat.rules.modifiers.facts import facts_of, judged_of, level_for
from combat.rules.modifiers.numbers import Modifiers


def is_switch(rule: Rule | None) -> bool:
    return rule is not None and rule.works == "switch"


class Switch(NamedTuple):
    """A rule as one combatant has it, or would have it."""

    rule: Rule
    feature: Feature
    borrowed: bool = False  # its stat block lacks it

    def is_included(self, who: Combatant) -> bool:
        return self.rule.name.lower() in who.block.included

    def left(self, who: Combatant) -> int | None:
        daily = self.feature.uses
        return None if daily is None else uses_left(who, self.feature.counter, daily)

    def is_spent(self, who: Combatant) -> bool:
        left = self.left(who)
        return left is not None and left < self.rule.cost

    def spend(self, who: Combatant) -> None:
        if self.feature.uses is not None:
            spend_use(who, self.feature.counter, self.feature.uses, self.rule.cost)

    def effect_on(self, who: Combatant) -> Effect | None:
        """One that it switched on itself."""
        own = (each for each in who.effects if each.switch and each.source in (who.id, None))
        names = self.feature.names
        return next((each for each in own if each.name.lower() in names), None)


def own_switches(who: Combatant) -> list[Switch]:
    return [Switch(f.rule, f) for f in who.block.features if f.rule and is_switch(f.rule)]


def as_switch(rule: Rule, who: Combatant | None) -> Switch:
    """For one whose stat block does not list it. The GM may know better."""
    level = (who and level_for(rule, who.block.classes, status.hit_dice(who))) or 1
    return Switch(rule, Feature(rule.name.lower(), rule, level), borrowed=True)


def switch_named(name: str, who: Combatant | None = None) -> Switch | None:
    """Its own comes first. A spell of that name beats one monster's switch, or any if harmful."""
    key = plain_name(name)
    for own in own_switches(who) if who else ():
        if key in own.feature.names:
            return own
    rules = sorted(filter(is_switch, FEATURES.get(key, ())), key=lambda rule: not rule.classes)
    if not rules or (key in SPELLS and (rules[0].says or not SPELLS[key].harmless)):
        return None
    with suppress(NotPrinted):
        return as_switch(with_parameters(rules[0], {}), who)
    return None


def objection(fight: Fight, switch: Switch, who: Combatant) -> Refusal | None:
    rule = switch.rule
    if switch.is_included(who):
        return NoSuchAction(who, f"’s stat block already counts {rule.name}.")
    if switch.is_spent(who):
        return NoSuchAction(who, f" has no {rule.name} left today.")
    if refusal := unmet_need(fight, who, rule):
        return refusal
    return inability(fight, who, f"use {rule.name}") if "spends each round" in rule.flags else None


def unmet_need(fight: Fight, who: Combatant, rule: Rule) -> NoSuchAction | None:
    if not rule.needs:
        return None
    lacked = Modifiers(fight.rules, who, facts_of(fight.rules, who, who)).with_own.lacks(rule.needs)
    if lacked and lacked.startswith("own "):
        return NoSuchAction(who, f" can use {rule.name} only with {lacked[4:]} on.")
    return NoSuchAction(who, f" can use {rule.name} only while {lacked}.") if lacked else None


def suits(fight: Fight, switch: Switch, who: Combatant, foe: Combatant) -> bool:
    """Whether it could be against this foe. What nobody gave is taken to fit."""
    asked = (trait for trait in switch.rule.only if is_judged(trait, judged_of(foe)))
    return not facts_of(fight.rules, foe, who).lacks(asked)


def mark_foe(fight: Fight, who: Combatant, target: Combatant) -> None:
    """A switch that has no foe yet settles on the first whom it attacks that could be one."""
    for effect in who.effects:
        switch = "names a foe" in effect.flags and not effect.foe and switch_named(effect.name, who)
        if switch and suits(fight, switch, who, target):
            who.replace_effect(replace(effect, foe=target.id))


def spend_on_swing(who: Combatant, attack: Attack, overrule: bool) -> None:
    """For an attack that is counted, such as a bomb."""
    facts = Facts.of(*attack.words)
    counted = (rule for rule in who.block.rules if rule.has("spends each swing", facts))
    for feature in filter(None, (who.block.feature(rule.name.lower()) for rule in counted)):
        if feature.uses is not None:
            if not uses_left(who, feature.counter, feature.uses):
                uphold(NoSuchAction(who, f" has no {feature.name} left today."), overrule)
            spend_use(who, feature.counter, feature.uses)


def kept_up_by(who: Combatant) -> list[Effect]:
    """Its own switches that cost a use in every round."""
    own = (each for each in who.effects if each.source in (who.id, None))
    return [each for each in own if "spends each round" in each.flags]


def switch_off(step: Step, effect: Effect) -> None:
    expire(step, effect.id, list(step.fight.in_order()))


def renew_uses(switch: Switch, who: Combatant) -> None:
    """Of what can be used so often each time that this is turned on."""
    name = switch.rule.name.lower()
    renewed = {f.counter for f in who.block.features if f.rule and f.rule.renewed_by == name}
    who.counters = tuple(each for each in who.counters if each.name not in renewed)


def end_rivals(step: Step, switch: Switch, who: Combatant) -> None:
    for other in own_switches(who) if "one at a time" in switch.rule.flags else ():
        effect = other.feature.counter == switch.feature.counter and other.effect_on(who)
        if effect and "one at a time" in effect.flags:
            switch_off(step, effect)


def run_switches(step: Step, who: Combatant) -> None:
    """Their part of upkeep."""
    for effect in (each for each in kept_up_by(who) if each.counted < step.fight.round):
        switch = switch_named(effect.name, who)
        if switch and switch.is_spent(who):
            switch_off(step, effect)
            continue
        if switch:
            switch.spend(who)
        who.replace_effect(replace(effect, counted=step.fight.round, paid=effect.paid + 1))


def end_spent_switches(step: Step) -> None:
    """The fallen keep none up, and one that is against a foe ends with that foe."""
    fight = step.fight
    for who in [
        each for each in fight.in_order() if any("switch" in e.flags for e in each.effects)
    ]:
        ended = kept_up_by(who) if who.out or status.is_down(fight.rules, who) else []
        for effect in who.effects:
            foe = fight.combatants.get(effect.foe or "")
            if effect in ended or (effect.foe and (foe is None or foe.out == "dead")):
                switch_off(step, effect)

"""What stays on until it is switched off: Power Attack, rage, smite and their like."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from operator import attrgetter

from combat.rules.actions.economy import TOTAL_DEFENSE, inability
from combat.rules.commands.step import Step
from combat.rules.effects.counters import spend_use, uses_left
from combat.rules.effects.durations import expire
from combat.rules.effects.presets import plain_name
from combat.rules.model.combatant import Bonus, BonusTarget, Combatant, Effect
from combat.rules.model.fight import Fight
from combat.rules.model.refusals import AgainstTheRules, NoSuchAction, Refusal, uphold
from combat.rules.model.stat_block import Smite, StatBlock
from combat.rules.model.stats import ability_modifier
from combat.rules.modifiers import status
from combat.rules.modifiers.weapons import FULL_ATTACK

SMITTEN = "its smite's target"  # what a smite's bonuses are `against`


@dataclass(frozen=True)
class Switch:
    name: str
    reminder: str
    has: Callable[[StatBlock], object]
    # From whoever switches it on, at their class level if that is given.
    bonuses: Callable[[Combatant, int | None], tuple[Bonus, ...]]
    daily: Callable[[StatBlock], int | None] = lambda block: None
    each_round: bool = False  # it spends a use in every round, and not only as it begins
    for_allies: bool = False

    def is_included(self, who: Combatant) -> bool:
        return self.name.lower() in who.block.included

    def left(self, who: Combatant) -> int | None:
        daily = self.daily(who.block)
        return None if daily is None else uses_left(who, self.name, daily)

    def spend(self, who: Combatant) -> None:
        if (daily := self.daily(who.block)) is not None:
            spend_use(who, self.name, daily)

    def effect_on(self, who: Combatant) -> Effect | None:
        return next((each for each in who.effects if each.switch and each.name == self.name), None)


def steps(who: Combatant) -> int:
    """One, and another for every 4 points of base attack."""
    return 1 + max(0, who.block.base_attack or 0) // 4


def level_in(who: Combatant, name: str, given: int | None) -> int:
    return given or who.block.class_level(name) or who.stats.level or who.stats.hit_dice or 1


def power_attack(who: Combatant, _: int | None) -> tuple[Bonus, ...]:
    return Bonus("melee", -steps(who)), Bonus("melee_damage", 2 * steps(who), by_hands=True)


def deadly_aim(who: Combatant, _: int | None) -> tuple[Bonus, ...]:
    return Bonus("ranged", -steps(who)), Bonus("ranged_damage", 2 * steps(who))


def combat_expertise(who: Combatant, _: int | None) -> tuple[Bonus, ...]:
    return Bonus("melee", -steps(who)), Bonus("ac", steps(who), "dodge")


def rage(who: Combatant, given: int | None) -> tuple[Bonus, ...]:
    level = level_in(who, "barbarian", given)
    bonus = (not given and who.block.rage_bonus) or 4 + 2 * (level >= 11) + 2 * (level >= 20)
    morale: dict[BonusTarget, int] = {"str": bonus, "con": bonus, "will": bonus // 2}
    return *(Bonus(to, amount, "morale") for to, amount in morale.items()), Bonus("ac", -2)


def smite(who: Combatant, given: int | None) -> tuple[Bonus, ...]:
    charisma = max(0, ability_modifier(who.stats.charisma))
    own = who.block.smite or Smite("evil", 1, charisma, level_in(who, "paladin", given), charisma)
    return (
        Bonus("attack", own.attack, against=SMITTEN),
        Bonus("damage", own.damage, against=SMITTEN),
        Bonus("ac", own.deflection, "deflection", against=SMITTEN),
    )


def inspire_courage(who: Combatant, given: int | None) -> tuple[Bonus, ...]:
    bonus = (not given and who.block.inspire_courage) or min(
        4, (level_in(who, "bard", given) + 7) // 6
    )
    saves = (Bonus("saves", bonus, "morale", against) for against in ("charm", "fear"))
    return Bonus("attack", bonus, "competence"), Bonus("damage", bonus, "competence"), *saves


def has_feat(name: str) -> Callable[[StatBlock], bool]:
    return lambda block: name in block.feats


def always(*bonuses: Bonus) -> Callable[[Combatant, int | None], tuple[Bonus, ...]]:
    return lambda who, level: bonuses


# fmt: off
RAGE = Switch("Rage", "When it ends, its hit points go and fatigue follows.",
              lambda block: block.rage_bonus, rage, lambda block: block.rage_rounds,
              each_round=True)
SMITE = Switch("Smite", "Against the next fitting foe that it attacks, whose DR it ignores.",
               lambda block: block.smite, smite,
               lambda block: block.smite.uses if block.smite else None)
RAPID_SHOT = Switch("Rapid Shot", "One more shot in a full attack, and -2 to all of them.",
                    has_feat("rapid shot"), always(Bonus("ranged", -2, against=FULL_ATTACK)))
_ALL = (
    Switch("Power Attack", "Less to hit in melee, and more damage.", has_feat("power attack"),
           power_attack),
    Switch("Deadly Aim", "Less to hit at range, and more damage.", has_feat("deadly aim"),
           deadly_aim),
    Switch("Combat Expertise", "Less to hit in melee, and more AC.", has_feat("combat expertise"),
           combat_expertise),
    RAPID_SHOT,
    RAGE,
    SMITE,
    Switch("Inspire courage", "To attacks, damage, and saves against charm and fear.",
           lambda block: block.inspire_courage, inspire_courage,
           lambda block: block.performance_rounds, each_round=True, for_allies=True),
    Switch("Fighting defensively", "-4 to hit, and +2 AC.", lambda block: False,
           always(Bonus("attack", -4), Bonus("ac", 2, "dodge"))),
    Switch(TOTAL_DEFENSE, "+4 AC, and no attacks.", lambda block: False,
           always(Bonus("ac", 4, "dodge"))),
)
# fmt: on

SWITCHES = {each.name.lower(): each for each in _ALL}
_ALSO = {"smite evil": SMITE, "smite good": SMITE, "fight defensively": _ALL[-2]}
TIRELESS = 17  # the level from which rage leaves a barbarian unwearied


def switch_named(name: str) -> Switch | None:
    return (SWITCHES | _ALSO).get(plain_name(name))


def switch_on(
    step: Step, switch: Switch, owner: Combatant, level: int | None, overrule: bool
) -> Effect:
    """Spend what it costs, and give the effect to put on."""
    fight = step.fight
    uphold(objection(fight, switch, owner), overrule)
    switch.spend(owner)
    tires = switch is RAGE and level_in(owner, "barbarian", level) < TIRELESS
    return Effect(
        step.dice.new_id(),
        switch.name,
        clock=owner.id,
        # Switched on before the fight, it has paid for the first round.
        counted=fight.round + (not fight.running),
        source=owner.id,
        bonuses=tuple(bonus for bonus in switch.bonuses(owner, level) if bonus.amount),
        switch=True,
        obvious=switch is RAGE,
        fatigue=2 * tires,
    )


def objection(fight: Fight, switch: Switch, who: Combatant) -> Refusal | None:
    on = switch.effect_on(who)
    if on and on.source in (who.id, None):
        return AgainstTheRules(who, f" already has {switch.name} on.")
    if switch.is_included(who):
        return NoSuchAction(who, f"’s stat block already counts {switch.name}.")
    if switch.left(who) == 0:
        return NoSuchAction(who, f" has no {switch.name} left today.")
    if switch is RAGE and status.conditions_of(fight.rules, who) & {"fatigued", "exhausted"}:
        return NoSuchAction(who, " is too tired to rage.")
    return inability(fight, who, f"use {switch.name}") if switch.each_round else None


def kept_up_by(who: Combatant) -> list[tuple[Switch, Effect]]:
    """Its own switches that cost a use in every round."""
    own = (each for each in who.effects if each.switch and each.source in (who.id, None))
    switches = ((SWITCHES.get(effect.name.lower()), effect) for effect in own)
    return [(switch, effect) for switch, effect in switches if switch and switch.each_round]


def switch_off(step: Step, effect: Effect) -> None:
    expire(step, effect.id, list(step.fight.in_order()))


def run_switches(step: Step, who: Combatant) -> None:
    """Their part of upkeep."""
    for switch, effect in kept_up_by(who):
        if switch.left(who) == 0 and effect.counted < step.fight.round:
            switch_off(step, effect)
        elif effect.counted < step.fight.round:
            switch.spend(who)
            kept = replace(
                effect, counted=step.fight.round, fatigue=effect.fatigue and effect.fatigue + 2
            )
            who.effects = tuple(kept if each is effect else each for each in who.effects)


def end_switches_of_the_fallen(step: Step) -> None:
    fight, is_switch = step.fight, attrgetter("switch")
    for who in [each for each in fight.in_order() if any(map(is_switch, each.effects))]:
        if who.out or status.is_down(fight.rules, who):
            for _, effect in kept_up_by(who):
                switch_off(step, effect)

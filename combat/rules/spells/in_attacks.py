"""A spell that is cast as part of an attack, and a touch spell that a weapon delivers."""

from dataclasses import dataclass
from functools import cached_property
from random import Random

from combat.rules.commands.step import Step
from combat.rules.data import plain_name, spell_named, without_metamagic
from combat.rules.model.combatant import Combatant
from combat.rules.model.copying import replace
from combat.rules.model.dice import Dice
from combat.rules.model.fight import Fight
from combat.rules.model.question import Reply
from combat.rules.model.refusals import NoSuchAction
from combat.rules.model.rule.form import Rule
from combat.rules.model.rule.vocabulary import BonusTarget
from combat.rules.model.secrecy import details
from combat.rules.model.spells.castings import Shot, SpellTarget
from combat.rules.model.stat_block.attack import Attack
from combat.rules.model.swings import Swing, Verdict
from combat.rules.modifiers.in_force import has_flag
from combat.rules.modifiers.numbers import Modifiers
from combat.rules.modifiers.stacking import total
from combat.rules.outcomes.resolving import resolve
from combat.rules.outcomes.use import Use, find_casting
from combat.rules.spells.casting import CastSpell
from combat.rules.spells.concentration import HURT_DC, check, keeps_composure
from combat.rules.spells.going_off import go_off
from combat.rules.spells.held_charge import charge_of, discharge, hold, let_go_of_charge
from combat.rules.spells.repertoire import Castable, spells_of
from combat.rules.spells.requirements import exhaustion
from combat.rules.swings.matchup import THROUGH_A_WEAPON, attack_of, delivers

IN_A_FULL_ATTACK = "spell in a full attack"


def goes_through_weapon(who: Combatant, rule: Rule) -> bool:
    return rule.attack == "melee touch" and not rule.harmless and has_flag(who, THROUGH_A_WEAPON)


def spells_for_attack(who: Combatant, full: bool) -> dict[str, bool]:
    """Those that it could cast with a melee attack, and whether the weapon delivers each."""
    if not has_flag(who, IN_A_FULL_ATTACK if full else THROUGH_A_WEAPON):
        return {}
    rules = (
        (each.name, spell_named(each.key)) for each in spells_of(who) if not each.is_spent(who)
    )
    touches = {name: bool(rule and goes_through_weapon(who, rule)) for name, rule in rules}
    return {name: touch for name, touch in touches.items() if touch or full}


@dataclass(frozen=True)
class SpellInAttack:
    """A harmless spell is for its caster, and any other for the attack's target."""

    step: Step
    command: CastSpell
    target: str
    weapon: Attack
    full: bool

    @cached_property
    def caster(self) -> Combatant:
        return self.step.find(self.command.who)

    @cached_property
    def entry(self) -> Castable | None:
        return self.command.castable(self.caster)

    @cached_property
    def named(self) -> tuple[str, tuple[str, ...]]:
        return without_metamagic(
            self.entry.spell_name if self.entry else plain_name(self.command.name)
        )

    @cached_property
    def rule(self) -> Rule:
        return self.command.form(self.step, self.named[0], self.entry)

    @property
    def through_weapon(self) -> bool:
        return goes_through_weapon(self.caster, self.rule)

    @property
    def traits(self) -> tuple[str, ...]:
        return "with spell", *["with touch spell"] * self.through_weapon

    def objection(self) -> NoSuchAction | None:
        who = self.caster
        if not has_flag(who, IN_A_FULL_ATTACK if self.full else THROUGH_A_WEAPON):
            return NoSuchAction(who, " cannot cast a spell as part of that attack.")
        if self.weapon.ranged:
            return NoSuchAction("A spell goes with an attack in melee.")
        if not (self.full or self.through_weapon):
            return NoSuchAction(f"{self.rule.name} is not a touch spell, so no weapon delivers it.")
        if self.rule.time in ("full", "round"):
            return NoSuchAction(f"{self.rule.name} takes too long to go with an attack.")
        return exhaustion(who, self.entry) if self.entry else None

    def added_to(self, to: BonusTarget) -> int:
        """What casting it this way adds."""
        plain = Modifiers(self.step.fight.rules, self.caster)
        within = plain.when(*self.traits, "full attack" * self.full)
        return total(within.bonuses(to)) - total(plain.bonuses(to))

    def cast(self, damage: int) -> bool:
        """False if it is lost. `damage` is what its caster took as it began."""
        step, caster, rule = self.step, self.caster, self.rule
        whom = caster.id if rule.harmless else self.target
        command = self.command.changed(targets=(whom,), bonus=self.added_to("attack"))
        casting = command.casting(step, caster, self.entry, rule, self.named[1])
        command.pay(step, caster, self.entry, "free")
        steadier = casting.concentration + self.added_to("concentration")
        step.fight.castings += (replace(casting, concentration=steadier),)
        use = Use(step, casting.id)
        if keeps_composure(use, command.defensively, command.concentration) and damage:
            check(use, "after being hurt", HURT_DC + damage + casting.level).answer(step, Reply())
        if find_casting(step.fight, casting.id) is None:
            return False
        if self.through_weapon:
            cast_into_weapon(use)
        else:
            go_off(use)
        return True


def cast_into_weapon(use: Use) -> None:
    let_go_of_charge(use)
    hold(use.step, use.caster, use.casting)
    told = use.caster, " casts ", details(use.caster, use.casting.name, otherwise="a spell")
    use.step.say("spell", *told, " into a weapon.", source=use.caster, spell=use.casting.name)


def deliver_held_spell(
    step: Step, who: Combatant, target: Combatant, verdict: Verdict | None
) -> None:
    """The weapon's roll stands for the touch, and its critical hit doubles the spell."""
    if casting := charge_of(step.fight, who):
        use, touch = discharge(step, who, casting), SpellTarget(target.id, (Shot(verdict=verdict),))
        use.change(stage="landing", targets=(touch,))
        step.say("effect", who, "’s hit delivers ", use.name, " to ", target, ".")
        resolve(use)


def held_spell_total(fight: Fight, hits: list[Swing]) -> tuple[int, str]:
    """The damage that these hits would deliver, and words for it. The spell has its own seed."""
    who = fight.combatants[hits[0].attacker]
    held = charge_of(fight, who)
    melee = (s for s in hits if not s.follows and (a := attack_of(who, s)) and delivers(who, a))
    if held is None or (hit := next(melee, None)) is None:
        return 0, ""
    trial = Step(fight.copy(), Dice(Random(0)))
    deliver_held_spell(trial, trial.find(who.id), trial.find(hit.target), hit.verdict)
    casting = find_casting(trial.fight, held.id)
    if impact := casting and casting.targets[0].impact:
        return impact.taken, f" with {held.name}"
    return 0, f", and then {held.name}"

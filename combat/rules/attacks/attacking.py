"""The commands that make an attack."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from combat.rules.actions import economy
from combat.rules.actions.action_log import require_a_round
from combat.rules.actions.declaring import Declared
from combat.rules.actions.opportunity import use_opportunity
from combat.rules.attacks.resolving import begin_attack
from combat.rules.board.threats import threatening
from combat.rules.commands.base import Command
from combat.rules.commands.fields import Several, Who
from combat.rules.commands.sender import Sender
from combat.rules.commands.step import Step
from combat.rules.effects.ammunition import spend_ammunition
from combat.rules.effects.putting_on import put_on
from combat.rules.effects.switches import mark_foe, spend_on_swing
from combat.rules.model import limits
from combat.rules.model.combatant import Combatant, Cost, Effect
from combat.rules.model.copying import replace
from combat.rules.model.fields import Name, Words
from combat.rules.model.fight import Fight, Held
from combat.rules.model.number_types import Face, Natural, Number
from combat.rules.model.refusals import NoSuchAction, Refusal, TooMany, uphold
from combat.rules.model.rule.active import Bonus
from combat.rules.model.secrecy import as_seen
from combat.rules.model.stat_block.attack import Attack
from combat.rules.model.swings import AttackRecord, Situation, Swing
from combat.rules.modifiers import status
from combat.rules.modifiers.in_force import has_flag
from combat.rules.modifiers.numbers import Modifiers
from combat.rules.spells.casting import CastSpell
from combat.rules.spells.in_attacks import SpellInAttack
from combat.rules.swings.hit_damage import how_many
from combat.rules.swings.matchup import Matchup, attack_of, matchup_of
from combat.rules.swings.pooling import as_one_shot
from combat.rules.swings.records import aimed, needs_acceptance
from combat.rules.swings.rolls import RollField, one_roll_each
from combat.rules.swings.routines import choose_attack, cleaves, goes_by, swings_of


class AttackCommand(Declared):
    """What attacks and manoeuvres have in common."""

    target: Who
    flanking: bool = False
    """With the board out, it is seen by itself."""
    charge: bool = False
    bonus: Number = 0
    against: Words = ()
    """What the target is, for bonuses that count only then. Its type and alignment are known."""
    real_dice: bool = False
    """Ask for each die that is not given, instead of rolling it."""

    def for_player(self, sender: Sender) -> Command:
        return self.changed(
            who=sender.own(self.who).id, target=sender.see(self.target).id, propose=True
        )

    def objection(self, fight: Fight, who: Combatant, cost: Cost) -> Refusal | None:
        if rule := economy.objection(fight, who, cost):
            return NoSuchAction(rule)
        of = Modifiers(fight.rules, as_seen(who, gm=not self.propose))
        if bar := of.having("no attacks"):
            return NoSuchAction(who, f" is in {bar.name.lower()}, and cannot attack.")
        if self.charge and (bar := of.having("no charge")):
            return NoSuchAction(who, f" is {bar.name.lower()}, and cannot charge.")
        return None

    def pay(self, step: Step, who: Combatant, cost: Cost | None = None) -> None:
        fight = step.fight
        cost = cost or (economy.cost_of_charge(fight, who) if self.charge else "standard")
        uphold(self.objection(fight, who, cost), self.overrule)
        economy.spend(fight, who, cost)
        of = Modifiers(fight.rules, who).when(*self.against)
        if self.charge and not of.has("charges with no penalty"):
            open_guard = Effect(
                step.dice.new_id(), "Charging", 1, who.id, bonuses=(Bonus("ac", -2),)
            )
            put_on(step, [who], replace(open_guard, source=who.id))

    def begin(
        self, step: Step, swings: Sequence[Swing], situation: Situation, held: str | None = None
    ) -> None:
        fight = step.fight
        pairs = [
            (fight.combatants[each.attacker], fight.combatants[each.target]) for each in swings
        ]
        for attacker, target in pairs:
            mark_foe(fight, attacker, target)
        keyed = tuple(replace(swing, key=str(number)) for number, swing in enumerate(swings))
        record = AttackRecord(
            step.dice.new_id(),
            keyed,
            situation,
            self.real_dice,
            self.propose,
            held=held,
            seed=step.dice.new_seed(),
        )
        begin_attack(
            step, replace(record, state="proposed") if needs_acceptance(fight, record) else record
        )

    def situation(self, full: bool = False, cover: bool = False) -> Situation:
        return Situation(full, self.flanking, self.charge, cover, self.bonus, self.against)


class MakeAttack(AttackCommand):
    """One swing, or with `full` a whole routine: rolled, judged and applied."""

    model_config = ConfigDict(serialize_by_alias=True)

    type: Literal["attack"] = "attack"
    weapon: Name | None = Field(None, alias="with")
    """An attack's name. By default, the first."""
    routine: Natural | None = None
    """Which routine, from 0, where several have an attack of that name."""
    full: bool = False
    opportunity: bool = False
    interrupts: Name | None = None
    """The id of the held action that waits for this attack of opportunity."""
    cover: bool = False
    increments: Annotated[int, Field(ge=0, le=9)] = 0
    """The range increments past the first."""
    group: bool = False
    """Everyone who shares the turn and has that attack makes it."""
    rolls: Annotated[tuple[RollField, ...], Field(max_length=limits.SWINGS)] = ()
    """One for each swing, in the printed order, with haste's last."""
    others: Several = ()
    """More attackers, who do the same."""
    spell: Name | None = None
    """A touch spell that the weapon delivers; or with `full`, any spell that is cast with it."""
    defensively: bool = False
    """That spell is cast so."""
    concentration: Face | None = None

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if self.spell and (self.opportunity or self.charge or self.group or self.others):
            raise ValueError("A spell goes with one combatant’s attack or full attack.")
        if self.opportunity and (self.full or self.charge or self.group or self.others):
            raise ValueError("An attack of opportunity is one swing.")
        return self

    def for_player(self, sender: Sender) -> Command:
        rolls = tuple(each.with_id(sender.see) for each in self.rolls)
        others = tuple(sender.own(name).id for name in self.others)
        return super().for_player(sender).changed(rolls=rolls, others=others, interrupts=None)

    def run(self, step: Step) -> None:
        require_a_round(step)
        fight, who = step.fight, step.find(self.who)
        attackers = step.find_all([who.id, *self.others, *self.companions(fight, who)])
        rolls = tuple(each.with_id(step.find) for each in self.rolls)
        others = tuple(each.id for each in attackers[1:])
        settled = self.changed(
            who=who.id, target=step.find(self.target).id, rolls=rolls, others=others
        )
        if spell := settled.spell_with_it(step):
            uphold(spell.objection(), self.overrule)
            settled = settled.changed(against=(*self.against, *spell.traits))
        swings = settled.swings(step)
        attacks = [attack_of(fight.combatants[each.attacker], each) or Attack() for each in swings]
        for swing, attack in zip(swings, attacks, strict=True):
            uphold(self.misuse(fight, fight.combatants[swing.attacker], attack), self.overrule)
            uphold(out_of_reach(fight, swing, attack), self.overrule)
            if attack.ranged:
                first = swing is next(each for each in swings if each.attacker == swing.attacker)
                self.shoot(step, swing, attack, first)
            spend_on_swing(fight.combatants[swing.attacker], attack, self.overrule)
        if who.character and who.block.attacks and not self.opportunity:
            weapon = self.weapon or attacks[0].name
            who.last_weapon = "" if weapon == who.block.usual_weapon else weapon
        for each in attackers:
            if self.opportunity:
                use_opportunity(step, each, self.overrule)
            else:
                unrolled = not any(attack.bonuses for attack in attacks)
                is_free = unrolled and has_flag(each, "attacks as it moves")
                full = self.full or has_flag(each, "whirls")
                self.pay(step, each, "free" if is_free else "full" if full else None)
        shoots = any(attack.ranged for attack in attacks)
        provokes = shoots or (spell and not self.defensively)
        settled.declare(step, attackers, "attack", threatening(fight, who) if provokes else ())

    def spell_with_it(self, step: Step) -> SpellInAttack | None:
        if not self.spell:
            return None
        same = self.model_dump(
            include={"who", "defensively", "concentration", "propose", "overrule"}
        )
        casting = CastSpell(name=self.spell, **same)
        weapon = choose_attack(step.find(self.who), self.weapon, self.routine)[1]
        return SpellInAttack(step, casting, self.target, weapon, self.full)

    def shoot(self, step: Step, swing: Swing, attack: Attack, first: bool) -> None:
        """Spend its ammunition. One roll can loose several missiles."""
        who, target = step.find(swing.attacker), step.find(swing.target)
        matchup = Matchup(step.fight, self.situation(self.full), who, target, attack, first=first)
        for _ in range(1 + how_many(matchup.armed, "missiles")):
            spend_ammunition(step, who, attack, self.overrule)

    def carry_out(self, step: Step, held: Held | None) -> None:
        situation = self.situation(self.full, self.cover)
        situation = replace(situation, opportunity=self.opportunity, increments=self.increments)
        swings, spell = self.swings(step), self.spell_with_it(step)
        if spell and not spell.cast(held.damage if held else 0) and spell.through_weapon:
            swings.pop()  # The swing that came with it is lost too.
        if swings := [each for each in swings if step.fight.combatants.get(each.target)]:
            self.begin(step, swings, situation, self.interrupts)

    def companions(self, fight: Fight, who: Combatant) -> list[str]:
        """Those of its group who can do the same."""
        members = fight.members(fight.turns[-1]) if self.group and fight.is_acting(who) else []
        name = self.weapon or choose_attack(who, None, self.routine)[1].name
        able = (
            each
            for each in members
            if not self.objection(fight, each, "full" if self.full else "standard")
        )
        return [each.id for each in able if any(goes_by(a, name) for a in each.block.attacks)]

    def misuse(self, fight: Fight, who: Combatant, attack: Attack) -> Refusal | None:
        prone = "prone" in status.conditions_of(fight.rules, who)
        if attack.ranged and (self.opportunity or self.charge):
            return NoSuchAction("A charge or an attack of opportunity is made in melee.")
        if attack.ranged and prone and not attack.crossbow:
            return NoSuchAction(who, " is prone, and can shoot only a crossbow.")
        if self.full and self.charge and not has_flag(who, "full attack on a charge"):
            return NoSuchAction("A charge is one swing, but for a creature that can pounce.")
        return None

    def cleaving(self, fight: Fight, who: Combatant, first: Swing) -> list[Swing]:
        """One for each other foe that it could go on to."""
        most = cleaves(Modifiers(fight.rules, who), attack_of(who, first) or Attack())
        foes = (each for each in fight.in_order() if most and each.side != who.side)
        standing = sum(each.visible and not status.is_down(fight.rules, each) for each in foes)
        count = min(most, max(standing, len(self.rolls)) - 1)
        return [replace(first, nth=nth + 1, cleaving=True) for nth in range(count)]

    def swings(self, step: Step) -> list[Swing]:
        first = step.find(self.who)
        name = self.weapon or choose_attack(first, None, self.routine, self.opportunity)[1].name
        swings = [
            swing
            for who in step.find_all([first.id, *self.others])
            if who is first or status.can_act(step.fight.rules, who)
            for swing in swings_of(
                Modifiers(step.fight.rules, who).when(*self.against),
                *choose_attack(who, name, self.routine, self.opportunity),
                self.full,
            )
        ]
        if not (self.full or self.charge or self.opportunity or self.others):
            swings += self.cleaving(step.fight, first, swings[0])
        swings += pouncing(first) if self.full and self.charge else ()
        if len(swings) > limits.SWINGS:
            raise TooMany(f"One attack can have at most {limits.SWINGS} swings.")
        rolls = one_roll_each(self.rolls, len(swings), "swing")
        swings = [
            aimed(
                step.fight, replace(swing, typed=roll.typed), step.find(roll.target or self.target)
            )
            for swing, roll in zip(swings, rolls, strict=True)
        ]
        if self.full and not self.others:
            return as_one_shot(matchup_of(step.fight, self.situation(True), swings[0]), swings)
        return swings


def pouncing(who: Combatant) -> list[Swing]:
    names = [each.name.lower() for each in who.block.rules if each.has("joins a pounce")]
    attacks = (each for each in who.block.follow_ups if each.name in names)
    return [Swing(who.id, "", each.swing_name, 0, n) for each in attacks for n in each.swings]


def out_of_reach(fight: Fight, swing: Swing, attack: Attack) -> Refusal | None:
    who, target = fight.combatants[swing.attacker], fight.combatants[swing.target]
    if target.inside:
        return NoSuchAction(target, " is inside another creature, and out of reach.")
    if who.inside and who.inside != target.id:
        return NoSuchAction(who, " can reach only the creature that it is inside.")
    is_light = attack.natural or attack.grip == "light"
    cuts = is_light and not attack.ranged and attack.types != ("bludgeoning",)
    if who.inside and not (cuts or "weapon" in attack.types):
        return NoSuchAction("Only a light slashing or piercing weapon cuts a way out.")
    return None

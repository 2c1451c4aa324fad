"""What a swing is up against: its bonus, the defence that it must meet, and its miss chance."""

from dataclasses import dataclass
from functools import cached_property

from combat.rules.board.threats import feet_between, flanked
from combat.rules.effects.switches import SMITTEN
from combat.rules.model.combatant import Combatant, Effect
from combat.rules.model.fight import Fight
from combat.rules.model.secrecy import as_seen
from combat.rules.model.stat_block.attack import Attack
from combat.rules.model.swings import Situation, Swing
from combat.rules.modifiers.numbers import Modifiers
from combat.rules.modifiers.stacking import Breakdown, breakdown
from combat.rules.modifiers.wards import wards_of
from combat.rules.modifiers.weapons import FULL_ATTACK, TrueAttack, true_attack

ALIGNMENTS = {"L": "lawful", "C": "chaotic", "G": "good", "E": "evil"}
FLANKING = CHARGE = 2
COVER = HELPLESS = STUNNED = 4
HOLDING_ON = 5
UNSEEN = 50  # the miss chance
SNEAKS_WITHIN = 30  # feet


def alignments(who: Combatant) -> set[str]:
    return {ALIGNMENTS[letter] for letter in who.block.alignment if letter in ALIGNMENTS}


def sees_through(who: Combatant, trick: str) -> bool:
    """By a spell such as see invisibility."""
    return any(ward.against == trick for ward in wards_of(who, "immunity"))


def facing(who: Combatant, other: Combatant) -> set[str]:
    """What `other` is to it, for the bonuses that count only against some."""
    smitten = any(effect.foe == other.id for effect in who.effects)
    return alignments(other) | {other.block.type} | ({SMITTEN} if smitten else set())


@dataclass(frozen=True)
class Odds:
    """For one swing as things stand now. With no `attack`, it is the `manoeuvre`."""

    fight: Fight
    situation: Situation
    attacker: Combatant
    target: Combatant
    attack: Attack | None
    manoeuvre: str = ""

    @property
    def ranged(self) -> bool:
        return bool(self.attack and self.attack.ranged)

    @cached_property
    def ours(self) -> Modifiers:
        full = [FULL_ATTACK] if self.situation.full else []
        against = {*facing(self.attacker, self.target), *self.situation.against, *full}
        return Modifiers(self.fight.rules, self.attacker, frozenset(against))

    @cached_property
    def theirs(self) -> Modifiers:
        manner = "ranged" if self.ranged else "melee"
        against = {*facing(self.target, self.attacker), *self.situation.against, manner}
        return Modifiers(self.fight.rules, self.target, frozenset(against))

    @cached_property
    def true(self) -> TrueAttack | None:
        return true_attack(self.ours, self.attack) if self.attack else None

    @cached_property
    def flanks(self) -> bool:
        block = self.target.block
        if self.ranged or block.immune_to_flanking or "improved uncanny dodge" in block.features:
            return False
        on_the_board = flanked(self.fight, gm=True).get(self.target.id, ())
        return self.situation.flanking or any(who.id == self.attacker.id for who in on_the_board)

    @property
    def caught(self) -> str:
        """Why the target loses its Dex bonus to this attacker in particular."""
        unseen = "invisible" in self.ours.condition_keys and not self.target.stats.uncanny_dodge
        return "unseen attacker" if unseen and not sees_through(self.target, "invisibility") else ""

    def bonus(self, printed: int | None) -> Breakdown:
        situation = self.situation
        circumstances = (
            ("flanking", FLANKING * self.flanks),
            ("charging", CHARGE * (situation.charge and not self.ranged)),
            ("as typed", situation.bonus),
        )
        if self.true:
            return breakdown(printed, *self.true.to_hit, *circumstances)
        base, *changes = self.ours.cmb_for(self.manoeuvre, unknown=0).parts
        holds = any(
            (each.partner, each.source) == (self.target.id, self.attacker.id)
            for each in self.attacker.effects
        )
        held = "holding on", HOLDING_ON * (holds and self.manoeuvre == "grapple")
        stunned = "stunned target", STUNNED * ("stunned" in self.theirs.condition_keys)
        return breakdown(base[1], *changes, *circumstances, held, stunned)

    @property
    def defence(self) -> int | None:
        """The AC or the CMD, if anyone has given it."""
        if self.attack is None:
            return self.theirs.cmd_against(self.manoeuvre, self.caught).value
        armor = self.theirs.armor_class(self.attack.touch, self.caught).value
        helpless = "helpless" in self.theirs.condition_keys and not self.ranged
        return None if armor is None else armor + COVER * self.situation.cover - HELPLESS * helpless

    @property
    def sees_target(self) -> bool:
        unseen = "invisible" in self.theirs.condition_keys
        fooled = unseen and not sees_through(self.attacker, "invisibility")
        return not (fooled or "blinded" in self.ours.condition_keys)

    @property
    def miss_chance(self) -> int:
        """Only the best counts."""
        if sees_through(self.attacker, "concealment"):
            return 0
        fooled = not sees_through(self.attacker, "illusions")
        chances = (effect.miss_chance for effect in self.target.effects if fooled)
        return max(0 if self.sees_target else UNSEEN, *chances, 0)

    @property
    def images(self) -> Effect | None:
        """They fool only an attacker who can see them."""
        mirrored = (effect for effect in self.target.effects if effect.images)
        fooled = self.sees_target and not sees_through(self.attacker, "illusions")
        return next(mirrored, None) if fooled else None

    @property
    def sneaks(self) -> bool:
        if not (self.attack and self.attack.has_damage and self.attacker.block.sneak_attack):
            return False
        feet = feet_between(self.fight, self.attacker, self.target) if self.ranged else None
        if self.target.block.immune_to_precision or self.miss_chance or (feet or 0) > SNEAKS_WITHIN:
            return False
        return bool(self.flanks or self.theirs.loses_dex or self.caught)


def odds_of(fight: Fight, situation: Situation, swing: Swing, gm: bool = True) -> Odds:
    attacker, target = fight.combatants[swing.attacker], fight.combatants[swing.target]
    attack = attack_of(attacker, swing)
    return Odds(
        fight, situation, as_seen(attacker, gm), target, attack, "" if attack else swing.name
    )


def attack_of(who: Combatant, swing: Swing) -> Attack | None:
    """None for a manoeuvre. If its sheet has lost the attack since, it is one with no damage."""
    if swing.attack is None:
        return None
    attacks, rend = who.block.attacks, who.block.rend
    if swing.rends and rend:
        return rend.attack
    candidates = (*attacks[swing.attack : swing.attack + 1], *attacks)
    return next((each for each in candidates if each.swing_name == swing.name), Attack(swing.name))

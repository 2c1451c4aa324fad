"""What a swing is up against: its bonus, the defence that it must meet, and its miss chance."""

from dataclasses import dataclass
from functools import cached_property

from combat.rules.board.flanking import flanked
from combat.rules.board.threats import feet_between
from combat.rules.model.combatant import Combatant, Effect
from combat.rules.model.copying import replace
from combat.rules.model.fight import Fight
from combat.rules.model.rule.active import ExtraDice, activated
from combat.rules.model.rule.traits import Facts, manoeuvre_traits
from combat.rules.model.rule.vocabulary import PRECISION
from combat.rules.model.secrecy import as_seen
from combat.rules.model.stat_block.attack import Attack
from combat.rules.model.swings import Situation, Swing
from combat.rules.modifiers.facts import facts_of, judged_of
from combat.rules.modifiers.immunities import immunity
from combat.rules.modifiers.in_force import has_flag
from combat.rules.modifiers.numbers import Modifiers
from combat.rules.modifiers.stacking import Breakdown, Modifier, breakdown, stacked, total
from combat.rules.modifiers.weapons import TrueAttack, true_attack

FLANKING = CHARGE = 2
COVER = HELPLESS = STUNNED = 4
HOLDING_ON = 5
UNSEEN, AVERTED = 50, 20  # miss chances
FAR = 30  # feet
INTO_MELEE = "into melee"
CROWDED, A_RANGE_INCREMENT = -4, -2
THROUGH_A_WEAPON = "spell through a weapon"
WORN = ("armor", "shield")


@dataclass(frozen=True)
class Matchup:
    """For one swing as things stand now. With no `attack`, it is the `manoeuvre`."""

    fight: Fight
    situation: Situation
    attacker: Combatant
    target: Combatant
    attack: Attack | None
    manoeuvre: str = ""
    first: bool = True  # of its attacker's swings

    @property
    def ranged(self) -> bool:
        return bool(self.attack and self.attack.ranged)

    @property
    def escapes(self) -> bool:
        """Whether it is a check to break its target's hold."""
        return self.manoeuvre == "grapple" and self.target.hold_on(self.attacker) is not None

    @property
    def inner_ac(self) -> int:
        """For a blow from inside its target."""
        effect = self.attacker.inside and self.target.hold_on(self.attacker)
        return effect.hold.ac if effect else 0

    @property
    def averted(self) -> int:
        """The miss chance for not looking at a gazer."""
        if not any(each.is_gaze for each in self.target.block.auras):
            return 0
        return UNSEEN if self.ours.has("closes eyes") else AVERTED * self.ours.has("averts eyes")

    @property
    def weapon(self) -> Attack | None:
        """The attack, with its true critical and what it counts as."""
        return self.true.printed if self.true else None

    @cached_property
    def feet(self) -> int | None:
        """How far a shot goes, with the board out."""
        return feet_between(self.fight, self.attacker, self.target) if self.ranged else None

    @cached_property
    def moment(self) -> tuple[str, ...]:
        """What traits can ask about the swing, before it is rolled."""
        situation = self.situation
        kinds = {
            **dict.fromkeys(action_words(self.attacker, situation, self.first), True),
            "flanking": self.flanks,
            "surprise round": self.fight.phase == "surprise",
            "far": (self.feet or 0) > FAR or situation.increments,
        }
        own = self.attack.words if self.attack else ("melee", *manoeuvre_traits(self.manoeuvre))
        return *own, *situation.against, *(word for word, holds in kinds.items() if holds)

    @cached_property
    def ours(self) -> Modifiers:
        moment = *self.moment, *["noticed"] * self.is_noticed
        facts = facts_of(self.fight.rules, self.target, self.attacker)
        facts = facts.plus(*moment, feet=self.feet or 0)
        is_near = self.feet is not None and self.feet <= FAR
        near = self.attacker.block.features_with("on within 30 feet") if is_near else ()
        by_distance = tuple(activated(rule, {"level": each.level}) for each, rule in near)
        return Modifiers(self.fight.rules, self.attacker, facts, by_distance)

    @cached_property
    def armed(self) -> Modifiers:
        return self.ours.wielding(self.attack) if self.attack else self.ours

    @cached_property
    def theirs(self) -> Modifiers:
        facts = facts_of(self.fight.rules, self.attacker, self.target)
        facts = facts.plus(*self.moment, feet=self.feet or 0)
        return Modifiers(self.fight.rules, self.target, facts)

    @cached_property
    def is_noticed(self) -> bool:
        """Whether being invisible would gain the attacker nothing."""
        has = self.theirs.has
        return has("sees invisible") or (not self.ranged and has("fights blind"))

    @property
    def ghost_touch(self) -> bool:
        """Whether it strikes the incorporeal as if they had bodies."""
        return self.armed.has("strikes as ghost touch") or self.armed.has("bodiless")

    def is_proof(self, swing: Swing, harm: str) -> bool:
        """Whether its target is spared a critical hit, or precision damage."""
        immune = immunity(self.target, harm, ghost_touch=self.ghost_touch)
        return bool(immune) or "fortified" in swing.words

    @cached_property
    def true(self) -> TrueAttack | None:
        return true_attack(self.ours, self.attack) if self.attack else None

    @cached_property
    def flanks(self) -> bool:
        on_the_board = () if self.ranged else flanked(self.fight, gm=True).get(self.target.id, ())
        flanks = self.situation.flanking or any(who.id == self.attacker.id for who in on_the_board)
        flanks = flanks or has_flag(self.attacker, "flanks")
        return flanks and not (self.ranged or immunity(self.target, "flanking"))

    @property
    def caught(self) -> str:
        """Why the target loses its Dex bonus to this attacker in particular."""
        if rule := self.armed.having("catches off guard"):
            return rule.name
        for each in (each for each in self.target.effects if each.source == self.attacker.id):
            if each.has("off guard to its source", self.ours.facts):
                return each.name
        unseen = "invisible" in self.ours.condition_keys and not self.theirs.has("keeps dex")
        return "unseen attacker" if unseen and not self.is_noticed else ""

    def bonus(self, printed: int | None) -> Breakdown:
        situation = self.situation
        circumstances = (
            ("flanking", FLANKING * self.flanks),
            ("charging", CHARGE * (situation.charge and not self.ranged)),
            *(self.at_range if self.ranged else ()),
            ("as typed", situation.bonus),
        )
        if self.true:
            return breakdown(printed, *self.true.to_hit, *circumstances)
        base, *changes = self.ours.cmb_for(self.manoeuvre, unknown=0).parts
        holds = self.ours.facts.has("held")
        held = "holding on", HOLDING_ON * (holds and self.manoeuvre == "grapple")
        stunned = "stunned target", STUNNED * ("stunned" in self.theirs.condition_keys)
        return breakdown(base[1], *changes, *circumstances, held, stunned)

    @property
    def at_range(self) -> list[Modifier]:
        situation, has = self.situation, self.armed.has
        crowded = INTO_MELEE in situation.against and not has("shoots into melee")
        each = A_RANGE_INCREMENT // 2 if has("halves range penalty") else A_RANGE_INCREMENT
        return [(INTO_MELEE, CROWDED * crowded), ("range", each * situation.increments)]

    @property
    def touch(self) -> bool:
        return bool(self.weapon and self.weapon.touch)

    @property
    def armor_ignored(self) -> int:
        """The worn part of its target's AC, for a weapon that passes through that."""
        if self.touch or not self.armed.has("ignores armor"):
            return 0
        printed = self.target.block.ac_bonuses
        lent = (
            (name, each) for name, each in self.theirs.given("ac") if each.kind.startswith(WORN)
        )
        return total(each for each in printed if each[0] in WORN) + total(stacked(lent, printed))

    @property
    def defence(self) -> int | None:
        """The AC or the CMD, if anyone has given it."""
        if self.attack is None:
            return self.theirs.cmd_against(self.manoeuvre, self.caught).value
        if self.inner_ac:
            return self.inner_ac
        armor = self.theirs.armor_class(self.touch, self.caught).value
        helpless = "helpless" in self.theirs.condition_keys and not self.ranged
        cover = self.situation.cover and not self.armed.has("ignores cover")
        changes = COVER * cover - HELPLESS * helpless - self.armor_ignored
        return None if armor is None else armor + changes

    @property
    def sees_target(self) -> bool:
        unseen = "invisible" in self.theirs.condition_keys
        fooled = unseen and not self.armed.has("sees invisible")
        return not (fooled or "blinded" in self.ours.condition_keys)

    @cached_property
    def miss_chance(self) -> int:
        """Only the best counts."""
        if self.armed.has("ignores concealment"):
            return 0
        fooled = not (self.armed.has("sees through illusions") or self.theirs.has("no concealment"))
        chances = (rule.miss_chance for rule in self.theirs.in_force if fooled)
        blurred = (amount for _, amount in self.theirs.bonuses("concealment"))
        chance = max(0 if self.sees_target else UNSEEN, *chances, *blurred, self.averted)
        return 0 if chance < UNSEEN and self.armed.has("ignores partial concealment") else chance

    @property
    def images(self) -> Effect | None:
        """They fool only an attacker who can see them."""
        mirrored = (effect for effect in self.target.effects if effect.images)
        fooled = self.sees_target and not self.armed.has("sees through illusions")
        return next(mirrored, None) if fooled else None

    @property
    def reasons(self) -> list[str]:
        """The rules that bore on it because of who these two are, and any that may have."""
        of, is_unseen = self.theirs, "invisible" in self.theirs.condition_keys
        due = {name for name, each in of.given("ac") if each.only and each.amount > 0}
        counted = (f"{name} {n:+d} AC" for name, n in of.bonuses("ac") if name in due and n)
        names = list(dict.fromkeys(counted))
        is_veiled = any(each.miss_chance or "mirror images" in each.flags for each in of.in_force)
        senses = (
            is_unseen and self.armed.having("sees invisible"),
            is_veiled and self.armed.having("sees through illusions"),
            "invisible" in self.ours.condition_keys
            and self.is_noticed
            and (of.having("sees invisible") or of.having("fights blind")),
        )
        names += dict.fromkeys(rule.name for rule in senses if rule)
        unsure = of.ticks(judged_of(self.attacker), "ac")
        return names + [f"not counted: its AC against {trait}" for trait in unsure]

    @property
    def awaiting_a_hit(self) -> list[Effect]:
        return [e for e in self.attacker.effects if e.has("awaits a hit", self.armed.facts)]

    @property
    def openings(self) -> tuple[str, ...]:
        """What is so as it is rolled, and may no longer be when its damage is."""
        words = {
            "flanking": self.flanks,
            "caught": self.theirs.loses_dex or self.caught,
            "concealed": self.miss_chance,
            "first hit": self.awaiting_a_hit,
            "far": "far" in self.moment,
        }
        return tuple(word for word, holds in words.items() if holds)

    def dice(self, swing: Swing) -> list[ExtraDice]:
        """The extra damage that its rules add to this hit."""
        of = self.armed.when(*swing.words, *swing.critical_words)
        found = [
            replace(each, rule=rule.name)
            for rule in of.in_force
            for each in rule.dice
            if of.holds(each.only)
        ]
        blunt = found and (swing.follows or self.is_proof(swing, "precision damage"))
        hurts = self.attack and self.attack.has_damage
        return [each for each in found if hurts and not (blunt and each.what == PRECISION)]


def delivers(who: Combatant, attack: Attack) -> bool:
    """Whether a hit with it discharges a held spell."""
    is_body = attack.natural or attack.unarmed
    return not attack.ranged and (is_body or has_flag(who, THROUGH_A_WEAPON))


def action_words(who: Combatant, situation: Situation, first: bool) -> list[str]:
    """What traits can ask about the action that a swing is a part of."""
    single = not (situation.full or situation.charge or situation.opportunity)
    kinds = {
        "full attack": situation.full,
        "charge": situation.charge,
        "opportunity": situation.opportunity,
        "single attack": single,
        "first swing": first,
        "attack action": single and first and not has_flag(who, "special attack"),
    }
    return [word for word, holds in kinds.items() if holds]


def matchup_of(fight: Fight, situation: Situation, swing: Swing, gm: bool = True) -> Matchup:
    attacker, target = fight.combatants[swing.attacker], fight.combatants[swing.target]
    attack = attack_of(attacker, swing)
    if attack and situation.charge and not swing.follows:
        attack = on_a_charge(attacker, attack)
    manoeuvre, first = "" if attack else swing.name, not (swing.nth or swing.follows)
    return Matchup(fight, situation, as_seen(attacker, gm), target, attack, manoeuvre, first)


def attack_of(who: Combatant, swing: Swing) -> Attack | None:
    """None for a manoeuvre. If its sheet has lost the attack since, it is one with no damage."""
    if swing.attack is None:
        return None
    attacks, follow_ups = who.block.attacks, who.block.follow_ups
    own = () if swing.follows else (*attacks[swing.attack : swing.attack + 1], *attacks)
    named = (each for each in (*own, *follow_ups) if each.swing_name == swing.name)
    repeated = (
        replace(each, riders=(), rules=()) for each in attacks if each.swing_name == swing.name
    )
    return next(named, None) or next(repeated, Attack(swing.name))


def on_a_charge(who: Combatant, attack: Attack) -> Attack:
    facts = Facts.of(*attack.words)
    names = [
        each.name.lower() for each in who.block.rules if each.has("own damage on a charge", facts)
    ]
    if own := next((each for each in who.block.follow_ups if each.name in names), None):
        return replace(attack, dice=own.dice, damage_bonus=own.damage_bonus)
    return attack

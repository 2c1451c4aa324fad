"""What a combatant can attack with, and the choices that the attack dialog offers."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from combat.rules.actions import economy
from combat.rules.board.flanking import flanked
from combat.rules.data import ANYONES_SWITCHES, COMMON_SWITCHES, MANOEUVRE_KINDS
from combat.rules.effects.switches import own_switches, switch_named
from combat.rules.model.combatant import Combatant
from combat.rules.model.fight import Fight
from combat.rules.model.rule.traits import ALIGNMENTS, KINDS, MANOEUVRES, Facts, words_in
from combat.rules.model.rule.vocabulary import CONDITION_KEYS
from combat.rules.model.rule_sets import RuleSet
from combat.rules.model.secrecy import sees
from combat.rules.model.stat_block.attack import Attack
from combat.rules.model.stats import SIZES
from combat.rules.model.swings import Situation, Swing
from combat.rules.modifiers import status
from combat.rules.modifiers.left_out import LeftOut, left_out
from combat.rules.modifiers.numbers import Modifiers
from combat.rules.modifiers.stacking import Modifier, total
from combat.rules.modifiers.weapons import IN_A_FULL_ATTACK, true_attack
from combat.rules.sequence.offers import offers
from combat.rules.spells.in_attacks import spells_for_attack
from combat.rules.swings.hit_damage import damage_formula
from combat.rules.swings.matchup import action_words
from combat.rules.swings.routines import goes_by, swings_of
from combat.screens.view_models.spells import Uses
from combat.screens.view_models.ticks import may_hold

FULL = "full"
OF_A_TARGET = frozenset({*KINDS, *ALIGNMENTS.values(), *SIZES, *CONDITION_KEYS, "living", "marked"})


class WeaponView(NamedTuple):
    about: str  # for the attack dialog: the routine's number, and its own in that
    attack: Attack
    changed: bool


class RoutineView(NamedTuple):
    full: str  # the same for its full attack, if that has more than one swing
    weapons: tuple[WeaponView, ...]


class SwitchView(NamedTuple):
    name: str
    reminder: str
    effect: str | None  # its id, while it is on
    uses: Uses | None
    included: bool
    asks: bool = False  # for a choice or a foe


class Offence(NamedTuple):
    routines: tuple[RoutineView, ...]
    unread: tuple[str, ...]
    extra_dice: tuple[str, ...]  # that are added by themselves when they apply
    switches: tuple[SwitchView, ...]
    typed: tuple[str, ...]


def offence(rules: RuleSet, who: Combatant) -> Offence:
    of, block = Modifiers(rules, who, IN_A_FULL_ATTACK), who.block
    routines = []
    for number, routine in enumerate(block.routines):
        now = [true_attack(of, attack).now for attack in routine]
        weapons = (WeaponView(f"{number}.{at}", a, a != routine[at]) for at, a in enumerate(now))
        several = len(swings_of(of, routine, routine[0], full=True)) > 1
        routines.append(RoutineView(f"{number}.{FULL}" * several, tuple(weapons)))
    dice = tuple(f"{rule.name.lower()} {each.amount}" for rule in block.rules for each in rule.dice)
    own = tuple(switches(who, own=True))
    return Offence(tuple(routines), block.unread_attacks, dice, own, who.typed_attacks)


def switches(who: Combatant, own: bool) -> Iterator[SwitchView]:
    """Its own are those that it has or has switched on. The others are anyone's to use."""
    names = [
        *(each.rule.name for each in own_switches(who)),
        *(e.name for e in who.effects if e.switch),
    ]
    is_known = any(each.listed and not each.of_weapon for each in who.block.features)
    others = (*(() if is_known else COMMON_SWITCHES), *ANYONES_SWITCHES)
    found = filter(None, (switch_named(name, who) for name in (names if own else others)))
    for name, switch in {each.rule.name: each for each in found}.items():
        on = switch.effect_on(who)
        if bool(on or not switch.borrowed) == own:
            left, included = switch.left(who), switch.is_included(who)
            uses = None if left is None else Uses(left, max(left, switch.feature.uses or 0))
            asks = bool(switch.rule.choices) or "names a foe" in switch.rule.flags
            yield SwitchView(
                name, switch.rule.reminder, on.id if on else None, uses, included, asks
            )


class Target(NamedTuple):
    id: str
    name: str
    foe: bool
    down: bool
    flanked: bool


def targets(fight: Fight, who: Combatant, gm: bool) -> tuple[Target, ...]:
    """Its foes who are standing come first."""
    flankers = flanked(fight, gm)
    found = (
        Target(
            each.id,
            each.called(gm),
            each.side != who.side,
            status.is_down(fight.rules, each),
            any(one.id == who.id for one in flankers.get(each.id, ())),
        )
        for each in fight.in_order()
        if sees(each, gm) and each.id != who.id and each.out not in ("dead", "fled")
    )
    return tuple(sorted(found, key=lambda each: (not each.foe, each.down)))


class PlannedSwing(NamedTuple):
    attack: Attack
    bonus: int | None
    damage: str
    parts: tuple[Modifier, ...]
    damage_parts: tuple[Modifier, ...]
    notes: tuple[str, ...]  # the rules that add arrows, dice or swings


class PlannedLine(NamedTuple):
    """Swings that differ only in their bonus."""

    swing: PlannedSwing  # the first
    bonuses: tuple[int, ...]


class AttackPlan(NamedTuple):
    about: str
    title: str
    command: dict[str, object]  # all but the target and the ticks
    swings: tuple[PlannedSwing, ...]
    group: int  # how many who share its turn could do the same
    melee: bool
    can_charge: bool
    follow_ups: tuple[Attack, ...]
    touch_spells: tuple[str, ...]  # that its weapon can deliver
    other_spells: tuple[str, ...]  # that it can cast with this attack
    left_out: tuple[LeftOut, ...]
    attacks: tuple[Attack, ...]
    opportunity: bool
    marks: tuple[str, ...]  # what counts only against some foes

    @property
    def is_rolled(self) -> bool:
        """A swarm's hits by itself."""
        return any(each.bonus is not None for each in self.swings)

    @property
    def lines(self) -> list[PlannedLine]:
        alike = groupby(self.swings, attrgetter("attack", "damage", "parts"))
        return [
            PlannedLine(swings[0], tuple(each.bonus for each in swings if each.bonus is not None))
            for swings in (list(group) for _, group in alike)
        ]


def plan(fight: Fight, who: Combatant, about: str) -> AttackPlan | None:
    """With nothing `about`, the most that the turn still allows with its last weapon."""
    block, routines = who.block, who.block.routines
    if not routines:
        return None
    offered = offers(fight, who)
    chosen = {
        f"{number}.{at}": (number, attack)
        for number, routine in enumerate(routines)
        for at, attack in [(FULL, routine[0]), *enumerate(routine)]
    }
    if about not in chosen:
        alone = (each for each in chosen if not each.endswith(FULL))
        last = who.last_weapon or (who.character and block.usual_weapon)
        about = next((each for each in alone if chosen[each][1].name == last), "0.0")
        number, attack = chosen[about]
        if attack.ranged and offered.opportunities and not fight.is_acting(who):
            about, (number, attack) = "0.0", chosen["0.0"]
        swung = swings_of(Modifiers(fight.rules, who), routines[number], attack, full=True)
        about = f"{number}.{FULL}" if len(swung) > 1 and "full" in offered.costs else about
    (number, attack), full = chosen[about], about.endswith(FULL)
    off_turn = not (full or attack.ranged or fight.is_acting(who))
    opportunity = off_turn and offered.opportunities > 0
    of, situation = Modifiers(fight.rules, who), Situation(full, opportunity=opportunity)
    made = swings_of(of, routines[number], attack, full)
    swings = [planned(fight, who, situation, each) for each in made]
    used = routines[number] if full else (attack,)
    command = {"with": attack.name, "routine": number, "full": full, "opportunity": opportunity}
    members = fight.members(fight.turns[-1]) if fight.is_acting(who) else []
    able = (
        each
        for each in members
        if not economy.objection(fight, each, "full" if full else "standard")
    )
    spells = {} if attack.ranged or opportunity else spells_for_attack(who, full)
    return AttackPlan(
        about,
        "Full attack" if full else "Attack of opportunity" if opportunity else attack.swing_name,
        {"type": "attack", "who": who.id, **command, "rolls": [{}] * len(swings)},
        tuple(swings),
        sum(any(goes_by(a, attack.name) for a in each.block.attacks) for each in able),
        melee=not attack.ranged,
        can_charge=not (attack.ranged or opportunity)
        and (not full or of.has("full attack on a charge")),
        touch_spells=tuple(name for name, touches in spells.items() if touches),
        other_spells=tuple(name for name, touches in spells.items() if not touches),
        follow_ups=tuple(
            true_attack(of, each).now
            for each in block.follow_ups
            if each.name not in MANOEUVRE_KINDS
        ),
        left_out=tuple(dict.fromkeys(rule for a in used for rule in left_out(who, "attacks", a))),
        attacks=used,
        opportunity=opportunity,
        marks=tuple(dict.fromkeys(line for a in used for line in marks(fight, who, situation, a))),
    )


def marks(fight: Fight, who: Combatant, situation: Situation, attack: Attack) -> Iterator[str]:
    """By the kind of foe, so that a player does not learn which of them is of that kind."""
    kind = "ranged" if attack.ranged else "melee"
    words = {"attack": "to hit", kind: "to hit", "damage": "damage", f"{kind}_damage": "damage"}
    words["enhancement"] = "to hit and damage"
    facts = Facts.of(*action_words(who, situation, first=True))
    of = Modifiers(fight.rules, who, facts).wielding(attack)
    foes = {each.name: fight.combatants.get(each.foe or "") for each in who.effects}
    for rule in of.in_force:
        adds: dict[tuple[str, ...], list[str]] = {}
        for bonus in (each for each in rule.bonuses if each.to in words):
            unmet = tuple(each for each in bonus.only if not of.holds([each]))
            if unmet and all(OF_A_TARGET.issuperset(words_in(each)) for each in unmet):
                adds.setdefault(unmet, []).append(f"{bonus.amount:+d} {words[bonus.to]}")
        foe = foes.get(rule.name)
        name = foe.called(gm=False) if foe and foe.visible else "its chosen foe"
        for traits, amounts in adds.items():
            whom = " ".join(reversed(traits)).replace(" subtype", "").replace("marked", name)
            yield f"Against {whom}, {rule.name} adds {', '.join(amounts)}"


def planned(fight: Fight, who: Combatant, situation: Situation, swing: Swing) -> PlannedSwing:
    attack = who.block.attacks[swing.attack or 0]
    of = Modifiers(fight.rules, who, Facts.of(*action_words(who, situation, not swing.nth)))
    true, armed = true_attack(of, attack), of.wielding(attack)
    notes = [name for to in ("weapon_dice", "damage_times") for name, _ in armed.bonuses(to)]
    notes += (
        f"{name}: {more + 1} arrows in the first shot" for name, more in armed.bonuses("missiles")
    )
    if armed.facts.has("single attack"):
        notes += (f"{name}: then another foe" for name, _ in armed.bonuses("cleaves")[:1])
    for rule in armed.in_force if attack.has_damage else ():
        dice = (each for each in rule.dice if may_hold(armed, each.only))
        notes += (
            f"{rule.name} {each.amount}{' when it applies' * bool(each.only)}" for each in dice
        )
    bonus = None if swing.printed is None else swing.printed + total(true.to_hit)
    damage, parts = damage_formula(armed, true), true.damage_bonus.parts[1:]
    return PlannedSwing(true.now, bonus, damage, true.to_hit, parts, tuple(notes))


def manoeuvres(rules: RuleSet, who: Combatant) -> list[tuple[str, int | None]]:
    of = Modifiers(rules, who)
    kinds = (each for each in MANOEUVRE_KINDS if each in MANOEUVRES or who.block.feature(each))
    return [(kind, of.cmb_for(kind, unknown=0).value) for kind in kinds]

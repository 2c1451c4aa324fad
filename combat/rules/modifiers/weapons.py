"""A stat block's attacks as they are now: their bonuses, their dice and their damage."""

from typing import NamedTuple

from combat.rules.model.combatant import Combatant
from combat.rules.model.copying import replace
from combat.rules.model.rule.flags import WHEN
from combat.rules.model.rule.traits import Facts
from combat.rules.model.rule_sets import RuleSet
from combat.rules.model.stat_block.attack import Attack, StrengthUse, qualities_of
from combat.rules.model.stats import Ability
from combat.rules.modifiers.abilities import printed_modifier
from combat.rules.modifiers.numbers import Modifiers
from combat.rules.modifiers.size import LARGER_DICE, resized_dice, size_of
from combat.rules.modifiers.stacking import Breakdown, Modifier, breakdown, stacked, total

IN_A_FULL_ATTACK = Facts.of("full attack")
A_LONE_SWING = "single attack or charge or opportunity"
MOST_ENHANCEMENT = 5
STRIKES_AS = "strikes as "
BY_STRENGTH: tuple[Ability, Ability] = "str", "str"
# In halves.
SHARE_OF_STRENGTH: dict[StrengthUse, int] = {"one and a half": 3, "full": 2, "thrown": 2, "half": 1}


class TrueAttack(NamedTuple):
    printed: Attack  # with its true critical, and what it counts as
    to_hit: tuple[Modifier, ...]  # what is added to each printed bonus
    dice: str
    damage_bonus: Breakdown

    @property
    def bonuses(self) -> tuple[int, ...]:
        return tuple(bonus + total(self.to_hit) for bonus in self.printed.bonuses)

    @property
    def now(self) -> Attack:
        """As a stat block would print it."""
        bonus = self.damage_bonus.value or 0
        return replace(self.printed, bonuses=self.bonuses, dice=self.dice, damage_bonus=bonus)


def true_attack(of: Modifiers, attack: Attack) -> TrueAttack:
    of = of.wielding(attack)
    is_alone = attack.lifted and of.facts.has(A_LONE_SWING) and not of.facts.has("full attack")
    lifted = attack.lifted if is_alone else ()
    enhancement = added_enhancement(of, attack)
    bettered = attack.masterwork and not attack.enhancement and total(enhancement) > 0
    lifted += (("masterwork", -1),) * bettered
    changes = *lifted, *of.to_hit(attack.ranged), *enhancement, *attack_ability(of, attack)
    to_hit = tuple(change for change in changes if change[1])
    is_bare = attack.fixed or (attack.touch and attack.grip not in ("firearm", "splash"))
    if is_bare or not attack.has_damage:
        return TrueAttack(attack, to_hit, attack.dice, breakdown(attack.damage_bonus))
    share = 1 if attack.secondary or attack.off_hand else SHARE_OF_STRENGTH.get(attack.strength, 2)
    bonuses = stacked(
        (
            (name, replace(bonus, amount=bonus.amount * share // 2) if bonus.by_hands else bonus)
            for name, bonus in of.given(
                "damage", "ranged_damage" if attack.ranged else "melee_damage"
            )
        ),
        of.worn("damage"),
    )
    ability = ability_to_damage(of, attack)
    damage = breakdown(attack.damage_bonus, *ability, *enhancement, *bonuses)
    return TrueAttack(altered(of, attack), to_hit, true_dice(of, attack), damage)


def added_enhancement(of: Modifiers, attack: Attack) -> list[Modifier]:
    """Each rule's as one amount, since it can give some up for properties."""
    added: dict[str, int] = {}
    for name, amount in of.bonuses("enhancement"):
        added[name] = added.get(name, 0) + amount
    for rule in (each for each in of.in_force if each.name in added and each.has("at most +5")):
        added[rule.name] = max(0, min(added[rule.name], MOST_ENHANCEMENT - attack.enhancement))
    return [each for each in added.items() if each[1]]


def altered(of: Modifiers, attack: Attack) -> Attack:
    """With what its rules make of its critical, and of the kind of damage that it deals."""
    given = (each.split(WHEN) for rule in of.in_force for each in rule.flags)
    flags = [flag for flag, *only in given if of.holds(only)]
    multiplier, plus = total(of.bonuses("multiplier")), total(added_enhancement(of, attack))
    if not (flags or multiplier or plus):
        return attack
    lent = (each.removeprefix(STRIKES_AS) for each in flags if each.startswith(STRIKES_AS))
    enhanced = qualities_of(attack.enhancement + plus) if plus > 0 else ()
    keen = "doubles threat range" in flags and not attack.keen
    return replace(
        attack,
        threat=2 * attack.threat - 21 if keen else attack.threat,
        multiplier=max(2, attack.multiplier + multiplier),
        qualities=tuple(dict.fromkeys((*attack.qualities, *lent, *enhanced))),
        nonlethal=attack.nonlethal or "nonlethal" in flags,
        touch=attack.touch or "strikes touch ac" in flags,
    )


def true_attacks(rules: RuleSet, who: Combatant) -> list[TrueAttack]:
    """As they stand in a full attack."""
    of = Modifiers(rules, who, IN_A_FULL_ATTACK)
    return [true_attack(of, attack) for attack in who.block.attacks]


def attack_ability(of: Modifiers, attack: Attack) -> list[Modifier]:
    who = of.who
    if attack.ranged or (who.stats.strength is None and of.has("bodiless")):
        return of.ability("dex")
    if not of.has("dex to hit"):
        return of.ability("str")
    was, now = better_of_str_and_dex(of)
    swap = (
        f"{now.title()} for {was.title()}",
        printed_modifier(who, now) - printed_modifier(who, was),
    )
    return [swap, *of.ability(now)]


def better_of_str_and_dex(of: Modifiers) -> tuple[Ability, Ability]:
    """As printed, and now."""
    both: tuple[Ability, ...] = ("str", "dex")
    was = max(both, key=lambda ability: of.who.stats.score(ability) or 0)
    return was, max(both, key=lambda ability: (of.ability_modifier(ability), ability == was))


def ability_to_damage(of: Modifiers, attack: Attack) -> list[Modifier]:
    old, new = better_of_str_and_dex(of) if of.has("dex to damage") else BY_STRENGTH
    was, now = printed_modifier(of.who, old), of.ability_modifier(new)
    if attack.strength == "composite bow":  # It gives no more than it was made for.
        rating = min(was, max(0, attack.damage_bonus - attack.enhancement))
        return [("Str", min(0, now - rating))]
    if attack.strength == "none":
        return []
    share = SHARE_OF_STRENGTH.get(attack.strength, 0)  # A bow takes only a penalty.
    was, now = (modifier * share // 2 if modifier > 0 else modifier for modifier in (was, now))
    return [(new.title(), now - was)]


def true_dice(of: Modifiers, attack: Attack) -> str:
    """What is thrown returns to its size, and what is shot is no larger for a larger bow."""
    dice = attack.dice
    keeps_size = attack.strength == "thrown" or (attack.ranged and of.size < 0)
    if of.size and not (
        keeps_size or attack.grip == "splash" or (attack.natural and of.has("shape"))
    ):
        dice = resized_dice(dice, of.who.stats.size, size_of(of.who))
    for _ in range(min(total(of.bonuses("dice_steps")), len(LARGER_DICE))):
        dice = LARGER_DICE.get(dice, dice)
    return dice

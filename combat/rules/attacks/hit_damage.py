"""The damage of a hit: the weapon's part, sneak attack, and extra dice."""

import re

from combat.rules.attacks.odds import Odds
from combat.rules.effects.switches import SMITTEN
from combat.rules.model.damage import DamagePart, DamageRoll
from combat.rules.model.dice import Dice, Rolled
from combat.rules.model.stat_block.attack import Attack
from combat.rules.model.swings import Swing
from combat.rules.modifiers.weapons import true_attack

SNEAK = "sneak"


def times(attack: Attack, swing: Swing) -> int:
    return attack.multiplier if swing.verdict == "critical" else 1


def weapon_dice(odds: Odds, attack: Attack, swing: Swing) -> str:
    """To be rolled for the weapon's part. A critical multiplies its dice and its bonuses."""
    true = odds.true if odds.true and attack is odds.attack else true_attack(odds.ours, attack)
    many = times(attack, swing)
    dice = re.sub(r"([0-9]*)d", lambda found: f"{int(found[1] or 1) * many}d", true.dice)
    bonus = (true.damage_bonus.value or 0) * many
    return f"{dice}{bonus:+d}".removesuffix("+0") if dice else str(bonus)


def extra_dice(odds: Odds, attack: Attack, swing: Swing) -> dict[str, str]:
    """What is never multiplied, by the name under which it can be typed."""
    extras = {SNEAK: odds.attacker.block.sneak_attack} if swing.sneak else {}
    for extra in attack.extras:
        name = extra.type or "extra"
        extras[name] = f"{extras[name]}+{extra.amount}" if name in extras else extra.amount
    return extras


def has_dice(odds: Odds, swing: Swing) -> bool:
    attack = odds.attack
    return bool(attack and attack.has_damage and (attack.dice or extra_dice(odds, attack, swing)))


def roll_hit(dice: Dice, odds: Odds, attack: Attack, swing: Swing) -> DamageRoll:
    typed, extras = swing.typed, extra_dice(odds, attack, swing)
    rolls = {name: dice.roll(dict(typed.extras).get(name, each)) for name, each in extras.items()}
    hits, nonlethal, workings = tuple[int, ...](), attack.nonlethal, []
    if attack.has_damage:
        weapon = dice.roll(
            weapon_dice(odds, attack, swing) if typed.damage is None else typed.damage
        )
        amount = weapon.total + rolls.get(SNEAK, Rolled(0)).total
        feeble = amount < 1 and typed.damage is None
        hits, nonlethal = (1 if feeble else max(0, amount),), nonlethal or feeble
        workings.append(weapon.working if attack.dice else "")
    workings += (f"{rolled.working or rolled.total} {name}" for name, rolled in rolls.items())
    return DamageRoll(
        hits,
        (*attack.types, *attack.qualities) if attack.types else (),
        nonlethal,
        odds.attacker.id,
        ", ".join(filter(None, workings)),
        smites=SMITTEN in odds.ours.against,
        attack=True,
        plus=tuple(
            DamagePart(max(0, rolled.total), () if name == "extra" else (name,))
            for name, rolled in rolls.items()
            if name != SNEAK
        ),
    )

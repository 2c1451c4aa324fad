"""The damage of a hit: the weapon's part, and extra dice such as sneak attack."""

import re
from collections.abc import Iterable, Iterator

from combat.rules.model.copying import replace
from combat.rules.model.damage import DamagePart, DamageRoll
from combat.rules.model.dice import Dice
from combat.rules.model.rule.active import ExtraDice
from combat.rules.model.rule.vocabulary import PRECISION, BonusTarget
from combat.rules.model.stat_block.attack import Attack
from combat.rules.model.swings import Swing
from combat.rules.modifiers.numbers import Modifiers
from combat.rules.modifiers.stacking import total
from combat.rules.modifiers.weapons import TrueAttack, true_attack
from combat.rules.swings.matchup import Matchup

JOINS_THE_WEAPON = (PRECISION, "weapon")
MOST_TIMES = 5
MISSILE = "missile"  # another arrow, which meets damage reduction by itself
NAMED_ON_THE_CARD: tuple[BonusTarget, ...] = ("weapon_dice", "damage_times", "missiles")


def how_many(of: Modifiers, to: BonusTarget) -> int:
    return min(max(0, total(of.bonuses(to))), MOST_TIMES)


def damage_formula(of: Modifiers, true: TrueAttack, critical: bool = False, more: int = 0) -> str:
    """A critical multiplies its dice and its bonuses. Two doublings make a tripling."""
    many = (true.printed.multiplier if critical else 1) + how_many(of, "damage_times")
    rolls = many + more + how_many(of, "weapon_dice")
    only_one = of.has("one die on a critical")

    def multiplied(found: re.Match[str]) -> str:
        count = int(found[1] or 1)
        return f"{count + rolls - 1 if only_one else count * rolls}d"

    dice = re.sub(r"([0-9]*)d", multiplied, true.dice)
    bonus = (true.damage_bonus.value or 0) * many
    return f"{dice}{bonus:+d}".removesuffix("+0") if dice else str(bonus)


def as_it_hits(matchup: Matchup, attack: Attack, swing: Swing) -> tuple[Modifiers, TrueAttack]:
    of = matchup.ours.when(*swing.words)
    if of is matchup.ours and attack is matchup.attack and matchup.true:
        return matchup.armed, matchup.true
    return of.wielding(attack), true_attack(of, attack)


def weapon_dice(matchup: Matchup, attack: Attack, swing: Swing) -> str:
    """To be rolled for the weapon's part."""
    of, true = as_it_hits(matchup, attack, swing)
    return damage_formula(of, true, swing.verdict == "critical", swing.more_hits)


def extra_dice(matchup: Matchup, attack: Attack, swing: Swing) -> dict[str, ExtraDice]:
    """What is never multiplied, by the name under which it can be typed."""
    printed = [ExtraDice(each.type or "extra", each.amount, each.type) for each in attack.extras]
    extras: dict[str, ExtraDice] = {}
    for each in *matchup.dice(swing), *printed, *more_missiles(matchup, attack, swing, printed):
        earlier = extras.get(each.name)
        extras[each.name] = (
            replace(each, amount=f"{earlier.amount}+{each.amount}") if earlier else each
        )
    return extras


def more_missiles(
    matchup: Matchup, attack: Attack, swing: Swing, printed: list[ExtraDice]
) -> Iterator[ExtraDice]:
    """Each is a plain hit, with no precision damage."""
    for number in range(2, 2 + how_many(matchup.armed, "missiles") * attack.has_damage):
        plain, name = replace(swing, verdict="hit"), f"arrow {number}"
        extras = [each for each in (*matchup.dice(plain), *printed) if each.what != PRECISION]
        joined = (str(each.amount) for each in extras if each.what in JOINS_THE_WEAPON)
        yield ExtraDice(name, "+".join([weapon_dice(matchup, attack, plain), *joined]), MISSILE)
        apart = (each for each in extras if each.what not in JOINS_THE_WEAPON)
        yield from (replace(each, name=f"{name} {each.name}") for each in apart)


def has_dice(matchup: Matchup, swing: Swing) -> bool:
    attack = matchup.attack
    return bool(
        attack and attack.has_damage and (attack.dice or extra_dice(matchup, attack, swing))
    )


def roll_hit(
    dice: Dice, matchup: Matchup, attack: Attack, swing: Swing, others: Iterable[Swing] = ()
) -> DamageRoll:
    """`others` are the swings of the same attack."""
    of, true = as_it_hits(matchup, attack, swing)
    if of.has("harmless blows"):
        return DamageRoll((), source=matchup.attacker.id, attack=True)
    typed, extras = swing.typed, extra_dice(matchup, attack, swing)
    given = {name: each.amount for name, each in extras.items()} | dict(typed.extras)
    rolls = {name: dice.named(name).roll(given[name]) for name in extras}
    joined = [name for name, each in extras.items() if each.what in JOINS_THE_WEAPON]
    missiles = [name for name, each in extras.items() if each.what == MISSILE]
    hits, nonlethal, workings = tuple[int, ...](), true.printed.nonlethal, []
    if attack.has_damage:
        formula = damage_formula(of, true, swing.verdict == "critical", swing.more_hits)
        weapon = dice.roll(formula if typed.damage is None else typed.damage)
        amount = weapon.total + sum(rolls[name].total for name in joined)
        feeble = amount < 1 and typed.damage is None
        hits = 1 if feeble else max(0, amount), *(max(1, rolls[name].total) for name in missiles)
        nonlethal |= feeble
        workings.append(weapon.working if attack.dice else "")
    workings += (f"{rolled.working or rolled.total} {name}" for name, rolled in rolls.items())
    pools = of.having("pools its hits")
    pooled = dealt_before(swing, others) if pools else 0
    past = (total(each.bonuses("past_reduction")) for each in (of.when("typed reduction"), of))
    named = [name for to in NAMED_ON_THE_CARD for name, _ in of.bonuses(to)]
    named += [pools.name] if pools and pooled else []
    return DamageRoll(
        (sum(hits),) if pools and hits else hits,
        (*attack.types, *true.printed.qualities) if attack.types else (),
        nonlethal,
        matchup.attacker.id,
        ", ".join(filter(None, workings)),
        ignores_reduction=of.has("ignores damage reduction"),
        past_reduction=(next(past) + pooled, next(past) + pooled),
        area=attack.grip == "splash",
        missile=attack.ranged,
        ghost_touch=matchup.ghost_touch,
        attack=True,
        extras=(
            *(name.lower() for name in named),
            *(f"{each.rule.lower()} {each.amount}" for each in matchup.dice(swing)),
        ),
        plus=tuple(
            DamagePart(max(0, rolled.total), (extras[name].what,) * bool(extras[name].what))
            for name, rolled in rolls.items()
            if name not in (*joined, *missiles)
        ),
    )


def dealt_before(swing: Swing, others: Iterable[Swing]) -> int:
    """By its attacker's other hits on this target, which have worn down its damage reduction."""
    pair = swing.attacker, swing.target
    alike = (each for each in others if (each.attacker, each.target) == pair and each.hits)
    return sum(sum(each.damage.hits) for each in alike if each.damage and each.key != swing.key)

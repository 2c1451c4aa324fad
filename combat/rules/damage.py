"""Damage and healing: defences, temporary hit points, falling and dying."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from .combatant import Combatant
from .commands import AbilityDamage, Damage, Heal, NegativeLevels, Stabilise, TempHp
from .commands.harm import Harm
from .dice import Amount, Rolled
from .durations import finish
from .entries import ENERGY_TYPES, WEAPON_TYPES
from .health import DOWN, health, hp, is_slain, loss, max_hp
from .refusals import AgainstTheRules
from .scene import Scene
from .state import Blow
from .stats import ABILITIES, Stats
from .words import party_only, private


def points(scene: Scene, amount: Amount) -> Rolled:
    """Roll an amount that cannot be below 0."""
    rolled = scene.dice.roll(amount)
    return replace(rolled, total=max(0, rolled.total))


@contextmanager
def consequences(scene: Scene, who: Combatant) -> Iterator[None]:
    """Around a change to a combatant's numbers: see whether it falls, dies or gets up."""
    before = health(scene.rules, who)
    yield
    most = max_hp(who)
    if scene.rules.hit_points == "stop_at_zero" and most is not None:
        who.wounds = max(0, min(who.wounds, most))
    if (hp(who) or 0) >= 0:
        who.stable = False
    if is_slain(scene.rules, who):
        who.out, who.delayed_in, who.readied = "dead", None, None
    now = health(scene.rules, who)
    if now != before:
        plain = "dead" if now == "dead" else "down" if now in DOWN else "up"
        unremarkable = now != "dead" and (now in DOWN) == (before in DOWN)
        unseen = not who.in_party and (unremarkable or (who.stats.ferocity and now != "dead"))
        scene.say("health", who, " is ", party_only(who, now, otherwise=plain), ".", secret=unseen)


def _meets(bypass: str, types: tuple[str, ...]) -> bool:
    """Whether an attack is what a line such as "cold iron and good" or "acid or fire" asks for."""
    return any(
        all(need.strip() in types for need in option.split(" and "))
        for option in re.split(r" or |,", bypass)
    )


def _after_defences(stats: Stats, hit: int, types: tuple[str, ...]) -> tuple[int, int, str]:
    """What one hit deals, what was kept off, and the sum in words."""
    energy = set(types) & set(ENERGY_TYPES)
    weapon = set(types) & set(WEAPON_TYPES)
    kinds = weapon or energy
    if kinds and kinds <= set(stats.immunities):
        return 0, hit, f"{hit}, immune"
    shown = str(hit)
    if set(types) & set(stats.vulnerabilities):
        hit, shown = hit + hit // 2, f"{hit} + {hit // 2} vulnerable"
    defences = [(each.amount, str(each)) for each in stats.resistances if each.energy in kinds]
    if weapon or not energy:
        defences += [(dr.amount, str(dr)) for dr in stats.dr if not _meets(dr.bypass, types)]
    if not defences:
        return hit, 0, shown
    amount, name = max(defences)
    kept = min(hit, amount)
    return hit - kept, kept, f"{shown} - {kept} {name}"


def roll_blow(scene: Scene, command: Harm) -> Blow:
    rolls = [points(scene, hit) for hit in command.amount]
    source = scene.source(command.source)
    return Blow(
        hits=tuple(rolled.total for rolled in rolls),
        types=command.types,
        nonlethal=command.nonlethal,
        source=source.id if source else None,
        working=", ".join(rolled.working for rolled in rolls if rolled.working),
        bypass=command.bypass,
    )


def land(scene: Scene, who: Combatant, blow: Blow, cause: str = "") -> None:
    defended = blow.types and not blow.bypass
    results = [
        _after_defences(who.stats, hit, blow.types) if defended else (hit, 0, str(hit))
        for hit in blow.hits
    ]
    dealt, absorbed = sum(each[0] for each in results), sum(each[1] for each in results)
    sums = "; ".join(each[2] for each in results)
    working = "; ".join(filter(None, (blow.working, "" if sums == str(dealt) else sums)))
    what = " ".join(("nonlethal",) * blow.nonlethal + blow.types + ("damage",))
    source = scene.fight.combatants.get(blow.source or "")
    with consequences(scene, who):
        _lose(who, dealt, blow.nonlethal)
        if scene.rules.hit_points == "stop_at_zero":
            who.wounds = min(who.wounds, max(0, max_hp(who) or 0)) if who.stats.hp else who.wounds
        if dealt and any(_meets(stop, blow.types) for stop in who.stats.regeneration_stopped_by):
            who.regeneration = "stopped"
        scene.say(
            "damage",
            who,
            party_only(who, f" takes {dealt} {what}{cause}", otherwise=f" is hit{cause}"),
            private(" from ", source) if source and source is not who else "",
            private(f" ({working})") if working else "",
            ".",
            source=source,
            amount=dealt,
            absorbed=absorbed,
            nonlethal=blow.nonlethal,
        )
    scene.fight.held = tuple(
        replace(held, damage=held.damage + dealt) if held.who == who.id else held
        for held in scene.fight.held
    )


def _lose(who: Combatant, amount: int, nonlethal: bool) -> None:
    if nonlethal:
        most = max_hp(who)
        bruising = amount if most is None else max(0, min(amount, most - who.nonlethal))
        who.nonlethal += bruising
        amount -= bruising
    cushioned = min(amount, who.temp_hp)
    who.temp_hp -= cushioned
    if amount > cushioned:
        who.wounds += amount - cushioned
        who.stable = False


def restore(
    scene: Scene, who: Combatant, rolled: Rolled, cause: str = "", source: Combatant | None = None
) -> None:
    if who.out == "dead":
        scene.say("heal", "Healing does nothing for ", who, ", who is dead.", amount=0)
        return
    with consequences(scene, who):
        healed = min(rolled.total, who.wounds)
        who.wounds -= healed
        who.nonlethal = max(0, who.nonlethal - rolled.total)
        who.stable = who.stable or rolled.total > 0
        told = party_only(who, f" regains {healed} hp{cause}{rolled.aside}", otherwise=" is healed")
        unseen = bool(cause) and not who.in_party
        scene.say("heal", who, told, ".", source=source, amount=healed, secret=unseen)
    for effect in who.effects:
        if rolled.total and "bleed" in effect.conditions:
            finish(scene, who, effect)


def damage(scene: Scene, command: Damage) -> None:
    blow = roll_blow(scene, command)
    for who in scene.several(command.who):
        land(scene, who, blow)


def heal(scene: Scene, command: Heal) -> None:
    rolled, source = points(scene, command.amount), scene.source(command.source)
    for who in scene.several(command.who):
        if who.id in scene.fight.combatants:
            restore(scene, who, rolled, source=source)


def temp_hp(scene: Scene, command: TempHp) -> None:
    rolled = points(scene, command.amount)
    for who in scene.several(command.who):
        who.temp_hp = max(who.temp_hp, rolled.total) if rolled.total else 0
        told = f" has {who.temp_hp} temporary hp{rolled.aside}."
        scene.say("temp_hp", who, told, secret=not who.in_party, amount=who.temp_hp)


def stabilise(scene: Scene, command: Stabilise) -> None:
    for who in scene.several(command.who):
        if health(scene.rules, who) != "dying":
            raise AgainstTheRules(who, " is not dying.")
        with consequences(scene, who):
            who.stable = True


def ability_damage(scene: Scene, command: AbilityDamage) -> None:
    rolled, kind = scene.dice.roll(command.amount), "drain" if command.drain else "damage"
    for who in scene.several(command.who):
        if command.ability == "con" and who.stats.con is None:
            raise AgainstTheRules(who, " has no Constitution score to lose.")
        with consequences(scene, who):
            old = loss(who, command.ability)
            total = max(0, (old.drain if command.drain else old.damage) + rolled.total)
            new = replace(old, drain=total) if command.drain else replace(old, damage=total)
            others = tuple(each for each in who.ability_losses if each != old)
            who.ability_losses = (*others, new) if new.damage or new.drain else others
            told = f" now has {total} {ABILITIES[command.ability]} {kind}{rolled.aside}."
            scene.say("ability", who, told, secret=not who.in_party)


def negative_levels(scene: Scene, command: NegativeLevels) -> None:
    rolled = scene.dice.roll(command.amount)
    for who in scene.several(command.who):
        with consequences(scene, who):
            who.negative_levels = max(0, who.negative_levels + rolled.total)
            told = f"'s negative levels: {who.negative_levels}{rolled.aside}."
            scene.say("ability", who, told, secret=not who.in_party)

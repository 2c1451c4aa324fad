"""Damage and healing."""

from collections.abc import Sequence
from dataclasses import replace

from . import health
from .combatant import AbilityLoss, Combatant, Effect, id_of
from .commands import AbilityDamage, Damage, Heal, NegativeLevels, Stabilise, TempHp
from .commands.harm import Harm
from .defences import Toll, overcomes, reckon
from .refusals import AgainstTheRules
from .standing import take_out
from .state import Blow
from .stats import ABILITIES
from .step import Step
from .words import counted, if_seen, line, party_only


def roll_blow(step: Step, command: Harm) -> Blow:
    rolls = [step.dice.roll(hit) for hit in command.amount]
    dice = ", ".join(roll.working for roll in rolls if roll.working)
    source = step.source(command.source)
    hits = tuple(max(0, roll.total) for roll in rolls)
    return Blow(hits, command.types, command.nonlethal, id_of(source), dice, command.bypass)


def damage(step: Step, command: Damage) -> None:
    targets, blow = step.find_all(command.who), roll_blow(step, command)
    for target in targets:
        land(step, target, blow)


def land(step: Step, who: Combatant, blow: Blow, halved: bool = False) -> None:
    was, stats = health.health(step.fight.rules, who), who.stats
    toll = reckon(stats, blow, halved)
    hurt(step, who, toll.taken, blow.nonlethal)
    tell_damage(step, who, blow, toll)
    stopped = any(overcomes(each, blow.types) for each in stats.regeneration_stopped_by)
    if stopped and toll.taken and stats.regeneration:
        who.regeneration = "stopped"
        step.say("health", who, "’s regeneration is stopped for a turn.", secret=not who.in_party)
    take_stock(step, who, was)


def tell_damage(step: Step, who: Combatant, blow: Blow, toll: Toll) -> None:
    """Players hear only that one of the GM's creatures is hit."""
    kind = " ".join([*blow.types, "nonlethal damage" if blow.nonlethal else "damage"])
    working = f" ({'; '.join(toll.notes)})" if toll.notes else ""
    source = step.fight.combatants.get(blow.source or "")
    numbers, hit = line(f" takes {toll.taken} {kind}"), line(" is hit")
    if source and source is not who:
        numbers, hit = line(numbers, if_seen(" from ", source)), line(hit, if_seen(" by ", source))
    step.say(
        "damage",
        who,
        party_only(who, numbers, working, otherwise=hit.public or ""),
        ".",
        source=source,
        amount=toll.taken,
        absorbed=toll.absorbed,
        nonlethal=blow.nonlethal,
    )


def hurt(step: Step, who: Combatant, amount: int, nonlethal: bool = False) -> None:
    fight, most = step.fight, health.max_hp(who)
    fight.held = tuple(
        replace(held, damage=held.damage + amount) if held.who == who.id else held
        for held in fight.held
    )
    padded = min(amount, who.temp_hp)
    who.temp_hp -= padded
    amount -= padded
    if nonlethal:
        bruise = amount if most is None else min(amount, max(0, most - who.nonlethal))
        who.nonlethal += bruise
        amount -= bruise
    who.wounds += amount
    who.stable &= not amount


def take_stock(step: Step, who: Combatant, was: health.Health) -> None:
    """Announce what a change of hit points has made of it."""
    rules, most = step.fight.rules, health.max_hp(who)
    if rules.hit_points == "stop_at_zero" and most is not None:
        who.wounds = min(who.wounds, max(0, most))
    who.stable &= (health.hp(who) or 0) < 0
    if was != "dead" and health.is_slain(rules, who):
        take_out(step, who, "dead")
    elif (now := health.health(rules, who)) != was:
        state = " is back on its feet." if now == "up" else f" is {now}."
        seen = " is down." if health.is_down(rules, who) else None
        told = party_only(who, state, otherwise=seen or "")
        step.say("health", who, told, secret=not (who.in_party or seen))


def heal(step: Step, command: Heal) -> None:
    targets, rolled = step.find_all(command.who), step.dice.roll(command.amount)
    for who in targets:
        restore(step, who, max(0, rolled.total), rolled.aside, step.source(command.source))


def restore(
    step: Step, who: Combatant, amount: int, how: str = "", source: Combatant | None = None
) -> None:
    was = health.health(step.fight.rules, who)
    if was == "dead":
        step.say("heal", who, " is past healing.", amount=0)
        return
    healed = min(amount, who.wounds)
    who.wounds -= healed
    who.nonlethal = max(0, who.nonlethal - amount)
    told = party_only(who, f" regains {healed} hp{how}.", otherwise=" is healed.")
    step.say("heal", who, told, source=source, amount=healed)
    if amount:
        who.stable = True
        stop_bleeding(step, who)
    take_stock(step, who, was)


def stop_bleeding(step: Step, who: Combatant) -> None:
    bleeds = [effect for effect in who.effects if effect.bleeds]
    if bleeds:
        who.effects = tuple(filter(None, (without_bleed(each) for each in who.effects)))
        step.say("effect_end", who, " stops bleeding.", secret=all(e.secret for e in bleeds))


def without_bleed(effect: Effect) -> Effect | None:
    """Whatever else it does goes on."""
    if not effect.bleeds:
        return effect
    rest = replace(effect, bleed=0, conditions=tuple(c for c in effect.conditions if c != "bleed"))
    does_more = rest.conditions or rest.bonuses or rest.size_steps or rest.half_speed
    return rest if does_more or rest.reminder else None


def temp_hp(step: Step, command: TempHp) -> None:
    rolled = step.dice.roll(command.amount)
    for who in step.find_all(command.who):
        who.temp_hp = max(who.temp_hp, rolled.total) if command.amount else 0
        told = f" has {who.temp_hp} temporary hp{rolled.aside}."
        step.say("temp_hp", who, told, secret=not who.in_party)


def stabilise(step: Step, command: Stabilise) -> None:
    for who in step.find_all(command.who):
        if health.health(step.fight.rules, who) != "dying":
            raise AgainstTheRules(who, " is not dying.")
        who.stable = True
        take_stock(step, who, "dying")


def ability_damage(step: Step, command: AbilityDamage) -> None:
    rolled, name = step.dice.roll(command.amount), ABILITIES[command.ability]
    kind = "drain" if command.drain else "damage"
    for who in step.find_all(command.who):
        if command.ability == "con" and who.stats.con is None:
            raise AgainstTheRules(who, " has no Constitution score to lose.")
        was = health.health(step.fight.rules, who)
        losses = {loss.ability: loss for loss in who.ability_losses}
        loss = losses.get(command.ability, AbilityLoss(command.ability))
        now = max(0, getattr(loss, kind) + rolled.total)
        losses[loss.ability] = (
            replace(loss, drain=now) if command.drain else replace(loss, damage=now)
        )
        who.ability_losses = tuple(each for each in losses.values() if each.damage or each.drain)
        told = f" now has {now} {name} {kind}{rolled.aside}."
        step.say("ability", who, told, secret=not who.in_party)
        take_stock(step, who, was)


def negative_levels(step: Step, command: NegativeLevels) -> None:
    rolled = step.dice.roll(command.amount)
    for who in step.find_all(command.who):
        was = health.health(step.fight.rules, who)
        who.negative_levels = max(0, who.negative_levels + rolled.total)
        told = f" now has {counted(who.negative_levels, 'negative level')}{rolled.aside}."
        step.say("ability", who, told, secret=not who.in_party)
        take_stock(step, who, was)


def bleed(step: Step, who: Combatant, effects: Sequence[Effect]) -> None:
    """Of several bleeds, only the worst counts."""
    bleeds = [effect for effect in effects if effect.bleed]
    if who.out == "dead" or not bleeds:
        return
    rolls = [(step.dice.roll(effect.bleed), effect) for effect in bleeds]
    rolled, effect = max(rolls, key=lambda each: each[0].total)
    was, lost = health.health(step.fight.rules, who), max(0, rolled.total)
    hurt(step, who, lost)
    source = step.fight.combatants.get(effect.source or "")
    told = party_only(who, f" for {lost}{rolled.aside}")
    step.say("damage", who, " bleeds", told, ".", source=source, amount=lost, secret=effect.secret)
    take_stock(step, who, was)


def mend(step: Step, who: Combatant) -> None:
    """Fast healing and regeneration."""
    who.regeneration = "skipped" if who.regeneration == "stopped" else "working"
    regenerated = who.stats.regeneration if health.regenerates(who) else 0
    amount = who.stats.fast_healing + regenerated
    if amount and who.out != "dead" and (who.wounds or who.nonlethal):
        restore(step, who, amount, " by regeneration" if regenerated else " by fast healing")

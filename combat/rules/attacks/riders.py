"""What follows a hit besides its damage: bleed, paralysis, energy drain and the rest."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from combat.rules.attacks.odds import facing
from combat.rules.checks import RollQuestion
from combat.rules.commands.base import Command
from combat.rules.commands.step import Step
from combat.rules.effects.afflictions.course import expose
from combat.rules.effects.applying import AddEffect
from combat.rules.health.ability_damage import AbilityDamage, NegativeLevels
from combat.rules.health.healing import TempHp
from combat.rules.model import limits
from combat.rules.model.combatant import Combatant
from combat.rules.model.question import Reply
from combat.rules.model.refusals import Refusal
from combat.rules.model.stat_block.attack import Attack
from combat.rules.modifiers import status
from combat.rules.modifiers.immunities import immunity

MANOEUVRES = {"grab": "grapple", "trip": "trip"}
NEED_A_WOUND = ("bleed", "poison", "disease")


class Hit(NamedTuple):
    attacker: Combatant
    target: Combatant
    attack: Attack
    critical: bool


@dataclass(frozen=True, kw_only=True)
class ParalysisSave(RollQuestion):
    kind = "paralysis"

    source: str
    rounds: int

    def outcome(self, step: Step, who: Combatant, made: bool) -> None:
        if not made:
            source = self.source if self.source in step.fight.combatants else None
            AddEffect(who=(who.id,), name="Paralyzed", rounds=self.rounds, source=source).run(step)


def follow_hit(step: Step, hit: Hit, wounded: bool) -> None:
    """A rider that cannot be worked out is named, with its text."""
    for loss in hit.attack.ability_losses:
        amount = "+".join(
            [loss.amount]
            * (hit.attack.multiplier if hit.critical and not hit.attack.has_damage else 1)
        )
        harm = AbilityDamage(
            who=(hit.target.id,), ability=loss.ability, amount=amount, drain=loss.drain
        )
        inflict(step, harm)
    for rider in hit.attack.riders:
        if rider in MANOEUVRES or hit.target.out or (rider == "rend" and hit.attacker.block.rend):
            continue
        if rider in NEED_A_WOUND and not wounded:
            step.say("effect", f"No wound, and so no {rider}.", topic="bookkeeping")
        elif not (RIDERS[rider](step, hit) if rider in RIDERS else afflict(step, hit, rider)):
            ability = hit.attacker.block.ability(rider)
            text = f": {ability.text}" if ability else "."
            step.say(
                "effect", hit.attacker, f"’s {rider} is yours to apply{text}", topic="bookkeeping"
            )


def inflict(step: Step, command: Command) -> None:
    """A hit stands although its target cannot suffer what comes with it."""
    try:
        command.run(step)
    except Refusal as refusal:
        step.say("effect", refusal.line, topic="bookkeeping")


def bleed(step: Step, hit: Hit) -> bool:
    if hit.attack.bleed:
        who, source = (hit.target.id,), hit.attacker.id
        if all(str(effect.bleed) != hit.attack.bleed for effect in hit.target.effects):
            inflict(step, AddEffect(who=who, name="Bleed", bleed=hit.attack.bleed, source=source))
    return bool(hit.attack.bleed)


def energy_drain(step: Step, hit: Hit) -> bool:
    """A critical drains twice as much, and each level gives the attacker 5 temporary hit points."""
    drain, before = hit.attacker.block.energy_drain, hit.target.negative_levels
    if drain:
        inflict(
            step, NegativeLevels(who=(hit.target.id,), amount=drain.levels * (1 + hit.critical))
        )
        if gained := (hit.target.negative_levels - before) * status.HP_A_NEGATIVE_LEVEL:
            TempHp(who=(hit.attacker.id,), amount=gained).run(step)
    return drain is not None


def paralysis(step: Step, hit: Hit) -> bool:
    printed = hit.attacker.block.paralysis
    if printed is None or printed.dc is None:
        return False
    if why := immunity(hit.target, "paralyzed"):
        step.say("effect", hit.target, f" is not affected: {why}.", topic="numbers")
        return True
    save = ParalysisSave(
        step.dice.new_id(),
        hit.target.id,
        check="fort",
        dc=printed.dc,
        label="paralysis",
        against=tuple(sorted(facing(hit.target, hit.attacker))),
        source=hit.attacker.id,
        rounds=min(max(1, step.dice.roll(printed.length).total) * printed.unit, limits.NUMBER),
    )
    if hit.target.is_player_character:
        step.ask(save)
    else:
        save.answer(step, Reply())
    return True


def afflict(step: Step, hit: Hit, rider: str) -> bool:
    """Poison, disease, or a curse such as mummy rot."""
    printed = hit.attacker.block.affliction_of(hit.attack, rider)
    if printed is None or (printed.dc is None and not status.hit_dice(hit.attacker)):
        return False
    expose(step, hit.target, printed, hit.attacker)
    return True


# Each tells whether the stat block said enough to carry it out.
RIDERS: dict[str, Callable[[Step, Hit], bool]] = {
    "bleed": bleed,
    "energy drain": energy_drain,
    "paralysis": paralysis,
}


def manoeuvres_offered(hit: Hit) -> list[str]:
    """Those that would change anything."""
    target = hit.target
    done = {"trip" for each in target.effects if "prone" in each.conditions}
    done |= {"grapple" for each in target.effects if each.partner == hit.attacker.id}
    offered = (MANOEUVRES[rider] for rider in hit.attack.riders if rider in MANOEUVRES)
    return [] if target.out else [each for each in offered if each not in done]

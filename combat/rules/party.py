"""The party: carried into a fight and out of it, and its time between fights."""

from collections.abc import Sequence
from dataclasses import fields, replace

from .combatant import NEVER, PARTY, Combatant, Effect
from .commands import Muster, PassTime, Rest
from .counters import refilled, run_counters
from .damage import consequences, restore
from .dice import Rolled
from .durations import shorten
from .effects import timespan
from .health import Health, health, hit_dice, hp, max_hp
from .naming import christen
from .presence import dismiss, enter
from .refusals import WrongPhase
from .roster import enlist, line_up, make_room
from .rulesets import RuleSet
from .scene import Scene
from .state import Fight, Hero, Vitals
from .stats import Stats
from .words import length

MINUTE, HOUR = 10, 600


def _lasts(fight: Fight, effect: Effect) -> bool:
    """What has under a minute left runs out while the party gets its breath back."""
    if effect.partner or effect.role:
        return False
    return fight.phase in ("camp", "setup") or effect.rounds is None or effect.rounds >= MINUTE


def vitals_of(fight: Fight, who: Combatant) -> Vitals:
    effects = tuple(
        replace(effect, clock="", counted=NEVER, added=0, source=None)
        for effect in who.effects
        if _lasts(fight, effect)
    )
    return Vitals(
        who.wounds, who.temp_hp, who.nonlethal, who.stable, who.out == "dead",
        who.ability_losses, who.negative_levels, effects, who.counters,
    )  # fmt: skip


def _give(who: Combatant, vitals: Vitals) -> None:
    who.wounds, who.temp_hp, who.nonlethal = vitals.wounds, vitals.temp_hp, vitals.nonlethal
    who.ability_losses, who.negative_levels = vitals.ability_losses, vitals.negative_levels
    who.stable, who.counters = vitals.stable, vitals.counters
    of_this_fight = tuple(effect for effect in who.effects if effect.partner or effect.role)
    who.effects = of_this_fight + tuple(replace(e, clock=who.id) for e in vitals.effects)
    if vitals.dead:
        who.out, who.delayed_in, who.readied = "dead", None, None
    elif who.out == "dead":
        who.out = None


def health_of(rules: RuleSet, hero: Hero) -> tuple[int | None, int | None, Health]:
    who = Combatant("", hero.name, PARTY, hero.stats)
    _give(who, hero.vitals or Vitals())
    return hp(who), max_hp(who), health(rules, who)


def needs_muster(fight: Fight, heroes: Sequence[Hero]) -> bool:
    return fight.phase != "ended" and set(fight.heroes) != set(heroes)


def muster(scene: Scene, command: Muster) -> None:
    fight = scene.fight
    last = {hero.character: hero for hero in fight.heroes}
    here = {who.character: who for who in fight.combatants.values() if who.character}
    present = {hero.character: hero for hero in command.heroes if not hero.absent}
    for character in [character for character in here if character not in present]:
        dismiss(scene, here[character])
    for character, hero in present.items():
        was = last.get(character)
        if character in here:
            _refresh(scene, here[character], was or Hero(character, ""), hero)
        elif not was or was.absent:
            _bring_in(scene, hero)
    fight.heroes = command.heroes


def _refresh(scene: Scene, who: Combatant, was: Hero, hero: Hero) -> None:
    """Take over only what changed, so that what was done in the fight stands."""
    if hero.name not in (was.name, who.name):
        who.name, who.public_name = hero.name, ""
        christen(scene.fight)
    if hero.vitals != was.vitals:
        _give(who, hero.vitals or Vitals())
    changes = {
        each.name: getattr(hero.stats, each.name)
        for each in fields(Stats)
        if getattr(hero.stats, each.name) != getattr(was.stats, each.name)
    }
    if changes:
        with consequences(scene, who):
            who.stats = replace(who.stats, **changes)


def _bring_in(scene: Scene, hero: Hero) -> None:
    fight = scene.fight
    for who in fight.combatants.values():
        if who.side == PARTY and not who.character and who.name.lower() == hero.name.lower():
            who.character = hero.character
            _refresh(scene, who, Hero(hero.character, ""), hero)
            return
    make_room(scene, 1)
    who = enlist(scene, hero.name, PARTY, hero.stats)
    who.character = hero.character
    _give(who, hero.vitals or Vitals())
    enter(scene, line_up(scene, [who]), quiet=fight.phase == "camp")
    if fight.running and not fight.countless:
        scene.ask("initiative", who, label="to replace the roll made on arrival")


def _let_time_pass(scene: Scene, rounds: int) -> list[Combatant]:
    """Run the clocks on, and give back the living."""
    fight = scene.fight
    if fight.phase not in ("camp", "setup"):
        raise WrongPhase("In a fight, time passes turn by turn.")
    shorten(scene, rounds, lambda effect: True, NEVER)
    living = [who for who in fight.combatants.values() if who.out != "dead"]
    for who in living:
        run_counters(scene, who, rounds)
        with consequences(scene, who):
            who.nonlethal = max(0, who.nonlethal - rounds // HOUR * hit_dice(who))
            who.regeneration = "working"
        if (rate := who.stats.fast_healing + who.stats.regeneration) and who.wounds:
            restore(scene, who, Rolled(rate * rounds), " with time")
    return living


def pass_time(scene: Scene, command: PassTime) -> None:
    rounds, dice = timespan(scene, command)
    scene.say("time", f"Time passes: {length(rounds or 1)}{dice}.")
    _let_time_pass(scene, rounds or 1)


def rest(scene: Scene, command: Rest) -> None:
    scene.say("time", "The party rests until it is well." if command.full else "The party rests.")
    for who in _let_time_pass(scene, 8 * HOUR):
        if not who.in_party:
            continue
        with consequences(scene, who):
            who.temp_hp, who.counters = 0, tuple(map(refilled, who.counters))
            eased = (
                replace(lost, damage=0 if command.full else max(0, lost.damage - 1))
                for lost in who.ability_losses
            )
            who.ability_losses = tuple(lost for lost in eased if lost.damage or lost.drain)
        healing = max(who.wounds, who.nonlethal)
        if healing:
            restore(scene, who, Rolled(healing if command.full else hit_dice(who)), " by resting")

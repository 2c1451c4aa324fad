"""The party in a fight: bringing heroes in, and reading off what has become of them."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from operator import attrgetter

from combat.rules.commands.step import Step
from combat.rules.initiative.groups import join
from combat.rules.initiative.leaving import dismiss, take_out, withdraw
from combat.rules.model.combatant import NEVER, PARTY, Combatant, Effect, id_of
from combat.rules.model.copying import replace
from combat.rules.model.fight import Fight, Place
from combat.rules.model.hero_between_fights import Hero, Vitals
from combat.rules.model.public_names import introduce
from combat.rules.model.rule_sets import RuleSet
from combat.rules.model.stats import Stats
from combat.rules.modifiers import status
from combat.rules.modifiers.status import Health
from combat.rules.roster.adding import bring_in, join_master, register
from combat.rules.roster.hero_changes import HeroChange, merge_stats

# The fields of `Vitals` that a combatant has under the same name, and in the same form.
CARRIED = [each.name for each in fields(Vitals) if each.name not in ("dead", "effects")]
_all_that_lasts = attrgetter("name", "stats", "out", "effects", *CARRIED)


@dataclass(frozen=True, slots=True)
class SyncParty:
    """Bring the fight's heroes in line with the campaign's party. No client can send this."""

    heroes: tuple[Hero, ...]

    def run(self, step: Step) -> None:
        sync_party(step, self.heroes)


def outlasts_the_fight(effect: Effect) -> bool:
    return not (effect.role or effect.partner or effect.foe or "held charge" in effect.flags)


@lru_cache(maxsize=256)  # A command asks this of the same few effects several times over.
def out_of_the_fight(effect: Effect) -> Effect:
    return replace(effect, clock="", counted=NEVER, source=None)


def vitals_of(who: Combatant) -> Vitals:
    effects = tuple(map(out_of_the_fight, filter(outlasts_the_fight, who.effects)))
    carried = {name: getattr(who, name) for name in CARRIED}
    return Vitals(dead=who.out == "dead", effects=effects, **carried)


def hero_of(who: Combatant) -> Hero:
    return Hero(who.character or "", who.name, who.stats, vitals_of(who))


def as_now(hero: Hero, who: Combatant) -> Hero:
    return replace(hero, name=who.name, stats=who.stats, vitals=vitals_of(who))


def present(fight: Fight) -> dict[str, Combatant]:
    """The fight's heroes, by character."""
    return {who.character: who for who in fight.combatants.values() if who.character}


def as_in_fight(fight: Fight, heroes: Sequence[Hero]) -> list[Hero]:
    """The party, with those who are in this fight as it has them."""
    here = present(fight)
    return [as_now(h, here[h.character]) if h.character in here else h for h in heroes]


def changes_between(before: Fight, after: Fight) -> list[HeroChange]:
    """What a command did to the party. Most do nothing, and that is quick to see."""
    earlier = present(before)
    pairs = (
        HeroChange(hero_of(earlier[character]), hero_of(who))
        for character, who in present(after).items()
        if earlier.get(character, who) is not who
        and _all_that_lasts(earlier[character]) != _all_that_lasts(who)
    )
    return [change for change in pairs if change.before != change.after]


def take_on(who: Combatant, hero: Hero) -> Combatant:
    """Make a combatant what the hero is. Effects that it already has keep their clocks."""
    vitals, borne = hero.vitals, {effect.id: effect for effect in who.effects}
    if (who.name, who.alias) != (hero.name, vitals.alias):
        who.public_name = ""
    who.name, who.stats = hero.name, hero.stats
    for name in CARRIED:
        setattr(who, name, getattr(vitals, name))
    if vitals.dead or who.out == "dead":
        who.out = "dead" if vitals.dead else None
    who.effects = (
        *(
            replace(effect, clock=own.clock, counted=own.counted, source=own.source)
            if (own := borne.get(effect.id))
            else replace(effect, clock=who.id)
            for effect in vitals.effects
        ),
        *(effect for effect in who.effects if not outlasts_the_fight(effect)),
    )
    return who


def health_of(rules: RuleSet, hero: Hero) -> tuple[int | None, int | None, Health]:
    who = take_on(Combatant("", hero.name), hero)
    return status.hp(who), status.max_hp(who), status.health(rules, who)


def roll_call(heroes: Sequence[Hero]) -> tuple[Hero, ...]:
    return tuple(replace(hero, stats=Stats(), vitals=Vitals()) for hero in heroes)


def needs_muster(fight: Fight, heroes: Sequence[Hero]) -> bool:
    attendance = attrgetter("character", "absent", "master")
    same_party = list(map(attendance, fight.heroes)) == list(map(attendance, heroes))
    return not same_party or as_in_fight(fight, heroes) != list(heroes)


def ended_with(fight: Fight, heroes: Sequence[Hero]) -> Fight:
    """A fight that is over, with its heroes as they are now. Nobody joins it or leaves it."""
    fight = fight.copy()
    here = present(fight)
    for hero, seen in zip(heroes, as_in_fight(fight, heroes), strict=True):
        if hero != seen:
            introduce(fight, take_on(here[hero.character], hero))
    return fight


def sync_party(step: Step, heroes: tuple[Hero, ...]) -> None:
    """A hero whom the GM removed from this fight stays out of it."""
    fight = step.fight
    called = {hero.character for hero in fight.heroes if not hero.absent}
    here = present(fight)
    fight.heroes = roll_call(heroes)
    for character in here.keys() - {hero.character for hero in heroes}:
        dismiss(step, here[character])
    for hero in sorted(heroes, key=lambda hero: bool(hero.master)):
        if who := here.get(hero.character):
            update(step, who, hero)
        elif hero.absent or hero.character in called:
            continue
        elif who := namesake(fight, hero):
            who.character = hero.character
            update(step, who, filled_in(hero, who))
        else:
            update(step, newcomer(step, hero), hero)


def namesake(fight: Fight, hero: Hero) -> Combatant | None:
    """A member of the party whom the GM had already added by hand."""
    guests = (who for who in fight.in_order() if who.side == PARTY and not who.character)
    name = hero.name.casefold()
    return next((who for who in guests if who.visible and who.name.casefold() == name), None)


def filled_in(hero: Hero, guest: Combatant) -> Hero:
    """The hero, with her namesake's numbers and wounds where she has none of her own."""
    return replace(
        hero,
        stats=merge_stats(hero.stats, Stats(), guest.stats),
        vitals=vitals_of(guest) if hero.vitals == Vitals() else hero.vitals,
    )


def newcomer(step: Step, hero: Hero) -> Combatant:
    who = Combatant(step.dice.new_id(), hero.name, character=hero.character, waiting=True)
    step.fight.waiting.append(Place(step.dice.new_id(), (who.id,)))
    return register(step, who)


def update(step: Step, who: Combatant, hero: Hero) -> None:
    fight = step.fight
    if as_now(hero, who) != hero:
        if hero.vitals.dead and who.out != "dead" and not who.waiting:
            take_out(step, who, "dead")
        introduce(fight, take_on(who, hero))
    master = present(fight).get(hero.master or "")
    master = master if master and not master.waiting else None
    if hero.absent and not who.waiting:
        # She waits outside the order, so that her count is there when her player is back.
        step.say("leave", who, " steps out.")
        count = fight.place_of(who).count
        withdraw(fight, who)
        who.waiting = True
        fight.waiting.append(Place(step.dice.new_id(), (who.id,), count))
    elif who.waiting and not hero.absent and master:
        fight.waiting.remove(fight.place_of(who))
        join_master(step, [who], master, lasts=None, casting=False)
    elif who.waiting and not hero.absent:
        bring_in(step, fight.place_of(who))
    elif master and who.master != master.id and not (who.waiting or fight.started):
        join(fight, who, fight.place_of(master))
    who.master = id_of(master)

"""What one step did to a hero, and taking just that back after other things have happened."""

from dataclasses import dataclass, replace

from combat.rules.model.combatant import AbilityLoss, Counter
from combat.rules.model.fight import Hero, Vitals
from combat.rules.model.merge import merge
from combat.rules.model.stats import ABILITIES, Stats


@dataclass(frozen=True, slots=True)
class HeroChange:
    before: Hero
    after: Hero

    @property
    def character(self) -> str:
        return self.after.character

    def in_brief(self) -> "HeroChange":
        """For storing: without the stats, unless they changed."""
        if self.before.stats != self.after.stats:
            return self
        return HeroChange(replace(self.before, stats=Stats()), replace(self.after, stats=Stats()))


def take_back(hero: Hero, change: HeroChange) -> Hero:
    """The hero as she is now, less this one change."""
    old, new = change.after, change.before
    return replace(
        hero,
        name=new.name if hero.name == old.name else hero.name,
        stats=merge_stats(hero.stats, old.stats, new.stats),
        vitals=merge_vitals(hero.vitals, old.vitals, new.vitals),
    )


def merge_stats(now: Stats, old: Stats, new: Stats) -> Stats:
    """`now`, with each stat that still has its `old` value set to the `new` one."""
    return now.changed(
        **{name: value for name, value in new if getattr(now, name) == getattr(old, name)}
    )


def merge_vitals(now: Vitals, old: Vitals, new: Vitals) -> Vitals:
    if now == old:
        return new
    merged = merge(*map(_with_every_ability, (now, old, new)))
    return replace(
        merged,
        ability_losses=tuple(loss for loss in merged.ability_losses if loss.damage or loss.drain),
        effects=tuple(effect for effect in merged.effects if effect.rounds != 0),
        counters=tuple(map(_within_bounds, merged.counters)),
    )


def _with_every_ability(vitals: Vitals) -> Vitals:
    """So that a first loss is a change of amount like any other."""
    losses = {loss.ability: loss for loss in vitals.ability_losses}
    losses |= {ability: AbilityLoss(ability) for ability in ABILITIES if ability not in losses}
    return replace(vitals, ability_losses=tuple(losses.values()))


def _within_bounds(counter: Counter) -> Counter:
    most = counter.value if counter.maximum is None else counter.maximum
    return replace(counter, value=min(counter.value, most))

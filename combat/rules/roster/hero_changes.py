"""What one step did to a hero, and taking just that back after other things have happened."""

from dataclasses import dataclass, fields

from combat.rules.merge import merge
from combat.rules.model.combatant import AbilityLoss, Counter, Effect, only_aged
from combat.rules.model.copying import replace
from combat.rules.model.hero_between_fights import Hero, Vitals
from combat.rules.model.stats import ABILITIES, Stats

Effects = tuple[Effect, ...]
VITALS = [each.name for each in fields(Vitals)]
NO_STATS = Stats()


@dataclass(frozen=True, slots=True)
class HeroChange:
    before: Hero
    after: Hero

    @property
    def character(self) -> str:
        return self.after.character

    def in_brief(self) -> "HeroChange":
        """For storing: without what is the same on both sides, which `take_back` leaves alone."""
        before, after = self.before, self.after
        changed = [n for n in VITALS if getattr(before.vitals, n) != getattr(after.vitals, n)]
        old, new = ({n: getattr(each.vitals, n) for n in changed} for each in (before, after))
        if "effects" in changed:
            old["effects"], new["effects"] = _only_times(old["effects"], new["effects"])
        same = before.stats == after.stats
        return HeroChange(
            replace(before, vitals=Vitals(**old), stats=NO_STATS if same else before.stats),
            replace(after, vitals=Vitals(**new), stats=NO_STATS if same else after.stats),
        )


def _only_times(old: Effects, new: Effects) -> tuple[Effects, Effects]:
    """Most changes to a hero's effects only count some of them down."""
    if not only_aged(old, new):
        return old, new
    counted = [(was, now) for was, now in zip(old, new, strict=True) if was.rounds != now.rounds]
    return (
        tuple(Effect(was.id, "", was.rounds) for was, _ in counted),
        tuple(Effect(now.id, "", now.rounds) for _, now in counted),
    )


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
    if old == new:
        return now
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

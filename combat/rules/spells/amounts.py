"""How much a spell deals or heals for one target, whether rolled or typed."""

from collections.abc import Sequence
from typing import NamedTuple

from combat.rules.effects.presets.form import DAMAGING, SpellOutcome
from combat.rules.model import limits
from combat.rules.model.dice import highest
from combat.rules.model.spells.castings import Shot, SpellTarget
from combat.rules.model.spells.formulas import terms_at
from combat.rules.model.swings import HITS
from combat.rules.spells.records import Spell

HIT_POINTS = (*DAMAGING, "healing", "revival")
# A typed amount is for these where the spell does nothing to hit points.
OTHER_AMOUNTS = ("negative levels", "penalty", "ability damage", "ability drain", "removal")


class Dose(NamedTuple):
    """An outcome, with its amount for each shot that hit. That is before the target's save."""

    outcome: SpellOutcome
    amounts: tuple[int, ...]

    @property
    def total(self) -> int:
        return min(sum(self.amounts), limits.NUMBER)


def landed_shots(target: SpellTarget) -> list[Shot]:
    return [shot for shot in target.shots if shot.verdict in (None, *HITS)]


def doses(spell: Spell, target: SpellTarget, outcomes: Sequence[SpellOutcome]) -> list[Dose]:
    typed = typed_shares(spell, target, outcomes)
    found, halves = [], set[str | None]()
    for at, outcome in enumerate(outcomes):
        amounts = typed.get(at) or rolled(spell, target, outcome)
        if outcome.half:  # The second half of one roll has its odd point.
            amounts = tuple((amount + (outcome.amount in halves)) // 2 for amount in amounts)
            halves.add(outcome.amount)
        found.append(Dose(outcome, amounts))
    return found


def rolled(spell: Spell, target: SpellTarget, outcome: SpellOutcome) -> tuple[int, ...]:
    if outcome.amount is None or outcome.does in ("dispelling", "death"):
        return ()
    if outcome.does == "condition":
        return (spell.roll(outcome.amount, "rounds", metamagic=False),)
    purpose: str = "damage" if outcome.does in DAMAGING else outcome.does
    if outcome.does in HIT_POINTS and any(each.does == "healing" for each in spell.preset.outcomes):
        purpose = "hit points"
    amounts: list[int] = []
    for nth, shot in numbered_shots(spell, target):
        amount = spell.roll(outcome.amount, purpose, nth)
        if shot.verdict == "critical" and outcome.does not in ("penalty", "healing"):
            amount += spell.roll(outcome.amount, f"{purpose}, by the critical", nth)
        if shot.sneak and outcome.does in DAMAGING and not amounts:
            amount += spell.roll(spell.caster.block.sneak_attack, "sneak attack", nth, False)
        amounts.append(amount)
    return tuple(amounts)


def numbered_shots(spell: Spell, target: SpellTarget) -> list[tuple[int, Shot]]:
    """Each ray or missile has its own roll. An area has one for everybody."""
    first = 0
    if spell.preset.shots or spell.preset.attack:
        order = [each.who for each in spell.casting.targets for _ in each.shots]
        first = order.index(target.who)
    return [pair for pair in enumerate(target.shots, first) if pair[1].verdict in (None, *HITS)]


def typed_shares(
    spell: Spell, target: SpellTarget, outcomes: Sequence[SpellOutcome]
) -> dict[int, tuple[int, ...]]:
    """The typed amount, shared among the outcomes by their size and among the shots evenly."""
    main = {at: o for at, o in enumerate(outcomes) if o.amount and o.when != "saved"}
    takers = [at for at in main if main[at].does in HIT_POINTS]
    if not any(each.does in HIT_POINTS for each in spell.preset.outcomes):
        takers = [at for at in main if main[at].does in OTHER_AMOUNTS][:1]
    shots = typed_for_shots(spell, target)
    if not takers or all(amount is None for amount in shots):
        return {}
    untyped = rolled(spell, target, main[takers[0]]) if None in shots else ()
    whole = [untyped[at] if amount is None else amount for at, amount in enumerate(shots)]
    if all(main[at].half for at in takers):
        return dict.fromkeys(takers, tuple(whole))
    weights = [size(spell, main[at]) for at in takers]
    return dict(
        zip(takers, zip(*(split(each, weights) for each in whole), strict=True), strict=True)
    )


def typed_for_shots(spell: Spell, target: SpellTarget) -> list[int | None]:
    amount, own = spell.casting.amount, landed_shots(target)
    if amount is None:
        return [shot.typed.damage for shot in own]
    if not spell.preset.shots:
        return [amount] * len(own)
    hit = [each.who for each in spell.casting.targets for _ in landed_shots(each)]
    shares = zip(hit, split(amount, [1] * len(hit)), strict=True)
    return [share for who, share in shares if who == target.who]


def size(spell: Spell, outcome: SpellOutcome) -> int:
    terms = terms_at(outcome.amount or "1", spell.casting.caster_level)
    return max(1, sum(map(highest, terms)))


def split(amount: int, weights: Sequence[int]) -> list[int]:
    """In proportion, with nothing lost to rounding."""
    bounds = [amount * sum(weights[:at]) // (sum(weights) or 1) for at in range(len(weights) + 1)]
    return [bounds[at + 1] - bounds[at] for at in range(len(weights))]

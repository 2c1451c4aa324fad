"""Counting durations down, once a round each, and what happens when one runs out."""

from collections.abc import Sequence
from operator import attrgetter

from combat.rules.commands.step import Step
from combat.rules.health.dying import update_health
from combat.rules.initiative.leaving import dismiss
from combat.rules.model import limits
from combat.rules.model.combatant import Combatant, Edge, Effect
from combat.rules.model.copying import replace
from combat.rules.model.fields import Length, Model
from combat.rules.model.fight import Fight
from combat.rules.model.public_names import introduce
from combat.rules.model.refusals import TooMany
from combat.rules.model.rule.traits import Facts
from combat.rules.model.secrecy import effect_called, names_under
from combat.rules.model.wording import HOUR, MINUTE
from combat.rules.modifiers import status

_clock = attrgetter("clock")


class Timespan(Model):
    rounds: Length | None = None
    minutes: Length | None = None
    hours: Length | None = None


def count_down(step: Step, clock: str, edge: Edge | None) -> None:
    """Every effect on this clock, at one edge of a turn, or with None at either."""
    fight, ended = step.fight, dict[str, list[Combatant]]()
    # All who bear one casting hold the same object, and go on doing so.
    ticked: dict[int, Effect] = {}
    bearers = [who for who in fight.combatants.values() if clock in map(_clock, who.effects)]
    for effect in (each for who in bearers for each in who.effects if id(each) not in ticked):
        ticked[id(effect)] = _tick(effect, clock, edge, fight.round)
    for who in bearers:
        if not who.waiting:
            who.effects = tuple(map(ticked.__getitem__, map(id, who.effects)))
            for effect in who.effects:
                if effect.rounds == 0:
                    ended.setdefault(effect.id, []).append(who)
    for effect_id, whom in ended.items():
        expire(step, effect_id, whom)


def close_turn(step: Step, who: Combatant) -> None:
    """Its turn in this round is over, whether it was taken, passed over or lost."""
    if who.closed < step.fight.round:
        who.closed = step.fight.round
        if not who.out:
            step.occur("turn end", who)
        count_down(step, who.id, "end")


def _tick(effect: Effect, clock: str, edge: Edge | None, round: int) -> Effect:
    if effect.clock != clock or not effect.rounds or effect.counted >= round:
        return effect
    if edge not in (None, effect.edge):
        return effect
    return replace(effect, rounds=effect.rounds - 1, counted=round)


def expire(step: Step, effect_id: str, bearers: Sequence[Combatant]) -> None:
    """End one effect on some of those who bear it."""
    fight = step.fight
    held = [(who, e) for who in bearers for e in who.effects if e.id == effect_id]
    if not held:
        return
    effect = held[0][1]
    before = [(who, status.by_wounds(fight.rules, who)) for who, _ in held]
    for who, _ in held:
        who.drop_effect(effect_id)
    if effect.role == "summoned":
        for who, _ in held:
            if who.id in fight.combatants:
                dismiss(step, who, "vanishes as its time is up", summoned=True)
    elif effect.role == "casting" and not status.can_act(fight.rules, held[0][0]):
        step.say("effect_end", held[0][0], " loses the spell.")
    elif effect.role == "casting" and effect.rounds == 0:
        step.say("effect_end", held[0][0], " completes the spell.")
        complete_summons(step, held[0][0], effect_id)
    else:
        bearing = names_under(fight.combatants, [who for who, _ in held], effect)
        step.say("effect_end", effect_called(effect), " ends on ", bearing, ".")
        for (who, ended), (_, was) in zip(held, before, strict=True):
            lose_temp_hp(who, ended)
            update_health(step, who, was)
            step.occur("ending", who, facts=Facts(figures={"round": ended.paid}), rules=[ended])
            if ended.rounds == 0:
                step.occur("running out", who, rules=[ended])


def lose_temp_hp(who: Combatant, ended: Effect) -> None:
    """More than it gave must have come from elsewhere, in their place."""
    if who.temp_hp <= ended.temp_hp:
        who.temp_hp = min(who.temp_hp, max((each.temp_hp for each in who.effects), default=0))


def complete_summons(step: Step, caster: Combatant, casting: str) -> None:
    fight = step.fight
    for place in [each for each in fight.waiting if each.casting == casting]:
        fight.waiting.remove(place)
        fight.place_of(caster).members += place.members
        for who in fight.members(place):
            who.waiting = False
            introduce(fight, who)
            step.say("join", who, " appears.")
        time_summons(step, fight.members(place), caster, place.lasts)


def time_summons(
    step: Step, whom: Sequence[Combatant], caster: Combatant, rounds: int | None
) -> None:
    if rounds is not None:
        clock = clock_here(step, caster) if step.fight.rules.durations_stay_in_place else None
        stay = Effect(step.dice.new_id(), "Summoned", rounds, clock or caster.id, role="summoned")
        for who in whom:
            # With its caster's turn behind it or the fight yet to begin, it acts next round.
            shares = step.fight.place_of(who) is step.fight.place_of(caster)
            passed = shares and who.came_up == step.fight.round and not step.fight.turn_of(who)
            counted = step.fight.round + (passed or not step.fight.running)
            who.effects += (replace(stay, counted=counted, source=caster.id),)


def clock_here(step: Step, who: Combatant | None) -> str | None:
    """A clock that stays just before this combatant's present place, wherever it goes later."""
    fight = step.fight
    if who is None or not fight.running:
        return None
    return fight.clock_before(fight.place_of(who), step.dice.new_id()).id


def drop_spoiled_summons(fight: Fight) -> None:
    if spells := [place for place in fight.waiting if place.casting]:
        casting = {effect.id for who in fight.combatants.values() for effect in who.effects}
        for place in (each for each in spells if each.casting not in casting):
            fight.waiting.remove(place)
            for member in place.members:
                del fight.combatants[member]


def rounds_in(step: Step, span: Timespan) -> int | None:
    given = [(span.rounds, 1), (span.minutes, MINUTE), (span.hours, HOUR)]
    rolls = [(step.dice.roll(amount), unit) for amount, unit in given if amount is not None]
    for rolled, _ in rolls:
        if rolled.working:
            step.say("roll", f"Duration: {rolled.total}{rolled.aside}.", topic="bookkeeping")
    rounds = sum(max(1, rolled.total) * unit for rolled, unit in rolls)
    if rounds > limits.ROUNDS:
        raise TooMany(f"A duration can be at most {limits.ROUNDS:,} rounds.")
    return rounds or None

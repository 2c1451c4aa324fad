"""A full attack whose rolls make one shot."""

from collections.abc import Sequence

from combat.rules.commands.step import Step
from combat.rules.model.copying import replace
from combat.rules.model.question import Reply
from combat.rules.model.refusals import AgainstTheRules
from combat.rules.model.swings import Swing
from combat.rules.modifiers.in_force import d20_of
from combat.rules.swings.criticals import meets, threatens
from combat.rules.swings.matchup import Matchup

TO_CONFIRM = -5


def as_one_shot(matchup: Matchup, swings: Sequence[Swing]) -> list[Swing]:
    """Only the rolls that its base attack gives count, so none of haste's."""
    if not (matchup.attack and matchup.armed.has("pools its rolls")):
        return list(swings)
    own = swings[: len(matchup.attack.bonuses)]
    return [replace(swings[0], pooled=tuple((each.printed, each.typed) for each in own[1:]))]


def pooled_fields(matchup: Matchup, swing: Swing) -> list[tuple[str, str]]:
    """For the real dice of its other rolls."""
    bonuses = (matchup.bonus(printed).value or 0 for printed, _ in swing.pooled or ())
    return [(f"extras.roll {nth}", f"d20 at {bonus:+d}") for nth, bonus in enumerate(bonuses, 2)]


def with_pooled_dice(swing: Swing, reply: Reply) -> Swing:
    pooled = []
    for nth, (printed, typed) in enumerate(swing.pooled or (), 2):
        face = str(reply.extras.get(f"roll {nth}", ""))
        if face and face not in map(str, range(1, 21)):
            raise AgainstTheRules("A d20 shows 1 to 20.")
        pooled.append((printed, replace(typed, die=int(face)) if face else typed))
    return replace(swing, pooled=tuple(pooled)) if pooled else swing


def best_roll(step: Step, matchup: Matchup, swing: Swing) -> Swing:
    """The swing with the roll that decides it, and what the other rolls add."""
    rolls = []
    for nth, (printed, typed) in enumerate(((swing.printed, swing.typed), *(swing.pooled or ()))):
        dice = step.dice.named(f"pooled {nth}")
        die = typed.die or (d20_of(matchup.attacker, dice) if typed.total is None else None)
        total = (die or 0) + (matchup.bonus(printed).value or 0) if die else typed.total or 0
        given = replace(swing.typed, die=die, total=typed.total)
        rolls.append(replace(swing, printed=printed, typed=given, die=die, total=total))
    hits = [each for each in rolls if meets(each.die, each.total or 0, matchup.defence)]
    threats = [each for each in hits if threatens(matchup, each)]
    faces = ", ".join(f"d20 [{each.die}]" if each.die else str(each.total) for each in rolls)
    step.say("roll", matchup.attacker, f" rolls {faces} for one shot.", topic="numbers")
    best = max(threats or hits or rolls, key=lambda each: each.total or 0)
    lower = (swing.printed or 0) - (best.printed or 0)
    to_confirm = lower + min(0, TO_CONFIRM + len(threats) - 1)
    return replace(best, more_hits=max(0, len(hits) - 1), to_confirm=to_confirm)

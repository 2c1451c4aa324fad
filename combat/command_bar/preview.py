"""Saying what a suggestion would do, by trying it on a copy of the fight."""

from random import Random

from combat.command_bar.suggestions import Suggestion
from combat.rules.effects.applying import AddEffect
from combat.rules.engine import apply
from combat.rules.history import Redo, Reset, Undo
from combat.rules.model.dice import Dice
from combat.rules.model.fight import Fight
from combat.rules.model.refusals import Refusal
from combat.rules.model.wording import length
from combat.rules.roster.summoning import SummonFields


class TrialDice(Dice):
    rolled = False

    def die(self, sides: int) -> int:
        self.rolled = True
        return super().die(sides)


def with_preview(suggestion: Suggestion, fight: Fight) -> Suggestion:
    """Add the refusal, or else the outcome unless that depends on dice."""
    command = suggestion.command
    if command is None or isinstance(command, Undo | Redo | Reset):
        return suggestion
    if isinstance(command, SummonFields) and command.creature:  # A trial has no bestiary.
        return suggestion
    dice = TrialDice(Random())
    try:
        after, events = apply(fight, command, dice)
    except Refusal as refusal:
        return suggestion._replace(detail=refusal.tell(gm=True))
    if isinstance(command, AddEffect) and command.preset:
        outcome = caster_and_length(fight, after, command, dice.rolled)
    else:
        outcome = "" if dice.rolled else " ".join(event.gm for event in events[:2])
    return suggestion._replace(detail=suggestion.detail or outcome)


def caster_and_length(before: Fight, after: Fight, command: AddEffect, rolled: bool) -> str:
    """Such as "Cast by Pim · 7 rounds". Targets that are each their own caster get one each."""
    castings = []
    for who in command.who:
        had = {effect.id for effect in before.combatants[who].effects}
        for effect in after.combatants[who].effects:
            if effect.id not in had:
                caster = after.combatants.get(effect.source or "")
                by = f"Cast by {caster.name}" if caster else ""
                lasts = length(effect.rounds) if effect.rounds else "until it is ended"
                castings.append(" · ".join(filter(None, [by, "" if rolled else lasts])))
    return "; ".join(dict.fromkeys(castings))

"""A fight played against the rules library alone."""

from random import Random

from combat.rules import storage
from combat.rules.commands import COMMAND
from combat.rules.dice import Dice
from combat.rules.engine import apply
from combat.rules.refusals import Refusal
from combat.rules.rulesets import PRESETS
from combat.rules.state import Fight
from combat.rules.summary import summarise


class Library:
    """Every state goes through saving and loading, and undo is a list of saved states."""

    def __init__(self, rules="pathfinder", seed=1):
        self.saved = [storage.dump(Fight(PRESETS.get(rules, rules)))]
        self.undone, self.events, self.dice = [], [], Dice(Random(seed))

    @property
    def fight(self):
        return storage.load(self.saved[-1])

    def read(self):
        return summarise(self.fight).model_dump(mode="json")

    def send(self, command):
        """The refusal, or None."""
        if command["type"] in ("undo", "redo"):
            source, to = (self.saved, self.undone)[:: 1 if command["type"] == "undo" else -1]
            return to.append(source.pop()) if source[source is self.saved :] else "Nothing there."
        try:
            fight, self.events = apply(self.fight, COMMAND.validate_python(command), self.dice)
        except Refusal as refusal:
            return refusal.tell(gm=True)
        self.saved.append(storage.dump(fight))
        self.undone.clear()
        return None

"""A table for the rules alone, with the fight saved and loaded around every command."""

from random import Random

from combat.rules.commands import COMMAND
from combat.rules.dice import Dice
from combat.rules.engine import apply
from combat.rules.permission import as_player
from combat.rules.refusals import Refusal
from combat.rules.rulesets import with_house_rules
from combat.rules.state import Fight
from combat.rules.storage import dump, load
from combat.rules.summary import summarise
from tests.scenarios.runner import USUAL_CAST, Refused


class Table:
    def __init__(self, rules="pathfinder", phase="setup", **house_rules):
        self.fight = Fight(with_house_rules(rules, house_rules), phase)
        self.dice = Dice(Random(6))
        self.past, self.future, self.events = [], [], []

    def apply(self, command):
        fight, events = apply(self.fight, command, self.dice)
        self.past.append(self.fight)
        self.fight, self.future = load(dump(fight)), []
        self.events += events
        return events

    def do(self, type, **fields):
        return self.apply(COMMAND.validate_python({"type": type, **fields}))

    def play_as(self, character, type, **fields):
        command = COMMAND.validate_python({"type": type, **fields})
        return self.apply(as_player(self.fight, command, frozenset({character})))

    def send(self, command):
        if command["type"] in ("undo", "redo"):
            stacks = (self.past, self.future)
            source, target = stacks if command["type"] == "undo" else reversed(stacks)
            if not source:
                raise Refused
            target.append(self.fight)
            self.fight = source.pop()
            return
        try:
            self.do(**command)
        except Refusal as refusal:
            raise Refused(refusal.tell(gm=True)) from refusal

    def read(self):
        return summarise(self.fight).model_dump(mode="json")

    def begin(self, *cast):
        """Add the usual four and any others, and begin Ana's first turn."""
        for fields in (*USUAL_CAST, *cast):
            self.do("add", **fields)
        self.do("start")
        self.do("next")
        return self

    def answer(self, **fields):
        return self.do("answer", prompt=self.read()["prompts"][0]["id"], **fields)

    def asked(self):
        return [(p["kind"], self.fight.combatants[p["who"]].name) for p in self.read()["prompts"]]

    def __getitem__(self, name):
        return next(who for who in self.fight.combatants.values() if who.name == name)

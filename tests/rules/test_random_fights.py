"""Random fights with every command, under every rule set and under mixed house rules."""

from random import Random

import pytest
from hypothesis import Phase
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from combat.rules.commands.base import Command
from combat.rules.commands.discovery import commands_under
from combat.rules.model.fight import Fight
from tests.rules.invariants import InvariantChecker
from tests.rules.random_commands import RandomCommands, muster, rule_set
from tests.support.soak import seeded

SEEDS = st.integers(0, 2**32)
COMMANDS_IN_A_STEP = 5


class RandomFight(RuleBasedStateMachine):
    """Each step draws a seed, and makes its commands from that and the fight as it stands."""

    @initialize(seed=SEEDS)
    def prepare(self, seed):
        random = Random(seed)
        phase = "camp" if random.random() < 0.05 else "setup"
        self.checker = InvariantChecker(Fight(rule_set(random), phase), seed)
        self.checker.play(muster(random))
        extras = random.sample(["board", "surprise", "awareness", "effect"], 2)
        for type in ["add"] * random.randint(1, 4) + extras:
            self.checker.play(RandomCommands(self.checker.fight, random).command(type))

    @rule(seed=SEEDS)
    def play(self, seed):
        # The fight is part of the seed, so that a seed drawn twice gives other commands.
        random = Random(f"{seed} {self.checker.fight}")
        for _ in range(COMMANDS_IN_A_STEP):
            command = RandomCommands(self.checker.fight, random).command()
            characters = frozenset("ab") if random.random() < 0.2 else None
            self.checker.play(command, characters)
            self.checker.check_state()
        if random.random() < 0.1:
            self.checker.play(muster(random, self.checker.fight))
            self.checker.check_state()
        self.checker.check_screens()
        if random.random() < 0.3:
            self.checker.check_offers()

    def teardown(self):
        if hasattr(self, "checker"):
            self.checker.play({"type": "end"})
            self.checker.check_state()
            self.checker.check_screens()


@pytest.mark.soak
def test_random_fights_keep_the_rules():
    # Nothing is shrunk, since a smaller seed is not a simpler fight.
    chosen = seeded(40, 3000, stateful_step_count=25, phases=[Phase.generate])
    run_state_machine_as_test(RandomFight, settings=chosen)


def test_every_command_is_in_the_random_fights():
    every = {model.model_fields["type"].default for model in commands_under(Command)}
    # Each fight closes with `end`, and the other three belong to a fight's history.
    assert set(RandomCommands(Fight(), Random()).makers()) == every - {
        "end",
        "undo",
        "redo",
        "reset",
    }

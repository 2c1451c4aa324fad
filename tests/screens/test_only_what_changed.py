"""Leaving out what a command did not change gives the same as doing all of it again."""

from random import Random

import pytest

from combat.memo import Memo
from combat.rules import storage
from combat.rules.look_ahead import look_ahead
from combat.rules.model.fight import Fight
from combat.rules.modifiers.numbers import all_numbers
from combat.rules.modifiers.weapons import true_attacks
from combat.rules.storage import Dumped
from combat.screens.panel import edition_of
from combat.screens.view_models.fight import FightView
from combat.summary import summarise
from tests.rules import duel
from tests.rules.invariants import InvariantChecker
from tests.rules.random_commands import RandomCommands, rule_set, sync_party
from tests.support.soak import batches

BATCHES = batches(3, 45)
# Durations that are given in minutes or hours, and will soon be given in fewer.
ABOUT_TO_READ_DIFFERENTLY = (21, 22, 32, 52, 56, 1201, 1951)
pytestmark = pytest.mark.soak


def fights(seed, then=()):
    """One random fight after each command, and now and then an earlier one, as Undo gives."""
    random = Random(seed)
    checker = InvariantChecker(Fight(rule_set(random)), seed)
    checker.play(sync_party(random))
    opening, history = ["add"] * 5 + ["effect"] * 3 + ["start", *then], []
    for number in range(120):
        type = (
            opening[number]
            if number < len(opening)
            else random.choice(["next", "effect", None, None])
        )
        command = RandomCommands(checker.fight, random).command(type)
        if type == "effect" and random.random() < 0.5:
            command["rounds"] = random.choice(ABOUT_TO_READ_DIFFERENTLY)
        checker.play(command)
        history.append(checker.fight)
        yield checker.fight
        if random.random() < 0.1:
            yield random.choice(history[-4:])


def rows_kept(seed, then=()):
    memos, before, kept = {True: Memo(), False: Memo()}, {}, 0
    for fight in fights(seed, then):
        for gm, shown in (True, fight), (False, look_ahead(fight).fight):
            view, fresh = (
                FightView(shown, [], gm, "word", {}, memos[gm]),
                FightView(shown, [], gm, "word"),
            )
            cards = list(map(view.card, shown.combatants))
            assert (view.rows, view.tokens) == (fresh.rows, fresh.tokens)
            assert cards == list(map(fresh.card, shown.combatants))
            own = list(map(view.own_card, shown.combatants))
            assert own == list(map(fresh.own_card, shown.combatants))
            made = [*view.rows, *view.tokens, *filter(None, own)]
            kept += len(set(map(id, before.get(gm, ()))) & set(map(id, made)))
            before[gm] = made
    return kept


def tokens_kept(seed):
    return rows_kept(seed, then=["board"] + ["place"] * 12)


def api_rows_kept(seed):
    memo, before, kept = Memo(), [], 0
    for fight in fights(seed):
        summary = summarise(fight, memo)
        assert summary == summarise(fight)
        kept += len(set(map(id, before)) & set(map(id, summary.order)))
        before = summary.order
    return kept


def combatants_kept(seed):
    earlier, kept = None, 0
    for fight in fights(seed):
        dumped = Dumped.of(fight, earlier)
        assert dumped.data == storage.dump(fight)
        loaded = Dumped.read(dumped.data, earlier).fight
        assert loaded == fight == storage.load(dumped.data)
        assert list(loaded.combatants) == list(fight.combatants)
        kept += sum(who is loaded.combatants[key] for key, who in fight.combatants.items())
        earlier = dumped
    return kept


@pytest.mark.parametrize("batch", BATCHES, ids=str)
@pytest.mark.parametrize("kept", [rows_kept, tokens_kept, api_rows_kept, combatants_kept])
def test_what_is_kept_is_as_if_made_afresh(kept, batch):
    # Counted over a batch, since one fight can be too small to keep much.
    assert sum(map(kept, batch)) > 100 * len(batch)


def test_a_stat_block_is_fetched_again_whenever_its_figures_change():
    changes = 0
    for seed in range(6):
        memo, known = Memo(), {}
        for fight in fights(seed):
            for who in fight.combatants.values():
                if edition := memo.untimed_result(edition_of, fight, who):
                    figures = all_numbers(fight.rules, who), true_attacks(fight.rules, who)
                    changes += (who.id, edition) not in known
                    assert known.setdefault((who.id, edition), figures) == figures
    assert changes > 30


def test_being_knocked_out_changes_a_stat_block_and_a_scratch_does_not():
    table = duel.fight(duel.block("bite +5 (1d6)"))
    editions = [edition_of(table.fight, table["Beast"])]
    for amount in 1, 30:
        table.do("damage", who="Beast", amount=amount, nonlethal=True)
        editions.append(edition_of(table.fight, table["Beast"]))
    assert editions[0] == editions[1] != editions[2]


def test_a_result_is_made_again_when_anything_that_it_read_has_changed():
    table, memo, calls = duel.fight("p_orc"), Memo(), []

    def wounds_of_bo(fight, who):
        calls.append(who.name)
        return fight.combatants[table["Bo"].id].wounds, fight.board

    def shown():
        return memo.result(wounds_of_bo, table.fight, ana)

    ana = table["Ana"]
    assert shown() == shown() == (0, None)
    assert calls == ["Ana"]
    table.do("damage", who="Bo", amount=3)
    assert shown() == (3, None)
    table.fight.board = 9, 9
    assert shown() == (3, (9, 9))

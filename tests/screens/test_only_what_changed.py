"""Leaving out what a command did not change gives the same as doing all of it again."""

from random import Random

import pytest

from combat.rules import storage
from combat.rules.look_ahead import look_ahead
from combat.rules.model.fight import Fight
from combat.rules.storage import Dumped
from combat.screens.view_models.fight import FightView
from combat.screens.view_models.true_numbers import LastNumbers
from combat.screens.view_models.unchanged import LastShown
from tests.rules.invariants import InvariantChecker
from tests.rules.random_commands import RandomCommands, rule_set, sync_party
from tests.support.soak import batches

BATCHES = batches(3, 150)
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


def rows_kept(seed):
    last, numbers, kept = {True: LastShown(), False: LastShown()}, LastNumbers(), 0
    for fight in fights(seed):
        for gm, shown in (True, fight), (False, look_ahead(fight).fight):
            before = last[gm].shown.rows if last[gm].shown else []
            rows = FightView(shown, [], gm, "word", numbers, last_shown=last[gm]).rows
            assert rows == FightView(shown, [], gm, "word").rows, before
            kept += len(set(map(id, before)) & set(map(id, rows)))
    return kept


def cards_kept(seed):
    last, numbers, before, kept = LastShown(), LastNumbers(), {}, 0
    for fight in fights(seed):
        shown = look_ahead(fight).fight
        view = FightView(shown, [], False, "word", numbers, last_shown=last)
        cards = {who: view.players_card(who) for who in shown.combatants}
        assert cards == {who: FightView(shown, [], False, "word").card(who) for who in cards}
        kept += sum(bool(card) and card is before.get(who) for who, card in cards.items())
        before = cards
    return kept


def tokens_kept(seed):
    last, kept = {True: LastShown(), False: LastShown()}, 0
    for fight in fights(seed, then=["board"] + ["place"] * 12):
        for gm, shown in (True, fight), (False, look_ahead(fight).fight):
            before = last[gm].shown
            view = FightView(shown, [], gm, "word", last_shown=last[gm])
            fresh = FightView(shown, [], gm, "word")
            assert (view.tokens, view.rows) == (fresh.tokens, fresh.rows)
            kept += len(view.tokens) if before and view.tokens is before.tokens else 0
    return kept


def numbers_kept(seed):
    last, kept = LastNumbers(), 0
    for fight in fights(seed):
        for gm in True, False:
            for who in fight.in_order():
                earlier = last.last.get((who.id, True))
                card = FightView(fight, [], gm, "word", last).card(who.id)
                assert card == FightView(fight, [], gm, "word").card(who.id)
                kept += earlier is last.of(fight.rules, who, gm)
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
@pytest.mark.parametrize(
    "kept", [rows_kept, cards_kept, tokens_kept, numbers_kept, combatants_kept]
)
def test_what_is_kept_is_as_if_made_afresh(kept, batch):
    # Counted over a batch, since one fight can be too small to keep much.
    assert sum(map(kept, batch)) > 100 * len(batch)

"""Dice, and what is typed into the hit point field."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from combat.rules.commands.hp_input import HpInput, read_hp_input
from combat.rules.model import limits
from combat.rules.model.dice import BadDice, Dice, parse
from tests.support.rules import Library
from tests.support.soak import seeded

PIECES = [*"0129dD%+-−,tn /\n٣²", "d6", "99999", "fire", "cold iron", "nl", "s"]
NEAR_MISSES = st.lists(st.sampled_from(PIECES), max_size=8).map("".join) | st.text(max_size=12)
TERMS = st.tuples(st.sampled_from("+-"), st.integers(1, 9), st.none() | st.integers(1, 100))


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("7", HpInput("damage", (7,))),
        (" −7 ", HpInput("damage", (7,))),
        ("+5", HpInput("heal", (5,))),
        ("+1D8 + 1", HpInput("heal", ("1d8 + 1",))),
        ("T10", HpInput("temp_hp", (10,))),
        ("n4", HpInput("damage", (4,), nonlethal=True)),
        ("4 non-lethal b", HpInput("damage", (4,), ("bludgeoning",), nonlethal=True)),
        ("3+4", HpInput("damage", (7,))),
        ("2d6+3fire", HpInput("damage", ("2d6+3",), ("fire",))),
        ("12, 9,14, slash/Cold-Iron", HpInput("damage", (12, 9, 14), ("slashing", "cold iron"))),
    ],
)
def test_entries(text, entry):
    assert read_hp_input(text) == entry


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("fire", "Type 7 for damage"),
        ("1,000", "Write a thousand as 1000"),
        ("7 8", "not a number or a roll"),
        ("3-4", "below 0"),
        ("7 f", "fire, force"),
        ("+5 fire", "no damage type"),
        ("0d6", "at least one die"),
        ("d0", "from 1 to"),
        ("501d2", "at most 500 dice"),
        ("100000", "up to 99,999"),
        ("9" * 5000, "at most 100 characters"),
    ],
)
def test_a_bad_entry_names_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_hp_input(text)


@pytest.mark.soak
@seeded(400, 10_000)
@given(st.lists(TERMS, min_size=1, max_size=5), st.integers())
def test_a_roll_is_the_sum_of_its_dice(terms, seed):
    text = " ".join(f"{sign} {n}d{sides}" if sides else f"{sign}{n}" for sign, n, sides in terms)
    same, total = Random(seed), 0
    for sign, n, sides in terms:
        value = sum(same.randint(1, sides) for _ in range(n)) if sides else n
        total += value if sign == "+" else -value
    assert Dice(Random(seed)).roll(text).total == total


@pytest.mark.soak
@seeded(400, 10_000)
@given(NEAR_MISSES)
def test_any_text_is_bad_dice_or_rolls_within_the_limit(text):
    with suppress(BadDice):
        assert parse(text)
        assert abs(Dice(Random(1)).roll(text).total) <= limits.NUMBER


@pytest.mark.soak
@seeded(400, 10_000)
@given(NEAR_MISSES)
def test_any_entry_that_is_read_can_be_carried_out(text):
    try:
        entry = read_hp_input(text)
    except ValueError:
        return
    table = Library()
    table.do("add", name="Orc", hp=5)
    table.do("hp", who="Orc", entry=" ".join(text.split()))
    assert table.events[0].kind == entry.does


def test_rolled_hit_points_are_at_least_1():
    table = Library()
    table.do("add", name="Rat", hp="1d2-5")
    assert table["Rat"].stats.hp == 1

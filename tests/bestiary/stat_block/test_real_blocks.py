"""Checks on real stat blocks, from the folder that SIXSECONDS_SAMPLES names."""

import json
import os
from pathlib import Path

import pytest

from combat.bestiary.readers import read
from combat.bestiary.stat_block import read_stat_block

SAMPLES = Path(os.environ.get("SIXSECONDS_SAMPLES", ""))
pytestmark = pytest.mark.skipif(not SAMPLES.name, reason="SIXSECONDS_SAMPLES is not set")


@pytest.fixture(scope="module")
def turns():
    """Each block as we read it, beside what another parser found in it."""
    lines = (SAMPLES / "statblocks/turns.jsonl").read_text("utf-8").splitlines()
    listed = map(json.loads, lines)
    return [(read_stat_block(read(each["text"].encode()).sheets[0]), each) for each in listed]


@pytest.fixture(scope="module")
def reference():
    books = (path for path in sorted(SAMPLES.glob("prd/*.db")) if path.name != "book-ogl.db")
    sheets = (sheet for book in books for sheet in read(book.read_bytes()).sheets)
    return [(sheet, read_stat_block(sheet)) for sheet in sheets]


def test_attacks_are_read_as_listed(turns):
    right = [
        any(
            {**listed, "bonuses": tuple(listed["bonuses"])}
            == {field: getattr(attack, field) for field in listed}
            for attack in block.attacks
        )
        for block, each in turns
        for listed in each["attacks"]
    ]
    assert sum(right) / len(right) >= 0.99


def test_only_four_misprints_in_the_reference_are_unread(reference):
    assert sum(len(block.unread_attacks) for _, block in reference) <= 4
    assert sum(len(block.attacks) for _, block in reference) > 4_000
    assert len({block for _, block in reference}) > 1_700

"""Lengths of time: "1d4+1 rounds", "10 minutes"."""

import re
from contextlib import suppress

from combat.rules.model.stat_block.affliction import TimeSpan
from combat.rules.model.wording import DAY, UNITS

from .damage import AMOUNT, amount

ROUNDS_IN = {**UNITS, "week": 7 * DAY}

_SPAN = re.compile(rf"(?<![\w/+])({AMOUNT}) ({'|'.join(ROUNDS_IN)})s?\b")


def time_span(text: str) -> TimeSpan | None:
    """The first length of time in the text."""
    if found := _SPAN.search(text):
        with suppress(ValueError):
            return TimeSpan(amount(found[1]), ROUNDS_IN[found[2]])
    return None

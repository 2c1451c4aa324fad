"""Lengths of time: "1d4+1 rounds", "10 minutes"."""

import re

from .damage import AMOUNT

ROUNDS_IN = {"round": 1, "minute": 10, "hour": 600, "day": 14_400, "week": 100_800}
SPAN = re.compile(rf"(?<![\d/])(?P<length>{AMOUNT}) (?P<unit>{'|'.join(ROUNDS_IN)})s?\b")

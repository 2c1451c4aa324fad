"""A length of time at the end of a line: `3`, `1d4 rounds`, `for 10 min`, `2h`, `2d`."""

import re
from typing import NamedTuple

NUMBER_OR_DICE = r"[0-9]*d[0-9]+(?:[+-][0-9]+)?|[0-9]+"
DURATION = re.compile(
    rf"(?:^|\s)(?:(?:for|in)\s+)?(?P<amount>{NUMBER_OR_DICE}|an?(?=\s))\s*"
    r"(?P<unit>r(?:ounds?|n?ds?)?|m(?:ins?|inutes?)?|h(?:ours?|rs?)?|d(?:ays?)?)?$",
    re.IGNORECASE,
)
UNITS = {"r": "round", "m": "minute", "h": "hour", "d": "day"}


class Duration(NamedTuple):
    amount: str
    unit: str

    def __str__(self) -> str:
        return f"{self.amount} {self.unit}{'' if self.amount == '1' else 's'}"

    @property
    def fields(self) -> dict[str, object]:
        """As a command takes it."""
        if self.unit == "day":
            return {"hours": int(self.amount) * 24}
        return {f"{self.unit}s": self.amount}


def split_duration(text: str) -> tuple[str, Duration | None]:
    """The text before a final duration, and the duration. A bare number is rounds."""
    found = DURATION.search(text)
    if not found:
        return text, None
    amount = "1" if found["amount"].isalpha() else found["amount"]
    unit = UNITS[(found["unit"] or "r")[0].lower()]
    if unit == "day" and not amount.isdecimal():  # Commands count hours, so cannot roll days.
        return text, None
    return text[: found.start()].strip(), Duration(amount, unit)

"""The first release let a heading stick to the line above it: "DR 5/slashing Offense"."""

import re
from typing import Any

HEADING = re.compile(r"(?<=\S)\s+(?:Defense|Offense|Statistics|Ecology|OFFENSE|STATISTICS)\Z")
LINES = (
    "senses", "dr", "resistances", "immunities", "weaknesses", "movement", "melee", "ranged",
    "skills",
)
# A feat or a quality can have one of these words in its name.
NAMES = ("Feats", "Special Qualities")


def mended(sheet: dict[str, Any]) -> dict[str, Any]:
    lines = {key: HEADING.sub("", sheet[key]) for key in LINES if sheet.get(key)}
    sections = [
        each if each["title"] in NAMES else {**each, "text": HEADING.sub("", each["text"])}
        for each in sheet.get("sections", ())
    ]
    return {**sheet, **lines, **({"sections": sections} if sections else {})}

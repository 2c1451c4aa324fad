"""Matching words however they are spelled."""

import re

VARIANTS = {r"(?<=arm|fav|col|vig)ou": "o", r"(?<=bili|raly)z": "s", r"['’]": "", r"-": " "}


def plain(text: str) -> str:
    """The same for armour and armor, stabilise and stabilize, bull's and bulls."""
    text = text.lower().strip()
    for pattern, replacement in VARIANTS.items():
        text = re.sub(pattern, replacement, text)
    return text

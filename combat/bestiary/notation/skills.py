"""The list of skills."""

import re

from .text import entries, plain_minus

_SKILL = re.compile(r"(?P<name>[^\W\d][^(+]{0,40}?(?: ?\([^()]{0,200}\))?) ?(?P<bonus>[+-]\d{1,3})")


def skills(line: str) -> dict[str, int]:
    """Each skill's usual bonus. The racial modifiers that may follow are already counted."""
    listed = re.split(r"(?i)racial mod", " ".join(plain_minus(line).split()))[0]
    found = (_SKILL.match(entry) for entry in entries(listed))
    return {skill["name"]: int(skill["bonus"]) for skill in found if skill}

"""The open questions that a viewer can answer."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from combat.rules import prompts
from combat.rules.state import Fight, Prompt


class Ask(NamedTuple):
    id: str
    kind: str
    question: prompts.Question
    # The field of a proposal that the GM can change while accepting it.
    changes: str = ""


def of_gm(fight: Fight) -> list[Ask]:
    return [worded(fight, prompt, gm=True) for prompt in prompts.open_prompts(fight)]


def of_player(fight: Fight, mine: Sequence[str]) -> list[Ask]:
    return [worded(fight, prompt, gm=False) for prompt in prompts.prompts_for(fight, set(mine))]


def worded(fight: Fight, prompt: Prompt, gm: bool) -> Ask:
    return Ask(prompt.id, prompt.kind, prompts.question(fight, prompt, gm), changeable(prompt))


def changeable(prompt: Prompt) -> str:
    proposed = json.loads(prompt.proposal or "{}")
    if proposed.get("type") == "effect":
        return "rounds"
    return "amount" if "amount" in proposed else ""

"""The open questions that a viewer can answer."""

from collections.abc import Sequence
from typing import NamedTuple

from combat.rules.model.fight import Fight
from combat.rules.model.question import Question, Wording
from combat.rules.sequence import questions


class Ask(NamedTuple):
    id: str
    kind: str
    question: Wording


def of_gm(fight: Fight) -> list[Ask]:
    return [worded(fight, prompt, gm=True) for prompt in questions.open_questions(fight)]


def of_player(fight: Fight, mine: Sequence[str]) -> list[Ask]:
    return [worded(fight, prompt, gm=False) for prompt in questions.questions_for(fight, set(mine))]


def worded(fight: Fight, prompt: Question, gm: bool) -> Ask:
    return Ask(prompt.id, prompt.kind, prompt.wording(fight, gm))

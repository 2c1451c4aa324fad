"""Asking for checks, and answering the rolls that are asked for: `will 14`, `save 17`."""

from collections.abc import Sequence

from combat.command_bar.clauses import Clause
from combat.command_bar.suggestions import Suggestion
from combat.rules.checks import CHECKS, RollQuestion
from combat.rules.sequence.questions import open_questions


def pending(clause: Clause, check: str | None = None) -> list[RollQuestion]:
    """For each of those named, the oldest roll that waits for it, other than initiative."""
    ids = {each.id for each in clause.who}
    found: dict[str, RollQuestion] = {}
    for prompt in open_questions(clause.fight):
        if isinstance(prompt, RollQuestion) and prompt.who in ids and check in (None, prompt.check):
            found.setdefault(prompt.who, prompt)
    return list(found.values())


def answer(clause: Clause, prompts: Sequence[RollQuestion]) -> Suggestion:
    asked = "; ".join(prompt.wording(clause.fight, gm=True).text for prompt in prompts)
    answers = ({"type": "answer", "prompt": each.id, "total": clause.rest} for each in prompts)
    offered = clause.offer_all(answers)
    result = f"a total of {clause.rest}" if clause.rest else "roll it"
    return offered._replace(label=f"{asked}: {result}") if offered.command else offered


def save(clause: Clause) -> list[Suggestion]:
    if prompts := pending(clause):
        return [answer(clause, prompts)]
    return [Suggestion(f"{clause.names}: no roll is waiting. To ask for one, type will dc 14.")]


def check(name: str, clause: Clause) -> list[Suggestion]:
    """`ana will 14` answers a Will save that is waiting, and otherwise asks for one at DC 14."""
    dc = clause.rest.lower().removeprefix("dc").strip()
    if dc and not dc.isdecimal():
        return []
    label = f"roll {CHECKS[name]}{dc and f', DC {dc}'}"
    ask = clause.offer(label, type="roll", check=name, dc=dc, ask=True)
    prompts = pending(clause, name) if dc == clause.rest else []
    return [answer(clause, prompts), ask] if len(prompts) == len(clause.who) else [ask]

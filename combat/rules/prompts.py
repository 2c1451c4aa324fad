"""The questions that the fight is waiting on, and their wording."""

from collections.abc import Collection
from typing import NamedTuple

from . import checks, initiative, proposals, watches
from .combatant import Combatant
from .holding import held_by
from .order import occupied
from .state import Fight, Held, Prompt


class Question(NamedTuple):
    text: str
    roll: bool = False
    modifier: int = 0
    yes: str = ""
    no: str = ""


def open_prompts(fight: Fight) -> list[Prompt]:
    """Those that can be answered now. Readiers are asked one at a time."""
    found = [
        Prompt(place.id, "initiative", place.members[0])
        for place in (occupied(fight) if fight.phase == "initiative" else ())
        if place.count is None
    ]
    asked = set()
    for prompt in fight.prompts:
        held = held_by(fight, prompt)
        if held is None or (fight.is_present(held) and held.id not in asked):
            found.append(prompt)
            asked.add(prompt.about)
    return found


def prompts_for(fight: Fight, mine: Collection[str]) -> list[Prompt]:
    return [prompt for prompt in open_prompts(fight) if prompt.who in mine and not prompt.gm_only]


def question(fight: Fight, prompt: Prompt, gm: bool) -> Question:
    who = fight.combatants[prompt.who]
    name, held = who.called(gm), held_by(fight, prompt)
    action = f" ({who.readied.action})" if who.readied and who.readied.action else ""
    match prompt.kind:
        case "initiative":
            return Question(f"{name}: initiative", True, initiative.modifier(fight, who, gm))
        case "watch" if held:
            deed = f"{name_for(fight.combatants[held.who], gm)} {watches.DEEDS[held.deed]}"
            return Question(f"{deed}. Does {name} act{action}?", yes="Fire", no="Let it pass")
        case "trigger":
            trigger = who.readied.trigger if who.readied else ""
            text = f"{name} says that the trigger has happened: {trigger or 'unnamed'}{action}."
            return Question(text, yes="Fire", no="Not yet")
        case "held" if held:
            return going_on(name, held)
        case "opportunity":
            mover = name_for(fight.combatants[prompt.about or ""], gm)
            return Question(f"{mover} provokes {name}.", yes="Attack", no="Let it pass")
        case "proposal":
            text = proposals.describe(fight, proposals.proposal_in(prompt))
            return Question(f"{name}: {text}", yes="Accept", no="Drop")
    dc = f", DC {prompt.dc}" if prompt.dc is not None and (gm or prompt.kind == "dying") else ""
    return Question(
        f"{name}: {checks.name_of(prompt)}{dc}", True, checks.modifier(fight, prompt, gm)
    )


def name_for(who: Combatant, gm: bool) -> str:
    """It may have been hidden since the question was put."""
    return who.called(gm) if gm or who.visible else "Someone"


def going_on(name: str, held: Held) -> Question:
    if held.deed not in ("cast", "attack"):
        return Question(f"Does {name} move on?", yes="Move on", no="Stop here")
    text = f"Does {name}’s {'spell' if held.deed == 'cast' else 'attack'} go on?"
    if held.deed == "cast" and held.damage:
        dc = 10 + held.damage + (held.spell_level or 0)
        text += f" Concentration DC {dc}{' + spell level' if held.spell_level is None else ''}."
    return Question(text, yes="It goes on", no="Spoiled")

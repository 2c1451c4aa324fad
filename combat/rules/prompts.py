"""The questions that the fight is waiting on, and their wording."""

from collections.abc import Collection
from typing import NamedTuple

from . import checks, initiative, watches
from .commands import COMMAND, AddEffect, Area, Command, Damage, Grapple
from .holding import held_by
from .order import occupied
from .state import Fight, Held, Prompt
from .words import listed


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
        if held is None or (held.depth == len(fight.turns) and held.id not in asked):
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
            deed = f"{fight.combatants[held.who].called(gm)} {watches.DEEDS[held.deed]}"
            return Question(f"{deed}. Does {name} act{action}?", yes="Fire", no="Let it pass")
        case "trigger":
            trigger = who.readied.trigger if who.readied else ""
            text = f"{name} says that the trigger has happened: {trigger or 'unnamed'}{action}."
            return Question(text, yes="Fire", no="Not yet")
        case "held" if held:
            return going_on(name, held)
        case "opportunity":
            mover = fight.combatants[prompt.about or ""].called(gm)
            return Question(f"{mover} provokes {name}.", yes="Attack", no="Let it pass")
        case "proposal":
            text = proposed(fight, COMMAND.validate_json(prompt.proposal or ""))
            return Question(f"{name}: {text}", yes="Accept", no="Drop")
    what = checks.CHECKS.get(prompt.check or "", "Constitution check to stabilise")
    against = f" against {prompt.label}" if prompt.label else ""
    dc = f", DC {prompt.dc}" if prompt.dc is not None and (gm or prompt.kind == "dying") else ""
    return Question(f"{name}: {what}{against}{dc}", True, checks.modifier(fight, prompt, gm))


def going_on(name: str, held: Held) -> Question:
    if held.deed not in ("cast", "attack"):
        return Question(f"Does {name} move on?", yes="Move on", no="Stop here")
    text = f"Does the {'spell' if held.deed == 'cast' else 'attack'} of {name} go on?"
    if held.deed == "cast" and held.damage:
        dc = 10 + held.damage + (held.spell_level or 0)
        text += f" Concentration DC {dc}{' + spell level' if held.spell_level is None else ''}."
    return Question(text, yes="It goes on", no="Spoiled")


def proposed(fight: Fight, command: Command) -> str:
    """For the GM, what a player asks for."""
    whom = (command.target,) if isinstance(command, Grapple) else getattr(command, "who", ())
    targets = listed([fight.combatants[each].name for each in whom if each in fight.combatants])
    if isinstance(command, Damage | Area):
        hits = " ".join([", ".join(map(str, command.amount)), *command.types])
        what = f"{hits} {'nonlethal ' if command.nonlethal else ''}damage"
        what += ", past all defences" if command.bypass else ""
        if isinstance(command, Area):
            what += f" ({command.save.capitalize()} DC {command.dc})" if command.dc else ""
            what += f" ({len(command.saved)} saved)" if command.saved else ""
    elif isinstance(command, AddEffect):
        preset = command.preset
        what = command.name or (
            preset if isinstance(preset, str) else preset.name if preset else ""
        )
        spans = command.model_dump(include={"rounds", "minutes", "hours"}, exclude_none=True)
        what += "".join(f" for {amount} {unit}" for unit, amount in spans.items())
    else:
        what = f"{command.type.replace('_', ' ')} {getattr(command, 'amount', '')}".strip()
    return f"{what} on {targets or 'someone who has left'}"

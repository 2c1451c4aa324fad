"""What follows from the answer to an open question."""

from . import checks, deeds, holding, initiative, proposals, ready
from .commands import Answer, Command, Fire, Initiative
from .prompts import open_prompts
from .refusals import NoLongerOpen
from .step import Step


def answer(step: Step, command: Answer) -> Command | None:
    """Gives back a proposal that the GM has accepted, which has still to be carried out."""
    fight = step.fight
    prompt = next((each for each in open_prompts(fight) if each.id == command.prompt), None)
    if prompt is None:
        raise NoLongerOpen
    who, held = fight.combatants[prompt.who], holding.held_by(fight, prompt)
    if prompt.kind in ("watch", "trigger") and command.accept:
        # While the question is open, it tells what the readier interrupts.
        ready.fire(step, Fire(who=who.id))
        return None
    fight.close_prompt(prompt)
    match prompt.kind:
        case "initiative":
            typed = Initiative(who=who.id, total=command.total, die=command.die)
            initiative.initiative(step, typed)
        case "held" if held:
            holding.let_go(step, held, command.accept)
        case "opportunity" if command.accept:
            deeds.strike(step, who, fight.combatants.get(prompt.about or ""))
        case "watch" | "opportunity":
            step.say("watch", who, " lets it pass.", secret=prompt.gm_only or not who.in_party)
        case "trigger":
            step.say("watch", "The GM rules that ", who, "’s trigger has not happened yet.")
        case "proposal" if command.accept:
            return proposals.amended(prompt, command)
        case "proposal":
            step.say("dropped", "The GM drops what ", who, " proposed.")
        case _:
            checks.resolve(step, prompt, command.total, command.die)
    return None

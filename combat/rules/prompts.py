"""The questions that a fight is waiting on, and their wording."""

from collections.abc import Collection
from dataclasses import dataclass

from .combatant import Combatant
from .commands import COMMAND, AbilityDamage, AddEffect, Area, Damage, Grapple, Heal, TempHp
from .figures import modifier
from .health import ability_penalty, hp
from .state import Check, Fight, Held, Prompt
from .stats import SAVES, ability_modifier
from .watches import DEEDS
from .words import Line, Part, if_seen, line, listed, names, private

CHECKS: dict[Check, str] = {
    "fort": "Fortitude save",
    "ref": "Reflex save",
    "will": "Will save",
    "perception": "Perception",
    "stealth": "Stealth",
    "attack": "attack",
    "cmb": "combat manoeuvre",
}


@dataclass(frozen=True, slots=True)
class Question:
    """A roll, with the modifier that its total includes, or a choice between `yes` and `no`."""

    text: str
    roll: bool = False
    modifier: int | None = None
    yes: str = "Roll"
    no: str = ""


def open_prompts(fight: Fight) -> list[Prompt]:
    """Those that can be answered now. Readiers are asked one at a time, and not mid-interrupt."""
    now = {held.id for held in fight.held if held.depth == len(fight.turns)}
    asked = []
    for prompt in fight.prompts:
        if prompt.kind in ("watch", "held"):
            if prompt.about not in now:
                continue
            now.remove(prompt.about)
        asked.append(prompt)
    return asked


def prompts_for(fight: Fight, ids: Collection[str]) -> list[Prompt]:
    """What a player is asked about the combatants with these ids."""
    return [
        prompt
        for prompt in open_prompts(fight)
        if prompt.who in ids and not prompt.gm_only and fight.combatants[prompt.who].visible
    ]


def held_for(fight: Fight, prompt: Prompt) -> Held:
    return next(held for held in fight.held if held.id == prompt.about)


def dying_modifier(who: Combatant) -> int:
    return ability_modifier(who.stats.con) + ability_penalty(who, "con") + min(0, hp(who) or 0)


def question(fight: Fight, prompt: Prompt, gm: bool) -> Question:
    who = fight.combatants[prompt.who]
    if prompt.kind == "dying":
        return Question(f"{who.called(gm)} is dying: Con check, DC 10", True, dying_modifier(who))
    if prompt.kind == "initiative" or prompt.check:
        what = CHECKS[prompt.check] if prompt.check else "initiative"
        about = f" ({prompt.label})" if prompt.label else ""
        dc = f", DC {prompt.dc}" if gm and prompt.dc is not None else ""
        bonus = modifier(fight.rules, who, prompt.check or "initiative", gm)
        return Question(f"{who.called(gm)}: {what}{about}{dc}", True, bonus)
    text, yes, no = _choice(fight, prompt, who)
    return Question(text.tell(gm) or "", yes=yes, no=no)


def _choice(fight: Fight, prompt: Prompt, who: Combatant) -> tuple[Line, str, str]:
    if prompt.proposal:
        return line(who, " proposes ", proposed(fight, prompt.proposal), "."), "Accept", "Drop"
    if prompt.kind == "trigger":
        said = f": {who.readied.trigger}" if who.readied and who.readied.trigger else ""
        return line(who, f" says that the trigger has happened{said}."), "Fire", "Not yet"
    held = held_for(fight, prompt)
    doing = if_seen(fight.combatants[held.who], f" {DEEDS[held.deed]}", otherwise="It is time")
    if prompt.kind == "watch":
        return line(doing, ". Does ", who, " fire?"), "Fire", "Let it pass"
    return line(doing, f", and was interrupted.{_concentration(held)}"), "It goes on", "Spoiled"


def _concentration(held: Held) -> str:
    if held.deed != "cast" or not held.damage:
        return ""
    if held.spell_level is None:
        return f" Concentration DC {10 + held.damage} + the spell's level."
    return f" Concentration DC {10 + held.damage + held.spell_level}."


def proposed(fight: Fight, proposal: str) -> Line:
    """A proposal in words: "12 fire damage on Orc"."""
    command = COMMAND.validate_json(proposal)
    what: Part
    match command:
        case Damage() | Area():
            kinds = ("nonlethal",) * command.nonlethal + command.types
            what = " ".join((listed(map(str, command.amount)), *kinds, "damage"))
            if isinstance(command, Area) and command.dc is not None:
                what += f" ({SAVES[command.save]} DC {command.dc})"
        case Heal() | TempHp():
            what = f"{command.amount} {'healing' if command.type == 'heal' else 'temporary hp'}"
        case AddEffect():
            preset = (
                command.preset if isinstance(command.preset, str | None) else command.preset.name
            )
            spans = command.model_dump(include={"hours", "minutes", "rounds"}, exclude_none=True)
            what = f"{command.name or preset}" + "".join(f" ({n} {u})" for u, n in spans.items())
        case AbilityDamage():
            kind = "drain" if command.drain else "damage"
            what = f"{command.amount} {command.ability.title()} {kind}"
        case _:
            what = {"grapple": "a grapple", "stabilise": "first aid"}.get(
                command.type, "negative levels"
            )
    ids = (command.target,) if isinstance(command, Grapple) else getattr(command, "who", ())
    targets = [fight.combatants[each] for each in ids if each in fight.combatants]
    return line(what, if_seen(" on ", names(targets)) if targets else private(" on nobody"))

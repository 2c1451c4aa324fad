"""Rolls of a d20 and what hangs on them: checks, saves against areas and effects, and dying."""

from collections.abc import Sequence
from dataclasses import replace

from . import awareness, health, limits
from .clocks import expire
from .combatant import Combatant, Effect
from .commands import Area, Roll
from .dice import Amount, Rolled
from .figures import Figures
from .harm import land, roll_blow, take_stock
from .refusals import TooMany
from .state import Blow, Check, Fight, Prompt
from .stats import SAVES, ability_modifier
from .step import Step
from .words import party_only

CHECKS: dict[str, str] = {
    **{str(key): name for key, name in SAVES.items()},
    "perception": "Perception",
    "stealth": "Stealth",
    "attack": "Attack",
    "cmb": "Combat manoeuvre",
}
DYING_DC = 10


def ask(fight: Fight, prompt: Prompt) -> None:
    if len(fight.prompts) >= limits.PROMPTS:
        raise TooMany("Too many questions are open. Answer some first.")
    fight.prompts += (prompt,)


def modifier(fight: Fight, prompt: Prompt, gm: bool = True) -> int:
    who = fight.combatants[prompt.who]
    if prompt.check:
        return Figures(fight.rules, who, gm).modifier(prompt.check)
    con = ability_modifier(who.stats.con) + health.ability_penalty(who, "con")
    return con + min(0, health.hp(who) or 0)


def succeeds(rolled: Rolled, dc: int, check: Check | None) -> bool:
    if check in SAVES and rolled.natural in (1, 20):
        return rolled.natural == 20
    return rolled.total >= dc or (check is None and rolled.natural == 20)


def resolve(
    step: Step, prompt: Prompt, total: Amount | None = None, die: int | None = None
) -> None:
    """Make the roll that a question asks for, and do what follows from it."""
    fight, who = step.fight, step.fight.combatants[prompt.who]
    if prompt.kind == "perception":
        awareness.look(step, who, total, die)
        return
    rolled = step.dice.check(modifier(fight, prompt), total, die)
    made = None if prompt.dc is None else succeeds(rolled, prompt.dc, prompt.check)
    what = CHECKS.get(prompt.check or "", "Constitution check")
    what += f" against {prompt.label}" if prompt.kind == "repeated_save" else ""
    what = prompt.label if prompt.kind == "check" and prompt.label else what
    outcome = "" if made is None else ", a success" if made else ", a failure"
    figures = party_only(who, f" {rolled.total}{rolled.aside}")
    secret = prompt.gm_only or not (who.in_party or outcome)
    step.say("roll", who, f": {what}", figures, outcome, ".", amount=rolled.total, secret=secret)
    if prompt.blow:
        withstand(step, who, prompt.blow, bool(made))
    elif prompt.kind == "repeated_save" and made:
        expire(step, prompt.about or "", [who])
    elif prompt.kind == "dying":
        who.stable = bool(made)
        if not made:
            who.wounds += 1
            step.say("damage", who, " loses 1 hp.", amount=1)
        take_stock(step, who, "dying")


def withstand(step: Step, who: Combatant, blow: Blow, saved: bool) -> None:
    nimble = blow.save == "ref" and "helpless" not in health.conditions_of(step.fight.rules, who)
    improved = nimble and who.stats.improved_evasion
    if saved and (blow.negates or improved or (nimble and who.stats.evasion)):
        how = "" if blow.negates else party_only(who, ", by evasion")
        step.say("roll", who, " takes no damage", how, ".")
    else:
        land(step, who, blow, halved=saved or (improved and not blow.negates))


def area(step: Step, command: Area) -> None:
    totals = {step.find(who).id: total for who, total in command.totals.items()}
    saved = {who.id for who in step.find_all(command.saved)}
    targets = step.find_all([*command.who, *saved, *totals])
    blow = replace(roll_blow(step, command), save=command.save, negates=command.negates)
    for who in targets:
        if who.id in saved or command.dc is None:
            withstand(step, who, blow, who.id in saved)
            continue
        save = Prompt(
            step.dice.new_id(), "save", who.id, check=command.save, dc=command.dc, blow=blow
        )
        if command.ask and who.is_player_character and who.id not in totals:
            ask(step.fight, save)
        else:
            resolve(step, save, totals.get(who.id))


def roll(step: Step, command: Roll) -> None:
    fight, whom = step.fight, step.find_all(command.who)
    if command.check and command.dice is None:
        for who in whom:
            check = Prompt(
                step.dice.new_id(),
                "check",
                who.id,
                gm_only=command.secret,
                check=command.check,
                dc=command.dc,
                label=command.label,
            )
            if command.ask and who.is_player_character:
                ask(fight, check)
            else:
                resolve(step, check, die=command.die)
        return
    label = f"{command.label} " if command.label else ""
    rolled = step.dice.roll("d20" if command.dice is None else command.dice)
    if not whom:
        told = f"Roll: {label}{rolled.total}{rolled.aside}."
        step.say("roll", told, amount=rolled.total, secret=command.secret)
        return
    for who in whom:
        # An attack from a stat block brings its own bonus; effects add to it.
        extra = Figures(fight.rules, who).attack.value or 0 if command.check == "attack" else 0
        working = (
            f" ({rolled.working or rolled.total} {extra:+d} by effects)" if extra else rolled.aside
        )
        told, secret = (
            f": {label}{rolled.total + extra}{working}.",
            command.secret or not who.in_party,
        )
        step.say("roll", who, told, amount=rolled.total + extra, secret=secret)


def ask_each_turn(step: Step, who: Combatant, effects: Sequence[Effect]) -> None:
    """The saves that it repeats, and the check of one who is dying and keeps its turn."""
    fight = step.fight
    for effect in effects:
        if effect.save:
            save = Prompt(
                step.dice.new_id(),
                "repeated_save",
                who.id,
                gm_only=effect.secret,
                check=effect.save,
                dc=effect.dc,
                label=effect.name,
                about=effect.id,
            )
            ask(fight, save)
    checks_for_itself = who.is_player_character or not fight.rules.skip_fallen
    if checks_for_itself and health.health(fight.rules, who) == "dying":
        ask(fight, Prompt(step.dice.new_id(), "dying", who.id, dc=DYING_DC))

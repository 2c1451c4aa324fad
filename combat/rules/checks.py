"""Saves and checks: area damage, repeated saves, the dying check, and plain rolls."""

from dataclasses import replace

from .combatant import Combatant
from .commands import Area, Roll
from .damage import consequences, land, roll_blow
from .dice import Amount, Rolled
from .durations import finish
from .figures import modifier
from .health import conditions_of
from .prompts import CHECKS, dying_modifier
from .scene import Scene
from .state import Blow, Check, Prompt
from .stats import SAVES
from .words import party_only, private


def check(
    scene: Scene,
    who: Combatant,
    kind: Check,
    dc: int | None,
    total: Amount | None = None,
    die: int | None = None,
    label: str = "",
    secret: bool = False,
) -> bool:
    """Make and log a check. On a save a natural 20 always succeeds and a natural 1 always fails."""
    rolled = scene.dice.check(modifier(scene.rules, who, kind), total, die)
    made = dc is not None and rolled.total >= dc
    if dc is not None and kind in SAVES and rolled.natural in (1, 20):
        made = rolled.natural == 20
    verdict = "" if dc is None else ", a success" if made else ", a failure"
    scene.say(
        "roll",
        who,
        f": {CHECKS[kind]}" + (f" ({label})" if label else ""),
        party_only(who, f" {rolled.total}{rolled.aside}"),
        private("" if dc is None else f" against DC {dc}"),
        f"{verdict}.",
        secret=secret,
        amount=rolled.total,
    )
    return made


def area(scene: Scene, command: Area) -> None:
    blow = replace(roll_blow(scene, command), save=command.save, negates=command.negates)
    saved = {who.id for who in scene.several(command.saved)}
    totals = {scene.find(who).id: total for who, total in command.totals.items()}
    for who in scene.several(command.who):
        if who.id in saved or command.dc is None:
            land_after_save(scene, who, blow, who.id in saved)
        elif command.ask and who.is_player_character and who.id not in totals:
            scene.ask("save", who, check=command.save, dc=command.dc, blow=blow)
        else:
            made = check(scene, who, command.save, command.dc, totals.get(who.id))
            land_after_save(scene, who, blow, made)


def land_after_save(scene: Scene, who: Combatant, blow: Blow, saved: bool) -> None:
    nimble = blow.save == "ref" and "helpless" not in conditions_of(scene.rules, who)
    improved = nimble and who.stats.improved_evasion
    if saved and (blow.negates or improved or (nimble and who.stats.evasion)):
        how = party_only(who, " and takes no damage" if blow.negates else " and evades it all")
        scene.say("roll", who, " saves", how, ".")
    elif saved or (improved and not blow.negates):
        working = f"half of {blow.working or ', '.join(map(str, blow.hits))}"
        land(scene, who, replace(blow, hits=tuple(h // 2 for h in blow.hits), working=working))
    else:
        land(scene, who, blow)


def answer_check(
    scene: Scene, prompt: Prompt, total: Amount | None = None, die: int | None = None
) -> None:
    """A save against damage, a repeated save, or a check that the GM asked for."""
    assert prompt.check
    who = scene.fight.combatants[prompt.who]
    made = check(scene, who, prompt.check, prompt.dc, total, die, prompt.label, prompt.gm_only)
    if prompt.blow:
        land_after_save(scene, who, prompt.blow, made)
    for effect in who.effects:
        if made and effect.id == prompt.about:
            finish(scene, who, effect)


def dying_check(scene: Scene, who: Combatant, total: Amount | None, die: int | None) -> None:
    bonus = dying_modifier(who)
    rolled = scene.dice.check(bonus, total, die)
    told = f": Con check {rolled.total}{rolled.aside} against DC 10."
    scene.say("roll", who, told, secret=not who.in_party, amount=rolled.total)
    if rolled.total >= 10 or rolled.total - bonus == 20:
        with consequences(scene, who):
            who.stable = True
    else:
        temp_hp, who.temp_hp = who.temp_hp, 0  # blood lost, not a blow to be cushioned
        land(scene, who, Blow((1,)), " from dying")
        who.temp_hp = temp_hp


def roll(scene: Scene, command: Roll) -> None:
    label = f" {command.label}" if command.label else ""
    if not command.who:
        rolled = scene.dice.roll("d20" if command.dice is None else command.dice)
        told = f"The GM rolls{label}: {rolled.total}{rolled.aside}."
        scene.say("roll", told, secret=command.secret, amount=rolled.total)
    for who in scene.several(command.who):
        if command.check and command.dice is None:
            _check_or_ask(scene, who, command.check, command)
            continue
        rolled = scene.dice.roll("d20" if command.dice is None else command.dice)
        if command.check == "attack" and (extra := modifier(scene.rules, who, "attack")):
            rolled = Rolled(rolled.total + extra, f"{rolled.working} {extra:+} from effects")
        told, working = f" rolls{label}: {rolled.total}", party_only(who, rolled.aside)
        scene.say("roll", who, told, working, ".", secret=command.secret, amount=rolled.total)


def _check_or_ask(scene: Scene, who: Combatant, kind: Check, command: Roll) -> None:
    if command.ask and who.is_player_character and not command.secret:
        scene.ask("check", who, check=kind, dc=command.dc, label=command.label)
    else:
        check(scene, who, kind, command.dc, None, command.die, command.label, command.secret)

"""Whether a swing hits: the d20, a miss chance and mirror images."""

from combat.rules.commands.step import Step
from combat.rules.effects.durations import expire
from combat.rules.model.combatant import Combatant, Effect
from combat.rules.model.copying import replace
from combat.rules.model.events import Shown
from combat.rules.model.fight import Ruling
from combat.rules.model.rule.vocabulary import PRECISION
from combat.rules.model.secrecy import Line, as_seen, details, gm_note, knows_numbers, line
from combat.rules.model.swings import Swing, Verdict
from combat.rules.modifiers.immunities import immunity
from combat.rules.modifiers.in_force import d20_of
from combat.rules.modifiers.wards import wards_of
from combat.rules.swings.criticals import confirm, meets, threatens
from combat.rules.swings.matchup import Matchup, delivers
from combat.rules.swings.missiles import stops_missile
from combat.rules.swings.parry import parries

CONDITION_FROM = {"trip": "prone", "grapple": "grappled"}
BY_SIZE = ("trip", "bull rush", "overrun", "drag", "reposition")
NEAR_MISS = 5  # A miss by no more than this destroys an image.
VERDICTS: dict[Verdict, str] = {
    "hit": "hit",
    "critical": "critical hit",
    "miss": "miss",
    "concealed": "miss, by concealment",
    "image": "hits an image",
}


def judge(
    step: Step,
    matchup: Matchup,
    swing: Swing,
    confirm_later: bool = False,
    ruled: Verdict | None = None,
    parry: Ruling | None = None,
) -> Swing:
    """Roll what is not typed, and log the verdict. There is none yet where no AC is known.

    With `confirm_later`, a threat is left `unconfirmed` unless its second roll is typed.
    """
    if matchup.attack and swing.printed is None:
        return log_verdict(step, matchup, replace(swing, verdict=ruled or "hit"))
    bonus, typed = matchup.bonus(swing.printed), swing.typed
    die = typed.die or (
        d20_of(matchup.attacker, step.dice.named("d20")) if typed.total is None else None
    )
    total = (die or 0) + (bonus.value or 0) if typed.total is None else typed.total
    parts = bonus.parts[1:] if typed.total is None else ()
    working = ", ".join(f"{name} {amount:+d}" for name, amount in parts)
    swing = replace(
        swing,
        die=die,
        total=total,
        defence=matchup.defence,
        words=matchup.openings,
        working=working,
    )
    if (
        typed.total is None
        and (seen := as_seen(matchup.attacker, gm=False)) is not matchup.attacker
    ):
        known = replace(matchup, attacker=seen).bonus(swing.printed)
        swing = replace(swing, seen_total=(die or 0) + (known.value or 0))
    met = meets(die, total, swing.defence)
    if parry and parries(step, matchup, total, parry):
        ruled = ruled or "miss"
    if ruled:
        image = matchup.images if ruled == "miss" and is_near_miss(swing, met) else None
        return conclude(step, matchup, replace(swing, verdict=ruled), image)
    return swing if met is None else decide(step, matchup, swing, met, confirm_later)


def decide(
    step: Step, matchup: Matchup, swing: Swing, met: bool, confirm_later: bool = False
) -> Swing:
    """What comes of a roll that has met the defence, or has not."""
    verdict: Verdict = "hit" if met else "miss"
    images = matchup.images
    if matchup.escapes:
        verdict = "hit" if met or cannot_be(matchup.attacker, "grapple") else "miss"
    elif matchup.manoeuvre and (why := why_futile(matchup)):
        step.say("effect", matchup.target, " is not affected", gm_note(f": {why}"), ".")
        verdict = "miss"
    elif met and is_concealed(step, matchup, swing):
        verdict = "concealed"
    elif met and images and step.dice.named("image").die(images.images + 1) > 1:
        verdict = "image"
    elif met and stops_missile(step, matchup):
        verdict = "miss"
    swing = replace(swing, verdict=verdict)
    if verdict == "hit" and is_fortified(step, matchup, swing):
        swing = replace(swing, words=(*swing.words, "fortified"))
    if verdict == "hit" and threatens(matchup, swing):
        swing = replace(swing, unconfirmed=True)
        if swing.typed.confirm or not confirm_later:
            swing = confirm(step, matchup, swing)
    breaks = verdict == "image" or is_near_miss(swing, met)
    return conclude(step, matchup, swing, images if breaks else None)


def is_near_miss(swing: Swing, met: bool | None) -> bool:
    return not met and swing.defence is not None and swing.defence - (swing.total or 0) <= NEAR_MISS


def is_concealed(step: Step, matchup: Matchup, swing: Swing) -> bool:
    chance = matchup.miss_chance
    if not chance or (swing.typed.chance or step.dice.named("chance").die(100)) > chance:
        return False
    if matchup.ranged or not (rule := matchup.armed.having("fights blind")):
        return True
    step.say(
        "roll", matchup.attacker, f" rolls the miss chance again: {rule.name}.", topic="numbers"
    )
    return step.dice.named("second chance").die(100) <= chance


def is_fortified(step: Step, matchup: Matchup, swing: Swing) -> bool:
    """Whether its target shrugs off the threat or the precision damage that this hit has."""
    chance = max((ward.amount for ward in wards_of(matchup.target, "fortification")), default=0)
    if not chance or step.dice.named("fortification").die(100) > chance:
        return False
    if threatens(matchup, swing) or any(each.what == PRECISION for each in matchup.dice(swing)):
        why = gm_note(f": fortification, {chance}%")
        step.say("effect", "The blow finds no weak spot on ", matchup.target, why, ".")
    return True


def conclude(step: Step, matchup: Matchup, swing: Swing, image: Effect | None = None) -> Swing:
    if not swing.unconfirmed:
        log_verdict(step, matchup, swing)
    for effect in matchup.awaiting_a_hit if swing.hits and matchup.attack else ():
        flags = tuple(each for each in effect.flags if not each.startswith("awaits a hit"))
        matchup.attacker.replace_effect(replace(effect, flags=flags))
    if image:
        destroy_image(step, matchup.target, image)
    discharges = image and matchup.attack and delivers(matchup.attacker, matchup.attack)
    for effect in matchup.attacker.effects:
        if "ends on attack" in effect.flags or (discharges and "held charge" in effect.flags):
            expire(step, effect.id, [matchup.attacker])
    return swing


def why_futile(matchup: Matchup) -> str | None:
    if matchup.manoeuvre in BY_SIZE and not matchup.ours.facts.has("-1+ sizes smaller"):
        return "it is more than one size larger"
    return cannot_be(matchup.target, matchup.manoeuvre)


def cannot_be(who: Combatant, manoeuvre: str) -> str | None:
    """Why a manoeuvre does nothing to it."""
    if manoeuvre in who.block.immune_to_manoeuvres:
        return f"it is immune to {manoeuvre}"
    return immunity(who, manoeuvre, CONDITION_FROM.get(manoeuvre, manoeuvre))


def destroy_image(step: Step, who: Combatant, images: Effect) -> None:
    left = replace(images, images=images.images - 1)
    who.replace_effect(left)
    step.say("effect", "An image of ", who, f" is destroyed, which leaves {left.images}.")
    if not left.images:
        expire(step, images.id, [who])


def verdict_words(swing: Swing) -> str:
    if swing.attack is None and swing.printed is None and swing.verdict in ("hit", "miss"):
        return "success" if swing.hits else "failure"
    return VERDICTS[swing.verdict] if swing.verdict else ""


def weapon_name(matchup: Matchup, swing: Swing) -> Line:
    """An onlooker sees a sword, and not its magic."""
    attack = matchup.attack
    fine = attack and (attack.enhancement or attack.masterwork)
    return details(
        matchup.attacker, swing.name, otherwise=swing.name.split()[-1] if fine else swing.name
    )


def aim_of(matchup: Matchup, swing: Swing) -> str:
    if matchup.escapes:
        return "break the hold of"
    if swing.name != "grapple" or not matchup.ours.facts.has("held"):
        return swing.name
    return swing.option if swing.option in ("pin", "overpower") else "keep hold of"


def log_verdict(step: Step, matchup: Matchup, swing: Swing) -> Swing:
    attacker, target, figures = matchup.attacker, matchup.target, line()
    if swing.total is not None:
        die = f"d20 [{swing.die}]" if swing.die else "typed"
        working = ", ".join(filter(None, [die, swing.working]))
        name = "CMD" if matchup.attack is None else "touch AC" if matchup.touch else "AC"
        against = "" if swing.defence is None else f" against {name} {swing.defence}"
        second = "" if swing.confirm is None else f", and {swing.confirm} to confirm"
        seen = swing.total if swing.seen_total is None else swing.seen_total
        told = Line(f"{swing.total} ({working}){against}{second}, ", f"{seen} ({die}), ")
        figures = details(attacker, told)
    weapon, reasons = weapon_name(matchup, swing), "; ".join(matchup.reasons)
    die_seen = swing.die if knows_numbers(attacker, gm=False) else None
    if matchup.attack:
        deed = line(" attacks ", target, " with ", weapon)
    else:
        deed = line(f" tries to {aim_of(matchup, swing)} ", target)
    step.say(
        "attack",
        *(attacker, deed, ": ", figures, verdict_words(swing), "."),
        gm_note(reasons and f" ({reasons})"),
        who=target,
        source=attacker,
        die=swing.die,
        verdict=swing.verdict,
        left_out=target.block.yours_to_apply("attacked"),
        shown=Shown(weapon.public or "", swing.verdict or "", die_seen),
    )
    return swing

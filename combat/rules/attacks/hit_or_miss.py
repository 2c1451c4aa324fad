"""Whether a swing hits: the d20, a miss chance, mirror images, and confirming a critical."""

from dataclasses import replace

from combat.rules.attacks.odds import Odds
from combat.rules.commands.step import Step
from combat.rules.effects.durations import expire
from combat.rules.model.combatant import Combatant, Effect
from combat.rules.model.secrecy import Line, as_seen, details, line
from combat.rules.model.swings import Swing, Verdict

NEAR_MISS = 5  # A miss by no more than this destroys an image.
CRITICAL_FOCUS = 4
VERDICTS: dict[Verdict, str] = {
    "hit": "hit",
    "critical": "critical hit",
    "miss": "miss",
    "concealed": "miss, by concealment",
    "image": "hits an image",
}


def judge(step: Step, odds: Odds, swing: Swing, confirm_later: bool = False) -> Swing:
    """Roll what is not typed, and log the verdict. There is none yet where no AC is known.

    With `confirm_later`, a threat is left `unconfirmed` unless its second roll is typed.
    """
    if odds.attack and swing.printed is None:
        return log_verdict(step, odds, replace(swing, verdict="hit"))
    bonus, typed = odds.bonus(swing.printed), swing.typed
    die = typed.die or (step.dice.die(20) if typed.total is None else None)
    total = (die or 0) + (bonus.value or 0) if typed.total is None else typed.total
    parts = bonus.parts[1:] if typed.total is None else ()
    working = ", ".join(f"{name} {amount:+d}" for name, amount in parts)
    swing = replace(
        swing, die=die, total=total, defence=odds.defence, sneak=odds.sneaks, working=working
    )
    if typed.total is None and (seen := as_seen(odds.attacker, gm=False)) is not odds.attacker:
        known = replace(odds, attacker=seen).bonus(swing.printed)
        swing = replace(swing, seen_total=(die or 0) + (known.value or 0))
    met = meets(die, total, swing.defence)
    return swing if met is None else decide(step, odds, swing, met, confirm_later)


def meets(die: int | None, total: int, defence: int | None) -> bool | None:
    if die in (1, 20):
        return die == 20
    return None if defence is None else total >= defence


def decide(step: Step, odds: Odds, swing: Swing, met: bool, confirm_later: bool = False) -> Swing:
    """What comes of a roll that has met the defence, or has not."""
    verdict: Verdict = "hit" if met else "miss"
    images = odds.images
    if odds.manoeuvre in odds.target.block.immune_to_manoeuvres:
        verdict = "miss"
    elif (
        met and odds.miss_chance and (swing.typed.chance or step.dice.die(100)) <= odds.miss_chance
    ):
        verdict = "concealed"
    elif met and images and step.dice.die(images.images + 1) > 1:
        verdict = "image"
    swing = replace(swing, verdict=verdict)
    if verdict == "hit" and threatens(odds, swing):
        swing = replace(swing, unconfirmed=True)
        if swing.typed.confirm or not confirm_later:
            swing = confirm(step, odds, swing)
    if not swing.unconfirmed:
        log_verdict(step, odds, swing)
    short = None if met or swing.defence is None else swing.defence - (swing.total or 0)
    if images and (verdict == "image" or (short is not None and short <= NEAR_MISS)):
        destroy_image(step, odds.target, images)
    for effect in odds.attacker.effects:
        if effect.ends_on_attack:
            expire(step, effect.id, [odds.attacker])
    return swing


def threatens(odds: Odds, swing: Swing) -> bool:
    """A typed total does not tell the die, so it threatens only if its second roll is typed."""
    attack = odds.attack
    if attack is None or odds.target.block.immune_to_criticals:
        return False
    in_range = swing.die >= attack.threat if swing.die else bool(swing.typed.confirm)
    return in_range and bool(attack.has_damage or attack.ability_losses or attack.riders)


def confirming_bonus(odds: Odds, swing: Swing) -> int:
    bonus = (swing.total or 0) - swing.die if swing.die else odds.bonus(swing.printed).value or 0
    return bonus + CRITICAL_FOCUS * ("critical focus" in odds.attacker.block.feats)


def confirm(step: Step, odds: Odds, swing: Swing) -> Swing:
    """Where no AC is known, it stays a plain hit for the GM to change."""
    die = swing.typed.confirm or step.dice.die(20)
    total = die + confirming_bonus(odds, swing)
    verdict: Verdict = "critical" if meets(die, total, swing.defence) else "hit"
    return replace(swing, unconfirmed=False, confirm=total, verdict=verdict)


def destroy_image(step: Step, who: Combatant, images: Effect) -> None:
    left = replace(images, images=images.images - 1)
    who.effects = tuple(left if each.id == images.id else each for each in who.effects)
    step.say("effect", "An image of ", who, f" is destroyed, which leaves {left.images}.")
    if not left.images:
        expire(step, images.id, [who])


def verdict_words(swing: Swing) -> str:
    if swing.attack is None and swing.printed is None and swing.verdict in ("hit", "miss"):
        return "success" if swing.hits else "failure"
    return VERDICTS[swing.verdict] if swing.verdict else ""


def weapon_name(odds: Odds, swing: Swing) -> Line:
    """An onlooker sees a sword, and not its magic."""
    attack = odds.attack
    fine = attack and (attack.enhancement or attack.masterwork)
    return details(
        odds.attacker, swing.name, otherwise=swing.name.split()[-1] if fine else swing.name
    )


def log_verdict(step: Step, odds: Odds, swing: Swing) -> Swing:
    attacker, target, figures = odds.attacker, odds.target, line()
    if swing.total is not None:
        die = f"d20 [{swing.die}]" if swing.die else "typed"
        working = ", ".join(filter(None, [die, swing.working]))
        name = "CMD" if odds.attack is None else "touch AC" if odds.attack.touch else "AC"
        against = "" if swing.defence is None else f" against {name} {swing.defence}"
        second = "" if swing.confirm is None else f", and {swing.confirm} to confirm"
        seen = swing.total if swing.seen_total is None else swing.seen_total
        told = Line(f"{swing.total} ({working}){against}{second}, ", f"{seen} ({die}), ")
        figures = details(attacker, told)
    if odds.attack:
        deed = line(" attacks ", target, " with ", weapon_name(odds, swing))
    else:
        deed = line(f" tries to {swing.name} ", target)
    step.say(
        "attack",
        *(attacker, deed, ": ", figures, verdict_words(swing), "."),
        who=target,
        source=attacker,
        die=swing.die,
        verdict=swing.verdict,
    )
    return swing

"""The outcomes that lay hands on a target: a further swing, a manoeuvre and a hold."""

from combat.rules.effects.holds import holding_attack, let_go, link
from combat.rules.model.combatant import Combatant, Hold
from combat.rules.model.copying import replace
from combat.rules.model.events import Shown
from combat.rules.model.rule.amounts import number_at
from combat.rules.model.rule.traits import Facts
from combat.rules.model.spells.castings import Shot
from combat.rules.model.swings import Situation, Swing, Verdict
from combat.rules.modifiers import status
from combat.rules.outcomes.amounts import RolledOutcome
from combat.rules.outcomes.use import Use
from combat.rules.swings.hit_or_miss import cannot_be, decide, judge
from combat.rules.swings.matchup import Matchup
from combat.rules.swings.records import add_follow_up, set_off_swing
from combat.rules.swings.routines import goes_by

HOLDING_ATTACK = "holding attack"


def offer_manoeuvre(use: Use, who: Combatant, rolled: RolledOutcome) -> None:
    """Its amount is the feet that it moves its target."""
    option = f"{rolled.total} ft." * bool(rolled.total)
    for name in rolled.outcome.what:
        if why := cannot_be(who, name):
            use.step.say("effect", who, f" is safe from a {name}: {why}.", topic="bookkeeping")
        else:
            follow_up(use, Swing(use.caster.id, who.id, name, offered=True, option=option))


def make_attack(use: Use, who: Combatant, rolled: RolledOutcome) -> None:
    """Of "bite or holding attack", the first that it has."""
    for names in rolled.outcome.what:
        found = (swings_called(use.caster, who, name) for name in names.split(" or "))
        for swing in next(filter(None, found), []):
            follow_up(use, swing)


def swings_called(who: Combatant, target: Combatant, name: str) -> list[Swing]:
    """Only a rule's own attack is rolled. Any other just deals its damage."""
    if own := next((each for each in who.block.follow_ups if each.name == name), None):
        return [Swing(who.id, target.id, own.swing_name, 0, n) for n in own.swings or [None]]
    usual = next((each for each in who.block.attacks if goes_by(each, name)), None)
    attack = holding_attack(who, target) if name == HOLDING_ATTACK else usual
    return [Swing(who.id, target.id, attack.swing_name, 0)] if attack else []


def follow_up(use: Use, swing: Swing) -> None:
    """In the attack that set this use off, or else as an attack of its own."""
    about = use.casting.attack
    if about and any(each.id == about[0] for each in use.fight.attacks):
        add_follow_up(use.fight, about, swing)
    elif use.source:
        set_off_swing(use.step, replace(swing, on_the_fallen=True, follows=use.casting.id))


def take_hold(use: Use, who: Combatant, rolled: RolledOutcome) -> None:
    holder, rule, what = use.source, use.rule, rolled.outcome.what
    if holder is None or holder is who or holder.out:
        return
    if not holder.hold_on(who) and (why := cannot_be(who, "grapple")):
        use.step.say("effect", who, f" is not held: {why}.", topic="numbers")
        return
    own = (each for each in holder.block.follow_ups if each.name == rule.name.lower())
    struck = (each for each in holder.block.attacks if any(r.name == rule.name for r in each.rules))
    attack = next(own, None) or next(struck, None)
    hold = Hold(attack.swing_name if attack else rule.name.lower())
    if rule.inner_ac is not None:
        natural = dict(holder.block.ac_bonuses).get("natural", 0)
        ac = number_at(rule.inner_ac, use.figures) or 10 + natural // 2
        hp = number_at(rule.inner_hp or 0, use.figures) or (status.max_hp(holder) or 0) // 10
        hold = replace(hold, ac=ac, hp=max(1, hp))
    link(use.step, holder, who, (what[0], [*what, "grappled"][1]), hold)
    shown = Shown(f"swallows {who.public_name}", sort="swallowing") if who.inside else None
    use.step.say("effect", who, f" is {what[0]} by ", holder, ".", source=holder, shown=shown)


def grapple_check(use: Use, who: Combatant, shot: Shot, ruled: Verdict | None) -> Shot:
    """By one who holds it. In place of keeping the hold, a failure lets go."""
    step, holder = use.step, use.caster
    situation = Situation(bonus=use.casting.attack_bonus)
    matchup = Matchup(use.fight, situation, holder, who, None, "grapple")
    swing = Swing(holder.id, who.id, "grapple", typed=shot.typed, option="overpower")
    swing = judge(step, matchup, swing, ruled=ruled)
    if swing.verdict is None:
        use.change_target(who.id, notes=("CMD unknown: taken as a success",))
        swing = decide(step, matchup, swing, met=True)
    if swing.hits and use.casting.stage == "landing":
        step.occur("manoeuvre", holder, who, Facts.of("grapple"))
    elif not swing.hits and use.rule.time != "free" and holder.hold_on(who):
        let_go(step, holder, who)
    return replace(shot, verdict=swing.verdict, die=swing.die, total=swing.total)

"""Whether a combatant is in the fight, and whether the players know of it."""

from dataclasses import replace

from . import health
from .actions import inability
from .combatant import AbilityLoss, Combatant, OutReason
from .commands import Back, Hide, Out, Reveal
from .naming import introduce
from .order import tied_places
from .refusals import AgainstTheRules
from .state import Fight, Place
from .step import Step

FATES: dict[OutReason, str] = {"dead": "is dead", "captured": "is captured", "fled": "flees"}


def take_out(step: Step, who: Combatant, reason: OutReason) -> None:
    who.out, who.delayed_in, who.readied = reason, None, None
    release(step.fight, who)
    step.say("out", who, f" {FATES[reason]}.")


def release(fight: Fight, who: Combatant) -> None:
    """End its grapples, and any spell that it was casting."""
    for each in fight.combatants.values():
        each.effects = tuple(
            effect
            for effect in each.effects
            if effect.partner != who.id
            and not (each is who and (effect.partner or effect.role == "casting"))
        )


def out(step: Step, command: Out) -> None:
    whom = [w for w in step.find_all(command.who, command.side) if not (command.side and w.out)]
    checked = whom if command.reason == "fled" and not command.overrule else []
    stuck = {w.id: why for w in checked if not w.out and (why := inability(step.fight, w, "flee"))}
    if stuck and (command.who or len(stuck) == len(whom)):
        raise next(iter(stuck.values()))
    for who in whom:
        if who.id in stuck:
            step.say("health", who, " cannot flee, and is left behind.")
        else:
            take_out(step, who, command.reason)


def break_off(step: Step) -> None:
    """Whoever can no longer act loses the spell that it is casting, and lets go of a grapple."""
    fight = step.fight
    for who in fight.combatants.values():
        for effect in who.effects:
            holds = effect.partner and effect.source in (None, who.id)
            if not (holds or effect.role == "casting") or health.can_act(fight.rules, who):
                continue
            for each in who, fight.combatants.get(effect.partner or "", who):
                each.effects = tuple(other for other in each.effects if other.id != effect.id)
            step.say("effect_end", who, " lets go." if holds else " loses the spell.")


def back(step: Step, command: Back) -> None:
    gone = [who for who in step.find_all(command.who, command.side) if who.out]
    if command.side:  # A side that rallies does not raise its dead.
        gone = [who for who in gone if who.out != "dead"]
    if not gone:
        raise AgainstTheRules("Only someone who is out can come back.")
    for who in gone:
        who.out = None
        step.say("back", who, " is back in the fight.")
        if health.is_slain(step.fight.rules, who):
            revive(step, who)


def revive(step: Step, who: Combatant) -> None:
    """Leave it just short of what killed it, or the next change would kill it again."""
    con = health.score(who, "con")
    if con is not None and health.is_spent(who, "con"):
        drain = max(0, (who.stats.con or 0) - max(con, 1))
        others = (loss for loss in who.ability_losses if loss.ability != "con")
        who.ability_losses = (*others, AbilityLoss("con", max(0, con - 1), drain))
    least = 1 - (health.score(who, "con") or 0)
    while who.negative_levels and (health.max_hp(who) or least) < least:
        who.negative_levels -= 1
    who.wounds = max(0, min(who.wounds, (health.max_hp(who) or 0) - least))
    who.stable = least < 0
    step.say("health", who, f" is at {health.hp(who)} hp.", secret=not who.in_party)


def withdraw(fight: Fight, who: Combatant) -> None:
    """Take it from its place and its turn. Effects that it counted down go on counting there."""
    place = fight.place_of(who)
    if not who.waiting:
        # In a readied action of a later round, its upkeep is still to come.
        counted = who.upkept if fight.turn_of(who) else who.came_up
        fight.order.insert(fight.index(place), Place(who.id, count=place.count, came_up=counted))
    place.members = tuple(member for member in place.members if member != who.id)
    if not place.members:
        fight.order = [each for each in fight.order if each is not place]
        fight.waiting = [each for each in fight.waiting if each is not place]
    for turn in fight.turns:
        turn.members = tuple(member for member in turn.members if member != who.id)
    who.delayed_in = who.readied = None
    who.returning = who.surprised = False
    release(fight, who)


def dismiss(step: Step, who: Combatant, how: str = "leaves the fight") -> None:
    fight = step.fight
    step.say("leave", who, f" {how}.", cr=who.stats.cr, xp=who.stats.xp)
    withdraw(fight, who)
    del fight.combatants[who.id]
    for each in fight.combatants.values():
        if each.master == who.id:
            each.master = None
        if each.readied and each.readied.watch and each.readied.watch.who == who.id:
            each.readied = replace(each.readied, watch=None)


def hide(step: Step, command: Hide) -> None:
    for who in step.find_all(command.who, command.side):
        who.hidden, who.until_turn = True, command.until_turn
        step.say("hide", who, " is hidden", " until its turn." if who.until_turn else ".")


def reveal(step: Step, command: Reveal) -> None:
    hidden = [who for who in step.find_all(command.who, command.side) if who.hidden]
    if not hidden:
        raise AgainstTheRules("Only someone who is hidden can be revealed.")
    for who in hidden:
        show(step, who)


def show(step: Step, who: Combatant) -> None:
    for rival in tied_places(step.fight, step.fight.place_of(who)):
        rival.tied = True
    who.hidden = who.until_turn = False
    introduce(step.fight, who)
    step.say("join", who, " joins the fight.")

"""Taking a combatant out of the order."""

from combat.rules.commands.step import Step
from combat.rules.model.combatant import Combatant, OutReason
from combat.rules.model.copying import replace
from combat.rules.model.events import Shown
from combat.rules.model.fight import Fight, Place

FATES: dict[OutReason, str] = {"dead": "is dead", "captured": "is captured", "fled": "flees"}


def take_out(step: Step, who: Combatant, reason: OutReason, fate: str = "") -> None:
    dies = reason == "dead" != who.out
    who.out, who.delayed_in, who.readied = reason, None, None
    release(step.fight, who)
    if dies:
        step.occur("death", who)
    told = f" {fate or FATES[reason]}."
    step.say("out", who, told, shown=Shown(result="fall" * (reason == "dead")))


def release(fight: Fight, who: Combatant) -> None:
    """End its grapples, and any spell that it was casting."""
    for each in fight.combatants.values():
        each.effects = tuple(
            effect
            for effect in each.effects
            if effect.partner != who.id
            and not (each is who and (effect.partner or effect.role == "casting"))
        )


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


def never_fought(fight: Fight, who: Combatant) -> bool:
    """It has yet to arrive, or is unhurt in the round that it came in, as if added by mistake."""
    is_new = who.waiting or not fight.running or who.arrived == fight.round
    return is_new and not (who.wounds or who.nonlethal or who.out)


def dismiss(
    step: Step, who: Combatant, how: str = "leaves the fight", summoned: bool = False
) -> None:
    fight = step.fight
    # A summons or a companion is part of its master's XP.
    if summoned or who.summoned or who.master or never_fought(fight, who):
        step.say("leave", who, f" {how}.")
    else:
        step.say("leave", who, f" {how}.", cr=who.stats.cr, xp=who.stats.xp, creature=who.creature)
    withdraw(fight, who)
    del fight.combatants[who.id]
    for each in fight.combatants.values():
        if each.master == who.id:
            each.master = None
        if each.readied and each.readied.watch and each.readied.watch.who == who.id:
            each.readied = replace(each.readied, watch=None)

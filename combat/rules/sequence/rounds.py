"""What happens between one round and the next."""

from combat.rules.commands.step import Step
from combat.rules.initiative.order import occupied, put_before, recount, remove_place
from combat.rules.initiative.rolling import rebuild_order
from combat.rules.model.secrecy import names
from combat.rules.roster.adding import bring_in

SECONDS = 6


def open_round(step: Step, round: int) -> None:
    fight = step.fight
    fight.round, fight.turns_taken = round, 0
    fight.phase = "round" if round else "surprise"
    fight.marker += 1
    if round:
        step.say("round", f"Round {round}.")
    else:
        step.say("surprise_round", "Surprise round.")
    for wave in [place for place in fight.waiting if place.arrives and place.arrives <= round]:
        bring_in(step, wave, at_the_top=True)


def close_round(step: Step) -> None:
    fight = step.fight
    if not fight.rules.delay_carries:
        lose_delays(step)
    for who in fight.in_order():
        who.surprised = False
        if who.readied and fight.rules.ready_lapses_with_round:
            who.readied = None
            step.say("lapse", who, "’s readied action lapses with the round.")
    fight.seconds += SECONDS


def call_for_initiative(step: Step) -> None:
    """After a surprise round that came before it."""
    step.fight.phase = "initiative"
    step.say("initiative", "Roll for initiative.")
    rebuild_order(step)


def lose_delays(step: Step) -> None:
    fight = step.fight
    places = [p for p in occupied(fight) if any(who.delaying for who in fight.members(p))]
    for place in places:
        for who in fight.members(place):
            who.delayed_in = None
        step.say("lapse", names(fight.members(place)), " delayed too long, and lost the turn.")
    if fight.countless:
        return
    for place in places:
        remove_place(fight, place)
    for place in places:
        count = min(0, place.count or 0)
        recount(fight, place, count, "let a delay run out")
        lower = (p for p in fight.order if not p.is_clock and (p.count or 0) < count)
        put_before(fight, place, next(lower, None))

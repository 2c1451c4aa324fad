"""What the rules allow now, by the same checks that the commands make."""

from dataclasses import dataclass

from . import awareness
from .actions import allowed_costs, opportunities_left
from .combatant import Combatant, Cost
from .delay import cannot_delay, cannot_resume
from .health import can_act
from .lineup import acting
from .phases import cannot_advance
from .prompts import prompts_for
from .ready import cannot_fire, cannot_ready, readiable
from .state import Fight


@dataclass(frozen=True, slots=True)
class Offers:
    end_turn: bool = False
    delay: bool = False
    ready: bool = False
    ready_costs: tuple[Cost, ...] = ()
    resume: tuple[str, ...] = ()
    fire: bool = False
    trigger: bool = False  # a player can ask the GM whether the trigger has happened
    initiative: bool = False
    costs: tuple[Cost, ...] = ()
    opportunity: bool = False


def can_advance(fight: Fight) -> bool:
    return cannot_advance(fight) is None


def can_surprise(fight: Fight) -> bool:
    return awareness.is_open(fight)


def may_roll_initiative(fight: Fight, who: Combatant) -> bool:
    if any(prompt.kind == "initiative" and prompt.who == who.id for prompt in fight.prompts):
        return True
    return fight.phase in ("setup", "initiative") and fight.place_of(who).count is None


def is_asked_to_fire(fight: Fight, who: Combatant) -> bool:
    return any(prompt.kind == "watch" for prompt in prompts_for(fight, {who.id}))


def offers(fight: Fight, who: Combatant, gm: bool = True) -> Offers:
    """Players get no turn controls while a hidden creature acts."""
    if who.waiting or fight.phase in ("camp", "ended"):
        return Offers()
    initiative = may_roll_initiative(fight, who)
    if not fight.running or (fight.turns and not acting(fight, gm)):
        return Offers(initiative=initiative)
    its_turn = fight.is_acting(who)
    ready = its_turn and not cannot_ready(fight, who)
    armed = bool(who.readied) and not cannot_fire(fight, who) and (gm or can_act(fight.rules, who))
    fire = armed and (gm or is_asked_to_fire(fight, who))
    ways = ("next", "now", "top") if fight.phase != "last_call" else ("next",)
    return Offers(
        end_turn=its_turn and can_advance(fight),
        delay=its_turn and not cannot_delay(fight, who),
        ready=ready,
        ready_costs=readiable(fight) if ready else (),
        resume=tuple(w for w in ways if who.delaying and not cannot_resume(fight, who, w)),
        fire=fire,
        trigger=armed and not fire,
        initiative=initiative,
        costs=allowed_costs(fight, who),
        opportunity=opportunities_left(fight, who) > 0,
    )

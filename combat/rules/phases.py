"""The start of a fight, Next, and its end."""

from . import initiative
from .awareness import is_ambush, perceive, starts_flat_footed
from .checks import answer_check
from .commands import End, Next, Start
from .lineup import anyone_could_act
from .order import with_followers
from .prompts import proposed
from .refusals import AgainstTheRules, NotYourTurn, Refusal, WrongPhase
from .scene import Scene
from .state import Fight
from .turns import advance, begin_round, end_round, enter_phase, step_aside


def start(scene: Scene, command: Start) -> None:
    fight = scene.fight
    if fight.phase != "setup":
        raise WrongPhase("The fight has already started.")
    if scene.rules.surprise == "before_initiative":
        _roll_perception(scene)
    for who in fight.in_order():
        who.flat_footed = starts_flat_footed(fight, who)
    enter_phase(scene, "initiative")
    if scene.rules.surprise == "before_initiative" and _settle_ambush(fight):
        scene.say("start", "The fight begins.")
        initiative.order_for_ambush(fight)
        begin_round(scene, 0)
        advance(scene)
    else:
        scene.say("start", "The fight begins. Roll initiative.")


def _roll_perception(scene: Scene) -> None:
    for prompt in scene.withdraw(lambda prompt: prompt.kind == "perception"):
        perceive(scene, scene.fight.combatants[prompt.who])


def _settle_ambush(fight: Fight) -> bool:
    """If everybody is surprised, nobody sits out."""
    if is_ambush(fight):
        return True
    for who in fight.in_order():
        who.surprised = False
    return False


def cannot_advance(fight: Fight) -> Refusal | None:
    if not fight.running and fight.phase != "initiative":
        return WrongPhase("There are no turns until the fight has started.")
    if not anyone_could_act(fight):
        return AgainstTheRules("Nobody could take a turn. Bring someone back, or end the fight.")
    return None


def next_turn(scene: Scene, command: Next) -> None:
    fight = scene.fight
    if refusal := cannot_advance(fight):
        raise refusal
    if command.who:
        who = scene.present(command.who)
        if not fight.is_acting(who):
            raise NotYourTurn("It is not ", who, "'s turn.")
        for each in [each for each in with_followers(fight, who) if fight.is_acting(each)]:
            step_aside(scene, each)
        return
    _let_pass(scene)
    if fight.turns:
        for who in fight.members(fight.turns[-1]):
            step_aside(scene, who)
        return
    if fight.phase == "initiative":
        _roll_perception(scene)
        initiative.collect(scene, ask=False)
        ambush = _settle_ambush(fight) and scene.rules.surprise == "after_initiative"
        begin_round(scene, 0 if ambush else 1)
    elif fight.phase == "last_call":
        end_round(scene)
    advance(scene)


def _let_pass(scene: Scene) -> None:
    """Close what was left unanswered. Damage that waits on a save still lands."""
    fight = scene.fight
    # What an interrupt has suspended is taken up again when it ends.
    waits = ("perception", "watch", "held", "dying", "repeated_save")
    for prompt in scene.withdraw(lambda prompt: prompt.kind not in waits):
        who = fight.combatants[prompt.who]
        if prompt.blow:
            answer_check(scene, prompt)
        elif prompt.proposal:
            scene.say("proposal", who, "'s ", proposed(fight, prompt.proposal), " is let pass.")


def end(scene: Scene, command: End) -> None:
    fight = scene.fight
    _let_pass(scene)
    fight.turns, fight.prompts, fight.held = [], (), ()
    for who in fight.combatants.values():
        who.delayed_in = who.readied = None
        who.surprised = who.flat_footed = False
        who.effects = tuple(e for e in who.effects if e.conditions != ("flat-footed",))
    enter_phase(scene, "ended")
    scene.say("end", "The fight is over.")

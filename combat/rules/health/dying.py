"""Falling, dying and death."""

from dataclasses import dataclass

from combat.rules.checks import RollQuestion
from combat.rules.commands.step import Step
from combat.rules.initiative.leaving import take_out
from combat.rules.model.combatant import Combatant
from combat.rules.model.dice import Rolled
from combat.rules.model.events import Shown
from combat.rules.model.fight import Fight
from combat.rules.model.rule.active import ActiveRule
from combat.rules.model.secrecy import details
from combat.rules.modifiers import status
from combat.rules.modifiers.numbers import Modifiers
from combat.rules.modifiers.status import Health

DYING_DC = 10


@dataclass(frozen=True)
class DyingCheck(RollQuestion):
    kind = "dying"
    dc_is_known = True

    @property
    def title(self) -> str:
        return "Constitution to stabilise"

    def modifier(self, fight: Fight, of: Modifiers) -> int:
        return of.ability_modifier("con") + min(0, status.hp(fight.combatants[self.who]) or 0)

    def succeeds(self, rolled: Rolled) -> bool:
        return rolled.natural == 20 or super().succeeds(rolled)

    def outcome(self, step: Step, who: Combatant, made: bool) -> None:
        who.stable = made
        if made:
            update_health(step, who, "dying")
        else:
            lose_a_point(step, who, "dying")

    def stands(self, fight: Fight) -> bool:
        return status.health(fight.rules, fight.combatants[self.who]) == "dying"


def lose_a_point(step: Step, who: Combatant, was: Health, cause: ActiveRule | None = None) -> None:
    who.wounds += 1
    told = f" loses 1 hp: {cause.name}." if cause else " loses 1 hp."
    step.say("damage", who, told, amount=1, shown=Shown(amount=1), topic="numbers")
    update_health(step, who, was)


def ask_dying_check(step: Step, who: Combatant) -> None:
    """Only those who keep their turns while dying make it, and none who fights on."""
    rules = step.fight.rules
    if status.health(rules, who) != "dying":
        return
    of = Modifiers(rules, who)
    if cause := of.having("keeps dying"):
        lose_a_point(step, who, "dying", cause)
    elif (who.is_player_character or not rules.skip_fallen) and not of.has("fights on"):
        step.ask(DyingCheck(step.dice.new_id(), who.id, dc=DYING_DC))


def pay_for_strain(step: Step, before: Fight) -> None:
    """For a standard action that was begun below 0 hit points, by the command that has just run."""
    fight = step.fight
    for who in fight.members(fight.turns[-1]) if fight.turns else ():
        was = before.combatants.get(who.id, who)
        if who.spent.costs.count("standard") > was.spent.costs.count("standard"):
            state = status.by_wounds(fight.rules, who)
            is_low = state in ("dying", "stable") and (status.hp(was) or 0) < 0
            if is_low and (cause := Modifiers(fight.rules, who).having("strains itself")):
                lose_a_point(step, who, state, cause)


def update_health(step: Step, who: Combatant, was: Health) -> None:
    """Announce what a change of hit points has made of it."""
    rules, most = step.fight.rules, status.max_hp(who)
    if not rules.has_dying and most is not None:
        who.wounds = min(who.wounds, max(0, most))
    who.stable &= (status.hp(who) or 0) < 0
    if was != "dead" and status.is_slain(rules, who):
        die_or_escape(step, who)
    elif (now := status.by_wounds(rules, who)) != was:
        state = " is back on its feet." if now == "up" else f" is {now}."
        if now in ("dying", "stable") and (cause := Modifiers(rules, who).having("fights on")):
            state = f" is {now}, but fights on: {cause.name}."
        seen = " is down." if status.is_down(rules, who) else None
        told = details(who, state, otherwise=seen or "")
        shown = Shown(result="fall") if seen else None
        step.say("health", who, told, shown=shown, topic="deed" if seen else "numbers")


def die_or_escape(step: Step, who: Combatant) -> None:
    """A way of escape counts whether or not it is switched on."""
    ways = (rule for _, rule in who.block.features_with("escapes at 0"))
    if (way := next(ways, None)) is None or (status.hp(who) or 0) > 0:
        take_out(step, who, "dead")
        return
    who.wounds = status.max_hp(who) or 0
    if who.out != "fled":
        take_out(step, who, "fled", f"escapes in {way.name.lower()}")


def put_in_state(step: Step, who: Combatant, state: str) -> None:
    """Make it dead, drained, dying, stable or disabled, as near as its hit points allow."""
    was, left = status.by_wounds(step.fight.rules, who), status.hp(who)
    if was == "dead":
        return
    if state == "dead":
        take_out(step, who, "dead")
    elif state == "energy drained":
        who.negative_levels += 1
        step.say("ability", who, " gains a negative level.", topic="numbers")
        update_health(step, who, was)
    elif left is not None:
        wanted = {"dying": min(left, -1), "disabled": 0}.get(state, left)
        who.wounds, who.stable = who.wounds + left - wanted, state == "stable"
        update_health(step, who, was)

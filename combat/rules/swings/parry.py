"""Parrying a swing with an attack roll of one's own, and the riposte that it earns."""

from dataclasses import dataclass
from typing import cast

from combat.rules.actions import economy
from combat.rules.actions.declaring import Declared
from combat.rules.checks import working
from combat.rules.commands.base import OwnCommand
from combat.rules.commands.discovery import commands_of
from combat.rules.commands.step import Step
from combat.rules.effects.counters import uses_left
from combat.rules.model.combatant import Combatant
from combat.rules.model.fight import Fight, Ruling
from combat.rules.model.question import Question, Reply, Wording
from combat.rules.model.secrecy import details, in_sight, name_for
from combat.rules.model.swings import Situation
from combat.rules.modifiers.in_force import d20_of
from combat.rules.swings.matchup import Matchup
from combat.rules.swings.routines import choose_attack

PARRY = " parry"  # after a swing's key, in the ruling that declares one
A_SIZE_LARGER = -2


def parries(step: Step, matchup: Matchup, total: int, declared: Ruling) -> bool:
    """It is rolled as the swing is, so nothing that the swing would do bears on it."""
    fight, who, foe = step.fight, matchup.target, matchup.attacker
    if not economy.opportunities_left(fight, who):
        step.say("roll", who, " has no attack of opportunity to parry with.")
        return False
    who.opportunities_used += 1
    attack = choose_attack(who, None, melee=True)[1]
    ours = Matchup(fight, Situation(opportunity=True), who, foe, attack)
    larger = max(0, -ours.ours.facts.figures["sizes smaller"])
    bonus = (ours.bonus(next(iter(attack.bonuses), 0)).value or 0) + A_SIZE_LARGER * larger
    die = declared.die or d20_of(who, step.dice.named("parry"))
    rolled = step.dice.check(bonus + (declared.amount or 0), declared.total, die)
    made = rolled.total > total
    figures = details(who, " ", working(rolled, rolled))
    step.say("roll", who, " rolls", figures, f" to parry, and {'succeeds' if made else 'fails'}.")
    if made:
        id = step.dice.named("riposte").new_id()
        step.ask(Riposte(id, who.id, not in_sight(foe), about=foe.id))
    return made


def has_a_point_left(who: Combatant) -> bool:
    own = (feature for feature, _ in who.block.features_with("parries"))
    return any(each.uses is None or uses_left(who, each.counter, each.uses) for each in own)


@dataclass(frozen=True, kw_only=True)
class Riposte(Question):
    kind = "riposte"

    about: str  # the id of whoever was parried

    def wording(self, fight: Fight, gm: bool) -> Wording:
        who, foe = fight.combatants[self.who], fight.combatants[self.about]
        text = f"{who.called(gm)} has parried {name_for(foe, gm)}. Riposte, if it is in reach?"
        return Wording(text, yes="Riposte", no="No", changes="die", note="An immediate action.")

    def answer(self, step: Step, reply: Reply) -> None:
        if not reply.accept:
            return
        economy.take(step.fight, step.fight.combatants[self.who], "immediate", reply.overrule)
        roll = {"die": reply.die, "total": reply.total}
        real = {"rolls": [roll], "real_dice": True} if any(roll.values()) else {}
        # One melee swing outside the attack action, as an attack of opportunity is.
        attack = {"type": "attack", "who": self.who, "target": self.about, "opportunity": True}
        command = commands_of(OwnCommand).validate_python(
            attack | real | {"propose": reply.by_player}
        )
        cast(Declared, command).carry_out(step, None)

    def stands(self, fight: Fight) -> bool:
        who, foe = fight.combatants[self.who], fight.combatants.get(self.about)
        is_free = not economy.objection(fight, who, "immediate")
        return foe is not None and not foe.out and is_free and has_a_point_left(who)

    def lapses(self, fight: Fight, everyones: bool) -> bool:
        return True

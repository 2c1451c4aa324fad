"""Following a foe's 5-foot step with one's own."""

from dataclasses import dataclass

from combat.rules.actions import economy
from combat.rules.board import grid
from combat.rules.board.threats import feet_between
from combat.rules.board.tokens import body_of, fits, seen_tokens
from combat.rules.commands.step import Step
from combat.rules.model import secrecy
from combat.rules.model.combatant import Combatant
from combat.rules.model.fight import Fight, Square
from combat.rules.model.question import Question, Reply, Wording


@dataclass(frozen=True, kw_only=True)
class FollowQuestion(Question):
    kind = "follow"

    about: str  # the id of whoever stepped away
    feat: str

    def wording(self, fight: Fight, gm: bool) -> Wording:
        who, other = fight.combatants[self.who], fight.combatants[self.about]
        text = f"{secrecy.name_for(other, gm)} steps away from {who.called(gm)}."
        return Wording(text, yes=self.feat, no="Stay")

    def answer(self, step: Step, reply: Reply) -> None:
        fight = step.fight
        who, other = fight.combatants[self.who], fight.combatants[self.about]
        if reply.accept and (square := square_beside(fight, who, other)):
            economy.take(fight, who, "immediate", reply.overrule)
            who.at = square
            step.say("act", who, " follows with a 5-foot step.", topic="position")

    def stands(self, fight: Fight) -> bool:
        who, other = fight.combatants[self.who], fight.combatants.get(self.about)
        return other is not None and square_beside(fight, who, other) is not None

    def lapses(self, fight: Fight, everyones: bool) -> bool:
        return True


def square_beside(fight: Fight, who: Combatant, other: Combatant) -> Square | None:
    """A free one that a step reaches, if it is not beside the other already."""
    if not (fight.board and who.at) or (feet_between(fight, who, other) or 0) <= grid.FEET:
        return None
    if economy.objection(fight, who, "immediate"):
        return None
    taken = [body_of(each) for each in seen_tokens(fight, gm=False) if each is not who]
    steps = sorted(((x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)), key=all)  # straight ones first
    for square in ((who.at[0] + x, who.at[1] + y) for x, y in steps):
        body = body_of(who).at(square)
        is_free = fits(fight.board, body) and not any(grid.overlap(body, each) for each in taken)
        if is_free and grid.distance(body, body_of(other), fight.rules.diagonals) <= grid.FEET:
            return square
    return None


def offer_to_follow(step: Step, who: Combatant, start: Square) -> None:
    """To the foes who were beside it before its step from `start`."""
    fight, was = step.fight, body_of(who).at(start)
    for foe in (each for each in seen_tokens(fight, gm=True) if each.side != who.side):
        feat = next((rule.name for _, rule in foe.block.features_with("follows a step")), None)
        is_near = feat and grid.distance(body_of(foe), was, fight.rules.diagonals) <= grid.FEET
        if feat and is_near and secrecy.in_sight(who) and square_beside(fight, foe, who):
            step.ask(FollowQuestion(step.dice.new_id(), foe.id, about=who.id, feat=feat))

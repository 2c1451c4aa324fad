"""The command that makes a combat manoeuvre."""

from typing import TYPE_CHECKING, Annotated, Literal

from combat.rules.actions.action_log import require_a_round
from combat.rules.attacks.attacking import AttackCommand
from combat.rules.board.threats import threatening
from combat.rules.commands.step import Step
from combat.rules.data import MANOEUVRE_KINDS
from combat.rules.effects.holds import cost_of_grappling
from combat.rules.model.copying import replace
from combat.rules.model.fields import AnyCase
from combat.rules.model.fight import Held
from combat.rules.model.number_types import Face, Number
from combat.rules.model.refusals import NoSuchAction, uphold
from combat.rules.model.rule.traits import Facts, manoeuvre_traits
from combat.rules.model.swings import Swing, Typed
from combat.rules.modifiers.in_force import has_flag
from combat.rules.swings.records import aimed

if TYPE_CHECKING:
    ManoeuvreKind = str
else:
    ManoeuvreKind = Literal[MANOEUVRE_KINDS]


class Manoeuvre(AttackCommand):
    """CMB against CMD, as a standard action. A trip makes prone, and a grapple links the two."""

    type: Literal["manoeuvre"] = "manoeuvre"
    kind: Annotated[ManoeuvreKind, AnyCase]
    option: Literal["pin", "damage", "reverse"] | None = None
    """For a grapple. The holder's check keeps the hold, and the held one's breaks it."""
    die: Face | None = None
    total: Number | None = None

    def run(self, step: Step) -> None:
        require_a_round(step)
        who, target = step.find(self.who), step.find(self.target)
        settled = self.changed(who=who.id, target=target.id)
        settled.swing(step)
        traits = Facts.of(*manoeuvre_traits(self.kind))
        holding = self.kind == "grapple" and any(each.partner == target.id for each in who.effects)
        if not holding and has_flag(who, "no such manoeuvre", traits):
            uphold(NoSuchAction(who, f" is not solid enough to {self.kind}."), self.overrule)
        keeps = self.kind == "grapple" and who.hold_on(target)
        self.pay(step, who, cost_of_grappling(who, target) if keeps else None)
        practised = holding or has_flag(who, "provokes nothing", traits)
        provoked = [each for each in threatening(step.fight, who) if each is target]
        settled.declare(step, [who], "attack", () if practised else provoked)

    def carry_out(self, step: Step, held: Held | None) -> None:
        """Damage from the attack of opportunity that it provoked is a penalty on the roll."""
        hurt = held.damage if held and not held.interrupted else 0
        self.begin(step, [self.swing(step)], replace(self.situation(), bonus=self.bonus - hurt))

    def swing(self, step: Step) -> Swing:
        swing = Swing(
            step.find(self.who).id,
            "",
            self.kind,
            typed=Typed(self.die, self.total),
            option=self.option or "",
        )
        return aimed(step.fight, swing, step.find(self.target))

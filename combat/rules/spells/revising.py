"""The GM's last word on a casting."""

from typing import Literal, Self

from pydantic import model_validator

from combat.rules.commands.base import Correction
from combat.rules.commands.fields import Who
from combat.rules.commands.step import Step
from combat.rules.model.copying import replace
from combat.rules.model.fields import Name, Points
from combat.rules.model.fight import Ruling
from combat.rules.model.number_types import Face, Number
from combat.rules.model.refusals import AgainstTheRules, Unknown
from combat.rules.model.secrecy import gm_note
from combat.rules.model.spells.castings import Stop
from combat.rules.outcomes.amounts import HIT_POINTS
from combat.rules.outcomes.use import Use

STOPS: tuple[Stop, ...] = ("unaffected", "missed", "resisted")  # in the order in which they are met


class ReviseSpell(Correction):
    """Change what a spell, an ability or a trap did, until the turn ends. Its dice stand."""

    type: Literal["revise_spell"] = "revise_spell"
    casting: Name
    """The casting's id."""
    who: Who | None = None
    """A target. With none, only `amount` can be given."""
    stopped: bool | None = None
    """False lets it past the miss, spell resistance or immunity that stopped it; true stops it."""
    saved: bool | None = None
    die: Face | None = None
    """Another face for its attack roll, or for a dispel's check."""
    total: Number | None = None
    """Another total for its save; of several, the last."""
    amount: Points | None = None
    """What the target takes or regains, past all defences. With no target, the whole roll."""

    @model_validator(mode="after")
    def _something(self) -> Self:
        verdict = any(each is not None for each in (self.stopped, self.saved, self.die, self.total))
        if self.amount is None and not verdict:
            raise ValueError("Give `stopped`, `saved` or an `amount`.")
        if verdict and not self.who:
            raise ValueError("Say `who` the verdict is for.")
        return self

    def run(self, step: Step) -> None:
        use, fight = Use(step, self.casting), step.fight
        if use.casting.stage not in ("proposed", "landing"):
            raise AgainstTheRules("That spell has yet to go off.")
        self.require_replay(step, self.casting)
        amount = None if self.amount is None else max(0, step.dice.roll(self.amount).total)
        unseen = use.casting.secret or not use.caster.visible
        if self.who is None:
            told = use.name, gm_note(f": {amount} in all"), "."
            step.say("revision", "The GM rules on ", *told, secret=unseen)
            fight.rule_on(Ruling(self.casting, amount=amount))
            return
        who = step.find(self.who)
        if all(each is not who for each in use.present()):
            raise Unknown(who, " is not a target of that spell.")
        checks = any(each.does in ("dispelling", "spell breaking") for each in use.rule.outcomes)
        if self.die and not (use.rule.attack or checks):
            raise AgainstTheRules("That has no attack roll or check. Give its save as `total`.")
        if self.die and any(s.verdict and s.total is None for s in use.target(who.id).shots):
            raise AgainstTheRules("A hit delivered that spell. Change the die of that attack.")
        if self.total is not None and not use.rule.saving_throw:
            raise AgainstTheRules("That allows no save.")
        step.say(
            "revision", "The GM rules on what ", use.name, " does to ", who, ".", secret=unseen
        )
        fight.rule_on(self.ruling(use, use.ruling(who), amount))

    def ruling(self, use: Use, earlier: Ruling, amount: int | None) -> Ruling:
        rule, target = use.rule, use.target(earlier.part)
        if self.stopped or self.die:
            return replace(
                earlier, stopped=self.stopped, die=self.die or earlier.die, amount=amount
            )
        saved = earlier.saved if self.saved is None and self.total is None else self.saved
        only_hit_points = rule.is_blank and all(each.does in HIT_POINTS for each in rule.outcomes)
        if amount is not None and saved is None and target.saved is None and only_hit_points:
            saved = False  # Nothing hangs on the save any more.
        # A repeated save is asked for before the turn begins, and making it can take that turn.
        was_answered = target.save_total is not None or earlier.on_answer
        works = self.stopped is False or (self.saved is False and not rule.saving_throw)
        return replace(
            earlier,
            stopped=False if target.stopped or works else earlier.stopped,
            still_to_pass=self.still_to_pass(earlier, target.stopped),
            saved=saved,
            on_answer=use.casting.cause == "repeated_save" and was_answered,
            total=earlier.total if self.total is None else self.total,
            amount=amount,
        )

    def still_to_pass(self, earlier: Ruling, stop: Stop | None) -> tuple[Stop, ...]:
        """Only what stopped it is lifted. A word on its save or amount also lifts what follows."""
        if stop is None:
            return earlier.still_to_pass
        stops = earlier.still_to_pass if earlier.stopped is False else STOPS
        goes_through = any(each is not None for each in (self.saved, self.total, self.amount))
        lifted = STOPS[STOPS.index(stop) :] if goes_through else (stop,)
        return tuple(each for each in stops if each not in lifted)

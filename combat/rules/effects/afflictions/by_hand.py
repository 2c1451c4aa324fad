"""The GM's own hand with a poison or a disease."""

from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import model_validator

from combat.rules.commands.base import AboutSeveral
from combat.rules.commands.fields import AnyCase, LongText, Name, Total, Who
from combat.rules.commands.step import Step
from combat.rules.effects.afflictions.common import COMMON_AFFLICTIONS
from combat.rules.effects.afflictions.course import expose
from combat.rules.model.combatant import Combatant
from combat.rules.model.number_types import Natural
from combat.rules.model.refusals import Immune, Unknown
from combat.rules.model.stat_block.affliction import Affliction
from combat.rules.modifiers.immunities import immunity


class Afflict(AboutSeveral):
    """Expose to a poison, a disease or a curse, which then runs by itself."""

    type: Literal["afflict"] = "afflict"
    name: Name | None = None
    """One that `source` has, or a common one such as `Drow poison`. With `text`, any name."""
    source: Who | None = None
    """The creature that it comes from. With no `name`, it is that creature's first."""
    text: LongText = ""
    """As stat blocks print it: `Fort DC 14; frequency 1/round for 4 rounds; effect 1d2 Str`."""
    kind: Annotated[Literal["poison", "disease", "curse"], AnyCase] | None = None
    """By default, what its name or its frequency suggests."""
    dc: Natural | None = None
    """In place of the printed one."""
    total: Total | None = None
    """Of the first save. Otherwise the party is asked, and others roll."""
    secret: bool = False
    """Its saves are rolled unseen, and players learn only of the harm."""
    overrule: bool = False
    """It reaches the immune too."""

    @model_validator(mode="after")
    def _says_which(self) -> Self:
        if not (self.name or self.source or self.text):
            raise ValueError("Say which poison or disease it is.")
        return self

    def run(self, step: Step) -> None:
        victims, source = step.find_all(self.who), step.find(self.source) if self.source else None
        given = self.model_dump(include={"kind", "dc"}, exclude_none=True)
        affliction = replace(self.affliction(step, source), **given)
        reasons = [immunity(who, affliction.kind) for who in victims]
        if all(reasons) and not self.overrule:
            raise Immune(victims[0], f" is not affected: {reasons[0]}.")
        how = self.model_dump(include={"total", "secret", "overrule"})
        for who in victims:
            told = f" is exposed to {affliction.name}."
            step.say("effect", who, told, topic="bookkeeping")
            expose(step, who, affliction, source, **how)

    def affliction(self, step: Step, source: Combatant | None) -> Affliction:
        if self.text:
            return step.lookup.read_affliction(self.name or "", self.text)
        name = (self.name or "").lower()
        own = source.block.afflictions if source else ()
        fitting = (each for each in own if name in ("", each.name.lower(), each.kind))
        if found := next(fitting, None) or COMMON_AFFLICTIONS.get(name):
            return found
        if source and not name:
            raise Unknown(source, "’s stat block gives no poison or disease. Pick or type one.")
        raise Unknown(f"There is no poison or disease called “{self.name}”. Type its figures.")

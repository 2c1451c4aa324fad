"""Summoning a creature from the bestiary."""

from typing import Literal

from combat.rules.actions.economy import require_able
from combat.rules.commands.base import AboutOne, Command
from combat.rules.commands.sender import Sender
from combat.rules.commands.step import Step
from combat.rules.model.combatant import Combatant
from combat.rules.model.fields import Length, Model, Name
from combat.rules.model.refusals import AgainstTheRules, NotAllowed
from combat.rules.model.spells.castings import Summons
from combat.rules.modifiers.templates import PLANAR, templated_name
from combat.rules.roster.adding import Add
from combat.rules.roster.summon_tables import SummonSpell
from combat.rules.roster.templating import Templates


class SummonFields(Model):
    creature: Name | None = None
    """The name or the id of the one to summon. A player can have only what the campaign allows."""
    count: Length | None = None
    """How many come. By default one, or as many as the spell says."""
    templates: Templates = ()

    def summons(self, step: Step, by_player: bool, spell: SummonSpell | None = None) -> Summons:
        step.in_a_fight()
        if by_player and not set(self.templates) <= set(PLANAR):
            raise NotAllowed(f"A summons can be {' or '.join(PLANAR)}. Ask the GM for the rest.")
        found = step.lookup.summonable(self.creature or "", allowed_only=by_player)
        count = spell.calls(found.levels) if spell else 1
        if spell and count is None:
            raise AgainstTheRules(f"{spell.name} cannot call that creature.")
        name = templated_name(found.name, self.templates)
        return Summons(found.reference, name, found.stats, self.templates, self.count or count or 1)


class Summon(SummonFields, AboutOne):
    """Summon from the bestiary, with no spell. It acts with `who`, and is on their side."""

    type: Literal["summon"] = "summon"
    creature: Name
    """Its name or its id. A player can have only what the campaign allows."""
    rounds: Length | None = None
    """How long it stays. By default, for good."""
    casting: bool = False
    """It takes a round, and arrives just before the next turn of `who`."""
    allowed_only: bool = False
    """Choose only as a player can."""

    def run(self, step: Step) -> None:
        summons = self.summons(step, self.allowed_only)
        call_up(step, step.find(self.who), summons, self.rounds, self.casting)

    def for_player(self, sender: Sender) -> Command:
        master = sender.own(self.who)
        require_able(sender.fight, master, "summon anything")
        return self.changed(who=master.id, allowed_only=True)


def call_up(
    step: Step, master: Combatant, summons: Summons, rounds: int | str | None, casting: bool = False
) -> list[Combatant]:
    """Gives those who were added."""
    before = step.fight.added
    Add.of(
        summons.name,
        summons.stats,
        creature=summons.creature,
        templates=summons.templates,
        count=summons.count,
        master=master.id,
        rounds=rounds,
        casting=casting,
    ).run(step)
    return [who for who in step.fight.combatants.values() if who.joined > before]

"""Summoning a creature from the bestiary."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import AfterValidator

from combat.rules.actions.economy import require_able
from combat.rules.commands.base import AboutOne, Command
from combat.rules.commands.fields import Length, Name, Word
from combat.rules.commands.lookup import Summoned
from combat.rules.commands.sender import Sender
from combat.rules.commands.step import Step
from combat.rules.model.combatant import Bonus, Combatant, Effect
from combat.rules.model.number_types import Positive
from combat.rules.model.refusals import AgainstTheRules, NotAllowed
from combat.rules.model.stat_block.spell_list import spell_key
from combat.rules.modifiers.templates import PLANAR, templated_name
from combat.rules.roster.adding import Add
from combat.rules.roster.summon_tables import SUMMON_SPELLS, SummonSpell
from combat.rules.roster.templating import Templates

AUGMENTED = Effect(
    "",
    "Augment Summoning",
    bonuses=(Bonus("str", 4, "enhancement"), Bonus("con", 4, "enhancement")),
)


def _a_summon_spell(name: str) -> str:
    if spell_key(name) not in SUMMON_SPELLS:
        raise ValueError("Give summon monster or summon nature's ally, from I to IX.")
    return spell_key(name)


class Summon(AboutOne):
    """Summon a creature from the bestiary. It acts with `who`, and on their side."""

    type: Literal["summon"] = "summon"
    creature: Name
    """Its name or its id. A player can have only what the campaign allows."""
    spell: Annotated[Word, AfterValidator(_a_summon_spell)] | None = None
    """Such as `summon monster iii`, which says how many come and for how long."""
    caster_level: Positive | None = None
    count: Length | None = None
    rounds: Length | None = None
    """With neither this nor a `spell`, it stays."""
    templates: Templates = ()
    casting: bool | None = None
    """It arrives just before the next turn of `who`, as a spell's does if cast in their turn."""
    allowed_only: bool = False
    """Choose only among what the campaign allows. It is always so for a player."""

    def run(self, step: Step) -> None:
        step.in_a_fight()
        caster, spell = step.find(self.who), SUMMON_SPELLS.get(self.spell or "")
        creature = step.lookup.summonable(self.creature, self.allowed_only)
        first = step.fight.added
        Add.of(
            templated_name(creature.name, self.templates),
            creature.stats,
            creature=creature.reference,
            master=caster.id,
            templates=self.templates,
            count=self.how_many(spell, creature),
            rounds=self.rounds or (spell and (self.caster_level or caster_level(caster, spell))),
            casting=bool(spell and step.fight.is_acting(caster))
            if self.casting is None
            else self.casting,
        ).run(step)
        if spell and "augment summoning" in caster.block.feats:
            augmented = replace(AUGMENTED, id=step.dice.new_id(), source=caster.id)
            for who in step.fight.combatants.values():
                who.effects += (augmented,) if who.joined > first else ()

    def how_many(self, spell: SummonSpell | None, creature: Summoned) -> int | str:
        count = spell.calls(creature.levels) if spell else 1
        if spell and count is None:
            raise AgainstTheRules(f"{spell.name} cannot call that creature.")
        return self.count or count or 1

    def for_player(self, sender: Sender) -> Command:
        caster = sender.own(self.who)
        require_able(sender.fight, caster, "summon anything")
        if not set(self.templates) <= set(PLANAR):
            raise NotAllowed("A summons can be celestial or fiendish. Ask the GM for the rest.")
        return self.changed(who=caster.id, allowed_only=True)


def caster_level(caster: Combatant, spell: SummonSpell) -> int:
    """That of the list with the spell. Or else its own level, and at least what the spell needs."""
    lists = (each for each in caster.block.spell_lists if spell.key in {s.key for s in each.spells})
    printed = next((each.caster_level for each in lists), None)
    level = printed or max(caster.stats.level or caster.stats.hit_dice or 1, 2 * spell.level - 1)
    return max(1, level - caster.negative_levels)

"""Healing the party from a wand, once the fighting is over."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from combat.rules.actions import economy
from combat.rules.commands.base import Command, OwnCommand
from combat.rules.commands.fields import Several
from combat.rules.commands.sender import Sender
from combat.rules.commands.step import Step
from combat.rules.data import SPELLS
from combat.rules.effects.items import set_count, what_is_left
from combat.rules.health.healing import cure_takes, restore, stop_bleeding
from combat.rules.model import limits
from combat.rules.model.combatant import Combatant
from combat.rules.model.fields import Name
from combat.rules.model.fight import Fight
from combat.rules.model.refusals import AgainstTheRules, NoSuchAction, Unknown, uphold
from combat.rules.model.rule.amounts import number_at
from combat.rules.model.rule.form import Outcome
from combat.rules.model.wording import counted, listed
from combat.rules.modifiers import status
from combat.rules.modifiers.facts import facts_of, figures_of
from combat.rules.modifiers.wards import resisting_cures
from combat.rules.sequence.passing_time import Passage, pass_time, stopped_time
from combat.rules.spells.repertoire import Castable, spells_in_items


def cures_in(entry: Castable) -> list[Outcome]:
    rule = SPELLS.get(entry.key)
    outcomes = rule.outcomes if rule and rule.harmless else ()
    return [each for each in outcomes if each.does == "healing"]


def healing_items(who: Combatant) -> list[Castable]:
    """Those with a use left: wands first, and the weakest first."""
    found = [each for each in spells_in_items(who) if cures_in(each) and each.left(who)]
    return sorted(found, key=lambda it: (not it.name.startswith("wand"), SPELLS[it.key].level))


def hurt(who: Combatant) -> int:
    return 0 if who.out else max(who.wounds, who.nonlethal)


class HealUp(OwnCommand):
    """Spend a wand's charges until the wounded are whole. Between fights, each takes a round."""

    type: Literal["heal_up"] = "heal_up"
    name: Name | None = None
    """A wand, or potions or scrolls, that `who` carries. By default, the weakest wand."""
    targets: Several = ()
    """By default, all its side but those whose wounds resist cures. The worst off come first."""
    overrule: bool = False
    """Although foes are still standing."""

    def for_player(self, sender: Sender) -> Command:
        return self.changed(who=sender.own(self.who).id, targets=sender.ids(self.targets))

    def run(self, step: Step) -> None:
        fight, who = step.fight, step.find(self.who)
        wanted = (self.name or "").lower()
        entry = next((each for each in healing_items(who) if wanted in ("", each.name)), None)
        if entry is None or entry.item is None:
            raise Unknown(who, f" has no {self.name or 'wand'} to heal with.")
        uphold(still_fighting(fight, who), self.overrule)
        uphold(economy.inability(fight, who, "do that"), self.overrule)
        allies = [each for each in step.find_all((), who.side) if each.visible == who.visible]
        whom = [each for each in allies if not self.targets or each in step.find_all(self.targets)]
        # One tap must not empty the wand on checks that fail.
        hardest = level_of(entry) + (20 if self.targets else 1)
        hard = [each for each in whom if any(dc > hardest for dc, _ in resisting_cures(each))]
        resist = listed(each.name for each in hard if hurt(each))
        resist = resist and f" The wounds of {resist} resist cures: cast those one by one."
        healed, spent = Counter[str](), Counter[str]()
        for patient, amount in doses(step, who, entry, [each for each in whom if each not in hard]):
            healed[patient] += amount
            spent[patient] += 1
        if not spent:
            raise AgainstTheRules(f"Nobody has wounds that {entry.key} would heal.{resist}")
        unit = "charge" if entry.item.kind == "wand" else entry.item.kind
        for patient, amount in healed.items():
            how = f" by {counted(spent[patient], unit)}"
            restore(step, step.find(patient), amount, how, who, checked=True)
        item = set_count(who, entry.item, entry.item.count - spent.total())
        still = listed(each.name for each in whom if hurt(each))
        told = (
            f" heals up with {counted(spent.total(), unit)} of {entry.key}: {what_is_left(item)}."
        )
        step.say("counter", who, told, still and f" Still hurt: {still}.", resist, topic="numbers")
        if fight.phase == "camp" and not stopped_time(fight):
            pass_time(step, Passage(spent.total()))


def still_fighting(fight: Fight, who: Combatant) -> NoSuchAction | None:
    foes = (each for each in fight.in_order() if each.side != who.side and each.visible)
    if fight.running and any(not (each.out or status.is_down(fight.rules, each)) for each in foes):
        return NoSuchAction("Healing up takes a round for each use, and foes are still standing.")
    return None


def level_of(entry: Castable) -> int:
    return (entry.spell and entry.spell.caster_level) or SPELLS[entry.key].least_caster_level


def doses(
    step: Step, user: Combatant, entry: Castable, whom: list[Combatant]
) -> Iterator[tuple[str, int]]:
    """Whom each use goes to, and what it heals."""
    level = level_of(entry)
    cures = {
        who.id: cure.amount or 0
        for who in whom
        for cure in cures_in(entry)
        if not facts_of(step.fight.rules, who, user).lacks(cure.only)
    }
    needed = {who.id: hurt(who) for who in whom if who.id in cures}
    most = {who.id: status.max_hp(who) or 1 for who in whom}
    for _ in range(min(entry.left(user) or 0, limits.DICE)):
        worst = max(needed, key=lambda id: needed[id] / most[id], default=None)
        if worst is None or needed[worst] <= 0:
            return
        takes = cure_takes(step, patient := step.find(worst), level)
        if takes and resisting_cures(patient):
            stop_bleeding(step, patient)  # Now, since a wound can resist only while it bleeds.
        amount = number_at(cures[worst], figures_of(user, level), step.dice) * takes
        needed[worst] -= amount
        yield worst, amount

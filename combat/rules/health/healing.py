"""Healing, temporary hit points and first aid."""

from collections.abc import Collection
from typing import Literal

from combat.rules.commands.base import OnOthers, Sourced
from combat.rules.commands.step import Step
from combat.rules.health.dying import update_health
from combat.rules.model.combatant import Combatant, Effect
from combat.rules.model.copying import replace
from combat.rules.model.events import Shown
from combat.rules.model.fields import Points
from combat.rules.model.refusals import AgainstTheRules
from combat.rules.model.secrecy import details, gm_note, knows_numbers, small_print
from combat.rules.modifiers import status
from combat.rules.modifiers.wards import resisting_cures


class Heal(Sourced):
    """Heal hit points and as much nonlethal damage. Stabilises, and stops bleed."""

    type: Literal["heal"] = "heal"
    amount: Points

    def run(self, step: Step) -> None:
        targets, rolled = step.find_all(self.who), step.dice.roll(self.amount)
        for who in targets:
            restore(step, who, max(0, rolled.total), rolled.aside, step.source(self.source))

    @property
    def helps(self) -> bool:
        return True

    def describe(self) -> str:
        return f"{self.amount} healing"


class TempHp(Sourced):
    """Give temporary hit points. The higher of old and new stays; 0 takes them away."""

    type: Literal["temp_hp"] = "temp_hp"
    amount: Points

    def run(self, step: Step) -> None:
        rolled = step.dice.roll(self.amount)
        for who in step.find_all(self.who):
            who.temp_hp = max(who.temp_hp, rolled.total) if self.amount else 0
            told = f" has {who.temp_hp} temporary hp", small_print(rolled.aside), "."
            step.say("temp_hp", who, *told, topic="numbers")

    @property
    def helps(self) -> bool:
        return bool(self.amount)

    def describe(self) -> str:
        return f"{self.amount} temporary hp"


class Stabilise(OnOthers):
    """Make the dying stable, as first aid does."""

    type: Literal["stabilise"] = "stabilise"

    def run(self, step: Step) -> None:
        for who in step.find_all(self.who):
            if status.health(step.fight.rules, who) != "dying":
                raise AgainstTheRules(who, " is not dying.")
            who.stable = True
            update_health(step, who, "dying")

    @property
    def helps(self) -> bool:
        return True

    def describe(self) -> str:
        return "first aid"


def restore(
    step: Step,
    who: Combatant,
    amount: int,
    how: str = "",
    source: Combatant | None = None,
    checked: bool = False,
) -> None:
    """Unless it has been `checked` against them, the GM is reminded of wounds that resist cures."""
    was = status.by_wounds(step.fight.rules, who)
    if was == "dead":
        step.say("heal", who, " is past healing.", amount=0)
        return
    healed = min(amount, who.wounds)
    who.wounds -= healed
    who.nonlethal = max(0, who.nonlethal - amount)
    told = details(who, f" regains {healed} hp", small_print(how), ".", otherwise=" is healed.")
    shown = Shown(amount=healed if knows_numbers(who, gm=False) else None)
    wounds = [] if checked else [f"{name.lower()} (DC {dc})" for dc, name in resisting_cures(who)]
    step.say("heal", who, told, source=source, amount=healed, shown=shown, left_out=wounds)
    if amount:
        who.stable = True
        stop_bleeding(step, who)
    update_health(step, who, was)


def cure_takes(
    step: Step,
    who: Combatant,
    caster_level: int,
    die: int | None = None,
    kinds: Collection[str] | None = None,
) -> bool:
    """Whether a healing spell gets past the wounds on it that resist cures."""
    if not (resisting := resisting_cures(who, kinds)):
        return True
    (dc, name), rolled = resisting[0], step.dice.check(caster_level, die=die)
    takes, check = rolled.total >= dc, f"{rolled.total}{rolled.aside} against {name}, DC {dc}"
    if takes:
        step.say("roll", "A cure takes on ", who, f": {check}.", topic="bookkeeping")
    else:
        step.say("roll", "A cure fails on ", who, gm_note(f": {check}"), ".")
    return takes


def stop_bleeding(step: Step, who: Combatant) -> None:
    bleeds = [effect for effect in who.effects if effect.bleeds]
    if bleeds:
        who.effects = tuple(filter(None, (without_bleed(each) for each in who.effects)))
        step.say("effect_end", who, " stops bleeding.", secret=all(e.secret for e in bleeds))


def without_bleed(effect: Effect) -> Effect | None:
    """Whatever else it does goes on."""
    if not effect.bleeds:
        return effect
    rest = replace(effect, bleed=0, conditions=tuple(c for c in effect.conditions if c != "bleed"))
    does_more = rest.conditions or rest.bonuses or rest.size_steps or rest.flags
    return rest if does_more or rest.reminder else None


def regenerate(step: Step, who: Combatant) -> None:
    """Fast healing and regeneration."""
    who.regeneration = "skipped" if who.regeneration == "stopped" else "working"
    regenerated = who.stats.regeneration if status.regenerates(who) else 0
    amount = who.stats.fast_healing + regenerated
    escaped_at_zero = who.out == "fled" and (status.hp(who) or 0) <= 0
    if amount and who.out != "dead" and not escaped_at_zero and (who.wounds or who.nonlethal):
        restore(step, who, amount, " by regeneration" if regenerated else " by fast healing")

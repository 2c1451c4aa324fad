"""A casting while a command works on it: its caster, its preset, its dice and its targets."""

from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

from combat.rules.commands.step import Step
from combat.rules.effects.presets import SPELLS
from combat.rules.effects.presets.form import Preset, SpellOutcome
from combat.rules.effects.presets.traits import Traits, traits_of
from combat.rules.model.combatant import Combatant
from combat.rules.model.dice import highest
from combat.rules.model.fight import Fight
from combat.rules.model.refusals import Unknown
from combat.rules.model.secrecy import Line, knows_numbers
from combat.rules.model.spells.castings import Casting, SpellTarget
from combat.rules.model.spells.formulas import terms_at

A_SPELL = "a spell"


def find_casting(fight: Fight, casting_id: str) -> Casting | None:
    return next((each for each in fight.castings if each.id == casting_id), None)


def caster_of_casting(fight: Fight, casting: Casting | None) -> Combatant | None:
    """None once it has left the fight, or stepped out of it."""
    caster = fight.combatants.get(casting.caster) if casting else None
    return None if caster is None or caster.waiting else caster


def forget(fight: Fight, casting_id: str) -> None:
    fight.castings = tuple(each for each in fight.castings if each.id != casting_id)


def preset_of_casting(casting: Casting) -> Preset:
    return _read_form(casting.form) if casting.form else SPELLS[casting.key]


@lru_cache(maxsize=64)
def _read_form(form: str) -> Preset:
    """The screens read it at every push of its turn."""
    return Preset.model_validate_json(form)


def spell_called(fight: Fight, casting: Casting) -> Line:
    """What a creature casts is for a Spellcraft check to tell. A breath is plain to see."""
    caster = fight.combatants.get(casting.caster)
    known = preset_of_casting(casting).supernatural or (caster and knows_numbers(caster, gm=False))
    return Line(casting.name, casting.name if known else A_SPELL)


class Spell:
    """It writes each change of the casting back to the fight."""

    def __init__(self, step: Step, casting_id: str, dice_log: Step | None = None) -> None:
        found = find_casting(step.fight, casting_id)
        caster = caster_of_casting(step.fight, found)
        if found is None or caster is None:
            raise Unknown("That spell can no longer be changed. Undo goes back to it.")
        self.step, self.fight, self.casting = step, step.fight, found
        self.caster = caster
        self.preset, self.dice_log = preset_of_casting(found), dice_log or step
        self.volley: tuple[tuple[str, int], str] | None = None  # the last line of dice

    def change(self, **fields: Any) -> None:
        changed = self.casting = replace(self.casting, **fields)
        self.fight.castings = tuple(
            changed if c.id == changed.id else c for c in self.fight.castings
        )

    def target(self, who: str) -> SpellTarget:
        return next(each for each in self.casting.targets if each.who == who)

    def change_target(self, who: str, **fields: Any) -> SpellTarget:
        changed = replace(self.target(who), **fields)
        self.change(targets=tuple(changed if t.who == who else t for t in self.casting.targets))
        return changed

    def present(self) -> list[Combatant]:
        """Its targets, less any who have left the fight."""
        found = (self.fight.combatants.get(each.who) for each in self.casting.targets)
        return [who for who in found if who and not who.waiting]

    @cached_property
    def name(self) -> Line:
        return spell_called(self.fight, self.casting)

    def traits(self, who: Combatant) -> Traits:
        casting = self.casting
        return traits_of(self.fight.rules, who, self.caster, casting.caster_level, casting.choice)

    def outcomes_for(self, traits: Traits) -> list[SpellOutcome]:
        return [each for each in self.preset.outcomes if not traits.lacks(each.only)]

    def roll(self, formula: str, purpose: str, nth: int = 0, metamagic: bool = True) -> int:
        """One roll serves every target, and stands when a verdict is changed."""
        terms, known = terms_at(formula, self.casting.caster_level), dict(self.casting.rolled)
        keys = {term: f"{purpose} {term} {nth}" for term in terms if not term.isdecimal()}
        fresh = {term: self.step.dice.roll(term) for term in keys if keys[term] not in known}
        known |= {keys[term]: rolled.total for term, rolled in fresh.items()}
        parts = [known[keys[term]] if term in keys else int(term) for term in terms]
        applied = self.casting.metamagic if metamagic and keys else ()
        base = sum(map(highest, terms)) if "maximized" in applied else sum(parts)
        total = base + (sum(parts) // 2 if "empowered" in applied else 0)
        if fresh:
            self.change(rolled=tuple(known.items()))
            shown = (
                fresh[t].working if t in fresh else str(n)
                for t, n in zip(terms, parts, strict=True)
            )
            changes = [each for each in applied if each in ("maximized", "empowered")]
            self.log_roll(purpose, f"{total} ({', '.join([' + '.join(shown), *changes])})")
        return total

    def log_roll(self, purpose: str, roll: str) -> None:
        """A volley's rolls share one line."""
        events = self.dice_log.events
        if self.volley and self.volley[0] == (purpose, len(events)):
            events.pop()
            roll = f"{self.volley[1]}, {roll}"
        self.dice_log.say("roll", self.caster, f" rolls {roll} for {purpose}.", topic="numbers")
        self.volley = (purpose, len(events)), roll

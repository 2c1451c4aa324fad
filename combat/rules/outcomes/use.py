"""A casting while a command works on it: its caster, its rule, its dice and its targets."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from combat.rules.commands.step import Step
from combat.rules.data import SPELLS, metamagic_has, metamagic_rules, plain_name
from combat.rules.model.combatant import Combatant
from combat.rules.model.copying import replace
from combat.rules.model.dice import Amount
from combat.rules.model.fight import Fight, Ruling
from combat.rules.model.question import Question
from combat.rules.model.refusals import Unknown
from combat.rules.model.rule.amounts import Figures, number_at, terms_at
from combat.rules.model.rule.form import Outcome, Rule
from combat.rules.model.rule.traits import Facts
from combat.rules.model.rule.vocabulary import BonusTarget
from combat.rules.model.secrecy import Line, knows_numbers
from combat.rules.model.spells.castings import Casting, Cause, SpellTarget
from combat.rules.modifiers.facts import facts_of, figures_of, with_guesses
from combat.rules.modifiers.numbers import Modifiers
from combat.rules.modifiers.stacking import Modifier

A_SPELL = "a spell"
RAISED_CAP = 5  # levels


def find_casting(fight: Fight, casting_id: str) -> Casting | None:
    return next((each for each in fight.castings if each.id == casting_id), None)


def caster_of_casting(fight: Fight, casting: Casting | None) -> Combatant | None:
    """A spell has none once its caster has left. Anything else then has a stand-in."""
    if casting is None:
        return None
    caster = fight.combatants.get(casting.caster)
    if caster and not caster.waiting:
        return caster
    stand_in = Combatant(casting.caster, casting.name, "", public_name=casting.name)
    return None if casting.cause == "spell" else stand_in


def forget(fight: Fight, casting_id: str) -> None:
    fight.castings = tuple(each for each in fight.castings if each.id != casting_id)


def rule_of_casting(casting: Casting) -> Rule:
    return _read_form(casting.form) if casting.form else SPELLS[casting.key]


@lru_cache(maxsize=64)
def _read_form(form: str) -> Rule:
    """The screens read it at every push of its turn."""
    return Rule.model_validate_json(form)


def raised_cap(metamagic: Iterable[str]) -> dict[str, int]:
    """The figure by which amounts know of it."""
    return {"raised cap": RAISED_CAP} if metamagic_has(metamagic, "raised cap") else {}


def left_to_table(rule: Rule, metamagic: Iterable[str]) -> str:
    """The parts of it that are not applied."""
    parts = (each.left_to_table for each in (rule, *metamagic_rules(metamagic)))
    return " ".join(filter(None, parts))


def is_known_to_players(fight: Fight, casting: Casting) -> bool:
    """What a creature casts is for a Spellcraft check to tell. A breath is plain to see."""
    caster = fight.combatants.get(casting.caster)
    is_plain = rule_of_casting(casting).supernatural and "spell" not in casting.words
    return casting.name != A_SPELL and (
        is_plain or bool(caster and knows_numbers(caster, gm=False))
    )


def spell_called(fight: Fight, casting: Casting) -> Line:
    known = is_known_to_players(fight, casting)
    if item := casting.item:
        a = "an" if item == "oil" else "a"
        return Line(f"{a} {casting.name}", f"{a} {casting.name if known else item}")
    return Line(casting.name, casting.name if known else A_SPELL)


class Use:
    """It writes each change of the casting back to the fight."""

    def __init__(self, step: Step, casting_id: str, dice_log: Step | None = None) -> None:
        found = find_casting(step.fight, casting_id)
        caster = caster_of_casting(step.fight, found)
        if found is None or caster is None:
            raise Unknown("That can no longer be changed. Undo goes back to it.")
        self.step, self.fight, self.casting = step, step.fight, found
        self.caster = caster
        self.source = caster if caster is step.fight.combatants.get(caster.id) else None
        self.rule, self.dice_log = rule_of_casting(found), dice_log or step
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

    @cached_property
    def figures(self) -> Figures:
        raised = raised_cap(self.casting.metamagic)
        return (
            figures_of(self.caster, self.casting.caster_level) | dict(self.casting.figures) | raised
        )

    @property
    def is_spell(self) -> bool:
        """Or one of a spell's triggers."""
        return not self.rule.supernatural or "spell" in self.casting.words

    def has(self, flag: str) -> bool:
        """Whether its metamagic gives it this flag."""
        return metamagic_has(self.casting.metamagic, flag)

    def bonuses(self, to: BonusTarget) -> list[Modifier]:
        """What its caster adds to a spell that is its own: not an item's, nor a spell-like one."""
        casting = self.casting
        if self.rule.supernatural or casting.spell_like or casting.item:
            return []
        return Modifiers(self.fight.rules, self.caster, Facts.of(*self.rule.descriptors)).bonuses(
            to
        )

    def ruling(self, who: Combatant) -> Ruling:
        return self.fight.ruling(self.casting.id, who.id)

    def rolling(self, who: Combatant, stage: str) -> AbstractContextManager[None]:
        return self.step.rolling(
            self.casting.seed, who.id, stage, cause=f"{self.casting.id}/{who.id}"
        )

    def traits(self, who: Combatant) -> Facts:
        casting = self.casting
        facts = facts_of(self.fight.rules, who, self.caster).plus(casting.choice, *casting.words)
        if "heals as undead" in facts.words and is_life_energy(self.rule):
            facts = facts._replace(words=facts.words - {"living"} | {"undead"})
        return with_guesses(facts, who, casting.caster_level)

    def outcomes_for(self, traits: Facts) -> list[Outcome]:
        return [each for each in self.rule.outcomes if not traits.lacks(each.only)]

    def roll(self, formula: Amount, purpose: str, nth: object = 0, metamagic: bool = True) -> int:
        """One roll serves every target."""
        terms, known = terms_at(formula, self.figures), dict(self.casting.rolled)
        keys = {dice: f"{purpose} {dice} {nth}" for dice, _ in terms if not dice.isdecimal()}
        seeded = self.step.dice.seeded(self.casting.seed)
        fresh = {
            dice: seeded.named(key).roll(dice) for dice, key in keys.items() if key not in known
        }
        known |= {keys[dice]: rolled.total for dice, rolled in fresh.items()}
        parts = [
            (known[keys[dice]] if dice in keys else int(dice)) * times for dice, times in terms
        ]
        varies = metamagic and bool(keys)
        total = (
            number_at(formula, self.figures) if varies and self.has("maximum dice") else sum(parts)
        )
        total += sum(parts) // 2 if varies and self.has("half again") else 0
        changes = self.casting.metamagic if total != sum(parts) else ()
        if purpose.startswith("damage"):
            count = sum(
                int(dice.partition("d")[0]) * times for dice, times in terms if dice in keys
            )
            added = [(name, amount * count) for name, amount in self.bonuses("spell_dice")]
            added += self.bonuses("spell_damage") * (str(nth).split()[0] == "0")
            total += sum(amount for _, amount in added)
            changes += tuple(f"{amount:+d} {name}" for name, amount in added)
        if fresh:
            totals = (*self.casting.totals, f"{total} for {purpose}")
            self.change(rolled=tuple(known.items()), totals=totals)
            shown = (
                fresh[term.dice].working if term.dice in fresh else str(part)
                for term, part in zip(terms, parts, strict=True)
            )
            self.log_roll(purpose, f"{total} ({', '.join([' + '.join(shown), *changes])})")
        return max(0, total)

    def log_roll(self, purpose: str, roll: str) -> None:
        """A volley's rolls share one line."""
        events = self.dice_log.events
        if self.volley and self.volley[0] == (purpose, len(events)):
            events.pop()
            roll = f"{self.volley[1]}, {roll}"
        is_open = self.source and not self.casting.secret
        why = f": {self.casting.name}" if self.casting.cause == "trigger" else ""
        told = self.source or self.caster.name, f" rolls {roll} for {purpose}{why}."
        self.dice_log.say("dice", *told, topic="numbers" if is_open else "bookkeeping")
        self.volley = (purpose, len(events)), roll


def is_life_energy(rule: Rule) -> bool:
    words = (*rule.descriptors, *(word for each in rule.outcomes for word in each.what))
    return not {"positive", "negative", "channelled energy"}.isdisjoint(words)


def new_casting(step: Step, rule: Rule, caster: str, cause: Cause, **fields: Any) -> Casting:
    key = plain_name(rule.name)
    form = "" if rule == SPELLS.get(key) else rule.model_dump_json(exclude_defaults=True)
    fields = {"name": rule.name, "seed": step.dice.new_seed(), **fields}
    return Casting(step.dice.new_id(), caster, key=key, form=form, cause=cause, **fields)


def forget_castings(fight: Fight, keep: int = 0) -> None:
    """When a turn ends, its castings can no longer be changed. Those still under way stay."""
    if len(fight.castings) > keep:
        asked = asked_about(fight)
        fight.castings = tuple(c for c in fight.castings if c.stage != "landing" or c.id in asked)


def asked_about(fight: Fight) -> set[str]:
    return {each.about for each in fight.prompts if isinstance(each, CastingQuestion)}


@dataclass(frozen=True, kw_only=True)
class CastingQuestion(Question):
    about: str  # the casting's id

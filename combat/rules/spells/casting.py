"""The command that casts a spell, breathes, or channels energy."""

from dataclasses import replace
from itertools import cycle, islice
from typing import Annotated, Literal

from pydantic import Field

from combat.rules.actions import economy
from combat.rules.attacks.attacking import RollField
from combat.rules.attacks.declaring import Declared
from combat.rules.board.threats import threatening
from combat.rules.commands.base import Command
from combat.rules.commands.fields import (
    AnyCase,
    DamageTypes,
    Length,
    Name,
    Points,
    Several,
    Totals,
    Who,
    Word,
)
from combat.rules.commands.sender import Sender
from combat.rules.commands.step import Step
from combat.rules.effects.presets import SPELLS, plain_name
from combat.rules.effects.presets.form import Preset, SpellOutcome
from combat.rules.model import limits
from combat.rules.model.combatant import Combatant, Cost, Effect
from combat.rules.model.fight import Fight, Held
from combat.rules.model.number_types import Face, Natural, Number, Positive
from combat.rules.model.refusals import AgainstTheRules, NoSuchAction, NotAllowed, Unknown, uphold
from combat.rules.model.spells.castings import Casting, Shot, SpellTarget
from combat.rules.model.spells.formulas import amount_at
from combat.rules.model.stat_block.spell_list import without_metamagic
from combat.rules.model.stats import Save
from combat.rules.model.wording import counted
from combat.rules.roster.summon_tables import SUMMON_SPELLS
from combat.rules.roster.summoning import SummonFields
from combat.rules.spells.caster_numbers import CasterNumbers
from combat.rules.spells.concentration import (
    ask_after_damage,
    forget_castings,
    go_on_casting,
    keeps_composure,
)
from combat.rules.spells.dispelling import could_counter, counterable, dispels
from combat.rules.spells.forms import known_form, open_form
from combat.rules.spells.reaching import is_willing
from combat.rules.spells.records import Spell
from combat.rules.spells.repertoire import Castable, find_castable, spend
from combat.rules.spells.summoning import summoning_form

QUICK: dict[Cost, Cost] = {"swift": "bonus", "immediate": "reaction"}  # where turns have no swift


class CastSpell(SummonFields, Declared):
    """Cast a spell, breathe or channel energy. It spends the use and the action."""

    type: Literal["spell"] = "spell"
    name: Name
    """As it is listed, or any other spell. That spends no use."""
    entry: Natural | None = None
    """Its place in the caster's repertoire, where several have that name."""
    spends: Name | None = None
    """Another listed spell whose use goes instead, as when a cleric turns it into a cure."""
    from_item: bool = False
    """From a wand or a scroll: no use is spent, and its caster level and DC are the least."""
    targets: Several = ()
    """By default, the caster of a harmless spell. Rays and missiles go to each in turn."""
    choice: Word | None = None
    """Where the spell offers one, such as an energy. For a dispel, the spell to try for."""
    defensively: bool = False
    concentration: Face | None = None
    """The face of a real d20."""
    rolls: Annotated[tuple[RollField, ...], Field(max_length=limits.SWINGS)] = ()
    """One for each ray or touch. For a dispel, its check."""
    bonus: Number = 0
    """To its attack rolls."""
    resistance: Annotated[dict[Who, Face], Field(max_length=limits.COMBATANTS)] = {}
    """The face of the d20 against each target's spell resistance."""
    saves: Totals = {}
    """Saves rolled with real dice. Players are asked for theirs, and the rest are rolled."""
    amount: Points | None = None
    """The whole damage or healing, before saves and defences."""
    caster_level: Positive | None = None
    dc: Number | None = None
    rounds: Length | None = None
    """In place of its own length. A spell with no known outcome then leaves an effect."""
    save: Annotated[Save | Literal["none"], AnyCase] | None = None
    """For a spell with no known outcome."""
    types: DamageTypes = ()
    """Of the `amount` of a spell with no known outcome."""
    at_once: bool = False
    """A summoning spell takes a standard action, and not a round."""
    again: bool = False
    """Use a spell that is still going, such as call lightning. That spends no use."""
    counter: bool | None = None
    """In a readied action. By default, dispel magic or the same spell on its caster counters."""

    def for_player(self, sender: Sender) -> Command:
        if self.saves:
            raise NotAllowed("Only the GM can give `saves`.")
        rolls = tuple(
            each.model_copy(update={"target": sender.see(each.target).id}) if each.target else each
            for each in self.rolls
        )
        return self.changed(
            who=sender.own(self.who).id,
            targets=sender.ids(self.targets),
            resistance={sender.see(name).id: die for name, die in self.resistance.items()},
            rolls=rolls,
            propose=True,
        )

    def run(self, step: Step) -> None:
        fight, caster = step.fight, step.find(self.who)
        entry = None if self.from_item else find_castable(caster, self.name, self.entry)
        key, metamagic = without_metamagic(entry.name if entry else plain_name(self.name))
        summoning = SUMMON_SPELLS.get(key) if self.creature else None
        preset = (
            summoning_form(summoning, self.at_once) if summoning else self.form(step, key, entry)
        )
        casting = self.casting(step, caster, entry, preset, metamagic)
        if self.creature:
            casting = replace(casting, summons=self.summons(step, self.propose, summoning))
        cost = self.cost(fight, entry, preset, casting)
        self.pay(step, caster, entry, cost)
        forget_castings(fight, keep=limits.ATTACKS_KEPT)
        fight.castings += (casting,)
        spell = Spell(step, casting.id)
        if not fight.running or self.again or (preset.supernatural and is_peaceful(spell)):
            go_on_casting(spell)
        elif preset.supernatural:
            self.changed(who=caster.id).declare(step, [caster], "attack")
        elif keeps_composure(spell, self.defensively, self.concentration):
            provokes = cost in economy.MAIN and not self.defensively
            provoked = threatening(fight, caster) if provokes else ()
            self.changed(who=caster.id).declare(step, [caster], "cast", provoked, casting.level)

    def carry_out(self, step: Step, held: Held | None) -> None:
        """All that was typed is in the casting by now."""
        own = (c for c in reversed(step.fight.castings) if c.caster == self.who)
        casting = next((each for each in own if each.stage == "declared"), None)
        spell = Spell(step, casting.id if casting else "")
        if held and held.damage and not spell.preset.supernatural:
            ask_after_damage(spell, held.damage, holds_up=True)
        else:
            go_on_casting(spell)

    def form(self, step: Step, key: str, entry: Castable | None) -> Preset:
        """What is typed fills in a spell whose outcome is not known."""
        preset = known_form(step.lookup, key, entry)
        if preset and (preset.outcomes or not preset.instant):
            return preset
        preset = preset or open_form(step.lookup, key, entry)
        given: dict[str, object] = {"instant": preset.instant and not self.rounds}
        if self.save or (self.dc and not preset.saving_throw):
            given["saving_throw"] = None if self.save == "none" else self.save or "will"
        if self.amount is not None:
            given["outcomes"] = (SpellOutcome(does="damage", amount="1", what=self.types),)
            given["half"] = preset.half or self.save == "ref"
        if not (self.targets or preset.harmless or given["instant"]):
            given["aim"] = "place"
        return preset.model_copy(update=given)

    def casting(
        self,
        step: Step,
        caster: Combatant,
        entry: Castable | None,
        preset: Preset,
        metamagic: tuple[str, ...],
    ) -> Casting:
        figures, key = CasterNumbers(step.fight.rules, caster, entry), plain_name(preset.name)
        going = still_going(caster, preset) if self.again else None
        level = self.caster_level or (going and going.caster_level)
        dc = going.dc if going and self.dc is None else self.dc
        if self.from_item:
            level = level or preset.least_caster_level
            dc = 10 + preset.level + preset.level // 2 if dc is None else dc
        level = level or figures.caster_level(preset.least_caster_level)
        rival = self.countered(step, caster, preset)
        amount, rounds = (
            None if each is None else max(0, step.dice.roll(each).total)
            for each in (self.amount, self.rounds)
        )
        return Casting(
            step.dice.new_id(),
            caster.id,
            entry.name if entry else " ".join([*metamagic, preset.name.lower()]),
            key,
            "" if preset == SPELLS.get(key) else preset.model_dump_json(exclude_defaults=True),
            level=figures.level(preset),
            caster_level=level,
            dc=figures.dc(preset, level) if dc is None else dc,
            concentration=figures.concentration(level),
            attack_bonus=self.bonus,
            spell_like=bool(entry and entry.of and entry.of.kind == "spell-like"),
            metamagic=metamagic,
            choice=plain_name(self.choice or "") if dispels(preset) else preset.chosen(self.choice),
            amount=amount,
            rounds=rounds,
            again=self.again,
            counters=rival.id if rival else None,
            by_player=self.propose,
            targets=self.aimed(step, caster, preset, level, rival),
        )

    def countered(self, step: Step, caster: Combatant, preset: Preset) -> Casting | None:
        other = counterable(step.fight, caster)
        if self.counter and other is None:
            raise AgainstTheRules("A counterspell is a readied action, taken as a spell is cast.")
        if self.counter is not None or other is None:
            return other if self.counter else None
        at_its_caster = {who.id for who in step.find_all(self.targets)} <= {other.caster}
        meant = bool(self.targets) or not preset.harmless
        fits = could_counter(preset, plain_name(preset.name), other)
        return other if at_its_caster and meant and fits else None

    def aimed(
        self, step: Step, caster: Combatant, preset: Preset, level: int, rival: Casting | None
    ) -> tuple[SpellTarget, ...]:
        named = [step.find(name).id for name in self.targets]
        saves = {step.find(who).id: step.dice.roll(n).total for who, n in self.saves.items()}
        named += [who for who in saves if who not in named]
        if rival:
            named = [rival.caster]
        elif preset.aim == "self" or (preset.harmless and not named):
            named = [caster.id]
        if preset.shots and named:
            shots = min(step.dice.roll(amount_at(preset.shots, level)).total, limits.SWINGS)
            if len(set(named)) > shots:
                raise AgainstTheRules(f"{preset.name} reaches at most {counted(shots, 'target')}.")
            named = list(islice(cycle(named), shots))
        else:
            named = list(dict.fromkeys(named))
        if any(roll != RollField() for roll in self.rolls[len(named) :]):
            raise AgainstTheRules(f"There are more rolls than its {counted(len(named), 'target')}.")
        rolls = (*self.rolls, *[RollField()] * len(named))[: len(named)]
        shots_at: dict[str, list[Shot]] = {}
        for who, roll in zip(named, rolls, strict=True):
            shots_at.setdefault(step.find(roll.target or who).id, []).append(Shot(roll.typed))
        dice = {step.find(who).id: die for who, die in self.resistance.items()}
        return tuple(
            SpellTarget(who, tuple(each), dice.get(who), saves.get(who))
            for who, each in shots_at.items()
        )

    def cost(self, fight: Fight, entry: Castable | None, preset: Preset, casting: Casting) -> Cost:
        """What a counted ability takes is not known, so that costs nothing."""
        cost: Cost = "full" if preset.time == "round" else preset.time
        if self.again:
            cost = preset.again or "standard"
        elif casting.counters:
            cost = "standard"
        elif "quickened" in casting.metamagic:
            cost = "swift"
        elif entry and not (entry.spell or entry.area):
            cost = "free"
        return cost if cost in economy.IN_A_TURN[fight.rules.turn] else QUICK[cost]

    def pay(self, step: Step, caster: Combatant, entry: Castable | None, cost: Cost) -> None:
        fight = step.fight
        if self.spends:
            entry = find_castable(caster, self.spends)
            if entry is None:
                raise Unknown(caster, f" has no spell called “{self.spends}” to give up.")
        if entry and not self.again:
            uphold(exhaustion(caster, entry), self.overrule)
            spend(step, caster, entry)
        uphold(economy.inability(fight, caster, "do that"), self.overrule)
        if fight.running:
            rule = economy.objection(fight, caster, cost)
            uphold(NoSuchAction(rule) if rule else None, self.overrule)
            economy.spend(fight, caster, cost)


def exhaustion(caster: Combatant, entry: Castable) -> NoSuchAction | None:
    if wait := entry.ready_in(caster):
        return NoSuchAction(caster, f"’s {entry.name} is ready in {counted(wait, 'round')}.")
    if entry.left(caster) == 0:
        what = f"slot of level {entry.level}" if entry.shares_slots else entry.name
        return NoSuchAction(caster, f" has no {what} left.")
    return None


def still_going(caster: Combatant, preset: Preset) -> Effect:
    going = next((each for each in caster.effects if each.again and each.name == preset.name), None)
    if going is None:
        raise AgainstTheRules(caster, f" has no {preset.name.lower()} going to use again.")
    return going


def is_peaceful(spell: Spell) -> bool:
    return all(is_willing(spell, who) for who in spell.present())

"""The command that casts a spell, breathes, or channels energy."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import Annotated, Literal

from pydantic import Field

from combat.rules.actions import economy
from combat.rules.actions.declaring import Declared
from combat.rules.board.threats import threatening
from combat.rules.checks import CheckQuestion, typed_saves
from combat.rules.commands.base import Command
from combat.rules.commands.fields import Faces, Several, Totals
from combat.rules.commands.sender import Sender
from combat.rules.commands.step import Step
from combat.rules.data import feature_rules, plain_name, without_metamagic
from combat.rules.effects.choices import choose_again
from combat.rules.effects.making import choice_of
from combat.rules.effects.switches import unmet_need
from combat.rules.model import limits
from combat.rules.model.combatant import Combatant, Cost, Effect
from combat.rules.model.copying import replace
from combat.rules.model.fields import AnyCase, DamageTypes, Length, Name, Points, SpellLevel, Word
from combat.rules.model.fight import Held
from combat.rules.model.number_types import Face, Natural, Number, Positive
from combat.rules.model.question import Reply
from combat.rules.model.refusals import (
    AgainstTheRules,
    Ambiguous,
    NoSuchAction,
    NotAllowed,
    Unknown,
    uphold,
)
from combat.rules.model.rule.active import ActiveRule
from combat.rules.model.rule.amounts import number_at
from combat.rules.model.rule.form import Outcome, Rule
from combat.rules.model.spells.castings import Casting, Shot, SpellTarget
from combat.rules.model.stat_block.item import HOLDS_A_SPELL
from combat.rules.model.stats import Save
from combat.rules.model.wording import counted
from combat.rules.modifiers.facts import figures_of
from combat.rules.outcomes.auras import auras_of, name_within
from combat.rules.outcomes.dispelling import could_counter, counterable, dispels
from combat.rules.outcomes.reaching import is_willing
from combat.rules.outcomes.summoning import summoning_form
from combat.rules.outcomes.triggers import run_triggers
from combat.rules.outcomes.use import Use, forget_castings, new_casting, rule_of_casting
from combat.rules.roster.summon_tables import SUMMON_SPELLS
from combat.rules.roster.summoning import SummonFields
from combat.rules.spells.caster_numbers import CasterNumbers, least_dc
from combat.rules.spells.concentration import ask_after_damage, go_on_casting, keeps_composure
from combat.rules.spells.forms import in_item, known_form, open_form
from combat.rules.spells.held_charge import charge_of, discharge
from combat.rules.spells.metamagic import granted_for, rod_word, use_rod, wrong_slot
from combat.rules.spells.reactions import REACTIONS, Reaction, react
from combat.rules.spells.repertoire import Castable, find_castable, spend
from combat.rules.spells.requirements import (
    action_for,
    exhaustion,
    hindrance,
    muteness,
    needs_a_target,
    second_try,
)
from combat.rules.spells.shapes import in_shape, without_a_shape
from combat.rules.swings.rolls import RollField, one_roll_each

USING = {"potion": "drinks a potion", "oil": "applies an oil", "wand": "uses a wand"}


class CastSpell(SummonFields, Declared):
    """Cast a spell, breathe or channel energy. It spends the use and the action."""

    type: Literal["spell"] = "spell"
    name: Name
    """A spell, ability or item as it is listed; or any other spell, which spends no use."""
    entry: Natural | None = None
    """Its place in the caster's repertoire, where several have that name."""
    spends: Name | None = None
    """Another listed spell whose use goes instead, as when a cleric turns it into a cure."""
    from_item: bool = False
    """From an item that is not counted: it has the least caster level and DC."""
    targets: Several = ()
    """By default, the caster of a harmless spell. Rays and missiles go to each in turn."""
    choice: Word | None = None
    """Where the spell offers one, such as an energy. For a dispel, the spell to try for."""
    weapon: Word | None = None
    """For a spell on one weapon. By default, the first that it can be put on."""
    rod: Word | None = None
    """A metamagic rod, such as `empower`. It spends one of three daily uses, and no higher slot."""
    slot: SpellLevel | None = None
    """The level of a spell that is heightened as it is cast. By default, one more."""
    defensively: bool = False
    concentration: Face | None = None
    """The face of a real d20."""
    rolls: Annotated[tuple[RollField, ...], Field(max_length=limits.SWINGS)] = ()
    """One for each ray or touch. For a dispel, its check."""
    bonus: Number = 0
    """To its attack rolls."""
    resistance: Faces = {}
    """The face of the d20 against each target's spell resistance."""
    saves: Totals = {}
    """Saves rolled with real dice. Players are asked for theirs, and the rest are rolled."""
    save_dice: Faces = {}
    """Or the faces of their d20s, to which the true modifiers are added."""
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
    does: Literal["damage", "healing", "temporary hp"] | None = None
    """What that `amount` is. With `types`, or on foes alone, it is damage."""
    at_once: bool = False
    """A summoning spell takes a standard action, and not a round."""
    again: bool = False
    """Use a spell that is still going, or a touch whose charge is held. That spends no use."""
    counter: bool | None = None
    """In a readied action. By default, dispel magic or the same spell on its caster counters."""

    def for_player(self, sender: Sender) -> Command:
        if self.saves or self.save_dice:
            raise NotAllowed("Only the GM can give `saves`.")
        rolls = tuple(each.with_id(sender.see) for each in self.rolls)
        return self.changed(
            who=sender.own(self.who).id,
            targets=sender.ids(self.targets),
            resistance={sender.see(name).id: die for name, die in self.resistance.items()},
            rolls=rolls,
            propose=True,
        )

    def run(self, step: Step) -> None:
        fight, caster = step.fight, step.find(self.who)
        entry = self.castable(caster)
        key, metamagic = self.spell_and_metamagic(step, caster, entry)
        summoning = SUMMON_SPELLS.get(key) if self.creature else None
        own = summoning and by_class(caster, summoning.table, entry)
        at_once = self.at_once or bool(own)
        rule = summoning_form(summoning, at_once) if summoning else self.form(step, key, entry)
        rule = in_item(without_a_shape(rule) if rule.shapes and not self.creature else rule, entry)
        if entry and not REACTIONS.keys().isdisjoint(rule.flags):
            self.answer_a_result(step, caster, entry, rule)
            return
        if self.again and self.goes_on_with(step, caster, rule):
            return
        auras = auras_of(caster) if self.again or (entry and entry.feature) else ()
        if aura := next((each for each in auras if each.name == rule.name), None):
            self.name_those_within(step, caster, aura)
            return
        casting = self.casting(step, caster, entry, rule, metamagic)
        if rule.shapes and self.creature:
            casting = self.shaped(step, caster, rule, casting)
        elif self.creature:
            summons, rounds = self.summons(step, self.propose, summoning), casting.rounds
            rounds = rounds or (own.rounds_per_level * casting.caster_level if own else None)
            casting = replace(casting, summons=summons, rounds=rounds)
        cost = action_for(fight, entry, rule, casting, bool(self.rod))
        uphold(unmet_need(fight, caster, rule), self.overrule)
        uphold(hindrance(caster, rule, entry, casting), self.overrule)
        uphold(second_try(fight, rule, casting), self.overrule)
        uphold(None if self.again else muteness(caster, entry, metamagic), self.overrule)
        self.pay(step, caster, entry, cost)
        self.check_cmb(step, caster, rule, casting)
        forget_castings(fight, keep=limits.ATTACKS_KEPT)
        fight.castings += (casting,)
        use, declared = Use(step, casting.id), self.changed(who=caster.id)
        if not fight.running or self.again or (rule.supernatural and is_peaceful(use)):
            go_on_casting(use)
        elif rule.supernatural:
            declared.declare(step, [caster], "attack")
        elif entry and entry.item and entry.item.kind != "scroll":  # These need no concentration.
            provoked = threatening(fight, caster) if entry.item.kind != "wand" else ()
            words = USING.get(entry.item.kind, "") if cost != "full" else "uses an item"
            declared.declare(step, [caster], "cast", provoked, casting.level, words)
        elif keeps_composure(use, self.defensively, self.concentration):
            provokes = cost in economy.MAIN and not self.defensively
            provoked = threatening(fight, caster) if provokes else ()
            declared.declare(step, [caster], "cast", provoked, casting.level)

    def goes_on_with(self, step: Step, caster: Combatant, rule: Rule) -> bool:
        """False if using it again takes a new casting, as another bolt does."""
        if (held := charge_of(step.fight, caster)) and held.key == plain_name(rule.name):
            self.touch_again(step, caster, held)
        elif rule.again and rule.aim != "place":
            choose_again(step, caster, still_going(caster, rule), rule, self.choice)
        else:
            return False
        return True

    def touch_again(self, step: Step, caster: Combatant, held: Casting) -> None:
        """The spell is as it was cast. Its target and its dice are new."""
        if self.rod:
            raise AgainstTheRules("A rod is used as a spell is cast, and not on a held charge.")
        command = self.changed(again=False, counter=False, choice=held.choice, spends=None)
        typed = command.casting(step, caster, None, rule_of_casting(held), held.metamagic)
        command.pay(step, caster, None, "standard")
        use = discharge(step, caster, held)
        fresh = "stage", "targets", "amount", "attack_bonus", "by_player", "seed"
        use.change(
            **{name: getattr(typed, name) for name in fresh},
            again=True,
            caster_level=self.caster_level or held.caster_level,
            dc=self.dc or held.dc,
            rounds=typed.rounds or held.rounds,
        )
        if step.fight.running:
            self.changed(who=caster.id).declare(step, [caster], "attack")
        else:
            go_on_casting(use)

    def spell_and_metamagic(
        self, step: Step, caster: Combatant, entry: Castable | None
    ) -> tuple[str, tuple[str, ...]]:
        """It spends a rod's use."""
        key, metamagic = without_metamagic(entry.spell_name if entry else plain_name(self.name))
        if self.rod and (rod := rod_word(self.rod)) not in metamagic:
            use_rod(caster, rod, entry, self.overrule)
            metamagic = rod, *metamagic
        if not (self.from_item or (entry and entry.item)):
            metamagic = granted_for(caster, key, metamagic, step.find_all(self.targets))
        return key, metamagic

    def check_cmb(self, step: Step, who: Combatant, rule: Rule, casting: Casting) -> None:
        if "checks cmb" in rule.flags:
            check = CheckQuestion("", who.id, check="cmb", dc=casting.dc, label=rule.name)
            check.answer(step, Reply(die=self.rolls[0].die if self.rolls else None))

    def answer_a_result(self, step: Step, who: Combatant, entry: Castable, rule: Rule) -> None:
        """What befell its user may have left it unable to act, which is no bar to answering."""
        fight, typed = step.fight, next(iter(self.rolls), RollField()).typed
        cost = economy.cost_at(fight, rule, rule.time, 0)
        whom, choice = step.find_all(self.targets), choice_of(rule, self.choice)
        if react(step, Reaction(who, rule, whom, typed, choice, self.bonus)):
            uphold(exhaustion(who, entry) or unmet_need(fight, who, rule), self.overrule)
            is_excused = rule.aim == "self" and economy.inability(fight, who, "act")
            why = fight.running and not is_excused and economy.objection(fight, who, cost)
            uphold(NoSuchAction(why) if why else None, self.overrule)
        spend(step, who, entry)
        if fight.running:
            economy.spend(fight, who, cost)

    def castable(self, caster: Combatant) -> Castable | None:
        entry = None if self.from_item else find_castable(caster, self.name, self.entry)
        if entry is None and HOLDS_A_SPELL.match(plain_name(self.name)):
            raise Unknown(caster, f" carries no {self.name}.")
        if entry and entry.is_heightened and self.slot and self.slot > (entry.level or 0):
            return entry.in_slot(self.slot)
        return entry

    def shaped(self, step: Step, caster: Combatant, rule: Rule, casting: Casting) -> Casting:
        who = step.find(casting.targets[0].who) if casting.targets else caster
        level, creature = casting.caster_level, self.creature or ""
        form = in_shape(step.lookup, rule, level, who, creature, self.propose)
        return replace(casting, form=form.model_dump_json(exclude_defaults=True))

    def name_those_within(self, step: Step, caster: Combatant, aura: ActiveRule) -> None:
        """Using an aura says who is within it, and takes no action."""
        if self.propose and aura.triggers and not step.fight.rules.players_attacks_land:
            raise NotAllowed("Ask the GM to say who is within it.")
        typed = typed_saves(step, self.saves, self.save_dice)
        whom = step.find_all([*self.targets, *typed])
        name_within(step, caster, aura, whom)
        run_triggers(step, typed)

    def carry_out(self, step: Step, held: Held | None) -> None:
        """All that was typed is in the casting by now."""
        own = (c for c in reversed(step.fight.castings) if c.caster == self.who)
        casting = next((each for each in own if each.stage == "declared"), None)
        use = Use(step, casting.id if casting else "")
        if held and held.damage and not (use.rule.supernatural or use.casting.again):
            ask_after_damage(use, held.damage, holds_up=True)
        else:
            go_on_casting(use)

    def form(self, step: Step, key: str, entry: Castable | None) -> Rule:
        """What is typed fills in a spell whose outcome is not known."""
        rule = known_form(step.lookup, key, entry)
        if rule and not (rule.is_open and (rule.instant or self.amount is not None)):
            aimless = rule.aim == "others" and not (self.targets or self.saves or rule.harmless)
            only_timed = aimless and not (needs_a_target(rule) or rule.triggers)
            return rule.model_copy(update={"aim": "place"}) if only_timed else rule
        rule = rule or open_form(step.lookup, key, entry)
        given: dict[str, object] = {"instant": rule.instant and not self.rounds}
        if self.save or (self.dc and not (rule.saving_throw or rule.aim == "place")):
            given["saving_throw"] = None if self.save == "none" else self.save or "will"
        if (
            self.amount is not None
            and self.does is None
            and not self.types
            and self.reaches_a_friend(step)
        ):
            raise Ambiguous(f"Does {rule.name.lower()} deal that amount, or heal it? Say which.")
        if self.amount is not None and self.does in ("healing", "temporary hp"):
            given |= {
                "outcomes": (Outcome(does=self.does, amount=1, when="always"),),
                "harmless": True,
            }
        elif self.amount is not None:
            given["outcomes"] = (Outcome(does="damage", amount=1, what=self.types),)
            given["half"] = rule.half or self.save == "ref"
        if not (self.targets or rule.harmless or given["instant"]):
            given["aim"] = "place"
        return rule.model_copy(update=given)

    def reaches_a_friend(self, step: Step) -> bool:
        side = step.find(self.who).side
        return not self.targets or any(who.side == side for who in step.find_all(self.targets))

    def casting(
        self,
        step: Step,
        caster: Combatant,
        entry: Castable | None,
        rule: Rule,
        metamagic: tuple[str, ...],
    ) -> Casting:
        figures = CasterNumbers(step.fight.rules, caster, entry)
        going = still_going(caster, rule) if self.again else None
        level = self.caster_level or (going and going.caster_level)
        dc = going.dc if going and self.dc is None else self.dc
        if self.from_item:
            level = level or rule.least_caster_level
            dc = least_dc(rule) if dc is None else dc
        level = level or figures.caster_level(rule.least_caster_level)
        rival = self.countered(step, caster, rule)
        amount, rounds = (
            None if each is None else max(0, step.dice.roll(each).total)
            for each in (self.amount, self.rounds)
        )
        return new_casting(
            step,
            rule,
            caster.id,
            "spell",
            name=entry.name
            if entry and not self.rod
            else " ".join([*metamagic, rule.name.lower()]),
            weapon=self.weapon or "",
            level=figures.level(rule),
            caster_level=level,
            dc=figures.dc(rule, level) if dc is None else dc,
            concentration=figures.concentration(level),
            attack_bonus=self.bonus,
            spell_like=bool(entry and entry.is_spell_like),
            item=entry.item.kind if entry and entry.item else "",
            metamagic=metamagic,
            choice=plain_name(self.choice or "")
            if dispels(rule)
            else choice_of(rule, self.choice, level),
            amount=amount,
            rounds=rounds,
            again=self.again,
            counters=rival.id if rival else None,
            by_player=self.propose,
            targets=self.aimed(step, caster, rule, level, rival),
        )

    def countered(self, step: Step, caster: Combatant, rule: Rule) -> Casting | None:
        other = counterable(step.fight, caster)
        if self.counter and other is None:
            raise AgainstTheRules("A counterspell is a readied action, taken as a spell is cast.")
        if self.counter is not None or other is None:
            return other if self.counter else None
        at_its_caster = {who.id for who in step.find_all(self.targets)} <= {other.caster}
        meant = bool(self.targets) or not rule.harmless
        fits = could_counter(rule, plain_name(rule.name), other)
        return other if at_its_caster and meant and fits else None

    def aimed(
        self, step: Step, caster: Combatant, rule: Rule, level: int, rival: Casting | None
    ) -> tuple[SpellTarget, ...]:
        named = [step.find(name).id for name in self.targets]
        saves = typed_saves(step, self.saves, self.save_dice)
        named += [who for who in saves if who not in named]
        if rival:
            named = [rival.caster]
        elif rule.aim == "self" or (
            rule.harmless and not named and (rule.lingers or caster.wounds)
        ):
            named = [caster.id]
        self.check_count(rule, named)
        if rule.shots and named:
            shots = min(number_at(rule.shots, figures_of(caster, level), step.dice), limits.SWINGS)
            if len(set(named)) > shots:
                raise AgainstTheRules(f"{rule.name} reaches at most {counted(shots, 'target')}.")
            named = list(islice(cycle(named), shots))
        else:
            named = list(dict.fromkeys(named))
        rolls = one_roll_each(self.rolls, len(named), "target")
        shots_at: dict[str, list[Shot]] = {}
        for who, roll in zip(named, rolls, strict=True):
            shots_at.setdefault(step.find(roll.target or who).id, []).append(Shot(roll.typed))
        dice = {step.find(who).id: die for who, die in self.resistance.items()}
        return tuple(
            replace(
                saves.get(who, SpellTarget(who)), shots=tuple(each), resistance_die=dice.get(who)
            )
            for who, each in shots_at.items()
        )

    def check_count(self, rule: Rule, named: Sequence[str]) -> None:
        """Nothing is spent on nobody, and one touch reaches one creature."""
        if rule.aim == "others" and needs_a_target(rule) and not named and not self.overrule:
            raise NoSuchAction(f"Say whom {rule.name.lower()} is for.")
        if rule.reaches_one and len(set(named)) > 1 and not self.overrule:
            raise NoSuchAction(f"{rule.name} reaches one target.")

    def pay(self, step: Step, caster: Combatant, entry: Castable | None, cost: Cost) -> None:
        fight = step.fight
        given_up = find_castable(caster, self.spends) if self.spends else None
        uphold(wrong_slot(entry, given_up), self.overrule)
        if self.spends:
            entry = given_up
            if entry is None:
                raise Unknown(caster, f" has no spell called “{self.spends}” to give up.")
        if entry and not self.again:
            uphold(exhaustion(caster, entry), self.overrule)
            spend(step, caster, entry)
        uphold(economy.inability(fight, caster, "do that"), self.overrule)
        if fight.running:
            economy.take(fight, caster, cost, self.overrule)


def by_class(caster: Combatant, name: str, entry: Castable | None) -> Rule | None:
    """The rule by which one of its classes has this spell-like ability, listed or not."""
    if not (entry and (entry.feature or entry.is_spell_like)):
        return None
    classes = dict(caster.block.classes).keys()
    return next((each for each in feature_rules(name) if classes & each.classes.keys()), None)


def still_going(caster: Combatant, rule: Rule) -> Effect:
    going = next(
        (each for each in caster.effects if each.has("again") and each.name == rule.name), None
    )
    if going is None:
        raise AgainstTheRules(caster, f" has no {rule.name.lower()} going to use again.")
    return going


def is_peaceful(use: Use) -> bool:
    return all(is_willing(use, who) for who in use.present())

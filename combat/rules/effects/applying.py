"""Putting effects on combatants, and taking them off."""

from dataclasses import replace
from typing import Literal, Self

from pydantic import model_validator

from combat.rules.commands.base import Command, Harmful, Sourced
from combat.rules.commands.fields import Name, Several, Who, Word
from combat.rules.commands.lookup import Lookup
from combat.rules.commands.sender import Sender
from combat.rules.commands.step import Step
from combat.rules.effects.durations import Timespan, clock_here, expire, rounds_in
from combat.rules.effects.effect_fields import Workings
from combat.rules.effects.endings import ending
from combat.rules.effects.presets import LASTING, own_preset, plain_name, preset_named
from combat.rules.effects.presets.form import Preset
from combat.rules.effects.switches import Switch, switch_named, switch_on
from combat.rules.health.dying import update_health
from combat.rules.model import limits
from combat.rules.model.combatant import Combatant, Edge, Effect, alone, id_of
from combat.rules.model.number_types import Number, Positive
from combat.rules.model.question import Reply
from combat.rules.model.refusals import AgainstTheRules, NotAllowed, TooMany, Unknown
from combat.rules.model.secrecy import Line, disguised, effect_called, knows_effect, names_under
from combat.rules.model.spells.formulas import amount_at
from combat.rules.modifiers import status
from combat.rules.modifiers.conditions import CONDITIONS, condition_key

MOST_IMAGES = 8
# The workings that an effect keeps as they are given.
AS_GIVEN = (
    "size_steps", "half_speed", "hasted", "miss_chance", "ends_on_attack", "ends_on_damage",
    "undispellable", "bleed", "burn", "burn_type", "save",
)  # fmt: skip


class AddEffect(Workings, Timespan, Sourced, Harmful):
    """Put a condition, a spell or anything else on one or many. With no length it is open-ended."""

    type: Literal["effect"] = "effect"
    name: Name | None = None
    """Required, unless a preset gives it. A built-in condition's or spell's brings its workings."""
    clock: Who | None = None
    """Whose turn counts it down. By default, as the rule set says."""
    edge: Edge | None = None
    """Count down at the `start` of that turn, or at its `end`."""
    preset: Name | Preset | None = None
    """The name of a spell, a switch such as `Rage` or a campaign's preset; or a whole preset."""
    choice: Word | None = None
    """Where the preset offers one, such as the energy to resist."""
    caster_level: Positive | None = None
    """For a preset's length and strength. By default, the caster's level."""
    dc: Number | None = None
    """Of the repeated save."""
    secret: bool = False

    @model_validator(mode="after")
    def _named(self) -> Self:
        if not (self.name or self.preset):
            raise ValueError("An effect needs a `name` or a `preset`.")
        return self

    def run(self, step: Step) -> None:
        if (own := self.with_own_preset(step.lookup)) is not self:
            own.run(step)
            return
        if switch := switch_of(self):
            turn_on(step, self, switch)
            return
        preset, targets = preset_of(self), step.find_all(self.who)
        if preset and not preset.is_only_an_effect:
            raise AgainstTheRules(
                f"{preset.name} does more than an effect can. Cast it as a spell."
            )
        source = caster_of(step, self, targets) if preset else step.source(self.source)
        level = self.caster_level or likely_level(self, source, targets)
        rounds = rounds_in(step, self)
        # A spell that is only named, and given a length, keeps the clock of any other effect.
        is_cast = bool(self.preset or (preset and rounds is None))
        if preset and rounds is None:
            rounds = preset.lasts(step.dice, level)
        effect = replace(new_effect(step, self, level), rounds=rounds, source=id_of(source))
        targets = self.susceptible(step, *effect.conditions, *(["bleed"] if effect.bleed else []))
        clock, edge = choose_clock(step, self, effect, source if is_cast else None)
        note = f" at caster level {level}" if preset and preset.scales else ""
        put_on(step, targets, replace(effect, clock=clock or "", edge=self.edge or edge), note)

    def for_player(self, sender: Sender) -> Command:
        clock = sender.see(self.clock).id if self.clock else None
        preset = self.with_own_preset(sender.lookup).preset
        return super().for_player(sender).changed(clock=clock, preset=preset)

    def with_own_preset(self, lookup: Lookup) -> Self:
        """With the campaign's preset that it names, if it names one."""
        name = self.preset or (self.is_blank and self.name)
        own = own_preset(lookup, name) if isinstance(name, str) else None
        return self.changed(preset=own) if own else self

    @property
    def helps(self) -> bool:
        return not is_harmful(self)

    @property
    def amendable(self) -> Literal["rounds"]:
        return "rounds"

    def amended(self, reply: Reply) -> Self:
        return self.changed(rounds=reply.rounds, minutes=None, hours=None) if reply.rounds else self

    def describe(self) -> str:
        """With everything that it brings, since a player can give it any name."""
        preset = self.preset
        name = self.name or (preset.name if isinstance(preset, Preset) else preset)
        spans = self.model_dump(include={"rounds", "minutes", "hours"}, exclude_none=True)
        details = [
            f"{amount} {unit.removesuffix('s') if amount == 1 else unit}"
            for unit, amount in spans.items()
        ]
        for workings in [self, preset] if isinstance(preset, Preset) else [self]:
            details += workings.conditions
            details += (f"{bonus.amount:+d} {bonus.to}" for bonus in workings.bonuses)
            if workings.bleed:
                details.append(f"bleed {workings.bleed}")
            if workings.burn:
                details.append(f"{workings.burn} damage a round")
        return f"{name} ({', '.join(details)})" if details else f"{name}"


class EndEffect(Command):
    """End an effect on some of its targets, or with no `who` on all of them."""

    type: Literal["end_effect"] = "end_effect"
    effect: Who
    """Its id or name."""
    who: Several = ()

    def run(self, step: Step) -> None:
        everyone = list(step.fight.in_order())
        bearers: dict[str, list[Combatant]] = {}
        for who in step.find_all(self.who) or everyone:
            for effect in who.effects:
                if effect.answers_to(self.effect):
                    bearers.setdefault(effect.id, []).extend(everyone if effect.partner else [who])
        if not bearers:
            raise Unknown(f"There is no effect “{self.effect}” to end.")
        for effect_id, whom in bearers.items():
            expire(step, effect_id, list({who.id: who for who in whom}.values()))

    def for_player(self, sender: Sender) -> Command:
        """Players end what is on their own combatants, and what they caused on anyone."""
        seen = [who for who in sender.fight.in_order() if who.visible]
        held = [
            (who, effect)
            for who in list(map(sender.see, self.who)) or seen
            for effect in who.effects
            if not effect.secret and disguised(effect).answers_to(self.effect)
        ]
        mine = sender.mine.keys()
        effect = next((effect for who, effect in held if {who.id, effect.source} & mine), None)
        if effect is None:
            raise NotAllowed("You have no such effect to end.")
        bearers = tuple(who.id for who, each in held if each.id == effect.id)
        if not (effect.source in mine or effect.partner or mine >= set(bearers)):
            raise NotAllowed(
                f"Only its caster or the GM can end {disguised(effect).name} on others."
            )
        return self.changed(effect=effect.id, who=bearers)


def new_effect(step: Step, command: AddEffect, level: int) -> Effect:
    """With the workings of the command and of its preset, at a caster level."""
    preset = preset_of(command)
    name = command.name or (preset.name if preset else "")
    workings: list[Workings] = [command, preset] if preset else [command]
    keys = [condition_key(name), *(key for each in workings for key in each.conditions)]
    mirrored = any(each.mirror_images for each in workings)
    choice = preset.chosen(command.choice) if preset else ""
    temp_hp = command.temp_hp or workings[-1].temp_hp
    reminder = preset.reminder if preset and (choice or preset is not preset_named(name)) else ""
    effect = Effect(
        step.dice.new_id(),
        name,
        secret=command.secret,
        obvious=bool(preset and preset.obvious),
        conditions=tuple(dict.fromkeys(filter(None, keys))),
        bonuses=tuple(bonus.at_level(level) for each in workings for bonus in each.bonuses),
        images=min(step.dice.die(4) + level // 3, MOST_IMAGES) if mirrored else 0,
        wards=tuple(w.at_level(step.dice, level, choice) for each in workings for w in each.wards),
        temp_hp=step.dice.roll(amount_at(temp_hp, level)).total if temp_hp else 0,
        caster_level=level if preset else None,
        dc=command.dc,
        reminder=f"Chosen: {choice}. {reminder}" if choice else reminder,
        **{field: getattr(command, field) or getattr(workings[-1], field) for field in AS_GIVEN},
    )
    if effect.bleeds and not effect.bleed:
        raise AgainstTheRules("Say how much it bleeds each round, such as 2 or 1d6.")
    return effect


def put_on(step: Step, targets: list[Combatant], effect: Effect, note: str = "") -> None:
    """With no clock, it counts down on each target's own turn."""
    fight = step.fight
    before = [status.health(fight.rules, who) for who in targets]
    for who in targets:
        timed = replace(effect, clock=effect.clock or who.id)
        # An effect never counts down in the turn in which it was added.
        if any(timed.clock in turn.members for turn in fight.turns):
            timed = replace(timed, counted=fight.round)
        if plain_name(effect.name) in who.block.included:
            timed = replace(timed, bonuses=(), size_steps=0, hasted=False, temp_hp=0)
            step.say("effect", who, f"’s stat block already counts {effect.name}.", topic="numbers")
        attach(who, timed)
        who.temp_hp = max(who.temp_hp, timed.temp_hp)
    together = [targets] if effect.clock or effect.rounds is None else [[who] for who in targets]
    for whom in together:
        announce(step, whom, whom[0].effects[-1], note)
    for who, was in zip(targets, before, strict=True):
        update_health(step, who, was)


def announce(step: Step, whom: list[Combatant], effect: Effect, note: str) -> None:
    fight = step.fight
    timed = any(who.visible and knows_effect(fight.combatants, who, effect) for who in whom)
    for_players = f": {ending(fight, effect, gm=False)}" if timed else ""
    when = Line(f"{note}: {ending(fight, effect, gm=True)}", for_players)
    on = names_under(fight.combatants, whom, effect)
    step.say("effect", effect_called(effect), " on ", on, when, ".", who=alone(whom))


def turn_on(step: Step, command: AddEffect, switch: Switch) -> None:
    """Each target switches it on for itself, unless it is one that an ally gives."""
    targets, level = step.find_all(command.who), command.caster_level
    if switch.for_allies:
        able = [who for who in targets if switch.has(who.block) and not command.source]
        owner = next(iter(able), None) or caster_of(step, command, targets) or targets[0]
        if able and len(targets) == 1:
            targets = [who for who in step.find_all((), owner.side) if not who.out]
        groups = [(owner, targets)]
    else:
        groups = [(who, [who]) for who in targets]
    for owner, whom in groups:
        effect = switch_on(step, switch, owner, level, command.overrule)
        put_on(step, whom, replace(effect, secret=command.secret, rounds=rounds_in(step, command)))


def likely_level(command: AddEffect, caster: Combatant | None, targets: list[Combatant]) -> int:
    """The caster's, and at least what the spell needs."""
    preset = preset_of(command)
    who = caster or (None if is_harmful(command) else targets[0])
    known = [each.caster_level or 0 for each in who.block.spell_lists] if who else []
    level = max(known, default=0) or (who and (who.stats.level or who.stats.hit_dice)) or 1
    level -= who.negative_levels if who else 0
    return max(level, preset.least_caster_level if preset else 1)


def caster_of(step: Step, command: AddEffect, targets: list[Combatant]) -> Combatant | None:
    """Unless it is named, whoever is acting; but nobody blesses a foe or slows a friend."""
    acting = step.source(command.source)
    if command.source or acting is None:
        return acting
    friendly = [who.side == acting.side for who in targets]
    if is_harmful(command):
        return None if all(friendly) else acting
    return acting if any(friendly) else targets[0]


def choose_clock(
    step: Step, command: AddEffect, effect: Effect, caster: Combatant | None
) -> tuple[str | None, Edge]:
    """Whose turn counts it down, or None for that of each target."""
    rules, acting = step.fight.rules, step.fight.current
    if command.clock:
        return step.find(command.clock).id, "start"
    if effect.rounds is None:
        return None, "start"
    if rules.durations_stay_in_place and acting:
        return acting.id if command.edge == "end" else clock_here(step, acting), "start"
    if caster:
        return caster.id, "start"
    disabling = any(CONDITIONS[key].disabling for key in effect.conditions)
    if disabling and not rules.disabling_uses_ordinary_clock:
        return (acting.id, "start") if acting else (None, "end")
    return None, "start"


def attach(who: Combatant, effect: Effect) -> None:
    if len(who.effects) >= limits.EFFECTS:
        raise TooMany(f"One combatant can have at most {limits.EFFECTS} effects.")
    who.effects += (effect,)


def switch_of(command: AddEffect) -> Switch | None:
    """The one that it names as its preset, or that is all that it says."""
    if isinstance(command.preset, str):
        return switch_named(command.preset)
    timed = command.rounds or command.minutes or command.hours
    named_only = command.is_blank and not (command.preset or timed)
    return switch_named(command.name or "") if named_only else None


def preset_of(command: AddEffect) -> Preset | None:
    """The one that it gives, or else the spell that it is named after."""
    if command.preset is None:
        name = command.name or ""
        return (
            LASTING.get(plain_name(name)) if command.is_blank and not switch_named(name) else None
        )
    if isinstance(command.preset, Preset):
        return command.preset
    if preset := preset_named(command.preset):
        return preset
    raise Unknown(f"There is no spell or preset called “{command.preset}”.")


def is_harmful(command: AddEffect) -> bool:
    if switch := switch_of(command):
        return not switch.for_allies
    preset = preset_of(command)
    condition = CONDITIONS.get(condition_key(command.name or (preset.name if preset else "")) or "")
    if command.hinders or (condition and condition.harmful):
        return True
    if preset and preset is preset_named(preset.name):
        return not preset.harmless
    # A player could call any preset harmless.
    return preset is not None and preset.hinders


def reminder_of(effect: Effect) -> str:
    """What it does, in words: its spell's, and then its conditions'."""
    spell = switch_named(effect.name) if effect.switch else LASTING.get(plain_name(effect.name))
    spell = spell or (preset_named(effect.name) if effect.caster_level else None)
    own = effect.reminder or (spell.reminder if spell else "")
    own = effect.affliction.of.reminder if effect.affliction else own
    return " ".join(filter(None, [own, *(CONDITIONS[key].reminder for key in effect.conditions)]))

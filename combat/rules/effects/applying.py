"""Putting effects on combatants, and taking them off."""

from dataclasses import replace
from typing import Literal, Self

from pydantic import model_validator

from combat.rules.commands.base import Command, Sourced
from combat.rules.commands.fields import Name, Several, Who
from combat.rules.commands.sender import Sender
from combat.rules.commands.step import Step
from combat.rules.effects.durations import Timespan, clock_here, expire, rounds_in
from combat.rules.effects.endings import ending
from combat.rules.effects.presets import MIXED_BLESSINGS, preset_named
from combat.rules.effects.workings import Preset, Workings
from combat.rules.model import limits
from combat.rules.model.combatant import NEVER, Combatant, Edge, Effect, alone, id_of
from combat.rules.model.number_types import Number, Positive
from combat.rules.model.question import Reply
from combat.rules.model.refusals import AgainstTheRules, NotAllowed, TooMany, Unknown
from combat.rules.model.secrecy import Line, gm_note, names
from combat.rules.model.stats import Stats
from combat.rules.modifiers.conditions import CONDITIONS, condition_key


class AddEffect(Workings, Timespan, Sourced):
    """Put a condition, a spell or anything else on one or many. With no length it is open-ended."""

    type: Literal["effect"] = "effect"
    name: Name | None = None
    """Required, unless a preset gives it. A built-in condition's or spell's brings its workings."""
    clock: Who | None = None
    """Whose turn counts it down. By default, as the rule set says."""
    edge: Edge | None = None
    """Count down at the `start` of that turn, or at its `end`."""
    preset: Name | Preset | None = None
    """The name of a built-in spell, or a preset of one's own."""
    caster_level: Positive | None = None
    """For a preset's length. By default, the caster's level."""
    dc: Number | None = None
    """Of the repeated save."""
    secret: bool = False

    @model_validator(mode="after")
    def _named(self) -> Self:
        if not (self.name or self.preset):
            raise ValueError("An effect needs a `name` or a `preset`.")
        return self

    def run(self, step: Step) -> None:
        fight, preset = step.fight, preset_of(self)
        targets = step.find_all(self.who)
        source = caster_of(step, self, targets) if preset else step.source(self.source)
        name = self.name or (preset.name if preset else "")
        workings: list[Workings] = [self, preset] if preset else [self]
        rounds = rounds_in(step, self)
        # A spell that is only named, and given a length, keeps the clock of any other effect.
        is_cast, at_level = bool(self.preset or (preset and rounds is None)), ""
        if preset and rounds is None:
            caster = (source or targets[0]).stats if source or not is_harmful(self) else Stats()
            level = max(caster.level or caster.hit_dice or 1, preset.least_caster_level)
            level = self.caster_level or level
            rounds = preset.lasts(level)
            at_level = f" at caster level {level}" if preset.rounds_per_level else ""
        keys = [condition_key(name), *(key for each in workings for key in each.conditions)]
        effect = Effect(
            step.dice.new_id(),
            name,
            rounds,
            source=id_of(source),
            secret=self.secret,
            conditions=tuple(dict.fromkeys(filter(None, keys))),
            bonuses=tuple(bonus.value() for each in workings for bonus in each.bonuses),
            size_steps=self.size_steps or workings[-1].size_steps,
            half_speed=any(each.half_speed for each in workings),
            bleed=self.bleed or workings[-1].bleed,
            save=self.save or workings[-1].save,
            dc=self.dc,
            reminder=self.preset.reminder if isinstance(self.preset, Preset) else "",
        )
        if effect.bleeds and not effect.bleed:
            raise AgainstTheRules("Say how much it bleeds each round, such as 2 or 1d6.")
        clock, edge = choose_clock(step, self, effect, source if is_cast else None)
        for who in targets:
            timed = replace(effect, clock=clock or who.id, edge=self.edge or edge)
            # An effect never counts down in the turn in which it was added.
            in_its_turn = any(timed.clock in turn.members for turn in fight.turns)
            attach(who, replace(timed, counted=fight.round if in_its_turn else NEVER))
        together = [targets] if clock or rounds is None else [[who] for who in targets]
        for whom in together:
            when = (ending(fight, whom[0].effects[-1], gm) for gm in (True, False))
            told = f"{name} on ", names(whom), gm_note(at_level), ": ", Line(*when), "."
            step.say("effect", *told, who=alone(whom), secret=effect.secret)

    def for_player(self, sender: Sender) -> Command:
        clock = sender.see(self.clock).id if self.clock else None
        return super().for_player(sender).changed(clock=clock)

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
            if not effect.secret and effect.answers_to(self.effect)
        ]
        mine = sender.mine.keys()
        effect = next((effect for who, effect in held if {who.id, effect.source} & mine), None)
        if effect is None:
            raise NotAllowed("You have no such effect to end.")
        bearers = tuple(who.id for who, each in held if each.id == effect.id)
        if not (effect.source in mine or effect.partner or mine >= set(bearers)):
            raise NotAllowed(f"Only its caster or the GM can end {effect.name} on others.")
        return self.changed(effect=effect.id, who=bearers)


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


def preset_of(command: AddEffect) -> Preset | None:
    """The one that it gives, or else the spell that it is named after."""
    if command.preset is None:
        return preset_named(command.name or "") if command.is_blank else None
    if isinstance(command.preset, Preset):
        return command.preset
    if preset := preset_named(command.preset):
        return preset
    raise Unknown(f"There is no built-in spell called “{command.preset}”.")


def is_harmful(command: AddEffect) -> bool:
    preset = preset_of(command)
    condition = CONDITIONS.get(condition_key(command.name or (preset.name if preset else "")) or "")
    if command.hinders or (condition and condition.harmful):
        return True
    return preset is not None and preset.hinders and preset not in MIXED_BLESSINGS

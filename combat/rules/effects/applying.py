"""The command that adds an effect."""

import re
from collections.abc import Sequence
from typing import Any, Literal, Self

from pydantic import model_validator

from combat.rules.actions.economy import cost_at, take
from combat.rules.commands.base import Command, Harmful, Sourced
from combat.rules.commands.fields import Who
from combat.rules.commands.lookup import Lookup
from combat.rules.commands.sender import Sender
from combat.rules.commands.step import Step
from combat.rules.data import (
    CONDITIONS,
    LASTING,
    condition_key,
    plain_name,
    spell_named,
)
from combat.rules.effects.durations import Timespan, clock_here, rounds_in
from combat.rules.effects.making import (
    effect_rule,
    new_effect,
    threats_of,
)
from combat.rules.effects.putting_on import put_on
from combat.rules.effects.switches import (
    Switch,
    as_switch,
    end_rivals,
    is_switch,
    objection,
    renew_uses,
    suits,
    switch_named,
)
from combat.rules.effects.weapons import for_weapon
from combat.rules.model.combatant import Combatant, Edge, Effect, id_of
from combat.rules.model.copying import replace
from combat.rules.model.dice import Amount
from combat.rules.model.fields import Name, Word
from combat.rules.model.number_types import Number, Positive
from combat.rules.model.question import Reply
from combat.rules.model.refusals import AgainstTheRules, Unknown, uphold
from combat.rules.model.rule.flags import HINDERING, WHEN
from combat.rules.model.rule.form import Elements, Rule
from combat.rules.model.rule.vocabulary import STATES
from combat.rules.modifiers import status
from combat.rules.modifiers.facts import dc_of, figures_of

_NAME_AND_NUMBER = re.compile(r"(?i)([a-z -]{1,20}?)(?: for)? ([0-9][0-9d+]*)( rounds?)?")
SHARED_WITH_SIDE_EFFECTS = "rounds", "clock", "edge", "source", "secret", "caster_level"


class AddEffect(Elements, Timespan, Sourced, Harmful):
    """Put a condition, a spell or anything else on one or many. With no length it is open-ended."""

    type: Literal["effect"] = "effect"
    name: Name | None = None
    """Required, unless a preset gives it. A built-in condition's or spell's brings its elements."""
    clock: Who | None = None
    """Whose turn counts it down. By default, as the rule set says."""
    edge: Edge | None = None
    """Count down at the `start` of that turn, or at its `end`."""
    preset: Name | Rule | None = None
    """The name of a spell, a switch such as `Rage` or a campaign's preset; or a whole preset."""
    choice: Word | None = None
    """Where the preset offers one, such as the energy to resist."""
    weapon: Word | None = None
    """For a spell on one weapon. By default, the first that it can be put on."""
    caster_level: Positive | None = None
    """For a preset's length and strength. By default, the caster's level."""
    dc: Number | None = None
    """Of the repeated save."""
    secret: bool = False
    foe: Who | None = None
    """Whom a switch such as `Smite evil` is against. By default, the next whom it attacks."""
    takes_action: bool = False
    """A switch spends the action that it takes, such as a smite's swift. A player's always does."""

    @model_validator(mode="before")
    @classmethod
    def _read_number_in_name(cls, data: Any) -> Any:
        """As in the command bar, "bleed 2" takes 2 hit points, and "stunned 2" lasts 2 rounds."""
        name = data.get("name") if isinstance(data, dict) else None
        found = _NAME_AND_NUMBER.fullmatch(name.strip()) if isinstance(name, str) else None
        if not (found and (key := condition_key(found[1]))):
            return data
        field = "bleed" if key == "bleed" and not found[3] else "rounds"
        return data | {"name": CONDITIONS[key].name, field: data.get(field) or found[2]}

    @model_validator(mode="after")
    def _named(self) -> Self:
        if not (self.name or self.preset):
            raise ValueError("An effect needs a `name` or a `preset`.")
        return self

    def run(self, step: Step) -> None:
        if (own := self.with_own_preset(step.lookup)) is not self:
            own.run(step)
            return
        targets = step.find_all(self.who)
        if switch_of(self, targets[0]):
            turn_on(step, self, targets)
            return
        preset = preset_of(self)
        if preset and not preset.is_only_an_effect:
            raise AgainstTheRules(
                f"{preset.name} does more than an effect can. Cast it as a spell."
            )
        source = caster_of(step, self, targets) if preset else step.source(self.source)
        level = self.caster_level or likely_level(self, source, targets)
        rounds, figures = rounds_in(step, self), figures_of(source or targets[0], level)
        # A spell that is only named, and given a length, keeps the clock of any other effect.
        is_cast = bool(self.preset or (preset and rounds is None))
        if preset and rounds is None:
            rounds = preset.lasts(step.dice, figures)
        name, choice = self.name or (preset.name if preset else ""), self.choice
        effect = new_effect(step.dice, name, [self, *filter(None, [preset])], figures, choice)
        effect = replace(
            effect, rounds=rounds, source=id_of(source), dc=self.dc, secret=self.secret
        )
        if effect.bleeds and not effect.bleed:
            raise AgainstTheRules("Say how much it bleeds each round, such as 2 or 1d6.")
        harms = *effect.conditions, *["bleed"] * bool(effect.bleed)
        threats = threats_of(preset) if preset else ()
        targets = self.susceptible(step, *harms, *threats, effect=effect)
        check_states(effect, targets)
        check_secret(effect, targets)
        clock, edge = choose_clock(step, self, effect, source if is_cast else None)
        note = f" at caster level {level}" if preset and preset.scales else ""
        effect = replace(effect, clock=clock or "", edge=self.edge or edge)
        put_on(step, targets, for_weapon(effect, self.weapon), note)
        for rule in filter(None, map(effect_rule, preset.side_effects if preset else ())):
            more = new_effect(step.dice, rule.name, [rule], figures)
            timing = {name: getattr(effect, name) for name in SHARED_WITH_SIDE_EFFECTS}
            put_on(step, targets, replace(more, **timing))

    def for_player(self, sender: Sender) -> Command:
        clock = sender.see(self.clock).id if self.clock else None
        preset = self.with_own_preset(sender.lookup).preset
        foe = sender.see(self.foe).id if self.foe else None
        own = super().for_player(sender)
        return own.changed(clock=clock, preset=preset, foe=foe, takes_action=True)

    def with_own_preset(self, lookup: Lookup) -> Self:
        """With the campaign's preset that it names, if it names one."""
        name = self.preset or (self.is_blank and self.name)
        own = lookup.own_rule(name) if isinstance(name, str) else None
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
        name = self.name or (preset.name if isinstance(preset, Rule) else preset)
        spans = self.model_dump(include={"rounds", "minutes", "hours"}, exclude_none=True)
        details = [
            f"{amount} {unit.removesuffix('s') if amount == 1 else unit}"
            for unit, amount in spans.items()
        ]
        for elements in [self, preset] if isinstance(preset, Rule) else [self]:
            details += [*elements.conditions, *elements.flags, *elements.immune]
            details += (f"{each.amount} more damage" for each in elements.dice)
            details += (f"{signed(bonus.amount)} {bonus.to}" for bonus in elements.bonuses)
            if elements.bleed:
                details.append(f"bleed {elements.bleed}")
            if elements.burn:
                details.append(f"{elements.burn} damage a round")
        return f"{name} ({', '.join(details)})" if details else f"{name}"


def signed(amount: Amount) -> str:
    return f"{amount:+d}" if isinstance(amount, int) else amount


def check_states(effect: Effect, targets: Sequence[Combatant]) -> None:
    """A state follows from hit points or negative levels, and no clock runs on it."""
    if (fate := effect.name.lower()) in ("fled", "captured"):
        raise AgainstTheRules(f"An effect would leave it in the fight. Mark it {fate} under More.")
    for state in (key for key in effect.conditions if key in STATES):
        if effect.rounds:
            raise AgainstTheRules(f"{state.capitalize()} does not run out. Give no length.")
        for who in targets:
            left = status.hp(who)
            if who.out == "dead":
                raise AgainstTheRules(who, " is dead.")
            if left is None and state not in ("dead", "energy drained"):
                raise AgainstTheRules(who, f" needs hit points to be {state}.")
            if state == "stable" and (left or 0) >= 0:
                raise AgainstTheRules(who, " is not dying.")


def check_secret(effect: Effect, targets: Sequence[Combatant]) -> None:
    for who in (each for each in targets if effect.secret and each.in_party):
        under = replace(who, effects=(*who.effects, effect))
        if effect.temp_hp or status.max_hp(under) != status.max_hp(who):
            raise AgainstTheRules("That shows in ", who, "’s hit points, so it cannot be secret.")


def turn_on(step: Step, command: AddEffect, targets: list[Combatant]) -> None:
    """Each target switches it on for itself, unless it is one that an ally gives."""
    groups = [(who, [who]) for who in targets]
    if not is_harmful(command):
        own = ((who, switch_of(command, who)) for who in targets if not command.source)
        able = [who for who, switch in own if switch and not switch.borrowed]
        owner = next(iter(able), None) or caster_of(step, command, targets) or targets[0]
        if able and len(targets) == 1:
            targets = [who for who in step.find_all((), owner.side) if not who.out]
        groups = [(owner, targets)]
    for owner, whom in groups:
        if switch := switch_of(command, owner):
            effect = switch_on(step, command, switch, owner)
            check_secret(effect, whom)
            put_on(step, whom, effect)


def switch_on(step: Step, command: AddEffect, switch: Switch, owner: Combatant) -> Effect:
    """Spend what it costs, and give the effect. To change its choice costs nothing."""
    fight, rule, on = step.fight, switch.rule, switch.effect_on(owner)
    foe = step.find(command.foe) if command.foe else None
    if foe and "names a foe" not in rule.flags:
        raise AgainstTheRules(f"{rule.name} is not against one foe.")
    if on and not (command.choice or (foe and foe.id != on.foe)):
        raise AgainstTheRules(owner, f" already has {rule.name} on.")
    if on is None or foe:
        uphold(objection(fight, switch, owner), command.overrule)
        switch.spend(owner)
        renew_uses(switch, owner)
    time = rule.time_on_self or ("free" if rule.time == "standard" else rule.time)
    if command.takes_action and fight.running and time != "free":
        take(fight, owner, cost_at(fight, rule, time, switch.feature.level), command.overrule)
    if on:
        for who in fight.in_order():
            who.drop_effect(on.id)
    end_rivals(step, switch, owner)
    level = command.caster_level or switch.feature.level
    figures = figures_of(owner, level)
    effect = new_effect(step.dice, rule.name, [rule], figures, command.choice)
    if foe and not suits(fight, switch, owner, foe):
        effect = Effect(effect.id, effect.name, reminder="It is wasted on this foe.")
    return replace(
        effect,
        flags=(*effect.flags, "switch"),
        rounds=rounds_in(step, command) or rule.lasts(step.dice, figures),
        clock=owner.id,
        # Switched on before the fight, it has paid for the first round.
        counted=fight.round + (not fight.running),
        paid=on.paid if on else 1,
        source=owner.id,
        secret=command.secret,
        foe=id_of(foe),
        dc=dc_of(owner, rule, level) if rule.triggers else None,
        caster_level=None,
    )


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
    if (preset := preset_of(command)) and preset.aim == "self":
        return targets[0]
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
    if rules.durations_stay_in_place and acting and not effect.bleed:  # It lasts so many losses.
        return acting.id if command.edge == "end" else clock_here(step, acting), "start"
    if caster:
        return caster.id, "start"
    disabling = any("disabling" in CONDITIONS[key].flags for key in effect.conditions)
    if disabling and not rules.disabling_uses_ordinary_clock:
        return (acting.id, "start") if acting else (None, "end")
    return None, "start"


def switch_of(command: AddEffect, who: Combatant | None = None) -> Switch | None:
    """The one that it gives or names as its preset, or that is all that it says."""
    if isinstance(command.preset, Rule):
        return as_switch(command.preset, who) if is_switch(command.preset) else None
    timed = command.rounds or command.minutes or command.hours
    name = command.preset or (command.is_blank and not timed and command.name)
    return switch_named(name, who) if name else None


def preset_of(command: AddEffect) -> Rule | None:
    """The one that it gives, or else the spell that it is named after."""
    if command.preset is None:
        name = command.name or ""
        return (
            LASTING.get(plain_name(name))
            if command.is_blank and not (name and switch_named(name))
            else None
        )
    if isinstance(command.preset, Rule):
        return command.preset
    if preset := spell_named(command.preset):
        return preset
    raise Unknown(f"There is no spell or preset called “{command.preset}”.")


def is_harmful(command: AddEffect) -> bool:
    if switch := switch_of(command):
        is_fair = switch.rule.harmless and not isinstance(command.preset, Rule)
        return "for allies" not in switch.rule.flags or (hinders(switch.rule) and not is_fair)
    if isinstance(command.preset, str) and not spell_named(command.preset):
        return True  # A switch of its bearer's own, which nobody can give to another.
    preset = preset_of(command)
    key = condition_key(command.name or (preset.name if preset else ""))
    if hinders(command) or (key and key != "stable" and not CONDITIONS[key].harmless):
        return True
    if preset and preset is spell_named(preset.name):
        return not preset.harmless
    # A player could call any preset harmless.
    return preset is not None and (hinders(preset) or bool(preset.triggers))


def hinders(rule: Elements) -> bool:
    penalty = any("-" in str(bonus.amount).replace("above -", "") for bonus in rule.bonuses)
    condition = any(not CONDITIONS[key].harmless for key in rule.conditions)
    limited = any(flag.partition(WHEN)[0] in HINDERING for flag in rule.flags)
    return penalty or condition or limited or bool(rule.bleed or rule.burn or rule.save)

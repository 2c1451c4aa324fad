"""Putting effects on combatants, and taking them off."""

from dataclasses import replace

from . import limits, watches
from .actions import inability
from .clocks import clock_here, expire
from .combatant import NEVER, Combatant, Edge, Effect, alone, id_of
from .commands import AddEffect, Cast, EndEffect, Grapple, Preset
from .commands.effects import Timespan, Workings
from .conditions import CONDITIONS, condition_key
from .explain import ending
from .presets import is_harmful, preset_of
from .refusals import AgainstTheRules, NotYourTurn, TooMany, Unknown
from .stats import Stats
from .step import Step
from .words import Line, names, party_only, private


def rounds_in(step: Step, span: Timespan) -> int | None:
    given = [(span.rounds, 1), (span.minutes, 10), (span.hours, 600)]
    rolls = [(step.dice.roll(amount), unit) for amount, unit in given if amount is not None]
    for rolled, _ in rolls:
        if rolled.working:
            step.say("roll", f"Duration: {rolled.total}{rolled.aside}.", secret=True)
    rounds = sum(max(1, rolled.total) * unit for rolled, unit in rolls)
    if rounds > limits.ROUNDS:
        raise TooMany(f"A duration can be at most {limits.ROUNDS:,} rounds.")
    return rounds or None


def caster_of(step: Step, command: AddEffect, targets: list[Combatant]) -> Combatant | None:
    """Unless it is named, whoever is acting; but nobody blesses a foe or slows a friend."""
    acting = step.source(command.source)
    if command.source or acting is None:
        return acting
    friendly = [who.side == acting.side for who in targets]
    if is_harmful(command):
        return None if all(friendly) else acting
    return acting if any(friendly) else targets[0]


def add_effect(step: Step, command: AddEffect) -> None:
    fight, preset = step.fight, preset_of(command)
    targets = step.find_all(command.who)
    source = caster_of(step, command, targets) if preset else step.source(command.source)
    name = command.name or (preset.name if preset else "")
    workings: list[Workings] = [command, preset] if preset else [command]
    rounds = rounds_in(step, command)
    # A spell that is only named, and given a length, keeps the clock of any other effect.
    is_cast, at_level = bool(command.preset or (preset and rounds is None)), ""
    if preset and rounds is None:
        caster = (source or targets[0]).stats if source or not is_harmful(command) else Stats()
        level = max(caster.level or caster.hit_dice or 1, preset.least_caster_level)
        level = command.caster_level or level
        rounds = preset.lasts(level)
        at_level = f" at caster level {level}" if preset.rounds_per_level else ""
    keys = [condition_key(name), *(key for each in workings for key in each.conditions)]
    effect = Effect(
        step.dice.new_id(),
        name,
        rounds,
        source=id_of(source),
        secret=command.secret,
        conditions=tuple(dict.fromkeys(filter(None, keys))),
        bonuses=tuple(bonus.value() for each in workings for bonus in each.bonuses),
        size_steps=command.size_steps or workings[-1].size_steps,
        half_speed=any(each.half_speed for each in workings),
        bleed=command.bleed or workings[-1].bleed,
        save=command.save or workings[-1].save,
        dc=command.dc,
        reminder=command.preset.reminder if isinstance(command.preset, Preset) else "",
    )
    if effect.bleeds and not effect.bleed:
        raise AgainstTheRules("Say how much it bleeds each round, such as 2 or 1d6.")
    clock, edge = choose_clock(step, command, effect, source if is_cast else None)
    for who in targets:
        timed = replace(effect, clock=clock or who.id, edge=command.edge or edge)
        # An effect never counts down in the turn in which it was added.
        in_its_turn = any(timed.clock in turn.members for turn in fight.turns)
        bear(who, replace(timed, counted=fight.round if in_its_turn else NEVER))
    together = [targets] if clock or rounds is None else [[who] for who in targets]
    for whom in together:
        when = (ending(fight, whom[0].effects[-1], gm) for gm in (True, False))
        told = f"{name} on ", names(whom), private(at_level), ": ", Line(*when), "."
        step.say("effect", *told, who=alone(whom), secret=effect.secret)


def choose_clock(
    step: Step, command: AddEffect, effect: Effect, caster: Combatant | None
) -> tuple[str | None, Edge]:
    """Whose turn counts it down, or None for that of each target."""
    rules, acting = step.fight.rules, step.fight.current
    if command.clock:
        return step.find(command.clock).id, "start"
    if effect.rounds is None:
        return None, "start"
    if rules.durations == "place" and acting:
        return acting.id if command.edge == "end" else clock_here(step, acting), "start"
    if caster:
        return caster.id, "start"
    disabling = any(CONDITIONS[key].disabling for key in effect.conditions)
    if disabling and not rules.disabling_uses_ordinary_clock:
        return (acting.id, "start") if acting else (None, "end")
    return None, "start"


def bear(who: Combatant, effect: Effect) -> None:
    if len(who.effects) >= limits.EFFECTS:
        raise TooMany(f"One combatant can have at most {limits.EFFECTS} effects.")
    who.effects += (effect,)


def end_effect(step: Step, command: EndEffect) -> None:
    everyone = list(step.fight.in_order())
    bearers: dict[str, list[Combatant]] = {}
    for who in step.find_all(command.who) or everyone:
        for effect in who.effects:
            if effect.answers_to(command.effect):
                bearers.setdefault(effect.id, []).extend(everyone if effect.partner else [who])
    if not bearers:
        raise Unknown(f"There is no effect “{command.effect}” to end.")
    for effect_id, whom in bearers.items():
        expire(step, effect_id, list({who.id: who for who in whom}.values()))


def begin_casting(step: Step, caster: Combatant, name: str) -> Effect:
    if not step.fight.is_acting(caster):
        raise NotYourTurn("A spell that takes a round is begun on the caster's own turn.")
    if refusal := inability(step.fight, caster, "cast a spell"):
        raise AgainstTheRules(refusal.line)
    # What a creature is casting is for a Spellcraft check to tell.
    shown = f"Casting {name}" if caster.in_party else "Casting a spell"
    spell = Effect(
        step.dice.new_id(), shown, 1, caster.id, counted=step.fight.round, role="casting"
    )
    bear(caster, spell)
    caster.spent = replace(caster.spent, casting=True)
    step.say(
        "effect", caster, " begins casting ", party_only(caster, name, otherwise="a spell"), "."
    )
    watches.declare(step, caster, "cast")
    return spell


def cast(step: Step, command: Cast) -> None:
    begin_casting(step, step.find(command.who), command.name)


def grapple(step: Step, command: Grapple) -> None:
    who, target = step.find(command.who), step.find(command.target)
    if who is target or who.out or target.out:
        raise AgainstTheRules("A grapple takes two who are in the fight.")
    if refusal := inability(step.fight, who, "grapple"):
        raise AgainstTheRules(refusal.line)
    hold = step.dice.new_id()
    for one, other, key in (
        (who, target, "grappled"),
        (target, who, "pinned" if command.pin else "grappled"),
    ):
        one.effects = tuple(effect for effect in one.effects if effect.partner != other.id)
        held = Effect(hold, CONDITIONS[key].name, conditions=(key,), partner=other.id)
        bear(one, replace(held, source=who.id))
    step.say("effect", who, " pins " if command.pin else " grapples ", target, ".")

"""Putting effects on combatants and taking them off, and timed events."""

from dataclasses import replace

from . import clocks, limits
from .combatant import Combatant, Effect
from .commands import AddEffect, Cast, EndEffect, Grapple, Preset, Timed
from .commands.effects import Timespan, Workings
from .conditions import condition_key
from .durations import finish
from .explain import ending, happening
from .presets import preset_named
from .refusals import AgainstTheRules, TooMany, Unknown
from .scene import Scene
from .state import Place, TimedEvent
from .watches import hold
from .words import Line, length, names


def timespan(scene: Scene, span: Timespan) -> tuple[int | None, str]:
    """A length in rounds, and the dice that were rolled for it."""
    given = ((span.rounds, 1), (span.minutes, 10), (span.hours, 600))
    rolls = [(scene.dice.roll(amount), unit) for amount, unit in given if amount is not None]
    rounds = sum(max(1, rolled.total) * unit for rolled, unit in rolls)
    return rounds or None, "".join(rolled.aside for rolled, _ in rolls)


def _preset(command: AddEffect) -> Preset | None:
    if not isinstance(command.preset, str):
        return command.preset
    if preset := preset_named(command.preset):
        return preset
    raise Unknown(f"There is no built-in spell called {command.preset!r}.")


def _with_workings(effect: Effect, workings: Workings) -> Effect:
    conditions = (*effect.conditions, *workings.conditions, *["bleed"] * bool(workings.bleed))
    return replace(
        effect,
        conditions=tuple(dict.fromkeys(conditions)),
        bonuses=effect.bonuses + tuple(bonus.value() for bonus in workings.bonuses),
        size_steps=workings.size_steps or effect.size_steps,
        bleed=workings.bleed or effect.bleed,
        save=workings.save or effect.save,
    )


def add_effect(scene: Scene, command: AddEffect) -> None:
    fight = scene.fight
    preset, source = _preset(command), scene.source(command.source)
    name = command.name or (preset.name if preset else "")
    rounds, dice = timespan(scene, command)
    if preset and not rounds:
        rounds = preset.lasts(command.caster_level or (source and source.stats.level) or 1)
    key = condition_key(name)
    effect = Effect(scene.new_id(), name, rounds, secret=command.secret, dc=command.dc)
    effect = replace(effect, source=source.id if source else None, conditions=(key,) if key else ())
    for workings in filter(None, (preset, command)):
        effect = _with_workings(effect, workings)
    for who in scene.several(command.who):
        clock, edge = clocks.choose(fight, who, effect, source if preset else None, command.edge)
        if command.clock:
            clock, edge = scene.present(command.clock).id, command.edge or "start"
        added = clocks.attach(fight, who, effect, clock, edge)
        ends = Line(ending(fight, added, gm=True), ending(fight, added, gm=False))
        lasting = f" for {length(rounds)}{dice}" if rounds else ""
        told = f"{lasting}; it "
        scene.say(
            "effect", f"{name} on ", who, told, ends, ".", source=source, secret=effect.secret
        )


def matches(effect: Effect, name: str) -> bool:
    return name == effect.id or name.lower() == effect.name.lower()


def no_such_effect(name: str) -> Unknown:
    return Unknown(f"There is no effect {name!r} to end.")


def end_effect(scene: Scene, command: EndEffect) -> None:
    bearers = scene.several(command.who) or list(scene.fight.combatants.values())
    found = [(who, e) for who in bearers for e in who.effects if matches(e, command.effect)]
    if not found:
        raise no_such_effect(command.effect)
    for who, effect in found:
        finish(scene, who, effect)


def begin_casting(scene: Scene, caster: Combatant, spell: str) -> Effect:
    effect = Effect(scene.new_id(), f"Casting {spell}", 1, source=caster.id, role="casting")
    scene.say("effect", caster, f" begins casting {spell}.")
    hold(scene, caster, "cast")
    return clocks.attach(scene.fight, caster, effect, caster.id, "start")


def cast(scene: Scene, command: Cast) -> None:
    begin_casting(scene, scene.present(command.who), command.name)


def grapple(scene: Scene, command: Grapple) -> None:
    who, target = scene.present(command.who), scene.present(command.target)
    if who is target:
        raise AgainstTheRules("A grapple takes two.")
    link = scene.new_id()
    held = "pinned" if command.pin else "grappled"
    for one, other, state in ((who, target, "grappled"), (target, who, held)):
        one.effects = tuple(effect for effect in one.effects if effect.partner != other.id)
        effect = Effect(link, state.title(), source=who.id, conditions=(state,), partner=other.id)
        clocks.attach(scene.fight, one, effect, one.id, "start")
    scene.say("effect", who, " pins " if command.pin else " grapples ", names([target]), ".")


def timed(scene: Scene, command: Timed) -> None:
    fight = scene.fight
    if sum(1 for place in fight.order if place.event) >= limits.TIMED_EVENTS:
        raise TooMany(f"A fight can hold at most {limits.TIMED_EVENTS} timed events.")
    rounds = max(1, scene.dice.roll(command.rounds).total) if command.rounds else 0
    repeats = command.repeats or not rounds
    event = TimedEvent(command.name, max(1, fight.round + rounds), repeats, command.secret)
    place = Place(scene.new_id(), count=command.count, event=event)
    current = fight.order.index(fight.place(fight.turns[0].place)) if fight.turns else 0
    if command.count is None:
        index, place.count = current, fight.order[current].count if fight.turns else None
    else:
        above = (i for i, p in enumerate(fight.order, 1) if _stands_above(p, command.count))
        index = max(above, default=0)
    fight.order.insert(index, place)
    if fight.running and (index <= current or not fight.turns):
        place.came_up = fight.round
    scene.say("schedule", f"{command.name}: {happening(fight, place)}.", secret=command.secret)


def _stands_above(place: Place, count: int) -> bool:
    """A timed event loses ties."""
    return place.count is not None and place.count >= count

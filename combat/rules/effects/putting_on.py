"""Putting a finished effect on its targets."""

from combat.rules.commands.step import Step
from combat.rules.data import (
    condition_key,
    plain_name,
    spell_named,
)
from combat.rules.effects.durations import expire
from combat.rules.effects.endings import ending
from combat.rules.effects.weapons import on_one_weapon
from combat.rules.health.dying import put_in_state, update_health
from combat.rules.model import limits
from combat.rules.model.combatant import Combatant, Effect, alone
from combat.rules.model.copying import replace
from combat.rules.model.events import Shown
from combat.rules.model.refusals import TooMany
from combat.rules.model.rule.vocabulary import STATES
from combat.rules.model.secrecy import (
    Line,
    effect_called,
    knows_effect,
    names_under,
    small_print,
)
from combat.rules.modifiers import status


def put_on(step: Step, targets: list[Combatant], effect: Effect, note: str = "") -> None:
    """With no clock, it counts down on each target's own turn."""
    fight = step.fight
    targets = [who for who in targets if not cancels(step, who, effect)]
    if not targets:
        return
    if states := [key for key in effect.conditions if key in STATES]:
        for who in targets:
            put_in_state(step, who, states[0])
        if condition_key(effect.name) in STATES:
            return
        effect = replace(effect, conditions=tuple(c for c in effect.conditions if c not in STATES))
    before = [status.by_wounds(fight.rules, who) for who in targets]
    for who in targets:
        timed = replace(effect, clock=effect.clock or who.id)
        timed = on_one_weapon(step, timed, who) if effect.weapon else timed
        # An effect never counts down in the turn in which it was added.
        if any(timed.clock in turn.members for turn in fight.turns):
            timed = replace(timed, counted=fight.round)
        if plain_name(effect.name) in who.block.included:
            timed = replace(timed, bonuses=(), size_steps=0, temp_hp=0)
            step.say("effect", who, f"’s stat block already counts {effect.name}.", topic="numbers")
        attach(who, timed)
        who.temp_hp = max(who.temp_hp, timed.temp_hp)
    together = [targets] if effect.clock or effect.rounds is None else [[who] for who in targets]
    for whom in together:
        announce(step, whom, whom[0].effects[-1], note)
    for who, was in zip(targets, before, strict=True):
        update_health(step, who, was)


def cancels(step: Step, who: Combatant, effect: Effect) -> bool:
    """A spell ends any that it wards off or renews. One that meets its opposite is spent so."""
    spell = spell_named(effect.name) if is_as_a_spell(effect) else None
    if spell is None:
        return False
    borne = [(plain_name(each.name), each) for each in who.effects if is_as_a_spell(each)]
    ended = set(spell.immune) - {each.against for each in spell.wards if each.kind == "suppression"}
    for name, each in borne:
        if name in spell.counters or name in ended or (each.images and effect.images):
            expire(step, each.id, [who])
    return any(name in spell.counters for name, _ in borne)


def is_as_a_spell(effect: Effect) -> bool:
    """It is a spell, or an ability has given the numbers of the spell whose name it bears."""
    copies = effect.bonuses and not (effect.switch or effect.weapon) and spell_named(effect.name)
    return bool(effect.caster_level or copies) and not effect.affliction


def announce(step: Step, whom: list[Combatant], effect: Effect, note: str) -> None:
    fight = step.fight
    timed = any(who.visible and knows_effect(fight.combatants, who, effect) for who in whom)
    for_players = f": {ending(fight, effect, gm=False)}" if timed else ""
    when = Line(f"{note}: {ending(fight, effect, gm=True)}", for_players)
    on = names_under(fight.combatants, whom, effect)
    called = effect_called(effect)
    shown = Shown(effect.conditions[0].capitalize() if effect.conditions else called.public or "")
    step.say("effect", called, " on ", on, small_print(when), ".", who=alone(whom), shown=shown)


def attach(who: Combatant, effect: Effect) -> None:
    if len(who.effects) >= limits.EFFECTS:
        raise TooMany(f"One combatant can have at most {limits.EFFECTS} effects.")
    who.effects += (effect,)

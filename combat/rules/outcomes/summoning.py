"""Summon monster and summon nature's ally."""

import re
from contextlib import suppress

from combat.rules.model.combatant import NEVER, Combatant
from combat.rules.model.copying import replace
from combat.rules.model.refusals import Refusal
from combat.rules.model.rule.form import Rule
from combat.rules.model.secrecy import gm_note
from combat.rules.model.spells.castings import Summons
from combat.rules.model.wording import singular
from combat.rules.outcomes.amounts import RolledOutcome
from combat.rules.outcomes.lasting import length_of
from combat.rules.outcomes.use import Use
from combat.rules.roster.summon_tables import SummonSpell
from combat.rules.roster.summoning import call_up


def summoning_form(spell: SummonSpell, at_once: bool) -> Rule:
    time = "standard" if at_once else "round"
    return Rule(name=spell.name, level=spell.level, instant=True, time=time)


def bring_summons(use: Use, summons: Summons) -> None:
    """They stay a round for each caster level, and a dispel can send them back."""
    step, caster, casting = use.step, use.caster, use.casting
    more = sum(amount for _, amount in use.bonuses("summoning_rounds"))
    rounds = casting.rounds or casting.caster_level * (1 + use.has("double length")) + more
    try:
        arrivals = call_up(step, caster, summons, rounds)
    except Refusal as refusal:  # This can be the start of a turn, which must not be refused.
        step.say("held", caster, "’s spell calls nothing.", gm_note(" ", refusal.line))
        return
    for who in arrivals:
        if casting.effect:  # It took a round, and so they are in time for the turn that is coming.
            who.came_up = who.upkept = who.closed = NEVER
            who.effects = tuple(replace(each, counted=step.fight.round) for each in who.effects)
        who.effects = tuple(replace(e, caster_level=casting.caster_level) for e in who.effects)
        step.occur("summoning", caster, who)


def call_its_kind(use: Use, who: Combatant, rolled: RolledOutcome) -> None:
    """A monster's own summoning, which works only at its printed chance."""
    step, (name, *rest) = use.step, rolled.outcome.what or ("",)
    chance = next((int(each[:-1]) for each in rest if re.fullmatch(r"[0-9]{1,3}%", each)), 100)
    die = step.dice.named("calling").die(100)
    if die > chance:
        step.say("held", who, " calls, and nothing comes", gm_note(f": {die}, over {chance}%"), ".")
        return
    for creature in dict.fromkeys([singular(name), name.removesuffix("s"), name]):
        with suppress(Refusal):
            found = step.lookup.summonable(creature, allowed_only=False)
            summons = Summons(found.reference, found.name, found.stats, count=max(1, rolled.total))
            call_up(step, who, summons, length_of(use))
            return
    told = f" is answered by {rolled.total} {name}. Add them yourself: the bestiary has none."
    step.say("held", who, told, topic="bookkeeping")

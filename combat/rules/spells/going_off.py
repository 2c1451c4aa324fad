"""A spell goes off: the parts that hang on its targets as they then are, and then the rest."""

from combat.rules.data import spell_named
from combat.rules.model.combatant import Combatant
from combat.rules.outcomes.reaching import add_note
from combat.rules.outcomes.resolving import release
from combat.rules.outcomes.use import Use
from combat.rules.spells.held_charge import hold_after_a_miss, images_of, let_go_of_charge

THREATENED = 5


def go_off(use: Use) -> None:
    let_go_of_charge(use)
    if use.casting.counters:
        release(use)
        return
    threat, images = allow_for_threat(use), images_of(use)
    release(use)
    hold_after_a_miss(use, images)
    for who in use.present():
        for note in filter(None, (threat, *wards_left(use, who))):
            add_note(use, who, note)
            use.step.say("effect", who, f": {note}.", topic="bookkeeping")


def allow_for_threat(use: Use) -> str:
    """The bonus comes off the DC, since a player who saves is not told what the spell is."""
    dc = use.casting.dc
    if "harder in a fight" not in use.rule.flags or dc is None or not use.fight.running:
        return ""
    if any(who.side == use.caster.side or who.surprised for who in use.present()):
        return f"not counted: +{THREATENED} if it is threatened"
    use.change(dc=dc - THREATENED)
    return f"DC {dc - THREATENED}, which counts its +{THREATENED} for being threatened"


def wards_left(use: Use, who: Combatant) -> list[str]:
    """The spells on it that may stop this one, and that the table has to apply."""
    target = use.target(who.id)
    if use.rule.supernatural or target.willing or target.stopped == "unaffected":
        return []
    spells = filter(None, (spell_named(each.name) for each in who.effects))
    return [f"yours to apply: {each.name.lower()}" for each in spells if "saves" in each.bears_on]

"""Dispelling, breaking and countering spells."""

from collections.abc import Collection

from combat.rules.commands.step import Step
from combat.rules.data import plain_name, spell_named
from combat.rules.effects.durations import expire
from combat.rules.model.combatant import Combatant, Effect
from combat.rules.model.copying import replace
from combat.rules.model.dice import Amount
from combat.rules.model.fight import Fight
from combat.rules.model.rule.amounts import number_at
from combat.rules.model.rule.form import Rule
from combat.rules.model.secrecy import details, gm_note, if_seen
from combat.rules.model.spells.castings import Casting, Shot
from combat.rules.outcomes.amounts import RolledOutcome
from combat.rules.outcomes.use import Use, find_casting, forget, rule_of_casting

DISPEL_DC = 11  # plus the caster level of the spell
GREATER = 4  # to counter, for a dispel that can end several spells
HIGHEST_BROKEN = 5  # the level, of a spell that cannot be dispelled


def dispels(rule: Rule) -> Amount | None:
    """How many spells it ends, as a formula, if it is one that dispels."""
    return next((each.amount or 1 for each in rule.outcomes if each.does == "dispelling"), None)


def can_be_dispelled(effect: Effect) -> bool:
    return bool(effect.caster_level) and not effect.has("undispellable")


def dispel_check(use: Use, shot: Shot, bonus: int = 0) -> int:
    typed, bonus = shot.typed, bonus + use.casting.caster_level
    if typed.total is not None:
        return typed.total
    return (typed.die or use.roll("1d20", "the dispel check", metamagic=False)) + bonus


def check_on(use: Use, who: Combatant) -> tuple[Shot, bool]:
    """With any die that the GM has given it since, and whether the GM has said that it works."""
    shot, ruling = use.target(who.id).shots[0], use.ruling(who)
    if use.rule.attack:  # The ruling is then on that.
        return shot, False
    typed = replace(shot.typed, die=ruling.die, total=None) if ruling.die else shot.typed
    return replace(shot, typed=typed), ruling.lifts("missed")


def show_check(use: Use, who: Combatant, shot: Shot, works: bool) -> None:
    """On the card, where it can be changed."""
    if not use.rule.attack:
        use.change_target(who.id, shots=(replace(shot, verdict="hit" if works else "miss"),))


def dispel(use: Use, who: Combatant) -> None:
    """The strongest that the check can reach goes first. A choice names the one to try for."""
    step, casting = use.step, use.casting
    shot, is_ruled = check_on(use, who)
    total = dispel_check(use, shot)
    most = number_at(dispels(use.rule) or 1, use.figures, step.dice)
    spells = [
        (effect.caster_level or 0, effect)
        for effect in who.effects
        if can_be_dispelled(effect)
        if any(plain_name(name).startswith(casting.choice) for name in (effect.name, effect.spell))
    ]
    spells.sort(key=lambda pair: -pair[0])
    reached = [effect for level, effect in spells if is_ruled or total >= DISPEL_DC + level]
    die = total - casting.caster_level if shot.typed.total is None else None
    show_check(use, who, replace(shot, die=die, total=total), bool(reached))
    castings = list(dict.fromkeys(map(casting_of, reached)))[:most]
    ended = [effect for effect in reached if casting_of(effect) in castings]
    dcs = ", ".join(f"{effect.name} {DISPEL_DC + level}" for level, effect in spells)
    named = casting.choice and f" listed as “{casting.choice}”"
    counted_in = ", ".join(who.block.included)
    step.say(
        "roll",
        use.caster,
        "’s spell",
        details(use.caster, f" ({total} to dispel)"),
        " breaks magic on " if ended else " changes nothing on ",
        who,
        gm_note(f": against {dcs}" if dcs else f", who bears no spell{named}"),
        gm_note(counted_in and f". Its stat block counts {counted_in}, which is yours to end"),
        ".",
    )
    for effect in ended:
        expire(step, effect.id, [who])
        if effect.source == who.id:
            free_those_within(step, effect)


def break_spells(use: Use, who: Combatant, rolled: RolledOutcome) -> None:
    """A check at its amount against each harmful spell that has one of its descriptors."""
    step, (shot, is_ruled) = use.step, check_on(use, who)
    binding = [each for each in who.effects if can_be_broken(each, rolled.outcome.what)]
    levels = {each.name: each.caster_level or 0 for each in binding}
    for name, level in levels.items():
        check = step.dice.check(rolled.total, shot.typed.total, shot.typed.die)
        told = f" rolls {check.total}{check.aside} against {name}, DC {DISPEL_DC + level}."
        step.say("roll", use.caster, told, topic="bookkeeping")
        works = is_ruled or check.total >= DISPEL_DC + level
        if len(levels) == 1:
            show_check(use, who, replace(shot, die=check.natural, total=check.total), works)
        for effect in (each for each in binding if each.name == name and works):
            expire(step, effect.id, [who])


def can_be_broken(effect: Effect, descriptors: Collection[str]) -> bool:
    spell = spell_named(effect.spell or effect.name) if effect.caster_level else None
    if spell is None or spell.harmless or set(descriptors).isdisjoint(spell.descriptors):
        return False
    is_within_reach = spell.level <= HIGHEST_BROKEN or "petrified" in effect.conditions
    return effect.conditions != ("prone",) and (can_be_dispelled(effect) or is_within_reach)


def casting_of(effect: Effect) -> str:
    """The ids of a spell's several effects start with that of its casting."""
    return effect.id.partition("-")[0]


def free_those_within(step: Step, place: Effect) -> None:
    """Conditions with no length of their own end with the spell on their place."""
    spell = spell_named(place.name)
    if spell is None or spell.aim != "place":
        return
    held = [o.what for o in spell.outcomes if o.does == "condition" and o.amount is None]
    for who in list(step.fight.combatants.values()):
        for each in who.effects:
            if (each.name, each.source) == (place.name, place.source) and each.conditions in held:
                expire(step, each.id, [who])


def counterable(fight: Fight, readier: Combatant) -> Casting | None:
    """The spell that is being cast, if this combatant's readied action has interrupted it."""
    if not (fight.is_acting(readier) and fight.turns[-1].readied):
        return None
    under_way = (each for each in reversed(fight.castings) if each.stage in ("declared", "casting"))
    spells = (each for each in under_way if not (each.again or rule_of_casting(each).supernatural))
    return next((each for each in spells if each.caster != readier.id), None)


def could_counter(rule: Rule, key: str, other: Casting) -> bool:
    return bool(dispels(rule)) or key == other.key or other.key in rule.counters


def counter(use: Use) -> None:
    """Whatever comes of it, the counterspell does nothing else."""
    step, fight, casting = use.step, use.fight, use.casting
    other = find_casting(fight, casting.counters or "")
    rival = fight.combatants.get(other.caster) if other else None
    if other is None or rival is None:
        step.say("held", use.caster, " has no spell left to counter.")
        return
    works, why = could_counter(use.rule, casting.key, other), "it is another spell"
    check = ""
    if other.spell_like:
        works, why = False, "a spell-like ability cannot be countered"
    elif formula := dispels(use.rule):
        shot = casting.targets[0].shots[0]
        total = dispel_check(use, shot, GREATER * (formula != 1))
        works, why = total >= DISPEL_DC + other.caster_level, f"DC {DISPEL_DC + other.caster_level}"
        check = f" with {total}"
    elif works:
        why = "no check is needed"
    step.say(
        "held",
        use.caster,
        " counters " if works else " fails to counter ",
        if_seen(rival, "’s ", otherwise="the "),
        gm_note(other.name, otherwise="spell"),
        details(use.caster, check),
        gm_note(f" ({why})"),
        ".",
    )
    if works:
        forget(fight, other.id)
        fight.held = tuple(h for h in fight.held if (h.who, h.deed) != (rival.id, "cast"))
        rival.drop_effect(other.effect)

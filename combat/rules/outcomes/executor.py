"""Carrying out each of a rule's outcomes on one target, whoever or whatever causes them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import cast

from combat.rules.commands.base import Command
from combat.rules.commands.step import Step
from combat.rules.data import (
    AFFLICTIONS,
    CONDITIONS,
    condition_key,
    feature_rule,
    plain_name,
)
from combat.rules.effects.counters import spend_use, uses_left
from combat.rules.effects.durations import expire
from combat.rules.effects.making import effect_rule, new_effect
from combat.rules.health.ability_damage import AbilityDamage, NegativeLevels
from combat.rules.health.damage import deal, deal_after_save
from combat.rules.health.dying import update_health
from combat.rules.health.healing import TempHp, restore
from combat.rules.initiative.leaving import take_out
from combat.rules.model.combatant import Combatant, Effect, id_of
from combat.rules.model.copying import replace
from combat.rules.model.damage import DamagePart, DamageRoll
from combat.rules.model.refusals import Refusal
from combat.rules.model.rule.active import ActiveRule, Bonus
from combat.rules.model.rule.form import Outcome, Trigger, as_trigger
from combat.rules.model.rule.traits import ALIGNMENTS, Facts
from combat.rules.model.rule.vocabulary import CHOSEN, DAMAGING, HELPFUL, BonusTarget, Does
from combat.rules.model.secrecy import details, effect_called
from combat.rules.model.spells.castings import Impact
from combat.rules.model.stats import Save
from combat.rules.model.wording import counted, listed
from combat.rules.modifiers import status
from combat.rules.modifiers.abilities import score
from combat.rules.modifiers.immunities import immunity
from combat.rules.modifiers.numbers import Modifiers
from combat.rules.outcomes.afflictions import NO_SAVE, run_course
from combat.rules.outcomes.amounts import HIT_POINTS, RolledOutcome, meant, rolled_outcomes
from combat.rules.outcomes.dispelling import break_spells, dispel
from combat.rules.outcomes.holding import make_attack, offer_manoeuvre, take_hold
from combat.rules.outcomes.lasting import extended, leave, length_of, own_effect
from combat.rules.outcomes.removing import remove
from combat.rules.outcomes.summoning import call_its_kind
from combat.rules.outcomes.use import A_SPELL, Use
from combat.rules.roster.splitting import split
from combat.rules.swings.records import joining

TWICE = "twice"  # among choices that are rolled
AFTERMATH = frozenset({"prone", "fatigued", "exhausted"})  # With no length, no magic holds these.
# A save for half lessens these, and negates the rest.
LESSENED: tuple[Does, ...] = (*DAMAGING, "penalty", "ability damage", "ability drain")


def take_effect(use: Use, who: Combatant) -> None:
    rule, target, traits = use.rule, use.target(who.id), use.traits(who)
    if rule.course:
        run_course(use, who, carry_out)
        return
    outcomes = [each for each in use.outcomes_for(traits) if applies(use, each, target.saved)]
    unharmed = shrugs_off(use, who, outcomes)
    carry_out(use, who, [] if unharmed else outcomes)
    lingers = rule.lingers and rule.aim != "place" and not traits.lacks(rule.effect_only)
    if lingers and not (target.saved or who.out == "dead"):
        effect = own_effect(use)
        if rule.temp_hp and (ruled := ruled_temp_hp(use, who)) is not None:
            effect = replace(effect, temp_hp=ruled)
        if effect.rounds or not rule.length:
            leave(use, who, effect)
    spared = target.saved and "immune after a save" in rule.flags
    if (spared or "once a day each" in rule.flags) and use.source:
        reach = use.source.reach_of(rule.name)
        use.source.set_reach(replace(reach, immune=(*reach.immune, who.id)))
    own = tuple(each for each in rule.triggers if each.on == "landing" and not unharmed)
    words = "saved" if target.saved else "failed", *["spell"] * (not rule.supernatural)
    for choice in roll_choices(use, who) if "random choice" in rule.flags else [use.casting.choice]:
        follow_with(use, who, rule.name, own, (*words, choice))


def shrugs_off(use: Use, who: Combatant, outcomes: Sequence[Outcome]) -> bool:
    """Whether a made save spares it even the lesser effect. One that ends an effect has none."""
    if not (use.target(who.id).saved and use.rule.saving_throw in ("fort", "will")):
        return False
    of = Modifiers(use.fight.rules, who)
    rule = None if "helpless" in of.condition_keys else of.having("shrugs off")
    if rule is None or any(each.does in ("end", *HELPFUL) for each in outcomes):
        return False
    if outcomes:
        use.step.say(
            "roll", who, " suffers nothing", details(who, f", by {rule.name.lower()}"), "."
        )
    return True


def roll_choices(use: Use, who: Combatant) -> list[str]:
    def one_of(choices: Sequence[str]) -> str:
        return choices[use.step.dice.die(len(choices)) - 1]

    rolled = [one_of(use.rule.choices)]
    if rolled == [TWICE] and (others := [each for each in use.rule.choices if each != TWICE]):
        rolled = [one_of(others), one_of(others)]
    use.step.say("roll", who, f" meets {listed(rolled)}.", topic="bookkeeping")
    return rolled


def carry_out(use: Use, who: Combatant, outcomes: Sequence[Outcome]) -> None:
    """All its damage lands first, and at once."""
    amounts = rolled_outcomes(use, use.target(who.id), outcomes)
    ruled = use.ruling(who).amount
    damaging = [each for each in amounts if each.outcome.does in DAMAGING]
    is_used = use.rule.temp_hp or any(o.does in (*HIT_POINTS, "temporary hp") for o in outcomes)
    if damaging or (ruled is not None and not is_used):
        harm(use, who, damaging)
    for rolled in (each for each in amounts if each.outcome.does not in DAMAGING):
        if who.out != "dead" or rolled.outcome.does == "revival":
            HANDLERS[rolled.outcome.does](use, who, rolled)


def follow_with(
    use: Use,
    who: Combatant,
    name: str,
    triggers: tuple[Trigger, ...],
    words: Sequence[str],
    dc: int | None = None,
) -> None:
    """A second use, with a save of its own."""
    level = use.casting.caster_level
    rule = ActiveRule("", name, triggers=triggers, level=level, dc=dc or use.casting.dc)
    use.step.occur("landing", use.caster, who, Facts.of(*words), rules=[rule])


def inflict(step: Step, command: Command) -> None:
    """The rest stands although its target cannot suffer this part."""
    try:
        command.run(step)
    except Refusal as refusal:
        step.say("effect", refusal.line, topic="bookkeeping")


def applies(use: Use, outcome: Outcome, saved: bool | None) -> bool:
    if outcome.when == "failed":
        return not saved or (use.rule.half and outcome.does in LESSENED)
    return outcome.when == "always" or bool(saved)


def after_save(use: Use, who: Combatant, rolled: RolledOutcome) -> int:
    halved = use.target(who.id).saved and use.rule.half and rolled.outcome.when == "failed"
    return rolled.total // 2 if halved else rolled.total


def harm(use: Use, who: Combatant, parts: Sequence[RolledOutcome]) -> None:
    """Each part meets its own defence. An amount that the GM has ruled meets none."""
    step, rule, ruled, left = use.step, use.rule, use.ruling(who).amount, status.hp(who)
    does = parts[0].outcome.does if parts else "damage"
    if ruled is not None:
        roll = DamageRoll((ruled,), in_place_of=damage_of(use, parts) if parts else None)
        halved = bool(parts and rule.half and use.target(who.id).saved)
        taken = deal(step, who, labelled(use, roll), halved).taken
    elif does == "damage down to 1 hp" and left is not None:
        most = min(after_save(use, who, parts[0]), max(0, left + who.temp_hp - 1))
        taken = deal(step, who, replace(damage_of(use, parts), hits=(most,))).taken
    elif rule.half and rule.saving_throw and parts[0].outcome.when == "failed":
        made = *use.target(who.id).earlier_saves, bool(use.target(who.id).saved)
        deal_after_save(step, who, damage_of(use, parts), rule.saving_throw, *made)
        return
    else:
        taken = deal(step, who, damage_of(use, parts)).taken
    if taken and does == "life drain" and use.source:
        gained = taken if left is None else min(taken, left + (score(who, "con") or 0))
        vigour = Effect(use.casting.id, rule.name, length_of(use), temp_hp=max(0, gained))
        leave(use, use.source, vigour)


def damage_of(use: Use, parts: Sequence[RolledOutcome]) -> DamageRoll:
    area = use.casting.cause == "area" or "area" in use.rule.descriptors
    if use.casting.damage:
        return replace(use.casting.damage, area=area)
    first, *rest = ((each.amounts, meant(use, each.outcome)) for each in parts)
    if first[1] == ("weapon",) and (joined := joining(use.fight, use.casting.attack, first[0])):
        return labelled(use, joined)
    more = tuple(DamagePart(amount, types) for amounts, types in rest for amount in amounts)
    types = tuple(each for each in first[1] if each != "nonlethal")
    roll = DamageRoll(first[0], types, "nonlethal" in first[1], area=area, plus=more)
    roll = replace(roll, qualities=qualities_of(use), ignores_reduction=use.is_spell)
    return labelled(use, roll)


def qualities_of(use: Use) -> tuple[str, ...]:
    aligned = (each for each in ALIGNMENTS.values() if f"{each} spell" in use.rule.descriptors)
    return ("magic", *aligned) if use.is_spell else ()


def labelled(use: Use, damage: DamageRoll) -> DamageRoll:
    return replace(damage, source=id_of(use.source), label=use.name.public or A_SPELL)


def heal(use: Use, who: Combatant, rolled: RolledOutcome) -> None:
    ruled = use.ruling(who).amount
    amount = rolled.total if ruled is None else ruled
    restore(use.step, who, amount, source=use.source, checked=use.is_spell)


def revive(use: Use, who: Combatant, rolled: RolledOutcome) -> None:
    """Whether it died lately enough is for the GM to judge."""
    if who.out == "dead":
        ruled = use.ruling(who).amount
        mended = replace(
            who, wounds=max(0, who.wounds - (rolled.total if ruled is None else ruled))
        )
        if not status.is_slain(use.fight.rules, mended):
            who.out = None
            use.step.say("back", who, " comes back to life.")
            heal(use, who, rolled)
            inflict(use.step, NegativeLevels(who=(who.id,)))
            return
    heal(use, who, rolled)


def part_of(use: Use, outcome: Outcome, rounds: int | None) -> Effect:
    own = use.rule.reminder if use.casting.form else ""
    return Effect(id_for(use, outcome), use.rule.name, rounds, reminder=own)


def id_for(use: Use, outcome: Outcome) -> str:
    """The same on all its targets, so that it can be ended for all at once."""
    own = use.rule.outcomes
    return f"{use.casting.id}-{own.index(outcome) if outcome in own else outcome.what[0]}"


def impose(use: Use, who: Combatant, rolled: RolledOutcome) -> None:
    outcome = rolled.outcome
    rounds = extended(use, rolled.total) if outcome.amount is not None else length_of(use)
    effect = replace(part_of(use, outcome, rounds), conditions=meant(use, outcome))
    if rounds is None and AFTERMATH.issuperset(effect.conditions):
        effect = replace(effect, flags=("undispellable",))
    leave(use, who, effect)


def named_effect(use: Use, name: str) -> Effect | None:
    """Of the condition, the ability or the spell with this name."""
    if key := condition_key(name):
        return Effect("", CONDITIONS[key].name, conditions=(key,))
    if (rule := (None if use.is_spell else feature_rule(name)) or effect_rule(name)) is None:
        use.step.say("effect", f"“{name}” is yours to apply.", topic="bookkeeping")
        return None
    effect = new_effect(use.step.dice, rule.name, [rule], use.figures, use.casting.choice)
    return replace(effect, rounds=rule.lasts(use.step.dice, use.figures), dc=use.casting.dc)


def give_effect(use: Use, who: Combatant, rolled: RolledOutcome) -> None:
    outcome = rolled.outcome
    for number, name in enumerate(meant(use, outcome)):
        effect = named_effect(use, name)
        has_it = effect and any(each.name == effect.name for each in who.block.rules)
        if effect and not (has_it and CHOSEN in outcome.what):
            rounds = effect.rounds if outcome.amount is None else extended(use, rolled.total)
            leave(use, who, replace(effect, id=f"{id_for(use, outcome)}-{number}", rounds=rounds))


def infect(use: Use, who: Combatant, rolled: RolledOutcome) -> None:
    """A save that the rule has asked for stands for the first one, and there is then no onset."""
    saved_already = bool(use.rule.saving_throw)
    for name in meant(use, rolled.outcome):
        if (rule := AFFLICTIONS.get(name)) is None or rule.course is None:
            use.step.say("effect", f"“{name}” is yours to apply.", topic="bookkeeping")
            continue
        dc = use.casting.dc if saved_already and rule.course.kind == "poison" else rule.dc
        course = rule.course.model_copy(update={"onset": None}) if saved_already else rule.course
        trigger = as_trigger(rule, "landing").model_copy(update={"course": course})
        follow_with(use, who, rule.name, (trigger,), [NO_SAVE] * saved_already, dc)


def weaken(use: Use, who: Combatant, rolled: RolledOutcome) -> None:
    spared = ("str", "dex", "con") if immunity(who, "physical ability damage") else ()
    open_to = [to for to in meant(use, rolled.outcome) if to not in spared]
    if open_to and (amount := after_save(use, who, rolled)):
        penalties = (Bonus(cast(BonusTarget, to), -amount) for to in open_to)
        effect = part_of(use, rolled.outcome, length_of(use))
        leave(use, who, replace(effect, bonuses=tuple(penalties)))


def damage_ability(use: Use, who: Combatant, rolled: RolledOutcome) -> None:
    amount, drain = after_save(use, who, rolled), rolled.outcome.does == "ability drain"
    for ability in meant(use, rolled.outcome) if amount else ():
        inflict(use.step, AbilityDamage(who=who.id, ability=ability, amount=amount, drain=drain))


def drain_levels(use: Use, who: Combatant, rolled: RolledOutcome) -> None:
    """Each can leave an effect, which says what comes of it. A level drain feeds its user."""
    before, outcome = who.negative_levels, rolled.outcome
    inflict(use.step, NegativeLevels(who=(who.id,), amount=rolled.total))
    gained = who.negative_levels - before
    for number, name in product(range(0 if who.out else gained), outcome.what):
        if effect := named_effect(use, name):
            leave(use, who, replace(effect, id=f"{id_for(use, outcome)}-{number}"))
    if gained and outcome.does == "level drain" and use.source:
        TempHp(who=(use.source.id,), amount=gained * status.HP_A_NEGATIVE_LEVEL).run(use.step)


def give_temp_hp(use: Use, who: Combatant, rolled: RolledOutcome) -> None:
    ruled = ruled_temp_hp(use, who)
    if amount := rolled.total if ruled is None else ruled:
        TempHp(who=(who.id,), amount=amount).run(use.step)


def ruled_temp_hp(use: Use, who: Combatant) -> int | None:
    """An amount is for these only where the rule does nothing else to hit points."""
    does_more = any(each.does in HIT_POINTS for each in use.rule.outcomes)
    return None if does_more else use.ruling(who).amount


def end_effect(use: Use, who: Combatant, rolled: RolledOutcome) -> None:
    """The one that set this use off."""
    expire(use.step, use.casting.effect or "", [who])


def prolong(use: Use, who: Combatant, rolled: RolledOutcome) -> None:
    """Its user's own effects of these names, on anyone."""
    for bearer in use.fight.in_order():
        for effect in bearer.effects:
            named = plain_name(effect.name) in rolled.outcome.what
            if named and effect.rounds and effect.source == use.caster.id:
                bearer.replace_effect(replace(effect, rounds=effect.rounds + rolled.total))
                use.step.say("effect", effect_called(effect), " lasts longer on ", bearer, ".")


def regain_uses(use: Use, who: Combatant, rolled: RolledOutcome) -> None:
    for pool in filter(None, map(who.block.feature, rolled.outcome.what)):
        if pool.uses and uses_left(who, pool.counter, pool.uses) < pool.uses:
            spend_use(who, pool.counter, pool.uses, -rolled.total)
            use.step.say("counter", who, f" regains {rolled.total} {pool.name}.", topic="numbers")


def slay(use: Use, who: Combatant, rolled: RolledOutcome) -> None:
    """With a save named, only if that fails too. Otherwise it then deals its amount."""
    outcome = rolled.outcome
    if not outcome.what:
        if status.regenerates(who):  # The book can be read either way.
            told = " regenerates: whether that keeps it from dying is yours to say."
            use.step.say("effect", who, told, topic="bookkeeping")
        take_out(use.step, who, "dead")
        return
    damage = [Outcome(does="damage", amount=outcome.amount, when="saved")] if outcome.amount else []
    second = Trigger(
        on="landing",
        saving_throw=cast(Save, meant(use, outcome)[0]),
        descriptors=use.rule.descriptors,
        outcomes=(Outcome(does="death"), *damage),
    )
    follow_with(use, who, "death", (second,), ["failed"])


def first_aid(use: Use, who: Combatant, rolled: RolledOutcome) -> None:
    if status.health(use.fight.rules, who) == "dying":
        who.stable = True
        update_health(use.step, who, "dying")


HANDLERS: dict[Does, Callable[[Use, Combatant, RolledOutcome], None]] = {
    "healing": heal,
    "revival": revive,
    "condition": impose,
    "effect": give_effect,
    "temporary hp": give_temp_hp,
    "end": end_effect,
    "manoeuvre": offer_manoeuvre,
    "attack": make_attack,
    "calling": call_its_kind,
    "hold": take_hold,
    "level drain": drain_levels,
    "affliction": infect,
    "penalty": weaken,
    "ability damage": damage_ability,
    "ability drain": damage_ability,
    "negative levels": drain_levels,
    "death": slay,
    "banishment": lambda use, who, rolled: take_out(use.step, who, "fled", "is sent away"),
    "first aid": first_aid,
    "prolonging": prolong,
    "uses": regain_uses,
    "removal": remove,
    "split": lambda use, who, rolled: split(use.step, who),
    "spell breaking": break_spells,
    "dispelling": lambda use, who, rolled: dispel(use, who),
}


def land(use: Use, who: Combatant) -> Impact:
    before, logged = replace(who), len(use.step.events)
    with use.rolling(who, "landing"):
        take_effect(use, who)
    events = [each for each in use.step.events[logged:] if each.who and each.who.id == who.id]
    taken, healed = (sum(e.amount or 0 for e in events if e.kind == k) for k in ("damage", "heal"))
    is_struck = any(each.kind == "damage" for each in events) and not healed
    words = [f"{taken} damage"] * bool(taken or is_struck) + [f"regains {healed}"] * bool(healed)
    follows = any(each.on == "landing" for each in use.rule.triggers)
    nothing = "left to the table" if use.rule.is_open else "reached" if follows else "no effect"
    if use.target(who.id).saved and not use.rule.half:
        nothing = "no effect"
    return Impact(", ".join([*words, *changes_in_words(before, who)]) or nothing, taken, healed)


def changes_in_words(before: Combatant, after: Combatant) -> Iterator[str]:
    had, kept = {each.id for each in before.effects}, {each.name for each in after.effects}
    gained = (effect for effect in after.effects if effect.id not in had)
    words = ([e.name.lower()] if e.partner else e.conditions or ["affected"] for e in gained)
    yield from dict.fromkeys(word for each in words for word in each)
    ended = (each for each in before.effects if each.name not in kept and not each.partner)
    yield from (f"{effect.name} ends" for effect in ended)
    if (levels := after.negative_levels - before.negative_levels) > 0:
        yield counted(levels, "negative level")
    lost = [{e.ability: e.damage + e.drain for e in who.ability_losses} for who in (before, after)]
    changes = {key: lost[0].get(key, 0) - lost[1].get(key, 0) for key in lost[0] | lost[1]}
    yield from (f"{change:+d} {key.title()}" for key, change in changes.items() if change)
    if after.out != before.out:
        yield "gone" if after.out == "fled" else after.out or "alive"

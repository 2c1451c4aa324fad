"""What can stop a rule before its target saves: immunity, a miss, and spell resistance."""

from combat.rules.data import levels_without_dc
from combat.rules.effects.afflictions import earlier_dose
from combat.rules.effects.making import threats_of
from combat.rules.health.defences import WHOLE_TO_THE_INCORPOREAL, mended_by
from combat.rules.health.healing import cure_takes
from combat.rules.model.combatant import Combatant
from combat.rules.model.copying import replace
from combat.rules.model.rule.form import Rule
from combat.rules.model.rule.traits import MANOEUVRES, Facts
from combat.rules.model.rule.vocabulary import DAMAGING, HELPFUL, PRECISION, AttackKind
from combat.rules.model.secrecy import gm_note
from combat.rules.model.spells.castings import Shot, Stop
from combat.rules.model.stat_block.attack import Attack
from combat.rules.model.swings import HITS, Situation, Swing, Verdict
from combat.rules.modifiers import status
from combat.rules.modifiers.abilities import printed_modifier
from combat.rules.modifiers.facts import base_attack, kind_of
from combat.rules.modifiers.immunities import immunity
from combat.rules.modifiers.in_force import has_flag
from combat.rules.modifiers.numbers import Modifiers
from combat.rules.modifiers.size import TO_AC_AND_ATTACKS
from combat.rules.modifiers.stacking import total
from combat.rules.modifiers.wards import resisting_cures, spell_resistance, wards_of
from combat.rules.outcomes.holding import grapple_check
from combat.rules.outcomes.use import Use
from combat.rules.swings.criticals import meets
from combat.rules.swings.hit_or_miss import cannot_be, decide, judge
from combat.rules.swings.matchup import Matchup

FORTITUDE = "fortitude effects"
GRAPPLE_BONUS = 5  # over the caster level
ATTACK_NAMES = {"melee touch": "a touch", "ranged touch": "a ray", "weapon": "a weapon of force"}


def is_willing(use: Use, who: Combatant) -> bool:
    """An ally to whom it does nothing but good."""
    if who.side != use.caster.side or not (use.casting.cause == "spell" or use.rule.harmless):
        return False
    rule, traits = use.rule, use.traits(who)
    outcomes = use.outcomes_for(traits)
    if rule.harmless:
        return not any(each.does in DAMAGING for each in outcomes)
    return bool(outcomes) and rule.is_blank and all(each.does in HELPFUL for each in outcomes)


def why_unaffected(use: Use, who: Combatant, traits: Facts) -> str | None:
    rule = use.rule
    revives = any(each.does == "revival" for each in rule.outcomes)
    if who.out in ("dead", "fled") and not (revives and who.out == "dead"):
        return f"it is {'dead' if who.out == 'dead' else 'gone'}"
    if lacked := traits.lacks(rule.only):
        return f"it is for another kind of target ({lacked})"
    level = rule.level if use.casting.metamagic else use.casting.level
    if use.has("raised level"):
        level = use.casting.level - levels_without_dc(use.casting.metamagic)
    globes = (ward.amount for ward in wards_of(who, "spells up to level"))
    if who is not use.caster and not rule.supernatural and level <= max(globes, default=-1):
        return "its globe stops a spell of this level"
    if not meets_immunities(use):
        return None
    if "immune after a save" in rule.flags and who.id in use.caster.reach_of(rule.name).immune:
        return "it has saved against this today"
    if rule.course and rule.course.kind != "poison" and earlier_dose(who, rule):
        return f"it already has {rule.name}"  # Only poisons add up.
    harms = [*threats_of(rule), *broad_threats(use, who)]
    harms += [f"{harm} from {kind}" for harm in harms for kind in caster_kinds(use)]
    return immunity(who, *harms, *(() if rule.outcomes else rule.conditions[:1]))


def meets_immunities(use: Use) -> bool:
    return not (use.casting.overruled or use.casting.cause in ("affliction", "repeated_save"))


def broad_threats(use: Use, who: Combatant) -> list[str]:
    """The wide kinds of effect that it belongs to, and that a creature can be immune to."""
    rule, words = use.rule, set(use.rule.descriptors)
    is_aimed = bool(rule.attack or "targeted" in words) and not is_willing(use, who)
    has_more = any(each.when == "always" for each in rule.outcomes)
    kinds = {
        "magic": rule.sr and not has_flag(who, "open to magic", exposure(use)),
        "single targets": is_aimed and words.isdisjoint(("area", "mind-affecting")),
        FORTITUDE: needs_a_body(rule) and not has_more,
        "sound": "sonic" in words,
        "inhaled poison": rule.course and "inhaled" in rule.course.delivery.lower(),
    }
    return [kind for kind, holds in kinds.items() if holds]


def needs_a_body(rule: Rule) -> bool:
    """It calls for a Fortitude save, and is meant neither for objects nor for the lifeless."""
    lifeless = not {"undead", "construct"}.isdisjoint(rule.only) or "object" in rule.descriptors
    return rule.saving_throw == "fort" and not (rule.harmless or lifeless)


def exposure(use: Use) -> Facts:
    return Facts.of(*use.rule.descriptors, f"with {use.casting.key}")


def passes_through(use: Use, who: Combatant) -> bool:
    """What does no damage has an even chance to miss the incorporeal."""
    rule = use.rule
    if not has_flag(who, "bodiless") or has_flag(use.caster, "bodiless"):
        return False
    is_whole = not {*WHOLE_TO_THE_INCORPOREAL, "channelled energy"}.isdisjoint(rule.descriptors)
    if is_whole or use.casting.cause != "spell" or any(o.does in DAMAGING for o in rule.outcomes):
        return False
    return use.step.dice.named("incorporeal").die(2) == 1


def caster_kinds(use: Use) -> frozenset[str]:
    return kind_of(use.source) if use.source else frozenset()


def share_hit_dice(use: Use) -> None:
    """The weakest are affected first, and what is left over is wasted."""
    if not use.rule.hit_dice:
        return
    left = use.roll(use.rule.hit_dice, "Hit Dice")
    traits = {who.id: use.traits(who) for who in use.present()}
    for who in sorted(use.present(), key=lambda each: traits[each.id].figures["hd"]):
        if not why_unaffected(use, who, traits[who.id]):
            left -= traits[who.id].figures["hd"]
            ruling = use.ruling(who)
            if left < 0 and not (ruling.stopped or ruling.lifts("unaffected")):
                stop(use, who, "unaffected", "the spell has too few Hit Dice left for it")


def reach(use: Use, who: Combatant) -> None:
    """Try all that could stop it. A willing target needs no roll, and the GM's word beats any."""
    rule, traits, ruling = use.rule, use.traits(who), use.ruling(who)
    asked = [*rule.only, *(trait for each in rule.outcomes for trait in each.only)]
    notes = traits.guessed([*asked, *["hd"] * bool(rule.hit_dice)])
    willing = is_willing(use, who)
    use.change_target(who.id, reached=True, willing=willing, notes=tuple(notes))
    if ruling.stopped:
        stop(use, who, "resisted", "by the GM’s word")
    elif not ruling.lifts("unaffected") and (why := why_unaffected(use, who, traits)):
        stop(use, who, "unaffected", why)
        if exceptions := who.block.yours_to_apply("saves"):
            add_note(use, who, f"yours to apply: {', '.join(exceptions)}")
    elif not willing and not hits(use, who):
        use.change_target(who.id, stopped="missed")
    elif not (willing or ruling.lifts("resisted")) and passes_through(use, who):
        stop(use, who, "resisted", "it is incorporeal, and the 50% chance fails")
    elif not ruling.lifts("resisted") and resists_cure(use, who, traits):
        use.change_target(who.id, stopped="resisted")
        add_note(use, who, "its wounds resist the cure")
    elif not willing:
        if not ruling.lifts("resisted"):
            meet_resistance(use, who)
        is_checked = needs_a_body(rule) and meets_immunities(use) and not ruling.lifts("unaffected")
        if is_checked and (why := immunity(who, FORTITUDE)):
            use.change_target(who.id, saved=True)  # Only what comes in any case reaches it.
            add_note(use, who, why)


def stop(use: Use, who: Combatant, how: Stop, why: str) -> None:
    notes = (*use.target(who.id).notes, why)
    use.change_target(who.id, reached=True, stopped=how, notes=notes)
    if use.casting.cause == "spell":
        use.step.say("effect", who, " is not affected", gm_note(f": {why}"), ".")
    else:
        told = f" is not affected: {why}."
        use.step.say("effect", who, told, topic="numbers", secret=use.casting.secret)


def add_note(use: Use, who: Combatant, note: str) -> None:
    use.change_target(who.id, notes=tuple(dict.fromkeys((*use.target(who.id).notes, note))))


def hits(use: Use, who: Combatant) -> bool:
    by_a_weapon = any(shot.verdict and not shot.total for shot in use.target(who.id).shots)
    if use.rule.attack is None or who is use.caster or by_a_weapon:
        return True
    ways = {"grapple": roll_manoeuvre, "manoeuvre": roll_manoeuvre, "grapple check": grapple_check}
    shoot, ruling, shots = ways.get(use.rule.attack, aim), use.ruling(who), []
    for number, shot in enumerate(use.target(who.id).shots):
        is_ruled = ruling.lifts("missed") and not number
        if ruling.die and not number:
            shot = replace(shot, typed=replace(shot.typed, die=ruling.die, total=None))
        with use.rolling(who, f"shot {number}"):
            shots.append(shoot(use, who, shot, "hit" if is_ruled else None))
    use.change_target(who.id, shots=tuple(shots))
    return any(shot.verdict in HITS for shot in shots)


def aim(use: Use, who: Combatant, shot: Shot, ruled: Verdict | None) -> Shot:
    step, caster, casting, kind = use.step, use.caster, use.casting, use.rule.attack or "melee"
    bonus, typed = casting.attack_bonus, 0
    if use.source:  # A trap has only the bonus that is printed.
        bonus, typed = attack_bonus(caster, kind, casting.caster_level), bonus
        if base_attack(caster) is None and shot.typed.total is None:
            add_note(use, who, "base attack unknown: taken as half the caster level")
    attack = Attack(
        ATTACK_NAMES.get(kind, "its attack") if use.source else "its attack",
        ranged=kind.startswith("ranged"),
        touch=kind.endswith("touch"),
        bonuses=(bonus,),
        has_damage=any(each.does not in ("condition", "penalty") for each in use.rule.outcomes),
        threat=casting.threat[0],
        finessable=True,
    )
    situation = Situation(bonus=typed, against=("trap",) * (casting.cause == "trap"))
    matchup = Matchup(use.fight, situation, caster, who, attack)
    swing = Swing(caster.id, who.id, attack.name, 0, bonus, shot.typed)
    swing = judge(step, matchup, swing, ruled=ruled)
    if swing.verdict is None:
        add_note(use, who, f"{'touch AC' if attack.touch else 'AC'} unknown: taken as a hit")
        swing = decide(step, matchup, swing, met=True)
    precision = tuple(each.amount for each in matchup.dice(swing) if each.what == PRECISION)
    return replace(
        shot, verdict=swing.verdict, die=swing.die, total=swing.total, precision=precision
    )


def attack_bonus(who: Combatant, kind: AttackKind, caster_level: int) -> int:
    """As a stat block would print it. With no base attack given, it is a wizard's."""
    base = caster_level // 2 if (known := base_attack(who)) is None else known
    strength, dex = printed_modifier(who, "str"), printed_modifier(who, "dex")
    if kind == "weapon":
        wise = who.spellbook.modifier
        return base + (printed_modifier(who, "wis") if wise is None else wise)
    nimble = has_flag(who, "dex to hit", Facts.of("finessable")) and dex > strength
    ability = dex if kind.startswith("ranged") or nimble or has_flag(who, "bodiless") else strength
    return base + ability + TO_AC_AND_ATTACKS[who.stats.size]


def roll_manoeuvre(use: Use, who: Combatant, shot: Shot, ruled: Verdict | None) -> Shot:
    """The spell's own, which owes nothing to the caster's body. Another choice needs no roll."""
    casting, named = use.casting, (use.rule.attack, use.casting.choice, *use.rule.descriptors)
    if (kind := next((each for each in MANOEUVRES if each in named), None)) is None:
        return replace(shot, verdict="hit")
    is_grip = use.rule.attack == "grapple"  # Concentration is the caster level + its ability.
    bonus = casting.caster_level + GRAPPLE_BONUS if is_grip else casting.concentration
    rolled = use.step.dice.check(bonus + casting.attack_bonus, shot.typed.total, shot.typed.die)
    cmd = Modifiers(use.fight.rules, who).cmd_against(kind).value
    if cmd is None:
        add_note(use, who, "CMD unknown: taken as a success")
    met = meets(rolled.natural, rolled.total, cmd) is not False
    held = bool(ruled) or (met and not cannot_be(who, kind))
    against = "" if cmd is None else f" against CMD {cmd}"
    why = "" if held else cannot_be(who, kind)
    figures = gm_note(f": {why}" if why else f": {rolled.total}{rolled.aside}{against}")
    told = (" keeps free", " is seized") if is_grip else (" resists it", f" fails against a {kind}")
    use.step.say("roll", who, told[held], figures, ".")
    return replace(shot, verdict="hit" if held else "miss", die=rolled.natural, total=rolled.total)


def resists_cure(use: Use, who: Combatant, traits: Facts) -> bool:
    """The die that is typed against spell resistance serves for this check too."""
    if not (use.is_spell and resisting_cures(who)):
        return False
    heals = any(each.does in ("healing", "revival") for each in use.outcomes_for(traits))
    die, kinds = use.target(who.id).resistance_die, None if heals else use.rule.descriptors
    return not cure_takes(use.step, who, use.casting.caster_level, die, kinds)


def meet_resistance(use: Use, who: Combatant) -> None:
    against = (w for w in wards_of(who, "spell resistance") if w.against in caster_kinds(use))
    sr = max([spell_resistance(who), *(ward.strength for ward in against)])
    if not (use.rule.sr and sr) or who is use.caster:
        return
    bonus = use.casting.caster_level + total(
        Modifiers(use.fight.rules, use.caster).bonuses("penetration")
    )
    rolled = use.step.dice.named("resistance").check(bonus, die=use.target(who.id).resistance_die)
    check = f"{rolled.total}{rolled.aside} against SR {sr}"
    add_note(use, who, f"{rolled.total} against SR {sr}")
    if rolled.total < sr:
        use.change_target(who.id, stopped="resisted")
        use.step.say("roll", who, " is not affected", gm_note(f": {check}"), ".")
    else:
        use.step.say("roll", who, f"’s resistance is overcome: {check}.", topic="bookkeeping")


def could_save(use: Use, who: Combatant) -> bool:
    """Whether anything hangs on a save, and it is there to make one."""
    rule = use.rule
    if rule.saving_throw is None or use.target(who.id).willing or mended_by(who, rule.descriptors):
        return False
    outcomes = rule.outcomes
    if any(each.only for each in outcomes):
        outcomes = tuple(use.outcomes_for(use.traits(who)))
    at_stake = (
        not rule.outcomes
        or not rule.is_blank
        or bool(rule.course)
        or any(o.when != "always" for o in outcomes)
    )
    return at_stake and status.health(use.fight.rules, who) != "dead"

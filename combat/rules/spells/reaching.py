"""What can stop a spell before its target saves: immunity, a miss, and spell resistance."""

from dataclasses import replace

from combat.rules.attacks.hit_or_miss import decide, judge, meets
from combat.rules.attacks.odds import Odds
from combat.rules.effects.presets import plain_name
from combat.rules.effects.presets.form import HELPFUL
from combat.rules.effects.presets.traits import Traits
from combat.rules.model.combatant import Combatant
from combat.rules.model.secrecy import gm_note
from combat.rules.model.spells.castings import Shot, Stop
from combat.rules.model.stat_block.attack import Attack
from combat.rules.model.swings import HITS, Situation, Swing
from combat.rules.modifiers import status
from combat.rules.modifiers.immunities import immunity
from combat.rules.modifiers.numbers import Modifiers
from combat.rules.modifiers.wards import warded, wards_of
from combat.rules.spells.caster_numbers import attack_bonus, base_attack, penetration
from combat.rules.spells.records import Spell

GRAPPLE_BONUS = 5  # over the caster level
ATTACK_NAMES = {"melee touch": "a touch", "ranged touch": "a ray", "weapon": "a weapon of force"}


def is_willing(spell: Spell, who: Combatant) -> bool:
    """An ally to whom it does nothing but good."""
    if who.side != spell.caster.side:
        return False
    preset, traits = spell.preset, spell.traits(who)
    outcomes = spell.outcomes_for(traits)
    helps = preset.harmless or (bool(outcomes) and preset.is_blank)
    return helps and all(each.does in HELPFUL for each in outcomes)


def why_unaffected(spell: Spell, who: Combatant, traits: Traits) -> str | None:
    preset = spell.preset
    revives = any(each.does == "revival" for each in preset.outcomes)
    if who.out in ("dead", "fled") and not (revives and who.out == "dead"):
        return f"it is {'dead' if who.out == 'dead' else 'gone'}"
    if lacked := traits.lacks(preset.only):
        return f"the spell is for another kind of target ({lacked})"
    level = preset.level if spell.casting.metamagic else spell.casting.level
    globes = (ward.amount for ward in wards_of(who, "spells up to level"))
    if who is not spell.caster and not preset.supernatural and level <= max(globes, default=-1):
        return "its globe stops a spell of this level"
    harms = [*preset.descriptors, plain_name(preset.name), *["magic"] * preset.sr]
    return immunity(who, *harms, *(() if preset.outcomes else preset.conditions[:1]))


def share_hit_dice(spell: Spell) -> None:
    """The weakest are affected first, and what is left over is wasted."""
    if not spell.preset.hit_dice:
        return
    left = spell.roll(spell.preset.hit_dice, "Hit Dice")
    traits = {who.id: spell.traits(who) for who in spell.present()}
    for who in sorted(spell.present(), key=lambda each: traits[each.id].figures["hd"]):
        if not why_unaffected(spell, who, traits[who.id]):
            left -= traits[who.id].figures["hd"]
            if left < 0:
                stop(spell, who, "unaffected", "the spell has too few Hit Dice left for it")


def reach(spell: Spell, who: Combatant) -> None:
    """Try all that could stop it. A willing target needs no roll."""
    preset, traits = spell.preset, spell.traits(who)
    asked = [*preset.only, *(trait for each in preset.outcomes for trait in each.only)]
    notes = traits.guessed([*asked, *["hd"] * bool(preset.hit_dice)])
    willing = is_willing(spell, who)
    spell.change_target(who.id, reached=True, willing=willing, notes=tuple(notes))
    if why := why_unaffected(spell, who, traits):
        stop(spell, who, "unaffected", why)
    elif not willing and not hits(spell, who):
        spell.change_target(who.id, stopped="missed")
    elif not willing:
        meet_resistance(spell, who)


def stop(spell: Spell, who: Combatant, how: Stop, why: str) -> None:
    notes = (*spell.target(who.id).notes, why)
    spell.change_target(who.id, reached=True, stopped=how, notes=notes)
    spell.step.say("effect", who, " is not affected", gm_note(f": {why}"), ".")


def add_note(spell: Spell, who: Combatant, note: str) -> None:
    spell.change_target(who.id, notes=tuple(dict.fromkeys((*spell.target(who.id).notes, note))))


def hits(spell: Spell, who: Combatant) -> bool:
    if spell.preset.attack is None or who is spell.caster:
        return True
    shoot = seize if spell.preset.attack == "grapple" else aim
    shots = tuple(shoot(spell, who, shot) for shot in spell.target(who.id).shots)
    spell.change_target(who.id, shots=shots)
    return any(shot.verdict in HITS for shot in shots)


def aim(spell: Spell, who: Combatant, shot: Shot) -> Shot:
    step, caster, kind = spell.step, spell.caster, spell.preset.attack or "melee touch"
    bonus = attack_bonus(caster, kind, spell.casting.caster_level)
    if base_attack(caster) is None and shot.typed.total is None:
        add_note(spell, who, "base attack unknown: taken as half the caster level")
    attack = Attack(
        ATTACK_NAMES[kind],
        ranged=kind == "ranged touch",
        touch=kind != "weapon",
        bonuses=(bonus,),
        has_damage=any(each.does not in ("condition", "penalty") for each in spell.preset.outcomes),
        finessable=True,
    )
    odds = Odds(spell.fight, Situation(bonus=spell.casting.attack_bonus), caster, who, attack)
    swing = judge(step, odds, Swing(caster.id, who.id, attack.name, 0, bonus, shot.typed))
    if swing.verdict is None:
        add_note(spell, who, f"{'touch AC' if attack.touch else 'AC'} unknown: taken as a hit")
        swing = decide(step, odds, swing, met=True)
    return replace(shot, verdict=swing.verdict, total=swing.total, sneak=swing.sneak)


def seize(spell: Spell, who: Combatant, shot: Shot) -> Shot:
    """The spell's own grapple, which owes nothing to the caster's body."""
    bonus = spell.casting.caster_level + GRAPPLE_BONUS + spell.casting.attack_bonus
    rolled = spell.step.dice.check(bonus, shot.typed.total, shot.typed.die)
    cmd = Modifiers(spell.fight.rules, who).cmd_against("grapple").value
    if cmd is None:
        add_note(spell, who, "CMD unknown: taken as a success")
    held = meets(rolled.natural, rolled.total, cmd) is not False
    figures = gm_note(f": {rolled.total}{rolled.aside} against CMD {cmd}")
    spell.step.say("roll", who, " is seized" if held else " keeps free", figures, ".")
    return replace(shot, verdict="hit" if held else "miss", total=rolled.total)


def meet_resistance(spell: Spell, who: Combatant) -> None:
    sr = warded(who).sr
    if not (spell.preset.sr and sr) or who is spell.caster:
        return
    bonus = spell.casting.caster_level + penetration(spell.caster)
    rolled = spell.step.dice.check(bonus, die=spell.target(who.id).resistance_die)
    check = f"{rolled.total}{rolled.aside} against SR {sr}"
    add_note(spell, who, f"{rolled.total} against SR {sr}")
    if rolled.total < sr:
        spell.change_target(who.id, stopped="resisted")
        spell.step.say("roll", who, " is not affected", gm_note(f": {check}"), ".")
    else:
        spell.step.say("roll", who, f"’s resistance is overcome: {check}.", topic="bookkeeping")


def could_save(spell: Spell, who: Combatant) -> bool:
    """Whether anything hangs on a save, and it is there to make one."""
    preset = spell.preset
    if preset.saving_throw is None or spell.target(who.id).willing:
        return False
    outcomes = preset.outcomes
    if any(each.only for each in outcomes):
        outcomes = tuple(spell.outcomes_for(spell.traits(who)))
    at_stake = (
        not preset.outcomes or not preset.is_blank or any(o.when != "always" for o in outcomes)
    )
    return at_stake and status.health(spell.fight.rules, who) != "dead"

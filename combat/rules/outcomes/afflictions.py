"""The course of a poison, a disease or a curse: what each save, made or failed, does to it."""

from collections.abc import Callable, Sequence

from combat.rules.effects.afflictions import afflictions_on, earlier_dose
from combat.rules.effects.putting_on import put_on
from combat.rules.model import limits
from combat.rules.model.combatant import Combatant, Effect, Progress, id_of
from combat.rules.model.copying import replace
from combat.rules.model.rule.active import worked_out
from combat.rules.model.rule.amounts import number_at
from combat.rules.model.rule.form import Course, Outcome
from combat.rules.model.secrecy import gm_note, names_under
from combat.rules.model.spells.castings import Casting
from combat.rules.modifiers.immunities import immunity
from combat.rules.outcomes.use import Use, rule_of_casting

DC_A_DOSE = 2
NO_SAVE = "no save"  # said of an exposure whose first save has been failed already

CarryOut = Callable[[Use, Combatant, Sequence[Outcome]], None]


def dc_for(casting: Casting, who: Combatant) -> int | None:
    """Worked out late, since an earlier dose may have taken hold while the save was open."""
    rule = rule_of_casting(casting)
    if casting.cause == "exposure" and (earlier := earlier_dose(who, rule)):
        return earlier[1].dc + DC_A_DOSE
    is_first = who.id == casting.targets[0].who
    return casting.dc and casting.dc + (0 if is_first else rule.others_dc)


def run_course(use: Use, who: Combatant, carry_out: CarryOut) -> None:
    made = bool(use.target(who.id).saved)
    if use.casting.cause == "affliction":
        for effect, progress in afflictions_on(who):
            if effect.id == use.casting.effect:
                save_again(use, who, effect, progress, carry_out)
    elif not made:
        earlier = earlier_dose(who, use.rule)
        effect, progress = add_dose(use, who, *earlier) if earlier else contract(use, who)
        if progress.set_in:
            suffer(use, who, effect, progress, carry_out)


def contract(use: Use, who: Combatant) -> tuple[Effect, Progress]:
    """With no onset it strikes at once, and with no frequency only once."""
    casting, course = use.casting, use.rule.course or Course()
    onset = course.onset and max(1, number_at(course.onset, use.figures, use.step.dice))
    saves = course.limit if course.frequency else 0
    saves = 1 if onset and saves == 0 else saves
    wait = min(int(onset or course.frequency), limits.ROUNDS)
    progress = Progress(use.rule, casting.dc or 0, wait, saves, set_in=not onset)
    # The same whichever dose takes hold, so that a command about it outlasts a correction.
    what = use.rule.model_dump_json(include={"name", "course", "outcomes"})
    id = use.step.dice.seeded(who.id + what).new_id()
    effect = Effect(id, use.rule.name, source=id_of(use.source), secret=casting.secret)
    if saves == 0:
        return effect, progress
    flags = ("curse",) * ("curse" in use.rule.flags)
    wards = worked_out(use.rule, use.figures)["wards"]
    put_on(use.step, [who], replace(effect, affliction=progress, flags=flags, wards=wards))
    return who.effects[-1], progress


def add_dose(
    use: Use, who: Combatant, effect: Effect, progress: Progress
) -> tuple[Effect, Progress]:
    longer = (progress.course.limit or 0) // 2
    progress = replace(
        progress,
        dc=progress.dc + DC_A_DOSE,
        saves_left=progress.saves_left and progress.saves_left + longer,
        saves_made=0,
    )
    who.replace_effect(effect := replace(effect, affliction=progress))
    told = f" takes another dose of {effect.name}", gm_note(f", now DC {progress.dc}"), "."
    use.step.say("effect", who, *told, topic="numbers", secret=effect.secret)
    return effect, progress


def save_again(
    use: Use, who: Combatant, effect: Effect, progress: Progress, carry_out: CarryOut
) -> None:
    made = use.target(who.id).saved
    progress = replace(
        progress,
        wait=progress.course.frequency,
        saves_left=progress.saves_left and progress.saves_left - 1,
        saves_made=progress.saves_made + 1 if made else 0,
    )
    who.replace_effect(replace(effect, affliction=progress))
    if not made:
        suffer(use, who, effect, progress, carry_out)
    cured = progress.saves_made == progress.course.cure
    if cured or progress.saves_left == 0:  # The harm that it has done stays.
        how = f"{effect.name} {'is cured' if cured else 'has run its course'} in "
        told = how, names_under(use.fight.combatants, [who], effect), "."
        who.drop_effect(effect.id)
        if who.out != "dead":
            use.step.say("effect_end", *told, who=who)


def suffer(
    use: Use, who: Combatant, effect: Effect, progress: Progress, carry_out: CarryOut
) -> None:
    """What a failed save does. Its text is logged, since that can say more than is applied."""
    course = progress.course
    first = bool(course.initial_effect) and not progress.struck
    outcomes = [each for each in progress.of.outcomes if (each.when == "first") == first]
    text = course.initial_effect if first else course.effect
    note = gm_note(
        text and f": {text}", "." if outcomes else ". That is yours to apply.", otherwise="."
    )
    use.step.say(
        "effect", who, " suffers ", effect.name, note, topic="numbers", secret=effect.secret
    )

    # A condition with no length lasts as long as the affliction, if that lasts.
    lasting = bool(course.frequency) and any(each.id == effect.id for each in who.effects)
    borne = [o for o in outcomes if o.does == "condition" and o.amount is None and lasting]
    keys = (key for each in borne for key in each.what if not immunity(who, key))
    progress = replace(progress, struck=True, set_in=True)
    conditions = tuple(dict.fromkeys((*effect.conditions, *keys)))
    who.replace_effect(replace(effect, affliction=progress, conditions=conditions))
    rest = (each for each in outcomes if each not in borne)
    carry_out(
        use,
        who,
        [o.model_copy(update={"does": "effect"}) if o.does == "condition" else o for o in rest],
    )

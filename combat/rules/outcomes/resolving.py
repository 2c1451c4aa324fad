"""Taking a casting as far as it can go, and the questions that it waits on for the rest."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, Self

from combat.rules.actions import economy
from combat.rules.checks import RollQuestion
from combat.rules.commands.step import Step
from combat.rules.data import SWITCHES
from combat.rules.effects.applying import AddEffect
from combat.rules.effects.durations import expire
from combat.rules.model import limits
from combat.rules.model.combatant import Combatant
from combat.rules.model.copying import replace
from combat.rules.model.damage import ELEMENTS
from combat.rules.model.dice import Rolled
from combat.rules.model.events import Shown
from combat.rules.model.fight import Fight
from combat.rules.model.question import Reply, Wording
from combat.rules.model.rule.form import Rule
from combat.rules.model.rule.traits import MOMENTS, THREATS
from combat.rules.model.rule.vocabulary import KNOWN_WORDS
from combat.rules.model.secrecy import if_seen, line, names
from combat.rules.model.spells.castings import Casting, Cause, Impact, SpellTarget
from combat.rules.model.wording import yours_to_apply
from combat.rules.modifiers.facts import judged_of, kind_of
from combat.rules.modifiers.in_force import has_flag
from combat.rules.modifiers.numbers import Modifiers
from combat.rules.outcomes.afflictions import dc_for
from combat.rules.outcomes.auras import aura_named, auras_on_saves, looks_away
from combat.rules.outcomes.dispelling import counter
from combat.rules.outcomes.executor import land
from combat.rules.outcomes.lasting import leave, own_effect
from combat.rules.outcomes.reaching import (
    add_note,
    could_save,
    exposure,
    is_willing,
    reach,
    share_hit_dice,
)
from combat.rules.outcomes.summoning import bring_summons
from combat.rules.outcomes.use import (
    CastingQuestion,
    Use,
    caster_of_casting,
    find_casting,
    forget,
    forget_castings,
    left_to_table,
    new_casting,
    rule_of_casting,
)

PURPOSES = {"spell": "spell_save", "area": "save", "trap": "save", "trigger": "save"}
SUPERNATURAL = frozenset({*ELEMENTS, "gaze", "channelled energy", "curse", "death", "energy drain"})
LOOKING_AWAY = [each for each in SWITCHES if {"averts eyes", "closes eyes"} & set(each.flags)]
REPEATED: tuple[Cause, ...] = ("affliction", "repeated_save")


@dataclass(frozen=True, kw_only=True)
class SavingThrow(RollQuestion, CastingQuestion):
    """The one save, whatever it is against. `against` says what that is."""

    kind = "saving_throw"

    cause: Cause = "spell"
    aura: str = ""  # that it is against, as players know it

    @property
    def lands(self) -> bool:
        return self.cause not in REPEATED  # Those come round again between fights.

    @property
    def purpose(self) -> str:
        return PURPOSES.get(self.cause, self.cause)

    def modifiers(self, fight: Fight, gm: bool = True) -> Modifiers:
        within, auras = auras_on_saves(fight, fight.combatants[self.who], gm)
        return super().modifiers(fight, gm).when(*within, extra=auras)

    def judged(self, fight: Fight) -> Collection[str]:
        casting = find_casting(fight, self.about)
        caster = caster_of_casting(fight, casting)
        if not (casting and caster) or self.cause == "area":
            return MOMENTS
        rule = rule_of_casting(casting)
        has_kind = caster.id in fight.combatants and caster.id != self.who
        judged = judged_of(caster) if has_kind else KNOWN_WORDS
        if "ability" in self.against:  # Whether it is supernatural is for the table to say.
            judged -= {"supernatural"}
        return judged if rule.outcomes or rule.descriptors else judged - THREATS

    def as_now(self, fight: Fight, gm: bool = False) -> Self:
        if (casting := find_casting(fight, self.about)) is None:
            return self
        label = casting.name if gm and self.cause == "spell" else self.label
        return replace(self, dc=dc_for(casting, fight.combatants[self.who]), label=label)

    def wording(self, fight: Fight, gm: bool) -> Wording:
        wording = RollQuestion.wording(self.as_now(fight, gm), fight, gm)
        if "gaze" not in self.against or self.cause != "trigger":
            return wording
        who = fight.combatants[self.who]
        unused = (each.name for each in LOOKING_AWAY if not has_flag(who, each.flags[0]))
        return wording._replace(choices=tuple((name.lower(), name) for name in unused))

    def shown(self, who: Combatant, rolled: Rolled, made: bool) -> Shown:
        against = "" if self.cause == "spell" else self.label
        return replace(
            super().shown(who, rolled, made),
            against=self.aura or against,
            sort="aura" if self.aura else "",
        )

    def answer(self, step: Step, reply: Reply) -> None:
        if reply.choice:
            AddEffect(who=(self.who,), preset=reply.choice).run(step)
        if reply.choice and looks_away(step, step.fight.combatants[self.who]):
            Use(step, self.about).change_target(self.who, stopped="missed")
        else:
            self.roll(Use(step, self.about), reply)
        resolve(Use(step, self.about))

    def roll(self, use: Use, reply: Reply) -> None:
        step, who, save = use.step, use.fight.combatants[self.who], self.as_now(use.fight)
        if take_ruled_save(use, who):
            return
        target = use.target(who.id)
        for_all = target.save_total is not None or target.save_die  # It was typed with the spell.
        is_shown = for_all or len(target.earlier_saves) + 1 >= use.rule.bursts
        if is_shown and (total := use.ruling(who).total) is not None:
            reply = Reply(total=total)
        elif die := use.ruling(who).save_die:
            reply = Reply(die=die, against=reply.against)
        modifiers = save.modifiers(use.fight)
        # A question's dice are its answer's, so that Undo and a second answer roll afresh.
        with step.rolling(step.dice.seed, self.id, cause=f"{self.about}/{who.id}"):
            rolled = save.rolled(step, reply, modifiers)
        saves = *target.earlier_saves, save.succeeds(rolled)
        if len(saves) < use.rule.bursts:
            use.change_target(who.id, earlier_saves=saves)
        else:
            use.change_target(who.id, saved=saves[-1], save_total=rolled.total)
        is_typed = reply.total is not None
        counted = "" if is_typed else save.counted(modifiers, reply.against)
        left_out = yours_to_apply(save.left_out(use.fight)).lower().rstrip(".")
        for note in filter(None, (counted, left_out)):
            add_note(use, who, note)
        pay_for_save(use, who, save.succeeds(rolled))

    def stands(self, fight: Fight) -> bool:
        casting, who = find_casting(fight, self.about), fight.combatants[self.who]
        if casting is None or caster_of_casting(fight, casting) is None:
            return False
        if self.cause in REPEATED and all(each.id != casting.effect for each in who.effects):
            return False
        waits = any(t.who == who.id and t.saved is None and not t.impact for t in casting.targets)
        return waits and (self.cause == "spell" or who.out != "dead")

    def is_open(self, fight: Fight) -> bool:
        """Doses are saved against one by one, since each can raise the next one's DC."""
        doses = (q for q in fight.prompts if q.purpose == "exposure" and q.who == self.who)
        return self.cause != "exposure" or next(doses, self).id == self.id


@dataclass(frozen=True, kw_only=True)
class SpellProposal(CastingQuestion):
    """A player's spell, worked out, for the GM to accept."""

    kind = "spell"
    proposes = True

    def wording(self, fight: Fight, gm: bool) -> Wording:
        casting = find_casting(fight, self.about)
        targets = [t for t in casting.targets if t.who in fight.combatants] if casting else []
        results = "; ".join(
            f"{fight.combatants[each.who].called(gm)} {each.result or 'is to save'}"
            for each in targets[:4]
        )
        more = f"; and {len(targets) - 4} more" if len(targets) > 4 else ""
        what = f"{fight.combatants[self.who].called(gm)}: {casting.name if casting else ''}"
        return Wording(f"{what}. {results}{more}", yes="Accept", no="Drop", changes="amount")

    def answer(self, step: Step, reply: Reply) -> None:
        use = Use(step, self.about)
        if not reply.accept:
            forget(step.fight, self.about)
            step.say("dropped", "The GM drops what ", use.caster, " proposed.")
            return
        if reply.amount is not None:
            use.change(amount=max(0, step.dice.roll(reply.amount).total))
        use.change(stage="landing")
        resolve(use)

    def stands(self, fight: Fight) -> bool:
        casting = find_casting(fight, self.about)
        return casting is not None and casting.stage == "proposed"


def pay_for_save(use: Use, who: Combatant, made: bool) -> None:
    for effect in (each for each in who.effects if each.has("ends after a save")):
        expire(use.step, effect.id, [who])
    tiring = (e for e in who.effects if e.id == use.casting.effect and e.has("save takes the turn"))
    if made and any(tiring) and use.fight.is_acting(who):
        economy.spend(use.fight, who, "full")


def release(use: Use) -> None:
    """The spell goes off."""
    step, caster, casting, rule = use.step, use.caster, use.casting, use.rule
    others = [who for who in use.present() if who is not caster]
    verb = " uses " if rule.supernatural else " directs " if casting.again else " casts "
    if casting.item:
        verb = " drinks " if casting.item == "potion" and not others else " uses "
    on = if_seen(" on ", names(use.present())) if others and not casting.counters else ""
    several = sum(who.visible for who in use.present()) > 1
    step.say(
        "spell",
        caster,
        verb,
        use.name,
        on,
        ".",
        source=caster,
        spell=casting.name,
        shown=Shown(
            line(verb, use.name, "" if several else on).public or "",
            targets=(line(on).public or "") if several else "",
            sort="item" if casting.item else "ability" if rule.supernatural else "",
        ),
    )
    if casting.counters:
        counter(use)
        forget(use.fight, casting.id)
        return
    if left := left_to_table(rule, casting.metamagic):
        step.say("effect", f"Left to the table: {left}", topic="bookkeeping")
    use.change(stage="proposed" if needs_acceptance(use) else "landing")
    if rule.aim == "place" and not casting.again:
        going = own_effect(use)
        leave(use, caster, replace(going, flags=(*going.flags, *["again"] * bool(rule.again))))
    if casting.summons:
        bring_summons(use, casting.summons)
    share_hit_dice(use)
    resolve(use)
    if any(who.side != caster.side for who in others):
        for effect in (
            each for each in caster.effects if each.has("ends on attack") and not each.bonuses
        ):
            expire(step, effect.id, [caster])


def needs_acceptance(use: Use) -> bool:
    """As a player's attack does, unless it only helps the party."""
    if not use.casting.by_player:
        return False
    unwilling = [
        who for who in use.present() if who.out or not (who.in_party and is_willing(use, who))
    ]
    harmed = [who for who in unwilling if who is not use.caster]
    trusted = use.fight.rules.players_attacks_land and not any(who.in_party for who in harmed)
    return bool(harmed) and not trusted


def resolve(use: Use) -> None:
    """Every roll to hit comes first, since a typed amount is shared among the shots that do."""
    if (amount := use.fight.ruling(use.casting.id).amount) is not None:
        typed = use.casting.damage
        use.change(
            amount=amount, damage=typed and replace(typed, hits=(amount,), plus=(), working="")
        )
    for who in use.present():
        if not use.target(who.id).reached:
            with use.rolling(who, "reaching"):
                reach(use, who)
    for who in use.present():
        if who.id in use.fight.combatants and not use.target(who.id).impact:
            settle_target(use, who)
    if use.casting.stage == "proposed" and not is_asked(use, use.caster, SpellProposal):
        about = use.casting.id
        id = use.step.dice.seeded(use.casting.seed).new_id()
        use.step.ask(SpellProposal(id, use.caster.id, True, about=about))


def settle_target(use: Use, who: Combatant) -> None:
    target, proposed = use.target(who.id), use.casting.stage == "proposed"
    if target.stopped:
        use.change_target(who.id, impact=None if proposed else Impact())
        if target.stopped == "unaffected" and not proposed:
            use.step.occur("exposed", who, use.source, exposure(use))
        return
    if not use.ruling(who).on_answer:
        take_ruled_save(use, who)
    while (target := use.target(who.id)).saved is None and could_save(use, who):
        save, typed = save_for(use, who), Reply(total=target.save_total, die=target.save_die)
        if typed == Reply() and is_asked_to_roll(use.casting, who):
            if not (proposed or any(each.id == save.id for each in use.fight.prompts)):
                use.step.ask(save)
            return
        with use.rolling(who, "save"):
            save.roll(use, typed)
    if proposed:
        use.change_target(who.id, foreseen=foresee(use, who))
    else:
        use.change_target(who.id, impact=land(use, who))


def take_ruled_save(use: Use, who: Combatant) -> bool:
    """False if the GM has not ruled on it."""
    if (saved := use.ruling(who).saved) is None:
        return False
    if use.target(who.id).saved is None and could_save(use, who):
        with use.rolling(who, "save"):
            pay_for_save(use, who, saved)
    use.change_target(who.id, saved=saved, earlier_saves=())
    return True


def is_asked_to_roll(casting: Casting, who: Combatant) -> bool:
    """Players roll for their heroes and companions. A save to end an effect waits for its turn."""
    return casting.cause == "repeated_save" or (
        who.in_party and casting.asks and not casting.secret
    )


def save_for(use: Use, who: Combatant) -> SavingThrow:
    rule, casting = use.rule, use.casting
    kind = "spell-like" if casting.spell_like else "spell"
    if rule.supernatural:
        is_magic = not (rule.course or SUPERNATURAL.isdisjoint(rule.descriptors))
        kind = "supernatural" if is_magic else "affliction" if rule.course else "ability"
    brought = (key for each in rule.outcomes if each.does == "condition" for key in each.what)
    against = {*rule.descriptors, *rule.conditions, *brought, *casting.words, rule.pool.lower()}
    if casting.cause != "area":
        against.add("trap" if casting.cause == "trap" else kind)
    if use.source and use.source is not who:
        marked = ["marked"] * any(effect.foe == use.source.id for effect in who.effects)
        against.update(kind_of(use.source), marked)
    nth = len(use.target(who.id).earlier_saves) or ""
    return SavingThrow(
        use.step.dice.seeded(casting.seed).named(f"{who.id}{nth}").new_id(),
        who.id,
        casting.secret,
        rule.saving_throw,
        label="" if casting.cause == "area" else use.name.public or "",
        against=tuple(sorted(filter(None, against))),
        about=casting.id,
        cause=casting.cause,
        aura=aura_called(use),
    )


def aura_called(use: Use) -> str:
    name = use.casting.name
    if use.casting.cause != "trigger" or not aura_named(use.caster, name):
        return ""
    return if_seen(use.caster, f"’s {name.lower()}", otherwise=name).public or ""


def foresee(use: Use, who: Combatant) -> str:
    """What it would do, tried on a copy. The dice that this rolls will stand."""
    trial = Use(Step(use.fight.copy(), use.step.dice), use.casting.id, use.step)
    words = land(trial, trial.fight.combatants[who.id]).words
    use.change(rolled=trial.casting.rolled, totals=trial.casting.totals)
    return words


def use_rule(
    step: Step, rule: Rule, caster: str, cause: Cause, targets: Iterable[SpellTarget], **fields: Any
) -> None:
    """For what goes off at once, with no declaring and no action spent."""
    casting = new_casting(
        step, rule, caster, cause, stage="landing", targets=tuple(targets), **fields
    )
    forget_castings(step.fight, keep=limits.ATTACKS_KEPT)
    step.fight.castings += (casting,)
    resolve(Use(step, casting.id))


def is_asked(use: Use, who: Combatant, kind: type[CastingQuestion]) -> bool:
    asked = (each for each in use.fight.prompts if isinstance(each, kind) and each.who == who.id)
    return any(each.about == use.casting.id for each in asked)

"""Taking an attack as far as it can go, and the questions that it waits on for the rest."""

from contextlib import AbstractContextManager
from dataclasses import dataclass

from combat.rules.attacks.landing import land_swing
from combat.rules.commands.step import Step
from combat.rules.model import limits
from combat.rules.model.copying import replace
from combat.rules.model.damage import DamageRoll
from combat.rules.model.fight import Fight, Ruling
from combat.rules.model.question import Question, Reply, Wording
from combat.rules.model.refusals import TooMany
from combat.rules.model.secrecy import name_for
from combat.rules.model.stat_block.attack import Attack
from combat.rules.model.swings import AttackRecord, Landed, Swing
from combat.rules.model.wording import counted, listed
from combat.rules.modifiers.in_force import d20_of, has_flag
from combat.rules.outcomes.triggers import run_triggers
from combat.rules.spells.in_attacks import held_spell_total
from combat.rules.swings.criticals import confirm, confirming_bonus
from combat.rules.swings.hit_damage import extra_dice, has_dice, roll_hit, weapon_dice
from combat.rules.swings.hit_or_miss import decide, judge, log_verdict, verdict_words
from combat.rules.swings.matchup import Matchup, matchup_of
from combat.rules.swings.parry import PARRY
from combat.rules.swings.pooling import best_roll, pooled_fields, with_pooled_dice
from combat.rules.swings.records import (
    damage_through,
    has_fallen,
    is_possible,
    record_of,
    store,
    store_swing,
    waiting_hits,
)


@dataclass(frozen=True, kw_only=True)
class AttackQuestion(Question):
    about: str  # the attack's id
    held: str | None = None

    @property
    def holds(self) -> str | None:
        return self.held

    def stands(self, fight: Fight) -> bool:
        return any(record.id == self.about for record in fight.attacks)


@dataclass(frozen=True, kw_only=True)
class SwingQuestion(AttackQuestion):
    """About one swing. Unanswered, its dice are rolled."""

    swing: int

    @property
    def lands(self) -> bool:
        return True

    def wanted(self, swing: Swing) -> bool:
        raise NotImplementedError

    def asked(self, matchup: Matchup, swing: Swing, title: str, gm: bool) -> Wording:
        raise NotImplementedError

    def answered(self, step: Step, matchup: Matchup, swing: Swing, reply: Reply) -> Swing:
        raise NotImplementedError

    def stands(self, fight: Fight) -> bool:
        if not super().stands(fight):
            return False
        swing = record_of(fight, self.about).swings[self.swing]
        return is_possible(fight, swing) and not swing.spare and self.wanted(swing)

    def wording(self, fight: Fight, gm: bool) -> Wording:
        record = record_of(fight, self.about)
        swing = record.swings[self.swing]
        matchup = matchup_of(fight, record.situation, swing, gm)
        label = record.label(self.swing)
        title = f"{matchup.attacker.called(gm)}: {label} on {name_for(matchup.target, gm)}"
        return self.asked(matchup, swing, title, gm)

    def answer(self, step: Step, reply: Reply) -> None:
        record = record_of(step.fight, self.about)
        swing = record.swings[self.swing]
        with rolling(step, record, swing):
            swing = self.answered(
                step, matchup_of(step.fight, record.situation, swing), swing, reply
            )
        store_swing(step.fight, self.about, self.swing, swing)
        resolve(step, self.about)

    def lapse(self, step: Step) -> None:
        self.answer(step, Reply())


@dataclass(frozen=True, kw_only=True)
class SwingRoll(SwingQuestion):
    kind = "swing"

    def wanted(self, swing: Swing) -> bool:
        return swing.total is None and not swing.offered

    def asked(self, matchup: Matchup, swing: Swing, title: str, gm: bool) -> Wording:
        bonus = matchup.bonus(swing.printed).value or 0
        more = pooled_fields(matchup, swing)
        return Wording(title, True, bonus, field="die", others=(("total", "or total"), *more))

    def answered(self, step: Step, matchup: Matchup, swing: Swing, reply: Reply) -> Swing:
        return with_d20(step, with_pooled_dice(swing, reply), reply)


@dataclass(frozen=True, kw_only=True)
class ManoeuvreOffer(SwingQuestion):
    """The free trip or grapple that a rider allows."""

    kind = "rider"

    def wanted(self, swing: Swing) -> bool:
        return swing.offered

    def asked(self, matchup: Matchup, swing: Swing, title: str, gm: bool) -> Wording:
        text = f"{title}, at {matchup.bonus(None).value:+d}?"
        return Wording(text, yes=swing.name.capitalize(), no="No", changes="die")

    def answered(self, step: Step, matchup: Matchup, swing: Swing, reply: Reply) -> Swing:
        if not reply.accept:
            return replace(swing, landed=Landed())
        return with_d20(step, replace(swing, offered=False), reply)

    def stands(self, fight: Fight) -> bool:
        if not super().stands(fight):
            return False
        swing = record_of(fight, self.about).swings[self.swing]
        return not (swing.landed or fight.combatants[swing.target].out)

    def lapse(self, step: Step) -> None:
        self.answer(step, Reply(accept=False))


@dataclass(frozen=True, kw_only=True)
class VerdictQuestion(SwingQuestion):
    """For a target whose AC or CMD nobody has given."""

    kind = "verdict"

    def wanted(self, swing: Swing) -> bool:
        return swing.verdict is None

    def asked(self, matchup: Matchup, swing: Swing, title: str, gm: bool) -> Wording:
        figure = "CMD" if matchup.attack is None else "touch AC" if matchup.touch else "AC"
        return Wording(f"{title}. Does {swing.total} meet its {figure}?", yes="Hit", no="Miss")

    def answered(self, step: Step, matchup: Matchup, swing: Swing, reply: Reply) -> Swing:
        return decide(step, matchup, swing, reply.accept)

    def lapses(self, fight: Fight, everyones: bool) -> bool:
        """Only the GM can say."""
        return False


@dataclass(frozen=True, kw_only=True)
class ConfirmRoll(SwingQuestion):
    kind = "confirm"

    def wanted(self, swing: Swing) -> bool:
        return swing.unconfirmed

    def asked(self, matchup: Matchup, swing: Swing, title: str, gm: bool) -> Wording:
        secret = 0 if gm or swing.seen_total is None else (swing.total or 0) - swing.seen_total
        bonus = confirming_bonus(matchup, swing) - secret
        return Wording(f"{title} threatens. Confirm it", True, bonus, field="die")

    def answered(self, step: Step, matchup: Matchup, swing: Swing, reply: Reply) -> Swing:
        die = reply.die
        if die is None and reply.total is not None:
            die = min(
                max(step.dice.roll(reply.total).total - confirming_bonus(matchup, swing), 1), 20
            )
        swing = confirm(step, matchup, replace(swing, typed=replace(swing.typed, confirm=die)))
        return log_verdict(step, matchup, swing)


@dataclass(frozen=True, kw_only=True)
class DamageQuestion(SwingQuestion):
    kind = "damage"

    def wanted(self, swing: Swing) -> bool:
        return swing.hits and swing.damage is None

    def asked(self, matchup: Matchup, swing: Swing, title: str, gm: bool) -> Wording:
        attack = matchup.attack or Attack()
        extras = extra_dice(matchup, attack, swing).items()
        return Wording(
            f"{title}, a {verdict_words(swing)}. Its damage",
            True,
            field="amount",
            dice=weapon_dice(matchup, attack, swing),
            others=tuple((f"extras.{name}", f"{dice.amount} {name}") for name, dice in extras),
        )

    def answered(self, step: Step, matchup: Matchup, swing: Swing, reply: Reply) -> Swing:
        amount = reply.total if reply.amount is None else reply.amount
        typed = replace(
            swing.typed,
            damage=None if amount is None else step.dice.roll(amount).total,
            extras=tuple((name, step.dice.roll(each).total) for name, each in reply.extras.items()),
        )
        swing = replace(swing, typed=typed)
        attack, others = matchup.attack or Attack(), record_of(step.fight, self.about).swings
        return replace(swing, damage=roll_hit(step.dice, matchup, attack, swing, others))


@dataclass(frozen=True, kw_only=True)
class AttackProposal(AttackQuestion):
    """A player's hits, worked out, for the GM to accept."""

    kind = "attack"
    proposes = True

    def stands(self, fight: Fight) -> bool:
        return super().stands(fight) and bool(waiting_hits(fight, record_of(fight, self.about)))

    def wording(self, fight: Fight, gm: bool) -> Wording:
        hits = waiting_hits(fight, record_of(fight, self.about))
        targets = listed(dict.fromkeys(fight.combatants[each.target].called(gm) for each in hits))
        damage, spell = held_spell_total(fight, hits)
        damage += sum(damage_through(fight, each) for each in hits)
        what = counted(len(hits), "hit") if hits[0].attack is not None else f"a {hits[0].name}"
        text = f"{fight.combatants[self.who].called(gm)}: {what} on {targets}"
        return Wording(text + f", for {damage}" * bool(damage) + spell, yes="Accept", no="Drop")

    def answer(self, step: Step, reply: Reply) -> None:
        record = record_of(step.fight, self.about)
        store(step.fight, replace(record, state="landing" if reply.accept else "dropped"))
        if reply.accept:
            resolve(step, record.id)
        else:
            step.say("dropped", "The GM drops what ", step.fight.combatants[self.who], " proposed.")


def with_d20(step: Step, swing: Swing, reply: Reply) -> Swing:
    total = None if reply.total is None else step.dice.roll(reply.total).total
    die = reply.die or (
        d20_of(step.fight.combatants[swing.attacker], step.dice.named("d20"))
        if total is None
        else None
    )
    return replace(swing, typed=replace(swing.typed, die=die, total=total))


def resolve(step: Step, record_id: str) -> None:
    """Judge and land each swing in turn, and ask about those that need an answer first."""
    fight, index = step.fight, 0
    while index < len((record := record_of(fight, record_id)).swings):
        swing = record.swings[index]
        if not (swing.landed or swing.spare) and is_possible(fight, swing):
            with rolling(step, record, swing):
                swing, asks = take_swing(step, record, swing)
            store_swing(fight, record_id, index, swing)
            run_triggers(step)
            # Damage is asked for in the order of the swings, so it waits for an earlier threat.
            waits = asks is DamageQuestion and any(s.unconfirmed for s in record.swings[:index])
            if asks and not waits:
                gm_only = asks is VerdictQuestion
                ask_once(step, asks("", swing.attacker, gm_only, about=record_id, swing=index))
        index += 1
    if record.state == "proposed" and not any(
        asks_about(each, record, SwingQuestion) and each.stands(fight) for each in fight.prompts
    ):
        if hits := waiting_hits(fight, record):
            ask_once(step, AttackProposal("", hits[0].attacker, gm_only=True, about=record_id))
        else:  # There is nothing to accept.
            store(fight, replace(record, state="landing"))
            resolve(step, record_id)


def take_swing(
    step: Step, record: AttackRecord, swing: Swing
) -> tuple[Swing, type[SwingQuestion] | None]:
    """As far as it can go, and what has to be asked for it to go further."""
    fight = step.fight
    matchup, ruling = matchup_of(fight, record.situation, swing), fight.ruling(record.id, swing.key)
    if swing.offered:
        return swing, ManoeuvreOffer
    if idle := held_back(fight, record, swing):
        return idle, None
    if swing.verdict is None and swing.total is None:
        rolls = swing.printed is not None or swing.attack is None
        if rolls and record.real_dice and swing.typed.die is None and swing.typed.total is None:
            return swing, SwingRoll
        if ruling.die:
            swing = replace(swing, typed=replace(swing.typed, die=ruling.die, total=None))
        swing = swing if swing.pooled is None else best_roll(step, matchup, swing)
        parry = fight.ruling(record.id, swing.key + PARRY)
        declared = parry if parry in fight.rulings else None
        swing = judge(step, matchup, swing, record.real_dice, ruling.verdict, declared)
    if swing.verdict is None or swing.unconfirmed:
        return swing, ConfirmRoll if swing.unconfirmed else VerdictQuestion
    swing = without_outdated_damage(swing, ruling)
    if swing.hits and matchup.attack and swing.damage is None:
        is_untyped = swing.typed.damage is None and ruling.amount is None
        if record.real_dice and is_untyped and has_dice(matchup, swing):
            return swing, DamageQuestion
        damage = roll_hit(step.dice, matchup, matchup.attack, swing, record.swings)
        swing = replace(swing, damage=damage)
    swing = with_ruled_damage(swing, ruling.amount, matchup)
    if record.state != "landing":
        return swing, None
    return replace(swing, landed=land_swing(step, record, matchup, swing)), None


def held_back(fight: Fight, record: AttackRecord, swing: Swing) -> Swing | None:
    """What becomes of a swing that cannot be made now: it waits, is lost, or needs a target."""
    before = record.swings[: swing.nth] if swing.cleaving else ()
    whirls = before and has_flag(fight.combatants[swing.attacker], "whirls")
    if before and not (before[-1].hits or (whirls and before[-1].verdict)):
        return replace(swing, landed=Landed()) if before[-1].verdict or before[-1].landed else swing
    is_struck = any(each.target == swing.target for each in before)
    if swing.attack is not None and (is_struck or has_fallen(fight, swing)):
        idle = swing.unrolled()
        return replace(idle, landed=Landed()) if swing.follows else replace(idle, spare=True)
    return None


def with_ruled_damage(swing: Swing, amount: int | None, matchup: Matchup) -> Swing:
    if amount is None:
        return swing
    nonlethal = bool(matchup.weapon and matchup.weapon.nonlethal)
    rolled = swing.damage and swing.damage.as_rolled
    ruled = DamageRoll((amount,), (), nonlethal, swing.attacker, attack=True, in_place_of=rolled)
    return replace(swing, damage=ruled, revised=True)


def without_outdated_damage(swing: Swing, ruling: Ruling) -> Swing:
    """Typed damage stands, unless the swing has become or ceased to be a critical."""
    is_ruled = ruling.verdict or ruling.die
    if is_ruled and swing.damage is None and ruling.was_critical != (swing.verdict == "critical"):
        return replace(swing, typed=replace(swing.typed, damage=None))
    return swing


def asks_about(question: Question, record: AttackRecord, kind: type[AttackQuestion]) -> bool:
    return isinstance(question, kind) and question.about == record.id


def ask_once(step: Step, question: AttackQuestion) -> None:
    question = replace(question, held=record_of(step.fight, question.about).held)
    if all(replace(each, id="") != question for each in step.fight.prompts):
        step.ask(replace(question, id=question_id(step, question)))


def question_id(step: Step, question: AttackQuestion) -> str:
    """The same when the turn is played again, so that its answer stands."""
    record = record_of(step.fight, question.about)
    if not isinstance(question, SwingQuestion):
        return step.dice.seeded(step.fresh_seed(record.id)).new_id()
    swing = record.swings[question.swing]
    about = question.kind, swing.key, swing.target, swing.verdict == "critical"
    return step.dice.seeded(f"{record.seed} {about}").new_id()


def rolling(step: Step, record: AttackRecord, swing: Swing) -> AbstractContextManager[None]:
    return step.rolling(record.seed, swing.key, cause=f"{record.id}/{swing.key}")


def begin_attack(step: Step, record: AttackRecord) -> None:
    fight = step.fight
    fight.attacks = (*fight.attacks, record)
    if len(fight.attacks) > limits.ATTACKS_KEPT:
        forget_attacks(fight, but=record.id)
    resolve(step, record.id)


def settle_rules(step: Step) -> None:
    """Run the triggers that are waiting, and judge the attacks that rules have set off."""
    for _ in range(limits.TRIGGERS):
        run_triggers(step)
        record = next((each for each in step.fight.attacks if each.due), None)
        if record is None:
            return
        store(step.fight, replace(record, due=False))
        resolve(step, record.id)
    raise TooMany("Rules keep setting each other off. End one of their effects.")


def forget_attacks(fight: Fight, but: str = "") -> None:
    """When a turn ends, its attacks can no longer be changed. Those still asked about stay."""
    if fight.attacks:
        asked = {each.about for each in fight.prompts if isinstance(each, AttackQuestion)}
        fight.attacks = tuple(
            each for each in fight.attacks if each.id in asked or each.id == but or each.due
        )

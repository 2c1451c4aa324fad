"""Auras and gazes: who is within each. The board says, or else whoever uses the ability."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from operator import attrgetter

from combat.rules.board import grid
from combat.rules.board.threats import feet_between
from combat.rules.board.tokens import body_of
from combat.rules.commands.step import Step
from combat.rules.model.combatant import Combatant
from combat.rules.model.copying import replace
from combat.rules.model.fight import Fight, Square
from combat.rules.model.question import Question, Reply, Wording
from combat.rules.model.rule.active import ActiveRule
from combat.rules.model.rule.vocabulary import Moment
from combat.rules.model.secrecy import as_seen, names, sees
from combat.rules.model.wording import counted
from combat.rules.modifiers import status
from combat.rules.modifiers.facts import facts_of, with_guesses
from combat.rules.modifiers.in_force import has_flag
from combat.rules.modifiers.numbers import Modifiers

ROLL = "roll"
SIGHT = "sight"  # the descriptor of an aura that works on those who see its owner
AVERTING = 50  # per cent

_aura = attrgetter("aura")


def moments_of(aura: ActiveRule) -> set[Moment]:
    return {each.on for each in aura.triggers}


def auras_of(who: Combatant) -> list[ActiveRule]:
    """The dead have only their death throes, and the departed none."""
    own = *who.block.auras, *(each for each in who.effects if each.aura)
    return [each for each in own if who.out == ("dead" if "death" in moments_of(each) else None)]


def aura_bearers(fight: Fight) -> list[Combatant]:
    """The few who may have one, of those who have arrived."""
    everyone = fight.combatants.values()
    return [w for w in everyone if (w.block.auras or any(map(_aura, w.effects))) and not w.waiting]


def aura_named(who: Combatant, name: str) -> ActiveRule | None:
    return next((each for each in auras_of(who) if each.name == name), None)


def set_within(step: Step, who: Combatant, aura: ActiveRule, whom: Sequence[Combatant]) -> None:
    reach = who.reach_of(aura.name)
    within = tuple(each.id for each in whom if each is not who)
    if within != reach.within or not reach.settled:
        who.set_reach(replace(reach, within=within, settled=True))
    for each in whom:
        if each.id in within and each.id not in reach.within and not is_spared(each, aura):
            step.occur("death" if who.out else "entering", who, each, rules=[aura])


def name_within(step: Step, who: Combatant, aura: ActiveRule, whom: Sequence[Combatant]) -> None:
    """By the GM's word."""
    told = names(whom) if whom else "nobody"
    step.say("act", who, f"’s {aura.name.lower()} reaches ", told, ".", topic="numbers")
    for offer in step.fight.prompts:
        if isinstance(offer, AuraOffer) and (offer.who, offer.about) == (who.id, aura.name):
            step.fight.close_question(offer)
            for other in filter(None, map(step.fight.combatants.get, offer.alike)):
                other.set_reach(replace(other.reach_of(aura.name), settled=False))
    set_within(step, who, aura, whom)


def is_spared(who: Combatant, aura: ActiveRule) -> bool:
    spares = aura.is_gaze or aura.has("spares its kind")
    return bool(who.inside) or (spares and aura_named(who, aura.name) is not None)


def could_affect(fight: Fight, who: Combatant, aura: ActiveRule, other: Combatant) -> bool:
    if other.out or other.id in who.reach_of(aura.name).immune or is_spared(other, aura):
        return False
    facts = with_guesses(facts_of(fight.rules, other, who), other, aura.level)
    return any(Modifiers(fight.rules, who, facts).holds(each.only) for each in aura.triggers)


def tend_auras(step: Step) -> None:
    """Measure those that are on the board. Offer each of the rest once, as it comes to matter."""
    fight = step.fight
    offers: dict[tuple[str, str], list[Combatant]] = {}
    for who in aura_bearers(fight) if fight.running else ():
        for aura in auras_of(who):
            settled = who.reach_of(aura.name).settled
            is_placed = fight.board and who.at and who.id not in fight.lined_up
            if is_placed and not (who.out and settled):
                set_within(step, who, aura, list(near(fight, who, aura)))
            elif not settled and who.visible and matters_now(fight, who, aura):
                who.set_reach(replace(who.reach_of(aura.name), settled=True))
                offers.setdefault((aura.name, who.side), []).append(who)
    for (name, _), (first, *alike) in offers.items():
        id = step.dice.seeded(f"aura {first.id} {name} {fight.marker}").new_id()
        step.ask(AuraOffer(id, first.id, True, about=name, alike=tuple(w.id for w in alike)))


def near(fight: Fight, who: Combatant, aura: ActiveRule) -> Iterator[Combatant]:
    """The hidden reach nobody, since a save would give them away. A gaze is only for foes."""
    for other in fight.in_order() if who.visible else ():
        shown = as_seen(who, False), as_seen(other, False)  # Or a secret size would show.
        is_near = other.at and (feet_between(fight, *shown) or 0) <= aura.aura
        if other.id in fight.lined_up:  # The GM has yet to say where it really stands.
            is_near = other.id in who.reach_of(aura.name).within
        if is_near and is_open_to(fight, who, aura, other):
            yield other


def is_open_to(fight: Fight, owner: Combatant, aura: ActiveRule, who: Combatant) -> bool:
    if any(SIGHT in each.descriptors for each in aura.triggers):
        return can_see(fight, who, owner)
    return not (aura.is_gaze and who.side == owner.side)


def can_see(fight: Fight, who: Combatant, other: Combatant) -> bool:
    own, theirs = (status.conditions_of(fight.rules, each) for each in (who, other))
    unseen = "invisible" in theirs and not has_flag(who, "sees invisible")
    return not unseen and own.isdisjoint(("blinded", "unconscious"))


def pass_auras(step: Step, mover: Combatant, squares: Sequence[Square]) -> None:
    """Those that it came within, or brought others within, only on the way to where it now is."""
    fight, body = step.fight, body_of(mover, gm=False)
    placed = {who.id: who for who in fight.in_order() if who.at and who.id not in fight.lined_up}
    for owner in (each for each in aura_bearers(fight) if each.visible and each.id in placed):
        others = placed.values() if owner is mover else [mover]
        for aura, who in product(auras_of(owner), others):
            if who is owner or who.id in owner.reach_of(aura.name).within or is_spared(who, aura):
                continue
            still = body_of(who if owner is mover else owner, gm=False)
            feet = [grid.distance(body.at(each), still, fight.rules.diagonals) for each in squares]
            if min(feet) <= aura.aura < feet[-1] and is_open_to(fight, owner, aura, who):
                step.occur("entering", owner, who, rules=[aura])


def matters_now(fight: Fight, who: Combatant, aura: ActiveRule) -> bool:
    moments = moments_of(aura) if fight.turns else set()
    foes = (each for each in fight.in_order() if each.side != who.side)
    at_once = not moments.isdisjoint({"entering", "death"})
    if not (
        at_once or (fight.is_acting(who) and not moments.isdisjoint({"turn start", "turn end"}))
    ):
        foes = (each for each in foes if "their turn" in moments and fight.is_acting(each))
    return any(could_affect(fight, who, aura, each) for each in foes)


@dataclass(frozen=True, kw_only=True)
class AuraOffer(Question):
    """Who is within it? One answer serves for all of a side who have the same."""

    kind = "aura"

    about: str  # its name
    alike: tuple[str, ...] = ()

    def stands(self, fight: Fight) -> bool:
        return aura_named(fight.combatants[self.who], self.about) is not None

    def picks(self, fight: Fight) -> Iterator[tuple[str, str, bool]]:
        who = fight.combatants[self.who]
        aura = aura_named(who, self.about)
        for other in sorted(fight.in_order(), key=lambda each: each.side == who.side):
            if aura and other is not who and could_affect(fight, who, aura, other):
                yield other.id, other.name, other.side != who.side

    def wording(self, fight: Fight, gm: bool) -> Wording:
        who = fight.combatants[self.who]
        aura = aura_named(who, self.about) or ActiveRule("", self.about)
        more = f" and {counted(len(self.alike), 'other')}" * bool(self.alike)
        saves = any(each.saving_throw for each in aura.triggers)
        return Wording(
            f"{who.called(gm)}{more}: who is within {aura.aura} ft. of its {self.about.lower()}?",
            yes="Ask for saves" if saves else "Apply",
            no="Nobody",
            choices=((ROLL, "Roll their saves"),) * saves,
            picks=tuple(self.picks(fight)),
        )

    def answer(self, step: Step, reply: Reply) -> None:
        fight = step.fight
        ticked = [id for id, _, is_foe in self.picks(fight) if is_foe]
        whom = step.find_all(ticked if reply.targets is None else reply.targets) * reply.accept
        for who in filter(None, map(fight.combatants.get, (self.who, *self.alike))):
            if aura := aura_named(who, self.about):
                who.set_reach(replace(who.reach_of(aura.name), asks=reply.choice != ROLL))
                name_within(step, who, aura, whom)
                # The turn that prompted the offer has begun already.
                if fight.is_acting(who):
                    step.occur("turn start", who, rules=[aura])
                for other in filter(fight.is_acting, whom):
                    meet_aura(step, who, aura, other)

    def lapse(self, step: Step) -> None:
        told = f"’s {self.about.lower()} reaches nobody, until you use it."
        step.say("act", step.fight.combatants[self.who], told, topic="bookkeeping")


def meet_auras(step: Step, who: Combatant) -> None:
    """As its turn starts, each aura that it is within."""
    for other in step.fight.combatants.values():
        for aura in auras_of(other) if other.reached and other.visible else ():
            if who.id in other.reach_of(aura.name).within:
                meet_aura(step, other, aura, who)


def meet_aura(step: Step, owner: Combatant, aura: ActiveRule, who: Combatant) -> None:
    if is_spared(who, aura):
        return
    if aura.is_gaze:
        is_awake = "unconscious" not in status.conditions_of(step.fight.rules, owner)
        if not (is_awake and can_see(step.fight, who, owner)):
            return
        if not could_affect(step.fight, owner, aura, who) or looks_away(step, who):
            return
    step.occur("their turn", owner, who, rules=[aura])


def looks_away(step: Step, who: Combatant) -> bool:
    if has_flag(who, "closes eyes") or not has_flag(who, "averts eyes"):
        return has_flag(who, "closes eyes")
    rolled = step.dice.seeded(step.fresh_seed("averting", who.id)).die(100)
    told = "avoids" if rolled <= AVERTING else "still meets"
    step.say("roll", who, f" looks away, and {told} the gaze: {rolled} on d100.", topic="numbers")
    return rolled <= AVERTING


def auras_on_saves(
    fight: Fight, who: Combatant, gm: bool
) -> tuple[list[str], tuple[ActiveRule, ...]]:
    """The traits that say which it is known to be within, and the bonuses that hang on those.

    An aura's bonuses are for allies, and its penalties for foes, of which players are not told.
    """
    within, auras = [], []
    for other in aura_bearers(fight):
        is_ally = other.side == who.side
        gives = other is not who and sees(other, gm) and (is_ally or gm)
        for aura in (each for each in auras_of(other) if each.bonuses) if gives else ():
            trait = f"within {aura.name.lower()}"
            is_within = who.id in other.reach_of(aura.name).within
            is_measured = fight.board and who.at and other.at
            if status.is_down(fight.rules, other) or (is_measured and not is_within):
                continue
            within += [trait] * is_within
            meant = (each for each in aura.bonuses if (each.amount > 0) == is_ally)
            bonuses = tuple(replace(each, only=(*each.only, trait)) for each in meant)
            auras.append(ActiveRule("", aura.name, bonuses=bonuses))
    return within, tuple(auras)

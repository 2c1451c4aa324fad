"""What is offered as a turn starts in a grapple: keeping the hold, or breaking it."""

from collections.abc import Iterator
from dataclasses import dataclass

from combat.rules.actions import economy
from combat.rules.commands.base import OwnCommand
from combat.rules.commands.discovery import commands_of
from combat.rules.commands.step import Step
from combat.rules.effects.durations import expire
from combat.rules.effects.holds import cost_of_grappling, grabs, holding_attack, let_go
from combat.rules.effects.switches import unmet_need
from combat.rules.model.combatant import Combatant, Cost, Effect
from combat.rules.model.copying import replace
from combat.rules.model.fight import Fight
from combat.rules.model.question import Question, Reply, Wording
from combat.rules.model.rule.form import Rule
from combat.rules.model.secrecy import as_seen, details, name_for
from combat.rules.model.stat_block.attack import Attack
from combat.rules.model.swings import Situation
from combat.rules.modifiers import status
from combat.rules.modifiers.facts import facts_of
from combat.rules.modifiers.in_force import has_flag
from combat.rules.modifiers.numbers import Modifiers
from combat.rules.swings.matchup import Matchup

WEBBED = -4
ESCAPE_ARTIST = "For Escape Artist, type its total."
OR_TOTAL = (("total", "or total"),)


def offer_holds(step: Step, who: Combatant) -> None:
    for effect in who.effects if status.can_act(step.fight.rules, who) else ():
        kind: type[GrappleOffer] | None = None
        if effect.has("can be broken") and effect.dc:
            step.ask(BreakOffer(step.dice.new_id(), who.id, effect.secret, about=effect.id))
        elif effect.partner and effect.source == who.id:
            kind = None if effect.has("holds by itself") else HoldOffer
        elif effect.partner and not effect.has("held beyond escape"):
            kind = EscapeOffer
        if kind and effect.partner:
            step.ask(kind(step.dice.new_id(), who.id, about=effect.partner))


def offer_free_uses(step: Step, who: Combatant, held: Combatant) -> None:
    """Such as a fast swallow, once it has a hold."""
    offer = FreeUseOffer(step.dice.new_id(), who.id, about=held.id)
    if offer.stands(step.fight) and not step.fight.is_asked(who, FreeUseOffer):
        step.ask(offer)


def uses_on(fight: Fight, who: Combatant, held: Combatant) -> Iterator[tuple[str, Rule]]:
    """Its abilities that are for one whom it holds."""
    for feature in who.block.features:
        if (rule := feature.rule) and rule.works == "action" and "held" in rule.only:
            fits = not facts_of(fight.rules, held, who).lacks(rule.only)
            yield from [(feature.name, rule)] * (fits and not unmet_need(fight, who, rule))


def uninterrupted(fight: Fight, who: str) -> Fight:
    """As it will be back in its own turn, since an offer outlasts another's readied action."""
    own = [at for at, turn in enumerate(fight.turns) if who in turn.members]
    return replace(fight, turns=fight.turns[: own[-1] + 1]) if own else fight


def is_interrupted(fight: Fight, who: str) -> bool:
    owner = fight.combatants[who]
    return bool(fight.turn_of(owner)) and not fight.is_acting(owner)


def can_grapple(fight: Fight, who: Combatant, other: Combatant) -> bool:
    fight, cost = uninterrupted(fight, who.id), cost_of_grappling(who, other)
    return not (economy.objection(fight, who, cost) or has_flag(who, "no attacks"))


def light_weapon(who: Combatant) -> Attack | None:
    return next((each for each in who.block.attacks if each.finessable and not each.ranged), None)


@dataclass(frozen=True, kw_only=True)
class GrappleOffer(Question):
    about: str  # the id of the other one

    def pair(self, fight: Fight) -> tuple[Combatant, Combatant]:
        return fight.combatants[self.who], fight.combatants[self.about]

    def bonus(self, fight: Fight, gm: bool) -> int:
        who, other = self.pair(fight)
        matchup = Matchup(fight, Situation(), as_seen(who, gm), other, None, "grapple")
        return matchup.bonus(None).value or 0

    def stands(self, fight: Fight) -> bool:
        """Until it has made a check in this turn."""
        checks = (each.swings[0] for each in fight.attacks if each.swings[0].name == "grapple")
        made = any((each.attacker, each.target) == (self.who, self.about) for each in checks)
        return self.about in fight.combatants and not made

    def is_open(self, fight: Fight) -> bool:
        return not is_interrupted(fight, self.who)

    def check(self, step: Step, reply: Reply, use: str | None = None) -> None:
        """As a manoeuvre, or as the ability that it uses."""
        roll = {"die": reply.die, "total": reply.total and step.dice.roll(reply.total).total}
        command: dict[str, object] = {"type": "manoeuvre", "kind": "grapple", "target": self.about}
        command |= {"option": reply.choice, **roll}
        if use:
            command = {"type": "spell", "name": use, "targets": [self.about], "rolls": [roll]}
        how = {"who": self.who, "propose": reply.by_player, "overrule": reply.overrule}
        commands_of(OwnCommand).validate_python(command | how).run(step)


@dataclass(frozen=True, kw_only=True)
class HoldOffer(GrappleOffer):
    kind = "hold"

    def stands(self, fight: Fight) -> bool:
        own = super().stands(fight) and fight.combatants[self.who].hold_on(self.pair(fight)[1])
        return bool(own and not own.has("holds by itself"))

    def is_too_late(self, fight: Fight) -> bool:
        return not can_grapple(fight, *self.pair(fight))

    def is_open(self, fight: Fight) -> bool:
        """What it did with its action instead is settled first."""
        others = (q for q in fight.prompts if q.who == self.who and not isinstance(q, HoldOffer))
        return super().is_open(fight) and not (self.is_too_late(fight) and any(others))

    def wording(self, fight: Fight, gm: bool) -> Wording:
        who, held = self.pair(fight)
        if self.is_too_late(fight):
            text = f"{who.called(gm)} has no action left to keep hold of {name_for(held, gm)}."
            return Wording(text, yes="Let go", no="Hold on anyway")
        choices = [(name, rule.name) for name, rule in uses_on(fight, who, held)]
        if "pinned" not in status.conditions_of(fight.rules, held):
            choices.append(("pin", "Pin"))
        attack = holding_attack(who, held)
        if light_weapon(who) and not (attack and grabs(attack)):
            choices.append(("damage", "Deal damage"))
        text = f"{who.called(gm)} holds {name_for(held, gm)}: grapple {self.bonus(fight, gm):+d}."
        return Wording(text, yes="Keep hold", no="Let go", changes="die", choices=tuple(choices))

    def answer(self, step: Step, reply: Reply) -> None:
        if reply.accept == self.is_too_late(step.fight):
            let_go(step, *self.pair(step.fight))
        elif reply.accept:
            uses = dict(uses_on(step.fight, *self.pair(step.fight)))
            self.check(step, reply, reply.choice if reply.choice in uses else None)

    def lapse(self, step: Step) -> None:
        who, held = self.pair(step.fight)
        told = " made no check to keep hold of ", held, ". The grapple stays until you end it."
        step.say("effect", who, *told, topic="bookkeeping")


@dataclass(frozen=True, kw_only=True)
class FreeUseOffer(GrappleOffer):
    kind = "free_use"

    def use(self, fight: Fight) -> tuple[str, Rule] | None:
        return next(
            (each for each in uses_on(fight, *self.pair(fight)) if each[1].time == "free"), None
        )

    def stands(self, fight: Fight) -> bool:
        acts = not economy.objection(fight, fight.combatants[self.who], "free")
        acts &= fight.turn_of(fight.combatants[self.who]) is not None
        return acts and self.about in fight.combatants and self.use(fight) is not None

    def wording(self, fight: Fight, gm: bool) -> Wording:
        (who, held), use = self.pair(fight), self.use(fight)
        text = f"{who.called(gm)} holds {name_for(held, gm)}: grapple {self.bonus(fight, gm):+d}."
        return Wording(text, yes=use[1].name if use else "", no="Not now", changes="die")

    def answer(self, step: Step, reply: Reply) -> None:
        if reply.accept and (use := self.use(step.fight)):
            self.check(step, reply, use[0])


@dataclass(frozen=True, kw_only=True)
class EscapeOffer(GrappleOffer):
    kind = "escape"

    def stands(self, fight: Fight) -> bool:
        who = fight.combatants[self.who]
        is_held = super().stands(fight) and fight.combatants[self.about].hold_on(who)
        return bool(is_held) and can_grapple(fight, *self.pair(fight))

    def wording(self, fight: Fight, gm: bool) -> Wording:
        who, holder = self.pair(fight)
        own = holder.hold_on(who)
        text = f"{who.called(gm)} is {'inside' if who.inside else 'held by'} {name_for(holder, gm)}"
        text += f": grapple {self.bonus(fight, gm):+d}."
        if own and own.hold.ac:
            figures = f" (AC {own.hold.ac}, {own.hold.hp} hp)" * gm
            text += f" Or attack, to cut a way out{figures}."
        choices = (("reverse", "Take over"),) * bool(own and not own.has("holds by itself"))
        return Wording(
            text,
            yes="Break free",
            no="Not now",
            changes="die",
            others=OR_TOTAL,
            note=ESCAPE_ARTIST,
            choices=choices,
        )

    def answer(self, step: Step, reply: Reply) -> None:
        if reply.accept:
            self.check(step, reply)


@dataclass(frozen=True, kw_only=True)
class BreakOffer(Question):
    """For a web or the like, which has a DC."""

    kind = "break"

    about: str  # the effect's id

    def effect(self, fight: Fight) -> Effect:
        effects = fight.combatants[self.who].effects
        return next((each for each in effects if each.id == self.about), Effect("", ""))

    def stands(self, fight: Fight) -> bool:
        fight = uninterrupted(fight, self.who)
        spent = economy.objection(fight, fight.combatants[self.who], "standard")
        return bool(self.effect(fight).id) and not spent

    def is_open(self, fight: Fight) -> bool:
        return not is_interrupted(fight, self.who)

    def modifier(self, fight: Fight, gm: bool = True) -> int:
        who = as_seen(fight.combatants[self.who], gm)
        return Modifiers(fight.rules, who).ability_modifier("str") + WEBBED * self.effect(
            fight
        ).has("hard to break")

    def wording(self, fight: Fight, gm: bool) -> Wording:
        effect, name = self.effect(fight), fight.combatants[self.who].called(gm)
        text = f"{name} is caught by {effect.name.lower()}: Strength {self.modifier(fight, gm):+d}"
        text += f", DC {effect.dc}." if gm else "."
        return Wording(
            text, yes="Break free", no="Not now", changes="die", others=OR_TOTAL, note=ESCAPE_ARTIST
        )

    def answer(self, step: Step, reply: Reply) -> None:
        if not reply.accept:
            return
        fight, effect = step.fight, self.effect(step.fight)
        who = fight.combatants[self.who]
        cost: Cost = "full" if effect.has("save takes the turn") else "standard"
        economy.take(fight, who, cost, reply.overrule)
        rolled = step.dice.check(self.modifier(fight), reply.total, reply.die)
        made = rolled.total >= (effect.dc or 0)
        told = " to break free, and ", "succeeds." if made else "fails."
        step.say("roll", who, " rolls", details(who, f" {rolled.total}"), *told)
        if made:
            expire(step, effect.id, [who])

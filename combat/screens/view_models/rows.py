"""Rows of the order. They are values, so that one which has not changed is not drawn again."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple
from uuid import UUID

from combat.models.campaigns import HealthShown
from combat.rules.effects import endings
from combat.rules.initiative import explanations, ties, turn_queries
from combat.rules.model.combatant import Combatant, Effect
from combat.rules.model.fight import Fight, Place
from combat.rules.model.secrecy import (
    is_partys_doing,
    is_shown,
    knows_effect,
    knows_numbers,
    seen_effects,
    sees,
)
from combat.rules.model.wording import DAY, HOUR, MINUTE, listed
from combat.rules.modifiers import status
from combat.rules.sequence.offers import offers
from combat.screens.view_models.portraits import Likeness, likeness, side_of
from combat.screens.view_models.true_numbers import LastNumbers

BAR_STEPS = 10
DOWN = ("unconscious", "dying", "stable", "dead")


class Tag(NamedTuple):
    text: str
    kind: str = "state"
    left: str = ""
    why: str = ""


class Health(NamedTuple):
    """As much as this viewer may know: numbers, a bar, a word, or nothing."""

    word: str = ""
    bar: int | None = None
    hp: int | None = None
    max_hp: int | None = None
    temp: int = 0
    nonlethal: int = 0


class GmDetails(NamedTuple):
    """What only the GM's row has."""

    why: str
    hidden: bool
    ac: int | None
    fire: bool
    resume: tuple[str, ...]


class Row(NamedTuple):
    id: str
    name: str
    side: str
    likeness: Likeness
    initiative: int | None
    follower: bool
    out: bool
    tags: tuple[Tag, ...]
    health: Health
    gm: GmDetails | None

    @property
    def classes(self) -> str:
        marks = {"out": self.out, "follower": self.follower, "unseen": self.gm and self.gm.hidden}
        return " ".join(["row", self.side, *filter(marks.get, marks)])


class EventRow(NamedTuple):
    id: str
    name: str
    initiative: int | None
    when: str
    secret: bool


def order(
    fight: Fight,
    gm: bool,
    health_shown: str,
    flanked: Mapping[str, Sequence[Combatant]],
    portraits: Mapping[str, UUID],
    numbers: LastNumbers,
    unchanged: Mapping[str, Row],
) -> list[Row | EventRow]:
    rows: list[Row | EventRow] = []
    for place in fight.order:
        if len(place.members) == 1 and (row := unchanged.get(place.members[0])):
            rows.append(row)  # As most are.
            continue
        count = turn_queries.count_of(fight, place)
        if (event := place.event) and is_shown(event.secret, gm):
            when = explanations.happening(fight, place)
            rows.append(EventRow(place.id, event.name, count, when, event.secret))
        seen = [each for each in fight.members(place) if sees(each, gm)]
        rows += [
            unchanged.get(who.id)
            or Row(
                who.id,
                who.called(gm),
                side_of(who),
                likeness(portraits, who, gm),
                count,
                follower=who is not seen[0],
                out=bool(who.out),
                tags=(*tags(fight, place, who, gm), *flanking(flanked.get(who.id), gm)),
                health=health_of(fight, who, gm, health_shown),
                gm=gm_details(fight, place, who, numbers) if gm else None,
            )
            for who in seen
        ]
    return rows


def gm_details(fight: Fight, place: Place, who: Combatant, numbers: LastNumbers) -> GmDetails:
    holding = offers(fight, who) if who.readied or who.delaying else None
    return GmDetails(
        why=explanations.why_count(fight, place, gm=True),
        hidden=who.hidden,
        ac=None if who.out else numbers.of(fight.rules, who, gm=True).ac,
        fire=bool(holding and holding.fire),
        resume=holding.resume if holding else (),
    )


def health_of(fight: Fight, who: Combatant, gm: bool, shown: str) -> Health:
    max_hp = status.max_hp(who)
    if max_hp is None:
        return Health(f"{who.wounds} taken" if who.wounds and (knows_numbers(who, gm)) else "")
    hp = max_hp - who.wounds
    # Rounded up, so that the bar gives no number away and is empty only at 0.
    bar = max(0, -(-hp * BAR_STEPS // max(max_hp, 1)))
    if knows_numbers(who, gm) or shown == HealthShown.NUMBERS:
        return Health("", bar, hp, max_hp, who.temp_hp, who.nonlethal)
    if shown == HealthShown.BAR:
        return Health(bar=bar)
    spoken = not who.out and (shown == HealthShown.WORD or status.health(fight.rules, who) in DOWN)
    return Health(status.wound_word(fight.rules, who) if spoken else "")


def tags(fight: Fight, place: Place, who: Combatant, gm: bool) -> Iterator[Tag]:
    if gm and who.hidden:
        yield Tag("hidden until its turn" if who.until_turn else "hidden")
    if gm and (seen_as := who.public_name or who.alias) not in ("", who.name):
        yield Tag(f"seen as {seen_as}")
    if who.out:
        yield Tag(who.out, "bad")
        return
    harmed = knows_numbers(who, gm) and not who.unscathed
    if harmed and (state := status.health(fight.rules, who)) != "up":
        yield Tag(state, "bad")
    yield from standing(fight, place, who, gm)
    counters = {each.name: str(each.value) for each in who.counters if knows_numbers(who, gm)}
    for effect in seen_effects(fight.combatants, who, gm):
        why = endings.ending(fight, effect, gm) if gm else ""
        left = time_left(effect.rounds) if gm or knows_effect(fight.combatants, who, effect) else ""
        if effect.switch and not left:  # Rage shows its rounds, and needs no second tag for them.
            left = counters.pop(effect.name, "")
        yield Tag(effect_name(fight, who, effect, gm), "effect", left, why)
    yield from (Tag(name, "state", value) for name, value in counters.items())


def standing(fight: Fight, place: Place, who: Combatant, gm: bool) -> Iterator[Tag]:
    """Where it stands in the combat sequence."""
    if who.surprised:
        yield Tag("surprised", "bad")
    if who.flat_footed:
        yield Tag("flat-footed", why=(gm and explanations.why_flat_footed(fight, who)) or "")
    if who.delaying:
        yield Tag("delaying", "holding")
    if who.readied:
        trigger = who.readied.trigger if gm else ""
        yield Tag(f"readied: {trigger}" if trigger else "readied", "holding")
    if place.tied and ties.tied_with(fight, place, gm):
        yield Tag("tied")


def flanking(flankers: Sequence[Combatant] | None, gm: bool) -> tuple[Tag, ...]:
    if not flankers:
        return ()
    return (Tag(f"flanked by {listed([each.called(gm) for each in flankers])}", "bad"),)


def effect_name(fight: Fight, who: Combatant, effect: Effect, gm: bool) -> str:
    partner = fight.combatants.get(effect.partner or "")
    if partner and (sees(partner, gm)):
        return f"{effect.name} ↔ {partner.called(gm)}"
    name = effect.name
    if effect.bleed and (
        knows_numbers(who, gm) or is_partys_doing(fight.combatants.get(effect.source or ""))
    ):
        name += f" {effect.bleed}" if name.lower() == "bleed" else f", bleed {effect.bleed}"
    return f"{name} (secret)" if effect.secret else name


def time_left(rounds: int | None) -> str:
    if rounds is None:
        return ""
    for letter, size in ("d", DAY), ("h", HOUR), ("m", MINUTE):
        if rounds >= 2 * size:
            return f"{-(-rounds // size)}{letter}"
    return str(rounds)

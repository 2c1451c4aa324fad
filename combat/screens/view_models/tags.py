"""What a row says about its combatant: each thing once, and the worst first."""

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from combat.rules.data import CONDITIONS
from combat.rules.effects import endings
from combat.rules.initiative import explanations, ties
from combat.rules.model.combatant import Combatant, built_up
from combat.rules.model.fight import Fight, Place
from combat.rules.model.secrecy import as_seen, knows_numbers
from combat.rules.model.wording import counted, listed
from combat.rules.modifiers import status
from combat.screens.view_models.effect_looks import Look, Rank, longest_first


class Tag(NamedTuple):
    text: str
    rank: Rank = Rank.STATE
    left: str = ""
    why: str = ""


def state_tags(fight: Fight, who: Combatant, gm: bool) -> tuple[Tag, ...]:
    """Those that no turn changes merely by passing."""
    found = list(disguise(who)) if gm else []
    if who.out:
        return Tag(who.out, Rank.DOWN), *(past_death(who) if gm else ()), *found
    if knows_numbers(who, gm) and not who.unscathed:
        found += injuries(fight, who)
    for key in built_up(as_seen(who, gm)):
        found.append(Tag(CONDITIONS[key].name, Rank.DISABLED, why="built up from several causes"))
    return tuple(found)


def tags_of(
    fight: Fight,
    place: Place,
    who: Combatant,
    state: tuple[Tag, ...],
    looks: Iterable[Look],
    flankers: Sequence[str],
    gm: bool,
) -> tuple[Tag, ...]:
    if who.out:
        return state
    found = [*state, *effect_tags(fight, who, looks, gm)]
    found += sequence_tags(fight, place, who, gm)
    if flankers:
        found.append(Tag(f"flanked by {listed(flankers)}", Rank.HARMED))
    once: dict[str, Tag] = {}  # Of several alike, the one that lasts longest.
    for tag in found:
        once.setdefault(tag.text.casefold(), tag)
    return tuple(sorted(once.values(), key=attrgetter("rank")))


def disguise(who: Combatant) -> Iterator[Tag]:
    if who.hidden:
        yield Tag("hidden until its turn" if who.until_turn else "hidden", Rank.HOLDING)
    if (seen_as := who.public_name or who.alias) not in ("", who.name):
        yield Tag(f"seen as {seen_as}")


def past_death(who: Combatant) -> Iterator[Tag]:
    """What may mean that it is not gone, which is left to the table."""
    for each in who.block.features if who.out == "dead" else ():
        if each.rule and "death" in each.bears_on:
            yield Tag(f"{each.name} is left to you", Rank.HOLDING, why=each.rule.left_to_table)


def injuries(fight: Fight, who: Combatant) -> Iterator[Tag]:
    state = status.health(fight.rules, who)
    # Of one who is petrified, "unconscious" says the lesser part.
    implied = (CONDITIONS[key].conditions for each in who.effects for key in each.conditions)
    if state != "up" and who.out != "fled" and not any(state in each for each in implied):
        yield Tag(state, Rank.DOWN)
    if who.negative_levels:
        levels = who.negative_levels
        yield Tag(
            f"−{counted(levels, 'level')}", Rank.DRAINED, why=counted(levels, "negative level")
        )
    for loss in who.ability_losses:
        why = f"{loss.damage} damage, {loss.drain} drain"
        yield Tag(f"−{loss.damage + loss.drain} {loss.ability.capitalize()}", Rank.DRAINED, why=why)


def effect_tags(fight: Fight, who: Combatant, looks: Iterable[Look], gm: bool) -> list[Tag]:
    found = []
    for look, effect, rank, left in longest_first(who, looks):
        if not look.on_row:
            continue
        why = endings.ending(fight, effect, gm) if gm else ""
        if look.conditions:
            why = f"{look.name}: {why}" if why else look.name
        for text in look.conditions or (look.name,):
            found.append(Tag(text, rank, left, why))
    return found


def sequence_tags(fight: Fight, place: Place, who: Combatant, gm: bool) -> Iterator[Tag]:
    """Where it stands in the combat sequence."""
    if who.surprised:
        yield Tag("surprised", Rank.DISABLED)
    if who.flat_footed:
        yield Tag("flat-footed", why=(gm and explanations.why_flat_footed(fight, who)) or "")
    if who.delaying:
        yield Tag("delaying", Rank.HOLDING)
    if who.readied:
        yield Tag("readied", Rank.HOLDING, why=who.readied.trigger if gm else "")
    if place.tied and ties.tied_with(fight, place, gm):
        yield Tag("tied")

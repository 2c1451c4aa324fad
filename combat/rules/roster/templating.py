"""Giving a combatant simple templates, and taking them off again."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from combat.rules.commands.step import Step
from combat.rules.model.combatant import Combatant, TemplateName
from combat.rules.model.copying import replace
from combat.rules.model.fields import AnyCase, one_or_many
from combat.rules.model.fight import Fight
from combat.rules.model.public_names import numbers_of, split_number
from combat.rules.model.refusals import AgainstTheRules
from combat.rules.model.stats import SIZES, Stats
from combat.rules.modifiers.templates import (
    PLANAR,
    TEMPLATES,
    in_order,
    templated_name,
    with_templates,
)


def _compatible(templates: tuple[TemplateName, ...]) -> tuple[TemplateName, ...]:
    if len(planar := [each for each in PLANAR if each in templates]) > 1:
        raise ValueError(f"A creature can be {' or '.join(planar)}, but not both.")
    return in_order(templates)


Templates = Annotated[
    tuple[Annotated[TemplateName, AnyCase], ...],
    Field(max_length=len(TEMPLATES)),
    BeforeValidator(one_or_many, json_schema_input_type=TemplateName | list[TemplateName]),
    AfterValidator(_compatible),
]


def set_templates(step: Step, who: Combatant, templates: tuple[TemplateName, ...]) -> None:
    """In place of those that it has. What the GM edited meanwhile stays edited."""
    base = who.untemplated or who.stats
    size, steps = SIZES.index(base.size), [TEMPLATES[each].size_steps for each in templates]
    too_large = size + sum(each for each in steps if each > 0) >= len(SIZES)
    if too_large or size + sum(steps) < 0:
        way = "larger" if too_large else "smaller"
        raise AgainstTheRules(f"{who.name} is {base.size.title()}, and can be no {way}.")
    printed = step.lookup.stat_block(replace(who, templates=(), untemplated=None))
    old, new = (with_templates(base, printed, each).stats for each in (who.templates, templates))
    who.stats = with_edits(new, old, who.stats)
    who.templates, who.untemplated = templates, base if templates else None
    who.block = step.lookup.stat_block(who)


def with_edits(stats: Stats, unedited: Stats, edited: Stats) -> Stats:
    """A number moves as far as it was moved, and anything else is as it was set."""
    changes = {}
    for name, value in edited:
        was, now = getattr(unedited, name), getattr(stats, name)
        if value != was:
            numbers = type(value) is type(was) is type(now) is int
            changes[name] = max(now + value - was, min(now, value, 0)) if numbers else value
    return stats.changed(**changes)


def name_with(fight: Fight, who: Combatant, templates: Sequence[TemplateName]) -> str:
    """A creature that goes by its stat block's name takes its templates' too."""
    stem, number = split_number(who.name)
    if who.character or stem != templated_name(who.block.name, who.templates):
        return who.name
    stem = templated_name(who.block.name, templates)
    taken = numbers_of(stem, (each.name for each in fight.combatants.values() if each is not who))
    if (number or 1) in taken:
        number = max(taken) + 1
    return f"{stem} {number}" if number else stem

"""What a screen shows at one moment, and the smallest push that turns one frame into the next.

A frame holds view models. They are compared as values, and only what differs is rendered.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from html import escape
from itertools import filterfalse, pairwise
from typing import Any, NamedTuple

from django.utils.safestring import mark_safe

from combat.screens.render import render

Push = dict[str, Any]


class Element(NamedTuple):
    template: str
    context: Mapping[str, object]

    def __str__(self) -> str:
        return render(self.template, **self.context)


def element(template: str, /, **context: object) -> Element:
    return Element(template, context)


class Nested(NamedTuple):
    """A value in an `Element`'s context, which is pushed by itself if nothing else has changed.

    Its id must follow from the rest of the context.
    """

    tag: str
    id: str
    classes: str
    content: str | Element

    def __str__(self) -> str:
        tag, id, classes, content = self
        return mark_safe(f'<{tag} id="{escape(id)}" class="{classes}">{content}</{tag}>')


Draw = Callable[[Any], str | Element]


@dataclass(eq=False, slots=True)
class ElementList:
    """An element's children, by id and in order. Screens share it, so it hashes by identity."""

    items: Mapping[str, Any]
    draw: Draw = str

    def __str__(self) -> str:
        return "".join(str(self.draw(item)) for item in self.items.values())


# Shared, so that a list which stays empty is not even compared.
NO_ELEMENTS = ElementList({})

Part = str | Element | ElementList
Parts = Mapping[str, Part]


def elements(items: Mapping[str, Any], draw: Draw = str) -> ElementList:
    """`draw` must go on giving the same HTML for an equal item, or the screen keeps the old."""
    return ElementList(items, draw) if items else NO_ELEMENTS


class Frame(NamedTuple):
    """Elements by their id, and cues: the few values that the page's scripts need."""

    parts: Parts = {}
    cues: Mapping[str, object] = {}


def joined(*frames: Frame) -> Frame:
    parts: dict[str, Part] = {}
    cues: dict[str, object] = {}
    for frame in frames:
        parts.update(frame.parts)
        cues.update(frame.cues)
    return Frame(parts, cues)


class Rearrangement(NamedTuple):
    changed: dict[str, str]
    # Each id with the one that it now stands before, last first.
    put: list[tuple[str, str | None]]
    dropped: list[str]


@lru_cache(maxsize=16)
def rearrangement(old: ElementList, new: ElementList) -> Rearrangement:
    was, now = old.items, new.items
    changed: dict[str, str] = {}
    for id in [id for id, item in now.items() if was.get(id) != item]:
        changed |= redrawn(id, old.draw(was[id]) if id in was else None, new.draw(now[id]))
    before, after = list(was), list(now)
    if before == after:
        return Rearrangement(changed, [], [])
    staying = unmoved(list(filter(now.__contains__, was)), list(filter(was.__contains__, now)))
    following = dict(pairwise(after))
    put = [(id, following.get(id)) for id in filterfalse(staying.__contains__, reversed(after))]
    return Rearrangement(changed, put, list(filterfalse(now.__contains__, was)))


def redrawn(id: str, shown: Part | None, part: str | Element) -> dict[str, str]:
    """HTML by the id of what it replaces."""
    if isinstance(shown, Element) and isinstance(part, Element) and shown.template == part.template:
        differing = [new for name, new in part.context.items() if shown.context.get(name) != new]
        nested = [each for each in differing if isinstance(each, Nested)]
        if len(nested) == len(differing):
            return {each.id: str(each) for each in nested}
    return {id: str(part)}


def unmoved(before: list[str], after: list[str]) -> set[str]:
    if before == after:  # As in a log, which only gains and loses lines.
        return set(after)
    blocks = SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks()
    return {id for _, start, size in blocks for id in after[start : start + size]}


def push(old: Frame, new: Frame) -> Push:
    """Everything in `new` that a screen showing `old` lacks; empty if nothing."""
    fill: dict[str, str] = {}
    items: dict[str, str] = {}
    put: list[tuple[str, str, str | None]] = []
    drop: list[str] = []
    for id, part in new.parts.items():
        shown = old.parts.get(id)
        if part is shown or part == shown:
            continue
        if not isinstance(part, ElementList):
            items |= redrawn(id, shown, part)
        elif isinstance(shown, ElementList):
            moves = rearrangement(shown, part)
            items |= moves.changed
            put += [(id, item, following) for item, following in moves.put]
            drop += moves.dropped
        else:
            fill[id] = str(part)
    cues = {name: cue for name, cue in new.cues.items() if old.cues.get(name, ...) != cue}
    message = {"fill": fill, "items": items, "put": put, "drop": drop, "cues": cues}
    return {name: content for name, content in message.items() if content}

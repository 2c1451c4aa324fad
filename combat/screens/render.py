"""Rendering the pushed templates. None of them may hold a CSRF token, a turn or another's seat."""

from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache
from typing import TypeVar

from django.template import Context, Engine

from combat.screens.frames import NO_ELEMENTS, ElementList

T = TypeVar("T")


def render(template: str, **context: object) -> str:
    """One element, with no white space around it to pile up in the page."""
    found = Engine.get_default().get_template(template)
    return found.render(Context(context, use_l10n=False)).strip()


@lru_cache(maxsize=2048)
def render_common(template: str, **context: Hashable) -> str:
    """For small parts that come back every round, which a `RenderCache` would have dropped."""
    return render(template, **context)


class RenderCache:
    """The HTML that each part of the screens last had, and what it was drawn from.

    Most of a screen is the same after a command as before it.
    """

    def __init__(self) -> None:
        self.elements: dict[Hashable, tuple[Mapping[str, object], str]] = {}
        self.lists: dict[Hashable, tuple[Mapping[str, object], ElementList]] = {}

    def element(self, template: str, audience: Hashable = None, /, **context: object) -> str:
        """`audience` tells apart those for whom one template is drawn differently."""
        last = self.elements.get((template, audience))
        if last is None or last[0] != context:
            last = self.elements[template, audience] = context, render(template, **context)
        return last[1]

    def each(self, name: Hashable, items: Mapping[str, T], draw: Callable[[T], str]) -> ElementList:
        """Items by the ids of their elements. The very same list, if none has changed or moved."""
        earlier, drawn = self.lists.get(name, ({}, NO_ELEMENTS))
        if items != earlier or list(items) != list(earlier):
            html = drawn.items
            drawn = ElementList(
                {
                    id: html[id] if earlier.get(id) == item else draw(item)
                    for id, item in items.items()
                }
            )
        self.lists[name] = items, drawn
        return drawn

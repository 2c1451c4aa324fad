"""Rendering the pushed templates. None of them may hold a CSRF token, a turn or another's seat."""

from collections.abc import Hashable, Iterable
from functools import lru_cache

from django.template import Context, Engine


def render(template: str, **context: object) -> str:
    """One element, with no white space around it to pile up in the page."""
    found = Engine.get_default().get_template(template)
    return found.render(Context(context, use_l10n=False)).strip()


@lru_cache(maxsize=2048)
def render_common(template: str, **context: Hashable) -> str:
    """For small parts that come back every round, which a `RenderCache` would have dropped."""
    return render(template, **context)


class RenderCache:
    """Renders view models, and keeps the HTML that this frame and the last one used.

    Most of a screen is the same after a command as before it.
    """

    def __init__(self) -> None:
        self.used: dict[Hashable, str] = {}
        self.kept: dict[Hashable, str] = {}

    def __call__(self, template: str, **context: Hashable) -> str:
        key = template, *context.values()
        html = self.kept.get(key) or self.used.get(key) or render(template, **context)
        self.used[key] = html
        return html

    def each(self, template: str, name: str, items: Iterable[Hashable]) -> list[str]:
        """The same for every item of a long list, with less work for those that are kept."""
        rendered = []
        for item in items:
            key = template, item
            html = self.used[key] = self.kept.get(key) or self(template, **{name: item})
            rendered.append(html)
        return rendered

    def next_frame(self) -> None:
        self.kept, self.used = self.used, {}

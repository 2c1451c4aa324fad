"""Rendering the pushed templates. None of them may hold a CSRF token, a turn or another's seat."""

import re
from collections.abc import Hashable
from functools import lru_cache

from django.conf import settings
from django.template import Context, Engine, Origin
from django.template.loaders import filesystem

BETWEEN_TAGS = re.compile(r"(?:(?<=>)|(?<=%\}))\n\s*(?=<|\{%|\Z)")


class CompactLoader(filesystem.Loader):
    """Drops a template's own line breaks and indentation, which would be a third of each push."""

    def get_contents(self, origin: Origin) -> str:
        return re.sub(r"\n\s*", " ", BETWEEN_TAGS.sub("", super().get_contents(origin)))


engine = Engine(
    dirs=[str(settings.BASE_DIR / "templates")],
    loaders=[("django.template.loaders.cached.Loader", [f"{__name__}.CompactLoader"])],
    builtins=Engine.get_default().builtins,
    libraries=Engine.get_default().libraries,
)


def render(template: str, **context: object) -> str:
    return engine.get_template(template).render(Context(context, use_l10n=False))


@lru_cache(maxsize=2048)
def render_common(template: str, **context: Hashable) -> str:
    """For the small parts that come round again at every table."""
    return render(template, **context)


class RenderCache:
    """Renders views that are values, and keeps what this frame and the last one used.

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

    def next_frame(self) -> None:
        self.kept, self.used = self.used, {}

"""Rendering the pushed templates. None of them may hold a CSRF token, a turn or another's seat."""

from collections.abc import Hashable
from functools import lru_cache

from django.template import Context, Engine


def render(template: str, **context: object) -> str:
    """One element, with no white space around it to pile up in the page."""
    found = Engine.get_default().get_template(template)
    return found.render(Context(context, use_l10n=False)).strip()


@lru_cache(maxsize=2048)
def render_common(template: str, **context: Hashable) -> str:
    """For small parts that come back every round, or that many screens share."""
    return render(template, **context)

"""Parts that seldom change when the element around them does."""

from collections.abc import Hashable

from django import template
from django.utils.safestring import SafeString, mark_safe

from combat.screens.render import render_common
from combat.screens.view_models.rows import Row

register = template.Library()


@register.simple_tag
def part(template: str, /, **context: Hashable) -> SafeString:
    """As `include` with `only`, and rendered again only for other values."""
    return mark_safe(render_common(template, **context))


@register.simple_tag
def tags(row: Row) -> SafeString:
    """One at a time, since a row that is drawn again has mostly the tags that it had."""
    return mark_safe(" ".join(render_common("live/tag.html", tag=tag) for tag in row.tags))

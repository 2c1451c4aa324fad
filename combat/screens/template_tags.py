"""Parts that seldom change when the element around them does."""

from collections.abc import Collection, Hashable, Iterable

from django import template
from django.utils.safestring import SafeString, mark_safe

from combat.screens import fragments
from combat.screens.render import render_common
from combat.screens.view_models.cards import Lasting

register = template.Library()


@register.simple_tag
def part(template: str, /, **context: Hashable) -> SafeString:
    """As `include` with `only`, and rendered again only for other values."""
    return mark_safe(render_common(template, **context))


register.simple_tag(fragments.tags)


@register.simple_tag
def effect_lines(
    effects: Iterable[Lasting], gm: bool, own: bool, mine: Collection[str] | None
) -> SafeString:
    """Its caster's player can end an effect, on everyone at once. Its bearer's can end her own."""
    lines = []
    for effect in effects:
        cast = bool(gm or (mine and effect.caster in mine))
        lines.append(fragments.effect_line(effect, cast or own, cast and effect.shared))
    return mark_safe("".join(lines))

"""Small elements of which one push can hold dozens. A template takes three times as long."""

from collections.abc import Iterable
from functools import lru_cache

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from combat.screens.render import render
from combat.screens.view_models.cards import Lasting
from combat.screens.view_models.log import LogLine
from combat.screens.view_models.rows import Tag
from combat.templatetags.ui import icon, send


def log_line(line: LogLine) -> str:
    kind = f"{line.kind} secret" if line.secret else line.kind
    if line.bypass:
        return render("dashboard/bypass_line.html", line=line, kind=kind)
    return format_html('<li id="{}" class="{}">{}</li>', line.id, kind, line.text)


def armor_class(ac: int | None) -> str:
    return "" if ac is None else format_html("<small>AC</small> {}", ac)


def tags(every: Iterable[Tag]) -> SafeString:
    return mark_safe(" ".join(map(tag, every)))


@lru_cache(maxsize=1024)
def tag(of: Tag) -> SafeString:
    title = format_html(' title="{}"', of.why) if of.why else ""
    left = format_html(" <b>{}</b>", of.left) if of.left else ""
    return format_html('<span class="tag {}"{}>{}{}</span>', of.kind, title, of.text, left)


@lru_cache(maxsize=1024)
def effect_line(effect: Lasting, can_end: bool, for_all: bool) -> SafeString:
    html = format_html(
        '<li><span class="grow"><b>{}</b> <span class="muted">{}</span><small>{}</small></span>',
        effect.name,
        effect.ending,
        effect.reminder,
    )
    if for_all:
        html += format_html(
            '<button type="button" class="quiet small" {}>End for all</button>',
            send("end_effect", effect=effect.id),
        )
    if can_end:
        html += format_html(
            '<button type="button" class="quiet small square" aria-label="End {}" {}>{}</button>',
            effect.name,
            send("end_effect", effect=effect.id, who="this"),
            icon("close"),
        )
    return mark_safe(f"{html}</li>")

"""A line of a live screen's log."""

from django.utils.html import format_html

from combat.screens.render import render
from combat.screens.view_models.log import LogLine


def draw_line(line: LogLine) -> str:
    """A command can log hundreds, and a template takes four times as long over each."""
    kind = f"{line.kind} secret" if line.secret else line.kind
    if line.bypass:
        return render("dashboard/bypass_line.html", line=line, kind=kind)
    return format_html('<li id="{}" class="{}">{}</li>', line.id, kind, line.text)

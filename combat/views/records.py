"""A fight on paper: its recap, its log as Markdown, and a sheet to carry on from."""

import re
from collections.abc import Iterator, Sequence
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from combat import access, play
from combat.audience import Sight
from combat.models.campaigns import HealthShown
from combat.play.story import Passage, recent, story
from combat.recap import Recap, recap

MARKUP = re.compile(r"([\\`*_\[\]<>#|~&!$])")
HEADINGS = ("round", "surprise_round")
CHART_WIDTH, CHART_HEIGHT, CHART_LABELS = 600, 180, 12


@require_safe
@login_required
def recap_page(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    encounter = access.own_encounter(request, encounter_id)
    fight, passages = play.read(encounter), story(encounter)
    summed = recap(fight, passages)
    context = {
        "encounter": encounter,
        "seconds": fight.seconds,
        "recap": summed,
        "chart": chart(summed),
        "chapters": chapters(passages, gm=True),
    }
    return render(request, "recap/recap.html", context)


def chart(summed: Recap) -> dict[str, object]:
    step = CHART_WIDTH / max(len(summed.rounds), 1)
    labels = ["Start", *(round or "Surprise" for round in summed.rounds)]
    every = -(-len(labels) // CHART_LABELS)
    lines = [
        {
            "side": side,
            "percents": percents,
            "points": " ".join(
                f"{at * step:.0f},{CHART_HEIGHT * (100 - percent) / 100:.0f}"
                for at, percent in enumerate(percents)
            ),
        }
        for side, percents in summed.courses
    ]
    ticks = [(round(at * step), label) for at, label in enumerate(labels)]
    return {"lines": lines, "labels": ticks[::every]}


def chapters(passages: Sequence[Passage], gm: bool) -> list[tuple[str, list[str]]]:
    """The log, round by round."""
    told: list[tuple[str, list[str]]] = [("Before the first round", [])]
    for event in (event for passage in passages for event in passage.events):
        if line := event.tell(gm):
            if event.kind in HEADINGS:
                told.append((line.removesuffix("."), []))
            else:
                told[-1][1].append(line)
    return [(heading, lines) for heading, lines in told if lines]


@require_safe
@login_required
def log_download(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    """With `?for=players`, only what they were told, for the group's chat."""
    encounter = access.own_encounter(request, encounter_id)
    gm = request.GET.get("for") != "players"
    title = encounter.name if gm else encounter.campaign.name
    text = "\n".join(markdown(title, chapters(story(encounter), gm))) + "\n"
    name = f"{slugify(title, allow_unicode=True) or 'fight'}.md"
    disposition = content_disposition_header(as_attachment=True, filename=name) or ""
    headers = {"Content-Disposition": disposition}
    return HttpResponse(text, content_type="text/markdown; charset=utf-8", headers=headers)


def markdown(title: str, told: Sequence[tuple[str, list[str]]]) -> Iterator[str]:
    def plain(text: str) -> str:
        return MARKUP.sub(r"\\\1", " ".join(text.split()))

    yield f"# {plain(title)}"
    for heading, lines in told:
        yield f"\n## {plain(heading)}\n"
        yield from (f"- {plain(line)}" for line in lines)


@require_safe
@login_required
def sheet(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    encounter = access.own_encounter(request, encounter_id)
    sight = Sight(play.read(encounter), recent(encounter), True, HealthShown.NUMBERS)
    context = {
        "encounter": encounter,
        "moment": sight.moment,
        "rows": [(row, sight.card(row.id)) for row in sight.rows],
    }
    return render(request, "recap/sheet.html", context)

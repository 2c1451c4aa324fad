"""A fight on paper: its recap, its log as Markdown, and a sheet to carry on from."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from combat import access, encounters
from combat.encounters.log import read_log, recent
from combat.models.campaigns import HealthShown
from combat.recap import recap
from combat.recap.chart import chart
from combat.recap.transcript import chapters, markdown
from combat.screens.view_models.fight import FightView
from combat.views.pages import attachment


@require_safe
def recap_page(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    encounter = access.own_encounter(request, encounter_id)
    fight, logged = encounters.read(encounter), read_log(encounter)
    summed = recap(fight, logged)
    context = {
        "encounter": encounter,
        "seconds": fight.seconds,
        "recap": summed,
        "chart": chart(summed),
        "chapters": chapters(logged, gm=True),
    }
    return render(request, "recap/recap.html", context)


@require_safe
def log_download(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    """With `?for=players`, only what they were told, for the group's chat."""
    encounter = access.own_encounter(request, encounter_id)
    gm = request.GET.get("for") != "players"
    title = encounter.name if gm else encounter.campaign.name
    text = "\n".join(markdown(title, chapters(read_log(encounter), gm))) + "\n"
    name = f"{slugify(title, allow_unicode=True) or 'fight'}.md"
    return attachment(name, text.encode(), "text/markdown; charset=utf-8")


@require_safe
def sheet(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    encounter = access.own_encounter(request, encounter_id)
    view = FightView(encounters.read(encounter), recent(encounter), True, HealthShown.NUMBERS)
    context = {
        "encounter": encounter,
        "moment": view.moment,
        "rows": [(row, view.card(row.id)) for row in view.rows],
    }
    return render(request, "recap/sheet.html", context)

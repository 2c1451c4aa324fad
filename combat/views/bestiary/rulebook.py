"""Reading and searching the reference's spells, feats and universal monster rules."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from combat.access import gm_id
from combat.bestiary.reference import rulebook
from combat.forms.bestiary import RuleSearchForm

PAGE_SIZE = 30


@require_safe
@vary_on_headers("HX-Request")
def browse(request: HttpRequest) -> HttpResponse:
    form = RuleSearchForm(request.GET, auto_id="search_%s")
    found = rulebook.search(gm_id(request), **form.cleaned_data) if form.is_valid() else []
    context: dict[str, Any] = {
        "search": form,
        "page": Paginator(found, PAGE_SIZE).get_page(request.GET.get("page")),
        "downloaded": bool(found) or rulebook.stored(gm_id(request)).exists(),
    }
    if "HX-Request" in request.headers:
        return render(request, "bestiary/rules/results.html", context)
    return render(request, "bestiary/rules/page.html", context | _shown(request))


@require_safe
def entry(request: HttpRequest) -> HttpResponse:
    return render(request, "bestiary/rules/panel.html", _shown(request))


def _shown(request: HttpRequest) -> dict[str, Any]:
    form = RuleSearchForm(request.GET)
    name = request.GET.get("show")
    if not (name and form.is_valid()):
        return {}
    return {"rule": rulebook.find(gm_id(request), name, form.cleaned_data["kind"])}

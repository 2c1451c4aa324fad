"""The encounter builder. Each change is an ordinary command, and is answered with the roster."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any
from uuid import UUID

from django.db import Error, transaction
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from combat import access, encounters, error_messages
from combat.access import gm_id
from combat.bestiary import adding, difficulty, library, search, short_entries
from combat.campaigns import builder
from combat.forms.bestiary import ArrivalForm, ImportForm, SearchForm
from combat.forms.sheet import SheetForm
from combat.models import Encounter
from combat.rules.model.fight import Fight
from combat.rules.model.refusals import Refusal
from combat.rules.roster.removing import Remove
from combat.rules.roster.visibility import Hide, Reveal

RESULTS_SHOWN = 6
MOST_PASTED = 20
QUICK_FIELDS = ("name", "cr", "hp", "ac", "modifier")

Change = Callable[[HttpRequest, Encounter], Sequence[str]]


class Mistake(Refusal):
    """The form that was sent cannot be acted on."""


@require_safe
def show(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    encounter = access.own_fight(request, encounter_id)
    quick = SheetForm()
    context = {
        **_found(request, encounter),
        **_roster(encounter, encounters.current_state(encounter).fight),
        "arrival": ArrivalForm(),
        "paste": ImportForm(),
        "quick": [quick[name] for name in QUICK_FIELDS],
    }
    return render(request, "bestiary/builder.html", context)


@require_safe
def find(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    context = _found(request, access.own_fight(request, encounter_id))
    return render(request, "bestiary/candidates.html", context)


def changes_the_roster(change: Change) -> Callable[..., HttpResponse]:
    """Make a view of a change, which gives the problems that it went on past, or refuses."""

    @require_POST
    @wraps(change)
    def view(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
        encounter = access.own_fight(request, encounter_id)
        problems: Sequence[str] = ()
        refusal = ""
        try:
            problems = change(request, encounter)
        except Refusal as error:
            refusal = error.tell(gm=True)
        except Error as error:
            refusal = error_messages.unsaved(error)
        encounter.refresh_from_db(fields=["state", "phase"])
        context = _roster(encounter, encounters.read(encounter))
        context |= {"problems": problems, "refusal": refusal}
        response = render(request, "bestiary/roster.html", context)
        return response if refusal or problems else trigger_client_event(response, "accepted")

    return view


@changes_the_roster
def add(request: HttpRequest, encounter: Encounter) -> Sequence[str]:
    reference = request.POST.get("reference")
    sheet = library.find(gm_id(request), reference)
    if sheet is None:
        raise Mistake("That creature is no longer in your bestiary.")
    builder.submit(encounter, adding.add_command(sheet, reference, **_options(request)))
    return ()


@changes_the_roster
def quick(request: HttpRequest, encounter: Encounter) -> Sequence[str]:
    """A creature made up on the spot, which stays out of the bestiary."""
    form = SheetForm(request.POST)
    _check(form)
    builder.submit(encounter, adding.add_command(form.sheet, None, **_options(request)))
    return ()


@changes_the_roster
def paste(request: HttpRequest, encounter: Encounter) -> Sequence[str]:
    """Stat blocks go into the bestiary and the encounter at once."""
    options, form = _options(request), ImportForm(request.POST)
    _check(form)
    short_entries.complete(gm_id(request), form.haul)
    sheets = form.haul.sheets
    if len(sheets) > MOST_PASTED:
        raise Mistake(
            f"That is {len(sheets)} creatures. Import them first, and add those you need."
        )
    with transaction.atomic():
        for sheet in sheets:
            reference = library.add(gm_id(request), sheet)
            builder.submit(encounter, adding.add_command(sheet, reference, **options))
    return form.haul.problems


@changes_the_roster
def adjust(request: HttpRequest, encounter: Encounter) -> Sequence[str]:
    """Change the row that holds the combatant `who`."""
    rows = builder.rows(encounters.read(encounter))
    row = next((row for row in rows if request.POST.get("who") in row.ids), None)
    if row is None:
        raise Mistake("That creature has already left the encounter.")
    match request.POST.get("action"):
        case "more":
            builder.one_more(encounter, row, library.find(gm_id(request), row.kind.creature))
        case "fewer":
            builder.submit(encounter, Remove(who=row.ids[-1]))
        case "remove":
            builder.submit(encounter, *row.removals())
        case "hide":
            builder.submit(encounter, Hide(who=row.ids))
        case "reveal":
            builder.submit(encounter, Reveal(who=row.ids))
        case _:
            raise Mistake("Say what to do with that creature.")
    return ()


def _options(request: HttpRequest) -> dict[str, Any]:
    form = ArrivalForm(request.POST)
    _check(form)
    return form.cleaned_data


def _check(form: BaseForm) -> None:
    if not form.is_valid():
        fields = (f"{field.label}: {error}" for field in form for error in field.errors)
        raise Mistake(" ".join([*map(str, form.non_field_errors()), *fields]))


def _found(request: HttpRequest, encounter: Encounter) -> dict[str, Any]:
    form = SearchForm(request.GET, search.index(gm_id(request)))
    results = form.results()
    shown = results[:RESULTS_SHOWN]
    return {
        "encounter": encounter,
        "search": form,
        "found": shown,
        "more": len(results) - len(shown),
    }


def _roster(encounter: Encounter, fight: Fight) -> dict[str, Any]:
    return {
        "encounter": encounter,
        "rows": builder.rows(fight),
        "difficulty": builder.assess(fight),
        "grades": difficulty.GRADES,
        "party": [each for each in fight.combatants.values() if each.character],
    }

"""Editing and importing characters: any of them for the GM, and their own for a player."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from accounts.double_submit import submitted_once
from accounts.throttle import Throttle
from combat import access
from combat.bestiary.sheet import Sheet
from combat.campaigns import party
from combat.encounters.hero_sync import named
from combat.forms.characters import KeepAllForm, KeepForm, ReadForm
from combat.forms.sheet import SheetForm
from combat.models import Character
from combat.views.pages import confirm_delete, form_page, posted

MAX_PREVIEWS = 20
PLAYERS_IMPORTS = Throttle("character import", limit=60, period=timedelta(minutes=5))


@dataclass(frozen=True)
class Editing:
    """One character in front of its GM or its player."""

    request: HttpRequest
    character: Character
    by_player: bool = False

    @property
    def back(self) -> str:
        return reverse("seat" if self.by_player else "campaign", args=[self.character.campaign_id])

    def page(self, template: str, form: BaseForm, **context: object) -> HttpResponse:
        return form_page(
            self.request,
            template,
            form,
            by_player=self.by_player,
            campaign=self.character.campaign,
            character=self.character,
            back=self.back,
            **context,
        )

    def saved(self, form: SheetForm | KeepForm) -> bool:
        if not form.is_valid():
            return False
        try:
            party.save(self.character, form.sheet)
        except party.Declined as declined:
            form.add_error("name", str(declined))
            return False
        messages.success(self.request, f"Saved {self.character.name}.")
        return True


Action = Callable[[Editing], HttpResponse]


def edit(editing: Editing) -> HttpResponse:
    character = editing.character
    sheet = character.stat_block if character.name else None
    form = SheetForm(posted(editing.request), sheet=sheet, character=True)
    if editing.saved(form):
        return redirect(editing.back)
    return editing.page("campaigns/character.html", form)


def read_in(editing: Editing) -> HttpResponse:
    request = editing.request
    if "previewed" in request.POST:
        return _keep(editing)
    is_for_the_party = not editing.character.name
    if is_for_the_party and "all" in request.POST:
        return _keep_all(editing)
    form = ReadForm(posted(request), request.FILES or None)
    if form.is_bound and editing.by_player and not PLAYERS_IMPORTS.allow(request):
        form = ReadForm(initial={"text": request.POST.get("text")})
        messages.error(request, PLAYERS_IMPORTS.message)
    if not form.is_valid():
        return editing.page("campaigns/import.html", form)
    sheets = form.reading.sheets
    if is_for_the_party and 1 < len(sheets) <= party.MAX_PARTY:
        return _choose(editing, form, sheets, reading=form.reading)
    return editing.page(
        "campaigns/import.html",
        form,
        reading=form.reading,
        previews=[_preview(editing, *each) for each in enumerate(sheets[:MAX_PREVIEWS])],
        left_out=len(sheets[MAX_PREVIEWS:]),
    )


def _preview(editing: Editing, number: int, sheet: Sheet) -> tuple[Sheet, KeepForm]:
    initial = {
        "name": editing.character.name or sheet.name,
        "previewed": sheet.model_dump_json(exclude_defaults=True),
    }
    return sheet, KeepForm(initial=initial, auto_id=f"preview-{number}-%s")


def _choose(
    editing: Editing, form: BaseForm, sheets: list[Sheet], **context: object
) -> HttpResponse:
    campaign = editing.character.campaign
    rows = [
        (sheet, sheet.model_dump_json(exclude_defaults=True), named(campaign, sheet.name))
        for sheet in sheets
    ]
    return editing.page("campaigns/import_party.html", form, rows=rows, **context)


def _keep_all(editing: Editing) -> HttpResponse:
    form = KeepAllForm(editing.request.POST)
    sheets = form.cleaned_data["sheets"] if form.is_valid() else []
    if sheets:
        try:
            party.save_all(editing.character.campaign, sheets)
        except party.Declined as declined:
            form.add_error(None, str(declined))
        else:
            messages.success(editing.request, f"Saved {', '.join(each.name for each in sheets)}.")
            return redirect(editing.back)
    return _choose(editing, form, sheets)


def _keep(editing: Editing) -> HttpResponse:
    form = KeepForm(editing.request.POST)
    if editing.saved(form):
        return redirect(editing.back)
    sheet = getattr(form, "sheet", None)
    return editing.page("campaigns/import.html", form, previews=[(sheet, form)])


@submitted_once
def add(request: HttpRequest, campaign_id: UUID, action: Action) -> HttpResponse:
    return action(Editing(request, Character(campaign=access.own_campaign(request, campaign_id))))


def change(request: HttpRequest, character_id: UUID, action: Action) -> HttpResponse:
    return action(Editing(request, access.own_character(request, character_id)))


@login_not_required
def change_own(
    request: HttpRequest, campaign_id: UUID, character_id: UUID, action: Action
) -> HttpResponse:
    mine = access.own_seat(request, campaign_id).characters
    return action(Editing(request, get_object_or_404(mine, id=character_id), by_player=True))


@submitted_once
def delete(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character = access.own_character(request, character_id)
    if request.method != "POST":
        loss = "The sheet goes for good. For a missed game night, mark the character absent."
        return confirm_delete(request, character.campaign, character.name, loss)
    party.delete(character)
    messages.success(request, f"Deleted {character.name}.")
    return redirect(character.campaign)

"""Exporting a campaign or a bestiary, and restoring one."""

import gzip
import json
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.core.serializers.json import DjangoJSONEncoder
from django.db import DataError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from accounts.double_submit import submitted_once
from combat import access
from combat.access import gm_id
from combat.forms.bestiary import RestoreForm
from combat.models import Campaign
from combat.transfer import exporting, restoring
from combat.views.pages import attachment, posted


@require_safe
def export_bestiary(request: HttpRequest) -> HttpResponse:
    return _download("bestiary", exporting.bestiary(gm_id(request)))


@require_safe
def export_campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = access.own_campaign(request, campaign_id)
    export = exporting.campaign(campaign, whole_bestiary="bestiary" in request.GET)
    return _download(slugify(campaign.name) or "campaign", export)


@submitted_once
def import_data(request: HttpRequest) -> HttpResponse:
    form = RestoreForm(posted(request), request.FILES or None)
    if form.is_valid():
        try:
            export = restoring.parse(form.cleaned_data["file"].read())
            campaign, new = restoring.restore(gm_id(request), export)
        except restoring.Unrestorable as refusal:
            form.add_error("file", str(refusal))
        except DataError:
            form.add_error("file", "This export holds a value that the database cannot store.")
        else:
            name = campaign.name if campaign else "the bestiary"
            messages.success(request, f"Restored {name}, with {new} new creature{pluralize(new)}.")
            return redirect(campaign or "bestiary")
    campaigns = Campaign.objects.filter(owner=gm_id(request)).order_by("archived", "name")
    return render(request, "bestiary/data.html", {"form": form, "campaigns": campaigns})


def _download(name: str, export: dict[str, Any]) -> HttpResponse:
    text = json.dumps(export, cls=DjangoJSONEncoder, ensure_ascii=False, separators=(",", ":"))
    filename, content = f"{name}-{timezone.localdate()}.json", text.encode()
    if len(content) > settings.MAX_UPLOAD_BYTES:  # It could not be uploaded again.
        return attachment(f"{filename}.gz", gzip.compress(content, 6), "application/gzip")
    return attachment(filename, content, "application/json")

"""Exporting a campaign or a bestiary, and restoring one."""

import gzip
import json
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.serializers.json import DjangoJSONEncoder
from django.db import DataError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from combat import access
from combat.bestiary.forms import RestoreForm
from combat.bestiary.transfer import exporting, restoring
from combat.bestiary.views.signed_in import gm_id
from combat.models import Campaign


@login_required
@require_safe
def export_bestiary(request: HttpRequest) -> HttpResponse:
    return _download("bestiary", exporting.bestiary(gm_id(request)))


@login_required
@require_safe
def export_campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = access.own_campaign(request, campaign_id)
    export = exporting.campaign(campaign, whole_bestiary="bestiary" in request.GET)
    return _download(slugify(campaign.name) or "campaign", export)


@login_required
def import_data(request: HttpRequest) -> HttpResponse:
    form = RestoreForm(request.POST, request.FILES) if request.method == "POST" else RestoreForm()
    if form.is_valid():
        try:
            export = restoring.parse(form.cleaned_data["file"])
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
    filename = f"{name}-{timezone.localdate()}.json"
    response = HttpResponse(text, content_type="application/json")
    if len(response.content) > settings.MAX_UPLOAD_BYTES:  # It could not be uploaded again.
        filename += ".gz"
        response = HttpResponse(gzip.compress(response.content, 6), content_type="application/gzip")
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    return response

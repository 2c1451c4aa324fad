"""The import box, its preview, and the download of the reference creatures."""

import zlib
from datetime import timedelta
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from accounts.double_submit import submitted_once
from combat import broadcast, portraits
from combat.access import gm_id
from combat.bestiary import library, short_entries
from combat.bestiary.intake import Haul
from combat.bestiary.models import Preview
from combat.bestiary.reference import prd, rulebook
from combat.forms.bestiary import ImportForm
from combat.views.pages import posted

PREVIEW_LIFE = timedelta(days=1)
ROWS_SHOWN = 200
SHOWN_IN_FULL = 3


def import_box(request: HttpRequest) -> HttpResponse:
    form = ImportForm(posted(request), request.FILES or None)
    context = {
        "form": form,
        "books": [(book, prd.url(book)) for book in prd.BOOKS],
        "download_size": sum(book.size for book in prd.BOOKS),
        "has_licence": bool(library.licence(gm_id(request))),
    }
    if form.is_valid():
        short_entries.complete(gm_id(request), form.haul)
        context |= _preview(gm_id(request), form.haul)
    return render(request, "bestiary/import.html", context)


def _preview(owner_id: int, haul: Haul) -> dict[str, object]:
    Preview.objects.filter(created_at__lt=timezone.now() - PREVIEW_LIFE).delete()
    packed = zlib.compress(haul.model_dump_json(exclude_defaults=True).encode(), 1)
    known = library.known(owner_id)
    rows = [(sheet, library.fingerprint(sheet) in known) for sheet in haul.sheets[:ROWS_SHOWN]]
    return {
        "preview": Preview.objects.create(owner_id=owner_id, packed=packed),
        "haul": haul,
        "rows": rows,
        "unlisted": len(haul.sheets) - len(rows),
        "in_full": haul.sheets if len(rows) <= SHOWN_IN_FULL else [],
    }


@require_POST
@submitted_once
def keep(request: HttpRequest, preview_id: UUID) -> HttpResponse:
    """Store a preview's creatures, but for the listed ones that the GM unticked."""
    preview = Preview.objects.filter(id=preview_id, owner_id=gm_id(request)).first()
    if preview is None:
        messages.error(request, "That preview has been imported already, or is over a day old.")
        return redirect("import")
    haul = Haul.model_validate_json(zlib.decompress(preview.packed))
    ticked = set(request.POST.getlist("keep"))
    sheets = [each for at, each in enumerate(haul.sheets) if at >= ROWS_SHOWN or str(at) in ticked]
    new = prd.keep(gm_id(request), haul, sheets)
    portraits.keep_imported_creatures(gm_id(request), sheets)
    broadcast.gm_changed(gm_id(request))  # It may have mended creatures that are in a fight.
    if haul.licence:
        messages.success(request, "The licence is kept with your bestiary.")
    if haul.rules:
        messages.success(request, f"Spells, feats and rules kept: {len(haul.rules):,}.")
    preview.delete()
    known = f" You had {len(sheets) - new} already." if new < len(sheets) else ""
    messages.success(request, f"Imported {new} creature{pluralize(new)}.{known}")
    return redirect("bestiary")


@require_POST
def download(request: HttpRequest, step: int) -> HttpResponse:
    """Fetch one book. The answer moves the progress bar, and asks for the next book itself."""
    books = prd.BOOKS
    if step >= len(books):
        raise Http404
    failure = ""
    try:
        if not (step and "skip" in request.POST):  # The licence cannot be skipped.
            prd.install(gm_id(request), books[step])
            broadcast.gm_changed(gm_id(request))
        step += 1
    except prd.DownloadFailed as error:
        failure = str(error)
    context = {
        "failure": failure,
        "step": step,
        "book": books[step] if step < len(books) else None,
        "done": sum(book.size for book in books[:step]),
        "total": sum(book.size for book in books),
        "count": library.creatures(gm_id(request)).count(),
        "spells": rulebook.stored(gm_id(request)).filter(kind="spell").count(),
        "licence": library.licence(gm_id(request)),
    }
    return render(request, "bestiary/download.html", context)


@require_safe
def licence(request: HttpRequest) -> HttpResponse:
    return render(request, "bestiary/licence.html", {"licence": library.licence(gm_id(request))})

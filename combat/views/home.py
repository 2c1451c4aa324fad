"""The bare address: a GM's campaigns, a returning player's seat, or directions for a stranger."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.double_submit import submitted_once
from combat import access, devices
from combat.campaigns import demo
from combat.models import Campaign, Character, Encounter


@login_not_required
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return _welcome(request)
    own = Campaign.objects.filter(owner=request.user)
    campaigns = own.in_play().prefetch_related(
        Prefetch("party", Character.objects.only("name", "campaign")),
        Prefetch(
            "encounters",
            Encounter.objects.filter(live=True).defer("state", "prepared"),
            "unfinished",
        ),
    )
    context = {"campaigns": campaigns, "archived": own.filter(archived=True).order_by("name")}
    return render(request, "campaigns/home.html", context)


def _welcome(request: HttpRequest) -> HttpResponse:
    seated = Campaign.objects.filter(players__device=devices.device(request.COOKIES)).in_play()
    if len(seated) == 1 and not messages.get_messages(request):  # A phone screen shows none.
        return redirect("phone", seated[0].id)
    return render(request, "join/welcome.html", {"campaigns": seated})


@require_POST
@submitted_once
def start_demo(request: HttpRequest) -> HttpResponse:
    return redirect(demo.start(access.gm_id(request)))

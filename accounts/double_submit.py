"""Makes a form that is submitted twice take effect once."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any, TypeVar, cast

from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone

from accounts.models import Submission
from accounts.secrets import digest

View = TypeVar("View", bound=Callable[..., HttpResponse])

# Any later, the same form is taken to be sent again on purpose, such as after Back.
REMEMBERED_FOR = timedelta(seconds=10)


def submitted_once(view: View) -> View:
    """For a view that redirects when it succeeds. A repeat is sent to the same place."""

    @wraps(view)
    def wrapper(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "csrfmiddlewaretoken" not in request.POST:
            return view(request, *args, **kwargs)
        with transaction.atomic():
            Submission.objects.filter(expires__lte=timezone.now()).delete()
            # The key is unique, so a repeat waits here until the first request has committed.
            submission, is_first = Submission.objects.get_or_create(key=fingerprint(request))
            if not is_first:
                return HttpResponseRedirect(submission.location)
            response = view(request, *args, **kwargs)
            if isinstance(response, HttpResponseRedirect):
                submission.location = response.url
                submission.expires = timezone.now() + REMEMBERED_FOR
                submission.save()
            else:
                submission.delete()
            return response

    return cast(View, wrapper)


def fingerprint(request: HttpRequest) -> str:
    """Django masks the CSRF token anew for each page, so a form that is loaded again differs."""
    files = [(file.name, file.size) for _, sent in request.FILES.lists() for file in sent]
    return digest(ascii((request.user.pk, request.path, list(request.POST.lists()), files)))

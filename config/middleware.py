"""What applies to every page: its security headers, and a 404 for what was just deleted."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin
from django.views.defaults import page_not_found

from combat.models import Campaign, Encounter

Handler = Callable[[HttpRequest], HttpResponseBase]

CONTENT_SECURITY_POLICY = "; ".join(
    [
        "default-src 'self'",
        "img-src 'self' data:",
        "media-src data:",  # The silent video that keeps a phone's screen on.
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'self'",
    ]
)


def security_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        # A page shows a fight as it is now, to one viewer.
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware


class DeletedMeanwhile(MiddlewareMixin):
    """For a page whose campaign or encounter is deleted while it is being served."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Campaign.DoesNotExist | Encounter.DoesNotExist):
            return page_not_found(request, error)
        return None

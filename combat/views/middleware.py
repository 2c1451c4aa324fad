"""A page whose campaign or encounter is deleted while it is being served is not found."""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.views.defaults import page_not_found

from combat.models import Campaign, Encounter


class DeletedMeanwhile(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Campaign.DoesNotExist | Encounter.DoesNotExist):
            return page_not_found(request, error)
        return None

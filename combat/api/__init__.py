"""The JSON API. It sends the same commands down the same path as the pages."""

from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.security import HttpBearer

from accounts.models import GM, gm_for_token
from combat import error_messages
from combat.api import campaigns, encounters, imports
from combat.api.reference import Reference
from combat.models import Campaign, Encounter
from combat.rules.model.refusals import Refusal


class BearerToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> GM | None:
        return gm_for_token(token)


api = NinjaAPI(
    title="Six Seconds",
    description="Make a token on the Account page, or with `sixseconds token NAME`.",
    urls_namespace="api",
    auth=BearerToken(),
    docs=Reference(),
)
api.add_router("", campaigns.router)
api.add_router("", encounters.router)
api.add_router("", imports.router)


def failure(request: HttpRequest, status: int, message: str) -> HttpResponse:
    return api.create_response(request, {"error": message}, status=status)


@api.exception_handler(Refusal)
def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return failure(request, 409, refusal.tell(gm=True))


@api.exception_handler(ValidationError)
def malformed(request: HttpRequest, error: ValidationError) -> HttpResponse:
    return failure(request, 422, error_messages.malformed(error.errors))


@api.exception_handler(HttpError)
def rejected(request: HttpRequest, error: HttpError) -> HttpResponse:
    if error.status_code == 400:  # Ninja's answer to a body that it cannot parse.
        return failure(request, 422, "The body is not valid JSON.")
    return failure(request, error.status_code, error.message)


@api.exception_handler(AuthenticationError)
def unknown_token(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    response = failure(request, 401, "Send a valid token, as `Authorization: Bearer TOKEN`.")
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(Http404)
@api.exception_handler(Campaign.DoesNotExist)
@api.exception_handler(Encounter.DoesNotExist)
def missing(request: HttpRequest, error: Exception) -> HttpResponse:
    return failure(request, 404, "There is no such campaign or encounter of yours.")


@api.exception_handler(Error)
def unsaved(request: HttpRequest, error: Error) -> HttpResponse:
    return failure(request, 503, error_messages.unsaved(error))

"""What the API's routers share."""

from django.http import HttpRequest
from ninja import Schema

from accounts.models import GM


class GMRequest(HttpRequest):
    auth: GM


class Failure(Schema):
    error: str


FAILURES = frozenset({401, 404, 422, 503})

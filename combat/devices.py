"""Phones, which have no account. Each is known by a token in a cookie."""

from collections.abc import Mapping
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from accounts.secrets import digest, make_token

DEVICE_COOKIE = "sixseconds_device"
DEVICE_COOKIE_AGE = timedelta(days=400)  # the longest that browsers allow


def device(cookies: Mapping[str, str]) -> str:
    """What the database knows a phone by. Without a cookie it is "", which holds no seat."""
    token = cookies.get(DEVICE_COOKIE)
    return digest(token) if token else ""


def name_device(request: HttpRequest) -> str:
    """A phone's `device`, making up its token if it has none. Follow with `remember_device`."""
    if not request.COOKIES.get(DEVICE_COOKIE):
        request.COOKIES[DEVICE_COOKIE] = make_token()
    return device(request.COOKIES)


def remember_device(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Set the phone's cookie, or renew its expiry."""
    if token := request.COOKIES.get(DEVICE_COOKIE):
        response.set_cookie(
            DEVICE_COOKIE,
            token,
            max_age=DEVICE_COOKIE_AGE,
            secure=settings.HTTPS,
            httponly=True,
            samesite="Lax",
        )
    return response

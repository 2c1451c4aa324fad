import sys

from django.contrib.auth.decorators import login_not_required
from django.db import Error, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    """Redis is not checked: without it commands still work, and screens poll the database."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


def server_error(request: HttpRequest) -> HttpResponse:
    """Rendered without the request, since reading its session may be what failed."""
    if isinstance(sys.exception(), OperationalError):
        return HttpResponse(render_to_string("503.html"), status=503)
    return HttpResponse(render_to_string("500.html"), status=500)

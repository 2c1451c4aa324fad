from typing import Any

from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.urls import include, path, re_path

from combat.realtime import routing
from config import views
from config.host_checks import refuse

urlpatterns = [
    path("api/", include("combat.api.urls")),
    path("healthz", views.healthz),
    path("", include("accounts.urls")),
    path("", include("combat.urls")),
]
handler500 = views.server_error

# Without the last route, Channels would log the path of a socket that matches none.
routes: list[Any] = [*routing.urlpatterns, re_path("", refuse)]  # type: ignore[arg-type]
sockets = CookieMiddleware(URLRouter(routes))

from typing import Any

from django.urls import URLPattern, path

from combat.realtime import socket_auth
from combat.realtime.consumers import ScreenConsumer


def socket(route: str, auth: socket_auth.SocketAuth) -> URLPattern:
    application: Any = ScreenConsumer.as_asgi(auth=auth)
    pattern: URLPattern = path(route, application, name=auth.kind)
    return pattern


# A screen's socket has its page's path, after "ws/".
urlpatterns = [
    socket("ws/encounters/<uuid:encounter_id>/", socket_auth.DASHBOARD),
    socket("ws/campaigns/<uuid:campaign_id>/", socket_auth.LOBBY),
    socket("ws/play/<uuid:campaign_id>/", socket_auth.PHONE),
    socket("ws/t/<str:secret>", socket_auth.TABLE),
    socket("ws/o/<str:secret>", socket_auth.OVERLAY),
]

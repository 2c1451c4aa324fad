from typing import Any

from django.urls import URLPattern, path

from combat.live import doors
from combat.live.consumers import ScreenConsumer


def socket(route: str, door: doors.Door) -> URLPattern:
    application: Any = ScreenConsumer.as_asgi(door=door)
    pattern: URLPattern = path(route, application, name=door.kind)
    return pattern


# A screen's socket has its page's path, after "ws/".
urlpatterns = [
    socket("ws/encounters/<uuid:encounter_id>/", doors.DASHBOARD),
    socket("ws/campaigns/<uuid:campaign_id>/", doors.LOBBY),
    socket("ws/play/<uuid:campaign_id>/", doors.PHONE),
    socket("ws/t/<str:secret>", doors.TABLE),
    socket("ws/o/<str:secret>", doors.OVERLAY),
]

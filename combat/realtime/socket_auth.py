"""Who may open each kind of socket. It is checked again whenever rights may have changed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY, get_user
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.http import HttpRequest

from combat import access, broadcast
from combat.access import Viewer
from combat.models import Campaign
from combat.screens.campaign_screens import Kind

Scope = Mapping[str, Any]


@dataclass(frozen=True)
class SocketAuth:
    kind: Kind
    check: Callable[..., Viewer | None]

    def admit(self, scope: Scope) -> Viewer | None:
        return self.check(scope["cookies"], **scope["url_route"]["kwargs"])


def owner(cookies: Mapping[str, str], **campaign: object) -> Viewer | None:
    """The GM of the campaign that matches, by a session read afresh: a sign-out counts."""
    request = HttpRequest()
    request.session = SessionStore(cookies.get(settings.SESSION_COOKIE_NAME))
    found = Campaign.objects.filter(owner=get_user(request).pk, **campaign).first()
    return access.gm_viewer(found) if found else None


@receiver(post_delete, sender=Session)
def session_ended(instance: Session, **_: object) -> None:
    """A sign-out or a new password has the GM's sockets checked again at once."""
    broadcast.gm_changed(instance.get_decoded().get(SESSION_KEY))


DASHBOARD = SocketAuth(
    "dashboard", lambda cookies, encounter_id: owner(cookies, encounters=encounter_id)
)
LOBBY = SocketAuth("lobby", lambda cookies, campaign_id: owner(cookies, id=campaign_id))
PHONE = SocketAuth("phone", access.player_viewer)
TABLE = SocketAuth("table", lambda _, secret: access.screen_viewer(secret, "table"))
OVERLAY = SocketAuth("overlay", lambda _, secret: access.screen_viewer(secret, "overlay"))

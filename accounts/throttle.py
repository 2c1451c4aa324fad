"""Limits how often one address may try something."""

from dataclasses import dataclass
from datetime import timedelta
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Attempt
from accounts.secrets import digest


@dataclass(frozen=True)
class Throttle:
    name: str
    limit: int
    period: timedelta

    def allow(self, request: HttpRequest) -> bool:
        """Counts this try, unless the limit is already reached."""
        now = timezone.now()
        tries = Attempt.objects.filter(key=self._key(request), expires__gt=now)
        if tries.count() >= self.limit:
            return False
        Attempt.objects.filter(expires__lte=now).delete()
        attempt = Attempt.objects.create(key=self._key(request), expires=now + self.period)
        # Tries that arrive together all pass the first count.
        return tries.filter(pk__lte=attempt.pk).count() <= self.limit

    def forgive(self, request: HttpRequest) -> None:
        """Takes back the last try, for a throttle that should count only failures."""
        if attempt := Attempt.objects.filter(key=self._key(request)).last():
            attempt.delete()

    @property
    def message(self) -> str:
        minutes = self.period // timedelta(minutes=1)
        wait = f"{minutes} minutes" if minutes > 1 else "a minute"
        return f"Too many tries from here. Wait {wait}, then try again."

    def _key(self, request: HttpRequest) -> str:
        return digest(f"{self.name} {client_address(request)}")


def client_address(request: HttpRequest) -> str:
    """Who is asking. Only the proxy in front of an https server is believed about that."""
    peer: str = request.META["REMOTE_ADDR"]
    if settings.HTTPS and ip_address(peer).is_private:
        # The proxy adds the last entry; the client may have written the others.
        return request.headers.get("X-Forwarded-For", peer).rpartition(",")[2].strip()
    return peer

"""The Host and Origin checks, which every request and socket passes first."""

from collections.abc import Awaitable, Callable
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.http.request import split_domain_port, validate_host

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Any, Any, Any], Awaitable[None]]

UNKNOWN_HOST = (
    b"Six Seconds does not answer to this host name. Open it by its IP address, or start it with "
    b"PUBLIC_URL set to the address that you typed.\n"
)


def with_host_checks(application: Application) -> Application:
    async def check(scope: Message, receive: Receive, send: Send) -> None:
        host, origin = header(scope, b"host") or "", header(scope, b"origin")
        foreign = scope["type"] == "websocket" and not is_own_origin(origin, host)
        if foreign or not is_own_host(host):
            return await refuse(scope, receive, send)
        if scope["type"] == "http" and f"https://{host}" == settings.PUBLIC_URL:
            # Not every tunnel sends X-Forwarded-Proto, and a redirect to https would then loop.
            scope = scope | {"scheme": "https"}
        return await application(scope, receive, send)

    return check


def header(scope: Message, name: bytes) -> str | None:
    value = dict(scope["headers"]).get(name)
    return None if value is None else value.decode("latin-1").lower()


def is_own_host(host: str) -> bool:
    """Stops DNS rebinding, which needs a host name. So any IP address is safe to accept."""
    name, _ = split_domain_port(host)
    try:
        ip_address(name.strip("[]"))
    except ValueError:
        return validate_host(name, settings.HOST_NAMES)
    return True


def is_own_origin(origin: str | None, host: str) -> bool:
    """Cookies ignore ports, so the port must match too. Only browsers send an Origin."""
    if origin is None or (settings.PUBLIC_URL and origin == settings.PUBLIC_URL):
        return True
    return origin in {f"http://{host}", f"https://{host}"}


async def refuse(scope: Message, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        await receive()
        await send({"type": "websocket.close"})
    else:
        headers = [(b"content-type", b"text/plain")]
        await send({"type": "http.response.start", "status": 400, "headers": headers})
        await send({"type": "http.response.body", "body": UNKNOWN_HOST})

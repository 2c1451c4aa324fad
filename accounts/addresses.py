"""Where other devices can reach this server. It is read from the interfaces; nothing is sent."""

from ipaddress import IPv4Address, ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

EVERY_NETWORK = ("0.0.0.0", "::")
# Phones on the Wi-Fi seldom reach the adapters of containers, virtual machines and VPNs.
VIRTUAL_PREFIXES = ("br-", "bridge", "docker", "tun", "utun", "veth", "virbr", "vmnet", "wg", "zt")
VIRTUAL_WORDS = ("tailscale", "vbox", "virtual", "vpn")


def player_urls(port: int | str) -> list[str]:
    """Every base URL that another device might reach, the likeliest first."""
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    return [http_url(host, port) for host in _network_hosts()]


def named_url(port: int | str) -> str | None:
    """By the computer's .local name. Some versions of Safari open no socket to a bare address."""
    if settings.PUBLIC_URL or not _network_hosts():
        return None
    return http_url(settings.LOCAL_NAME, port)


def base_url(request: HttpRequest) -> str:
    """The base URL for a link that the sender of this request will hand to someone else."""
    host, _ = split_domain_port(request.get_host())
    if (settings.PUBLIC_URL or _is_local(host)) and (urls := player_urls(request.get_port())):
        return urls[0]
    return f"{request.scheme}://{request.get_host()}"


def http_url(host: str, port: int | str) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _network_hosts() -> list[str]:
    if settings.LISTEN_HOST not in EVERY_NETWORK:
        return [] if _is_local(settings.LISTEN_HOST) else [settings.LISTEN_HOST]
    found = [
        (adapter.nice_name.lower(), IPv4Address(entry.ip))
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if entry.is_IPv4
    ]
    return [
        str(address)
        for _, address in sorted(found, key=lambda pair: _unlikeliness(*pair))
        if not (address.is_loopback or address.is_link_local)
    ]


def _unlikeliness(adapter: str, address: IPv4Address) -> tuple[bool, ...]:
    virtual = adapter.startswith(VIRTUAL_PREFIXES) or any(word in adapter for word in VIRTUAL_WORDS)
    return virtual, not address.is_private, not str(address).startswith("192.168.")


def _is_local(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified

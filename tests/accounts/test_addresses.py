import ifaddr
import pytest

from accounts.addresses import base_url, named_url, player_urls
from accounts.throttle import client_address


@pytest.fixture
def laptop(monkeypatch, settings):
    addresses = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "eth0": "169.254.3.4",
        "eth1": ("fe80::1", 0, 2),
        "wlan0": "10.0.0.7",
    }
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
        for name, address in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    settings.LISTEN_HOST = "0.0.0.0"


def test_the_wifi_comes_before_virtual_adapters(laptop):
    assert player_urls(80) == [
        "http://10.0.0.7:80",
        "http://192.168.56.1:80",
        "http://172.17.0.1:80",
    ]


@pytest.mark.parametrize(
    ("listening", "browsing", "public", "expected"),
    [
        ("0.0.0.0", "localhost:8000", "", "http://10.0.0.7:8000"),
        ("0.0.0.0", "[::1]:8000", "", "http://10.0.0.7:8000"),
        ("0.0.0.0", "laptop.local:8000", "", "http://laptop.local:8000"),
        ("192.168.56.1", "localhost:8000", "", "http://192.168.56.1:8000"),
        ("127.0.0.1", "localhost:8000", "", "http://localhost:8000"),
        ("127.0.0.1", "10.0.0.7:8000", "https://fights.test", "https://fights.test"),
    ],
)
def test_the_base_of_a_link(laptop, rf, settings, listening, browsing, public, expected):
    settings.LISTEN_HOST, settings.PUBLIC_URL = listening, public
    assert base_url(rf.get("/", HTTP_HOST=browsing, SERVER_PORT="8000")) == expected


@pytest.mark.parametrize(
    ("https", "peer", "expected"),
    [
        (True, "127.0.0.1", "203.0.113.9"),
        (True, "100.200.1.1", "100.200.1.1"),
        (False, "127.0.0.1", "127.0.0.1"),
    ],
)
def test_only_a_proxy_is_believed_about_the_client(rf, settings, https, peer, expected):
    settings.HTTPS = https
    request = rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR="10.9.9.9, 203.0.113.9")
    assert client_address(request) == expected


def test_the_local_name_is_offered_only_where_phones_could_reach_it(laptop, settings):
    settings.LOCAL_NAME = "laptop.local"
    assert named_url(80) == "http://laptop.local:80"
    settings.LISTEN_HOST = "127.0.0.1"
    assert named_url(80) is None

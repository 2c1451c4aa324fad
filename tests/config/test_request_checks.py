import logging
import re
import socket
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError
from django.test import Client
from websockets.exceptions import InvalidStatus

from accounts.models import SignInLink
from config.logs import RedactingFormatter
from tests.support.programs import HOST
from tests.support.server import Server


@pytest.fixture
def campaign(server):
    return server.api.post("/api/campaigns", json={"name": "Ruins"}).json()


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("192.168.1.23:8000", 200),
        ("[fd00::1]:8000", 200),
        ("LOCALHOST", 200),
        (socket.gethostname(), 200),
        ("elsewhere.example", 400),
        ("localhost.elsewhere.example", 400),
        ("127.0.0.1.elsewhere.example", 400),
    ],
)
def test_only_our_own_host_names_are_answered(server, host, status):
    assert server.client().get("/login/", headers={"Host": host}).status_code == status


def test_a_socket_opens_only_from_our_own_pages(server, campaign):
    path = "/ws" + urlsplit(campaign["table_url"]).path
    with server.connect(path, origin=server.url) as table:
        assert table.recv(10)
        assert "permessage-deflate" in table.response.headers["Sec-WebSocket-Extensions"]
    for origin in ["http://elsewhere.example", f"http://{HOST}:1", f"http://{HOST}", "null"]:
        with pytest.raises(InvalidStatus, match=r"HTTP 40[03]"):
            server.connect(path, origin=origin)


def test_a_form_needs_our_token_and_our_origin(server):
    def invite(**headers):
        return server.gm.post("/account/", data={"do": "invite"}, headers=headers)

    assert invite(Origin=server.url).status_code == 200
    for refused in [invite(Origin=f"http://{HOST}:1"), invite(**{"X-CSRFToken": "x" * 32})]:
        assert refused.status_code == 403
        assert "That form has expired" in refused.text


@pytest.mark.parametrize("path", ["/login/", "/nothing/here"])
def test_pages_are_strict_compressed_and_private(server, path):
    headers = server.client().get(path).headers
    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "same-origin"
    assert headers["Content-Encoding"] == "gzip"
    assert "private" in headers["Cache-Control"]


def test_cookies_work_over_plain_http(server):
    assert {cookie.secure for cookie in server.gm.cookies.jar} == {False}


def test_static_files_are_compressed_and_kept_for_good(server):
    client = server.client()
    sheet = re.search(r"/static/\w+/css/base/tokens.css", client.get("/login/").text)[0]
    response = client.get(sheet, headers={"Accept-Encoding": "gzip"})
    assert response.headers["Content-Encoding"] == "gzip"
    assert "immutable" in response.headers["Cache-Control"]
    assert response.content == (settings.BASE_DIR / "static/css/base/tokens.css").read_bytes()


def test_no_secret_reaches_the_log(server, campaign):
    path, token, client = server.login_path(), server.token(), server.client()
    client.post(path)  # Refused, and logged, for want of a CSRF token.
    client.get(f"{path}more")
    client.get(campaign["table_url"], headers={"Authorization": f"Bearer {token}"})
    client.post(campaign["join_url"])
    client.post(campaign["join_url"].rstrip("/") + "…")
    with pytest.raises(InvalidStatus):
        server.connect(path)

    assert "/login/<slug:token>/" in server.log
    for link in [path, token, campaign["table_url"], campaign["join_url"]]:
        assert link.strip("/").rpartition("/")[2] not in server.log


@pytest.mark.parametrize(
    ("fault", "status", "words"),
    [(ValueError, 500, "Something went wrong"), (OperationalError, 503, "disk may be full")],
)
def test_a_fault_is_explained_and_logged_without_its_path(
    gm, monkeypatch, caplog, fault, status, words
):
    def fail(token):
        raise fault

    monkeypatch.setattr(SignInLink, "find", fail)
    response = Client(raise_request_exception=False).get("/login/a-secret/")
    assert (response.status_code, words in response.text) == (status, True)
    (record,) = [record for record in caplog.records if record.levelno == logging.ERROR]
    line = RedactingFormatter().format(record)
    assert line.splitlines()[0].endswith(": /login/<slug:token>/")


def test_a_hosted_server_passes_djangos_checks(tmp_path):
    hosted = Server(tmp_path, env={"PUBLIC_URL": "https://fights.test"})
    assert "no issues" in hosted.manage("check", "--deploy", "--fail-level=WARNING")


def test_a_public_url_that_cannot_work_is_named(tmp_path):
    result = Server(tmp_path, env={"PUBLIC_URL": "fights.test"}).run("token", "gm")
    assert result.stderr.startswith("PUBLIC_URL is fights.test, but must look like")


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", "--check", "--dry-run")

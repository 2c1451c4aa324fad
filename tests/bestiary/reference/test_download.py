"""The download of the reference creatures, from a server on loopback with made-up books."""

import hashlib
import ssl
import subprocess
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
import trustme
import truststore
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from combat.bestiary import library
from combat.bestiary.reference import prd, rulebook
from combat.bestiary.reference.prd import Book
from tests.bestiary.books import CREATURE_BOOK, LICENCE_BOOK, RULE_BOOK
from tests.support.programs import HOST, free_port

FILES = {"ogl.db": LICENCE_BOOK, "ovens.db": CREATURE_BOOK}


@pytest.fixture(autouse=True)
def site(tmp_path, settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    for name, data in FILES.items():
        (tmp_path / name).write_bytes(data)
    books = tuple(
        Book(name, name, len(data), hashlib.sha256(data).hexdigest())
        for name, data in FILES.items()
    )
    monkeypatch.setattr(prd, "BOOKS", books)
    with HTTPServer((HOST, 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        settings.PRD_URL = f"http://{HOST}:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield tmp_path
        server.shutdown()


def step(number):
    return reverse("prd_download", args=[number])


def test_each_book_moves_the_bar_and_asks_for_the_next(gm, gm_client):
    first = gm_client.post(step(0))
    assertContains(first, f'<progress value="{len(LICENCE_BOOK)}"')
    assertContains(first, f'hx-post="{step(1)}" hx-trigger="load"')
    for _ in range(2):
        last = gm_client.post(step(1))
        assertContains(last, "holds 1 creature.")
    assertContains(last, "Share the ovens.")
    assertNotContains(last, "hx-post")
    assert "Share the ovens." in library.licence(gm.pk)
    assert gm_client.post(step(2)).status_code == 404


@pytest.mark.parametrize("spoil", [lambda data: data[:-1], lambda data: data + b"more"])
def test_a_book_with_the_wrong_checksum_is_not_used(gm, gm_client, site, spoil):
    (site / "ovens.db").write_bytes(spoil(CREATURE_BOOK))
    answer = gm_client.post(step(1))
    assertContains(answer, "does not match its checksum")
    assertContains(answer, f'<button hx-post="{step(1)}"')
    assert not library.creatures(gm.pk).exists()


def test_a_missing_book_is_named(gm_client, site):
    (site / "ovens.db").unlink()
    assertContains(gm_client.post(step(1)), "answered 404 for ovens.db")


def test_over_https_the_systems_certificates_decide(gm_client, site, settings, monkeypatch):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert(HOST).configure_cert(context)
    system_trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    monkeypatch.setattr(truststore, "SSLContext", lambda protocol: system_trust)
    with HTTPServer((HOST, 0), partial(SimpleHTTPRequestHandler, directory=site)) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        settings.PRD_URL = f"https://{HOST}:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        untrusted = gm_client.post(step(1))
        system_trust.load_verify_locations(cadata=authority.cert_pem.bytes().decode())
        trusted = gm_client.post(step(1))
        server.shutdown()
    assertContains(untrusted, "does not trust the site")
    assertContains(trusted, "holds 1 creature.")


def test_with_no_internet_it_says_so(gm_client, settings):
    settings.PRD_URL = f"http://{HOST}:{free_port()}"
    assertContains(gm_client.post(step(0)), "no internet connection")


def test_a_book_known_by_its_git_blob_id_brings_its_spells(gm, gm_client, site, monkeypatch):
    (site / "rules.db").write_bytes(RULE_BOOK)
    blob = subprocess.check_output(["git", "hash-object", site / "rules.db"], text=True).strip()
    monkeypatch.setattr(prd, "BOOKS", (Book("rules.db", "Rules", 10, git_blob=blob),))
    assertContains(gm_client.post(step(0)), "2 spells")
    assert rulebook.find(gm.pk, "spark").save == "Reflex half"

    (site / "rules.db").write_bytes(RULE_BOOK + b"more")
    assertContains(gm_client.post(step(0)), "does not match its checksum")


def test_a_book_that_fails_can_be_skipped_but_the_licence_cannot(gm_client, site):
    for name in FILES:
        (site / name).unlink()
    assertNotContains(gm_client.post(step(0)), "Skip")
    assertContains(gm_client.post(step(1)), "Skip")
    assertContains(gm_client.post(step(1), {"skip": "on"}), "Done.")

import os
import re
import signal
import socket
import subprocess
import sys
from functools import partial

import pytest
from django.core.management import CommandError
from django.db import connection

from config.serving.port import check_loopback_is_free
from tests.config.databases import gms, query
from tests.support.programs import HOST, free_port, wait_until
from tests.support.server import Server
from tests.support.soak import skip_unless_soak

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs terminals and signals")


def test_the_first_start_makes_a_gm_and_a_secret_that_outlast_a_restart(fresh_server):
    assert gms(fresh_server.database) == ["gm"]
    assert query(fresh_server.database, "PRAGMA journal_mode") == [("wal",)]
    gm = fresh_server.gm
    fresh_server.restart()
    assert gm.get("/account/").status_code == 200
    assert "/login/" not in fresh_server.log


@posix_only
def test_the_data_is_private_to_its_user(server):
    assert server.data.stat().st_mode & 0o777 == 0o700
    assert (server.data / "secret-key").stat().st_mode & 0o777 == 0o600


@posix_only
def test_a_terminal_gets_the_links_and_ctrl_c_stops_quietly(tmp_path):
    server = Server(tmp_path, env={"PUBLIC_URL": "http://fights.test"})
    with server:
        join_url = server.api.post("/api/campaigns", json={"name": "Ruins"}).json()["join_url"]

    screen, terminal = os.openpty()
    # A test run that is started in the background ignores Ctrl-C, and its children would too.
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        server.command(),
        env=server.env,
        stdout=terminal,
        stderr=subprocess.PIPE,
        preexec_fn=heed_ctrl_c,
    ) as process:
        os.close(terminal)
        try:
            shown = b""
            while b"Ctrl-C" not in shown:
                shown += os.read(screen, 4096)
            assert "▀" in shown.decode()
            assert f"Players:  {join_url}" in shown.decode()
            path = re.search(r"GM: +http://fights.test(\S+)", shown.decode())[1]
            with server.client() as browser:
                assert "Sign in as gm" in browser.get(path).text
                process.send_signal(signal.SIGINT)
                assert (process.wait(10), process.stderr.read()) == (0, b"")
        finally:
            process.kill()
            os.close(screen)


@posix_only
@pytest.mark.soak
@skip_unless_soak
def test_the_browser_is_opened_on_a_sign_in_link(tmp_path):
    class Opening(Server):
        def command(self):
            return [part for part in super().command() if part != "--no-browser"]

    opened = tmp_path / "opened"
    with Opening(tmp_path, env={"BROWSER": f"sh -c 'echo $0 > {opened}' %s"}) as server:
        link = wait_until(lambda: opened.exists() and opened.read_text().strip())
        assert "Sign in as gm" in server.client().get(link).text


def test_a_busy_port_gets_a_plain_message(tmp_path):
    server = Server(tmp_path)
    with socket.create_server((HOST, server.port)):
        result = server.run("--host", HOST, "--port", str(server.port), "--no-browser")
    assert result.returncode == 1
    assert result.stderr.startswith(f"Port {server.port} is in use")
    assert not server.database.exists()


@pytest.mark.parametrize(
    ("address", "family"), [(HOST, socket.AF_INET), ("::1", socket.AF_INET6)], ids=["IPv4", "IPv6"]
)
def test_a_port_that_another_program_holds_on_loopback_is_in_use(address, family):
    port = free_port()
    check_loopback_is_free(port)
    try:
        other_program = socket.create_server((address, port), family=family)
    except OSError:
        pytest.skip(f"This machine has no {address}")
    with other_program, pytest.raises(CommandError, match=f"Port {port} is in use"):
        check_loopback_is_free(port)


def test_commits_are_flushed_to_the_drive_on_macos_too(db):
    with connection.cursor() as cursor:
        assert cursor.execute("SELECT * FROM pragma_synchronous").fetchone() == (2,)
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_a_token_makes_its_gm_while_the_server_runs(server):
    token = server.last_line("token", "Newcomer")
    api = server.client(headers={"Authorization": f"Bearer {token}"})
    assert api.post("/api/campaigns", json={"name": "Ruins"}).is_success
    assert "Sign in as Newcomer" in server.client().get(server.last_line("login", "newcomer")).text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["login", "nobody"], "No GM is called nobody"),
        (["token", "a/b"], "cannot be a GM's name"),
        (["--host", HOST, "--port", "70000"], "70000 is not a port"),
        (["restore", "missing.sqlite3"], "is not a Six Seconds backup"),
        (["backup", "data/secret-key"], "is already there"),
    ],
)
def test_a_mistake_is_named(server, arguments, cause):
    result = server.run(*arguments)
    assert result.returncode != 0
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


def test_data_from_a_newer_version_is_refused_untouched(stopped):
    newer = "INSERT INTO django_migrations VALUES (NULL, 'combat', '9999_flying', '2099-01-01')"
    query(stopped.database, newer)
    before = stopped.database.read_bytes()
    result = stopped.run("--host", HOST, "--port", str(stopped.port), "--no-browser")
    assert result.returncode == 1
    assert "newer version" in result.stderr
    assert stopped.database.read_bytes() == before

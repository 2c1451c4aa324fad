"""The real `sixseconds` command, serving on loopback."""

import gzip
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import cached_property

import httpx
import psycopg
from websockets.sync.client import connect

from accounts.secrets import digest, make_token
from tests.support.environment import clean_environment
from tests.support.programs import HOST, Program

# Browsers treat localhost as secure, unlike the address at which phones reach a laptop.
BROWSER_HOST = "laptop.test"


class Server(Program):
    """Two servers given the same folder share their data. `env` sets DATABASE_URL and the like."""

    def __init__(self, folder, env=None, program=(sys.executable, "-m", "config")):
        super().__init__(folder)
        self.data = self.folder / "data"
        self.database = self.data / "sixseconds.sqlite3"
        self.env = clean_environment() | {"ALLOWED_HOSTS": BROWSER_HOST} | (env or {})
        self.program = program
        self.url = f"http://{HOST}:{self.port}"
        self.browser_url = f"http://{BROWSER_HOST}:{self.port}"
        self.socket_url = f"ws://{HOST}:{self.port}"
        self.expects_tracebacks = False
        self._clients = []

    def __exit__(self, kind, *exception):
        for client in self._clients:
            client.close()
        self.stop()
        if kind is None:
            self.check_log()

    def command(self):
        where = ["--host", HOST, "--port", str(self.port), "--data", self.data]
        return [*self.program, *where, "--no-browser"]

    def options(self):
        return {"env": self.env}

    def answers(self):
        return super().answers() and self.client().get("/healthz").status_code == 200

    def load(self, dump):
        """Gives it a database from a gzipped SQL dump, before it starts."""
        self.data.mkdir()
        with closing(sqlite3.connect(self.database)) as database:
            database.executescript(gzip.decompress(dump.read_bytes()).decode())

    def check_log(self, start=0):
        written = self.log[start:]
        assert self.expects_tracebacks or "Traceback" not in written, written

    def run(self, *arguments):
        """Runs another `sixseconds` command on this server's data."""
        return self._call([*self.program, *arguments, "--data", self.data])

    def fail_to_start(self):
        """What it says when it refuses to serve."""
        result = self._call(self.command())
        assert (result.returncode, "Traceback" in result.stderr) == (1, False), result.stderr
        return result.stderr

    def manage(self, *arguments):
        """Runs a command of Django's on this server's data, and returns what it printed."""
        django = [sys.executable, "-m", "django", *arguments, "--settings=config.settings"]
        result = self._call(django, SIXSECONDS_DATA=str(self.data))
        assert result.returncode == 0, result.stderr
        return result.stdout

    def _call(self, command, **env):
        return subprocess.run(
            command, env=self.env | env, cwd=self.folder, capture_output=True, text=True, timeout=60
        )

    def last_line(self, *arguments):
        result = self.run(*arguments)
        assert result.returncode == 0, result.stderr
        return result.stdout.splitlines()[-1]

    def token(self, name="gm"):
        """Stored directly, as is a sign-in link, since the command line takes a second to start."""
        return self._issue("accounts_apitoken", name, name="Tests")

    def login_path(self, name="gm"):
        return f"/login/{self._issue('accounts_signinlink', name)}/"

    def _issue(self, table, username, /, **columns):
        find_gm = f"SELECT id FROM accounts_gm WHERE username = '{username}'"
        if self.query(find_gm) == [[]]:
            self.last_line("token", username)
        token = make_token()
        columns["digest"] = digest(token)
        values = ", ".join(f"'{value}'" for value in columns.values())
        self.query(
            f"INSERT INTO {table} (gm_id, created, {', '.join(columns)})"
            f" VALUES (({find_gm}), CURRENT_TIMESTAMP, {values}) RETURNING id"
        )
        return token

    def query(self, *statements):
        """The rows of each statement, run directly on the server's database."""
        url = self.env.get("DATABASE_URL")
        database = psycopg.connect(url) if url else sqlite3.connect(self.database, timeout=30)
        with closing(database), database:
            return [database.execute(each).fetchall() for each in statements]

    def client(self, **options):
        """An HTTP client that keeps cookies, and is closed with the server."""
        defaults = {"base_url": self.url, "trust_env": False, "timeout": 30, "verify": False}
        self._clients.append(httpx.Client(**defaults | options))
        return self._clients[-1]

    def connect(self, path, **options):
        """A WebSocket, to use in a `with` block."""
        return connect(self.socket_url + path, proxy=None, **options)

    @cached_property
    def api(self):
        """A client with the first GM's token."""
        return self.client(headers={"Authorization": f"Bearer {self.token()}"})

    @cached_property
    def gm(self):
        return self.sign_in("gm")

    @cached_property
    def other_gm(self):
        """A client with a second GM's session and token."""
        token, client = self.token("other"), self.sign_in("other")
        client.headers["Authorization"] = f"Bearer {token}"
        return client

    def sign_in(self, name):
        """A client with a GM's session, which sends its CSRF token by itself."""
        client, path = self.client(), self.login_path(name)
        client.get(path)
        signed_in = client.post(path, headers={"X-CSRFToken": client.cookies["csrftoken"]})
        assert signed_in.status_code == 302, signed_in.text
        client.headers["X-CSRFToken"] = client.cookies["csrftoken"]
        return client

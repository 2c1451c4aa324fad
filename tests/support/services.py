"""PostgreSQL, Redis and nginx, each in a scratch folder on a loopback port."""

import shutil
import signal
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg
import redis

from tests.support.programs import AS_ROOT, HOST, Program, require


class Redis(Program):
    @property
    def url(self):
        return f"redis://{HOST}:{self.port}"

    def command(self):
        return [require("redis-server"), "--bind", HOST, "--port", str(self.port), "--save", ""]

    def campaigns_followed(self):
        with redis.from_url(self.url) as client:
            return client.pubsub_channels("*campaign*")


def postgres_program(name):
    """Debian keeps these off the PATH."""
    return require(name, also=sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))


class Postgres(Program):
    """It refuses to run as root, so under root it runs as nobody, in a folder nobody can reach."""

    def __init__(self, fsync=False):
        self.fsync = "on" if fsync else "off"
        initdb = postgres_program("initdb")
        super().__init__(tempfile.mkdtemp(prefix="sixseconds-postgres-"))
        if AS_ROOT:
            shutil.chown(self.folder, "nobody")
        subprocess.run(
            [initdb, "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync"],
            cwd=self.folder,
            check=True,
            capture_output=True,
            **self.options(),
        )

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)

    def command(self):
        where = ["-h", HOST, "-p", str(self.port), "-k", ""]
        return [postgres_program("postgres"), "-D", "data", "-c", f"fsync={self.fsync}", *where]

    def options(self):
        return {"user": "nobody"} if AS_ROOT else {}

    def answers(self):
        try:
            psycopg.connect(self.url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True

    def stop(self):
        self.process.send_signal(signal.SIGINT)  # On SIGTERM it would wait for its clients.
        self.process.wait(20)

    def url(self, database):
        return f"postgres://postgres@{HOST}:{self.port}/{database}"

    def new_database(self):
        """The URL of a new, empty database."""
        name = f"test_{uuid.uuid4().hex}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Nginx(Program):
    """Serves `site`, the text of a file for sites-enabled, which must listen on `port`."""

    site = ""

    def command(self):
        (self.folder / "site.conf").write_text(self.site)
        scratch = "".join(
            f"{kind}_temp_path {kind};"
            for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}"
            f"http {{ access_log access.log; {scratch} include site.conf; }}"
        )
        return [require("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]

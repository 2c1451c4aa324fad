"""Django's PostgreSQL backend, made to fail quickly and recover quickly.

The connection pool cannot tell a server that is down from one that is busy: it makes callers wait
for both. So after a short wait, this tries a direct connection to find out which it is.
"""

import threading
import time
from contextlib import suppress
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import PoolTimeout

BUSY_WAITS = 30  # Each lasts the pool's timeout.
# Callers share a probe's result for this long, so that a queue of them is not held up by one each.
PROBE_SECONDS = 0.25


class Probe:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.failure = ""
        self.expires = 0.0

    def check(self, parameters: dict[str, Any], pool: Any) -> None:
        """Raises if the server is down. If it is up, the pool drops its dead connections."""
        with self.lock:
            if time.monotonic() > self.expires:
                try:
                    psycopg.connect(**parameters).close()
                except psycopg.OperationalError as error:
                    # Screens show only the first line, which names no host.
                    self.failure = f"the database is not answering\n{error}"
                else:
                    self.failure = ""
                    pool.check()
                self.expires = time.monotonic() + PROBE_SECONDS
            if self.failure:
                raise psycopg.OperationalError(self.failure)


class DatabaseWrapper(base.DatabaseWrapper):
    probe = Probe()

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        for waits in range(BUSY_WAITS):
            if waits or self.probe.failure:
                self.probe.check(conn_params, self.pool)
            with suppress(PoolTimeout):
                return super().get_new_connection(conn_params)
        raise psycopg.OperationalError("the database is too busy")

"""Many tables on two processes, with PostgreSQL and Redis."""

import asyncio
from contextlib import ExitStack

from bench.crowd import PAUSE, SECONDS, TABLES, Table, measure
from bench.timing import running
from tests.support.services import Postgres, Redis


def run(tables=TABLES, seconds=SECONDS):
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres(fsync=True))
        env = {
            "DATABASE_URL": postgres.new_database(),
            "REDIS_URL": stack.enter_context(running(Redis)).url,
            "SECRET_KEY": "shared by both processes " * 3,
        }
        servers = [stack.enter_context(running(env=env)) for _ in range(2)]
        playing = [Table(servers[0]) for _ in range(tables)]
        servers[0].restart()  # So that the memory is that of playing, not of setting up.
        name = f"{tables} tables × 7 sockets, a turn every {PAUSE} s each"
        asyncio.run(measure(name, servers, playing, seconds // PAUSE, PAUSE))

from contextlib import ExitStack

import pytest

from tests.support.browser import chromium
from tests.support.server import Server
from tests.support.services import Redis


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("redis")) as redis:
        yield redis


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def start_processes(postgres, redis, tmp_path_factory):
    """Starts servers at the same moment, sharing no folder, as if on several machines."""
    with ExitStack() as running:

        def start(count=2, **env):
            env |= {
                "DATABASE_URL": postgres.new_database(),
                "REDIS_URL": redis.url,
                "SECRET_KEY": "shared by every process " * 3,
            }
            servers = [Server(tmp_path_factory.mktemp("process"), env) for _ in range(count)]
            for server in servers:
                running.push(server).launch()
            for server in servers:
                server.wait()
            return servers

        yield start

import shutil

import pytest

from tests.support.server import Server


@pytest.fixture(scope="session")
def used_folder(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("used")) as server:
        pass
    return server.data


@pytest.fixture
def stopped(tmp_path, used_folder):
    """A server that has run once, and so has its data and a backup."""
    server = Server(tmp_path)
    shutil.copytree(used_folder, server.data)
    return server


@pytest.fixture
def folder(stopped, settings, monkeypatch):
    """Points this process at that data folder, for tests that need no server."""
    settings.DATA_DIR = stopped.data
    monkeypatch.setattr("config.storage.sqlite.database_file", lambda: stopped.database)
    return stopped.data

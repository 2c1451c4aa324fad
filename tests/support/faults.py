"""Ways to keep a running server from writing to its database."""

import sqlite3
from contextlib import closing, contextmanager

import pytest


@contextmanager
def full_disk(server):
    """No file of the server's can take another byte."""
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit the files of a process that is running.")
    pid, size = server.process.pid, resource.RLIMIT_FSIZE
    usual = resource.prlimit(pid, size)
    resource.prlimit(pid, size, (0, usual[1]))
    try:
        yield
    finally:
        resource.prlimit(pid, size, usual)


@contextmanager
def locked_database(server):
    with closing(sqlite3.connect(server.database)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield

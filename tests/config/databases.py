"""Reading and damaging SQLite files."""

import sqlite3
from contextlib import closing


def query(database, sql):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(sql).fetchall()


def gms(database):
    return [name for (name,) in query(database, "SELECT username FROM accounts_gm ORDER BY id")]


def zero_a_page(database):
    """Damage that opening the file, or reading its accounts, does not show."""
    [(page,)] = query(database, "SELECT rootpage FROM sqlite_master WHERE name = 'django_session'")
    [(size,)] = query(database, "PRAGMA page_size")
    with database.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))

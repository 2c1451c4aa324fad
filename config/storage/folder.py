"""The data folder, which holds the database, the secret key and the backups."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

PLAUSIBLE_KEY = re.compile(rb"[ -~]{32,}")


def data_folder() -> Path:
    chosen = os.environ.get("SIXSECONDS_DATA") or user_data_path("sixseconds", appauthor=False)
    folder = Path(chosen).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def lock(folder: Path) -> FileLock:
    """Makes processes that share the folder change its files one at a time."""
    return FileLock(folder / "lock")


@contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """Yields a private file to fill, which becomes `path` only once it is whole and on disk."""
    partial = path.with_name(f"{path.name}.partial")
    partial.unlink(missing_ok=True)
    try:
        partial.touch(mode=0o600)
        yield partial
        with partial.open("r+b") as file:
            os.fsync(file)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    with lock(folder):
        if not path.exists():
            with atomic_write(path) as partial:
                partial.write_text(secrets.token_urlsafe(50))
    key = path.read_bytes().strip()
    if not PLAUSIBLE_KEY.fullmatch(key):
        raise ImproperlyConfigured(
            f"The secret key in {path} is damaged. Put back a copy of that file, or delete it to "
            "get a new key. A new key keeps all your games, but signs GMs out and changes the "
            "join and table links."
        )
    return key.decode()

"""The data folder, which holds the database, the secret key and the backups."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def data_folder() -> Path:
    chosen = os.environ.get("SIXSECONDS_DATA") or user_data_path("sixseconds", appauthor=False)
    folder = Path(chosen).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def lock(folder: Path) -> FileLock:
    """Makes processes that start together prepare the folder one after the other."""
    return FileLock(folder / "lock")


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    with lock(folder):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()

"""Static files, compressed once and served under an address that changes when any of them does.

One version for the whole tree lets browsers keep every file for good, while ES modules and
style sheets go on naming each other by plain relative paths.
"""

import hashlib
import shutil
from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from servestatic import ServeStaticASGI

from config.folder import lock
from config.guards import Application

LIBRARIES = ("django-htmx", "django-ninja")
VERSIONS_KEPT = 3  # During an upgrade, an older process may still be serving from this folder.


def fingerprint(source: Path) -> str:
    digest = hashlib.sha256(" ".join(map(version, LIBRARIES)).encode())
    for path in sorted(source.rglob("*")):
        if path.is_file():
            digest.update(path.relative_to(source).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:8]


def collect() -> None:
    root = Path(settings.STATIC_ROOT)
    finished = root / ".finished"
    with lock(settings.DATA_DIR):
        if finished.exists():
            return
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=["*.map"])
        finished.touch()
        versions = sorted(root.parent.glob("*/"), key=lambda folder: folder.stat().st_mtime)
        for old in versions[:-VERSIONS_KEPT]:
            shutil.rmtree(old, ignore_errors=True)


def with_static_files(pages: Application) -> Application:
    if settings.DEBUG:
        return pages  # runserver serves the files from where they are edited.
    collect()
    application: Application = ServeStaticASGI(
        pages,
        root=settings.STATIC_ROOT,
        prefix=settings.STATIC_URL,
        immutable_file_test=lambda path, url: True,
        allow_all_origins=False,
    )
    return application

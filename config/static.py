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

from config.host_checks import Application
from config.storage.folder import lock

LIBRARIES = ("django-ninja",)
VERSIONS_KEPT = 3  # During an upgrade, an older process may still be serving from this folder.


def fingerprint(source: Path) -> str:
    digest = hashlib.sha256(" ".join(map(version, LIBRARIES)).encode())
    for path in sorted(source.rglob("*")):
        if path.is_file():
            digest.update(path.relative_to(source).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:8]


def collect() -> None:
    """Collects afresh unless all is there: a full disk or a power cut can leave files empty."""
    root = Path(settings.STATIC_ROOT)
    size_file = root / ".size"
    with lock(settings.DATA_DIR):
        if size_file.exists() and size_file.read_bytes() == b"%d" % total_size(root):
            return
        shutil.rmtree(root, ignore_errors=True)
        try:
            call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=["*.map"])
            size_file.write_bytes(b"%d" % total_size(root))
        except BaseException:
            shutil.rmtree(root, ignore_errors=True)
            raise
        versions = sorted(root.parent.glob("*/"), key=lambda folder: folder.stat().st_mtime)
        for old in versions[:-VERSIONS_KEPT]:
            shutil.rmtree(old, ignore_errors=True)


def total_size(root: Path) -> int:
    return sum(path.stat().st_size for path in root.rglob("[!.]*") if path.is_file())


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

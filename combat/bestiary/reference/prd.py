"""Downloading the Pathfinder Reference Document one book at a time, and storing its books."""

import hashlib
import ssl
from collections.abc import Sequence
from http.client import HTTPException
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.request import urlopen

import truststore
from django.conf import settings

from combat.bestiary import intake, library
from combat.bestiary.readers import MAX_BYTES
from combat.bestiary.readers.formats.prd import FORMAT
from combat.bestiary.reference import mending, rulebook
from combat.bestiary.sheet import Sheet

PATIENCE_SECONDS = 15


class Book(NamedTuple):
    file: str
    title: str
    size: int
    sha256: str = ""
    git_blob: str = ""  # for a book whose SHA-256 is not known; its size is then an estimate

    def matches(self, data: bytes) -> bool:
        if self.sha256:
            return hashlib.sha256(data).hexdigest() == self.sha256
        return hashlib.sha1(b"blob %d\0%b" % (len(data), data)).hexdigest() == self.git_blob


# The licence comes first, so that no creature is ever stored without it.
BOOKS = (
    Book(
        "book-ogl.db",
        "The licence",
        159_744,
        "1bf702e44699af26b398efffd75c89c5efd2ab18d3f91515c3af895370986a8a",
    ),
    Book(
        "book-b1.db",
        "Bestiary",
        2_503_680,
        "a7ac330dd0dae5f0bf1098a8f94c4e44d3bb696e3f25b156cb16400dc3188fed",
    ),
    Book(
        "book-b2.db",
        "Bestiary 2",
        2_051_072,
        "096a6e6a0d2061f7aca3a82b2ca9deab7f046ab3882fdf2c97e5676cbf2beb25",
    ),
    Book(
        "book-b3.db",
        "Bestiary 3",
        2_123_776,
        "be2bdb22e5eb2a77ce3ea78eb135c15a0a70893cbed1e9debdb69addeb72e64c",
    ),
    Book(
        "book-b4.db",
        "Bestiary 4",
        2_061_312,
        "fc138687c1eac32d78295321486ad6057764720bf74bb911dec4ddc4b6edaabd",
    ),
    Book(
        "book-gmg.db",
        "GameMastery Guide",
        769_024,
        "a870bc0d0e7d461fb05c6c9747b29ae407d86d1b72db5086507c00ed75d2b8d2",
    ),
    Book(
        "book-mc.db",
        "Monster Codex",
        1_800_192,
        "3d0b8454151c5f6886fe82f3327aba083df0abbe3f1feeca852d058dc515fed1",
    ),
    Book(
        "book-npc.db",
        "NPC Codex",
        1_831_936,
        "00907c6c65a9fbb19ac97014b167ea82ca5e00b63d847169490045abf791eb26",
    ),
    Book(
        "book-cr.db",
        "Core Rulebook",
        6_000_000,
        git_blob="627d114d76775e81d9300d9d8826e2fdaf4ec830",
    ),
    Book(
        "book-apg.db",
        "Advanced Player’s Guide",
        4_005_888,
        "4a0c20cbfeba5380c6d45843dc900fc37e6de889bd54fdea12714467e253616c",
    ),
    Book(
        "book-um.db",
        "Ultimate Magic",
        3_033_088,
        "019e2257e6265e568a6103bd9b733615d91d4353c3102cc0664740631fb970d8",
    ),
    Book(
        "book-uc.db",
        "Ultimate Combat",
        2_769_920,
        "0ebffab6b0ca1d6448e432710c3c34f780d1d268cad815bbf34348e39550a5cb",
    ),
    Book(
        "book-acg.db",
        "Advanced Class Guide",
        2_640_896,
        "b5028bda1a6ec73dd59274818a6f1b4476f9fa00455582c635326e07080ef4fc",
    ),
)


class DownloadFailed(Exception):
    """Its message is for the GM."""


def install(gm_id: int, book: Book) -> None:
    """Download one book, and store what it holds."""
    haul = intake.examine([intake.File(book.file, _download(book))])
    if not (haul.licence or haul.sheets or haul.rules):
        raise DownloadFailed(f"{book.title} could not be read. {' '.join(haul.problems)}")
    keep(gm_id, haul, haul.sheets)


def keep(gm_id: int, haul: intake.Haul, sheets: Sequence[Sheet]) -> int:
    """Store a haul's licence and rules, and these of its sheets. Count the new creatures.

    A reference book, downloaded or uploaded, mends what an earlier import of it left.
    """
    if haul.licence:
        library.keep_licence(gm_id, haul.licence)
    rulebook.store(gm_id, haul.rules)
    books = (finding for finding in haul.findings if finding.format == FORMAT)
    from_books = {sheet for book in books for sheet in book.sheets}
    added = mending.store(gm_id, [sheet for sheet in sheets if sheet in from_books])
    return added + library.store(gm_id, [sheet for sheet in sheets if sheet not in from_books])


def url(book: Book) -> str:
    return f"{settings.PRD_URL.rstrip('/')}/{book.file}"


def _download(book: Book) -> bytes:
    # python.org's Python for macOS has no root certificates of its own.
    system_trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        with urlopen(url(book), timeout=PATIENCE_SECONDS, context=system_trust) as response:
            data: bytes = response.read((book.size if book.sha256 else MAX_BYTES) + 1)
    except HTTPError as error:
        error.close()
        raise DownloadFailed(f"The site answered {error.code} for {book.file}.") from error
    except (OSError, HTTPException) as error:
        reason = getattr(error, "reason", error)
        cause = (
            "this computer does not trust the site's certificate"
            if isinstance(reason, ssl.SSLCertVerificationError)
            else "there seems to be no internet connection"
        )
        raise DownloadFailed(f"{book.title} could not be fetched: {cause} ({reason}).") from error
    if not book.matches(data):
        raise DownloadFailed(f"{book.file} does not match its checksum, so it was not used.")
    return data

"""The Pathfinder Reference Document, as the SQLite books of the PSRD-Data project."""

from .book import licence, recognises
from .creatures import read
from .rules import read_rules

FORMAT = "Pathfinder Reference Document"

__all__ = ["FORMAT", "licence", "read", "read_rules", "recognises"]

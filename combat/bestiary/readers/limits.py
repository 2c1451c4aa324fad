"""How much a file may hold, and how one is refused."""

MEGABYTE = 1024 * 1024
MAX_BYTES = 25 * MEGABYTE
MAX_UNPACKED = 100 * MEGABYTE
MAX_MEMBERS = 2_000
MAX_CREATURES = 10_000
MAX_DEPTH = 64
MAX_NODES = 2_000_000
MAX_BLOCK = 200_000
MAX_PROBLEMS = 200


class Unreadable(Exception):
    """Nothing can be read from a file. The message tells its owner why."""


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise Unreadable(f"This file is nested more than {MAX_DEPTH} levels deep.")


def check_nodes(count: int, what: str) -> None:
    if count > MAX_NODES:
        raise Unreadable(f"This file has more than {MAX_NODES:,} {what}. Split it up.")


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED:
        raise Unreadable(f"This file unpacks to more than {MAX_UNPACKED // MEGABYTE} MB.")


def check_creatures(count: int) -> None:
    if count > MAX_CREATURES:
        raise Unreadable(f"This file has more than {MAX_CREATURES:,} entries. Split it up.")

"""The states that undo and redo go back to, each stored as its difference from the next.

The nearest step in each direction is packed against the encounter's state, and every other against
the state that the step nearer to it holds. So whatever changes a state must `rebase` those two.
"""

from itertools import count

from django.db.models import QuerySet
from zlib_ng import zlib_ng

from combat.encounters import sql
from combat.models import Encounter, Entry

# The end of a state changes at every turn. More of it would take longer to index than it saves.
DICTIONARY_BYTES = 8192


def pack(state: list[bytes], base: list[bytes]) -> bytes:
    """Both are given as lines. One that `base` also has is stored as its number there."""
    numbers = dict(zip(base, map(b"%d".__mod__, count()), strict=False))
    packer = zlib_ng.compressobj(level=2, zdict=dictionary(b"\n".join(base)))
    return packer.compress(b"\n".join(map(numbers.get, state, state))) + packer.flush()


def unpack(snapshot: bytes, base: bytes) -> bytes:
    """A snapshot that is a whole state, as in format 1, takes nothing from `base`."""
    lines = zlib_ng.decompressobj(zdict=dictionary(base)).decompress(snapshot).split(b"\n")
    known = base.split(b"\n")
    return b"\n".join(known[int(line)] if line.isdigit() else line for line in lines)


def dictionary(base: bytes) -> bytes:
    """zlib refuses a wrong dictionary, and so with the checksum in it, a wrong base."""
    return b"%d%b" % (zlib_ng.crc32(base), base[-DICTIONARY_BYTES:])


def steps(encounter: Encounter) -> QuerySet[Entry]:
    return Entry.objects.filter(encounter=encounter, snapshot__isnull=False)


def rebase(encounter: Encounter, undone: bool, old_base: bytes) -> None:
    """Pack the nearest step against the state that the encounter has now."""
    base, any_steps = bytes(encounter.state), encounter.redos if undone else encounter.undos
    if any_steps and base != old_base and (entry := sql.nearest_step(encounter, undone)):
        state = unpack(bytes(entry.snapshot or b""), old_base)
        entry.snapshot = pack(state.split(b"\n"), base.split(b"\n"))
        entry.save(update_fields=["snapshot"])

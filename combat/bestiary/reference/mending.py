"""Storing a reference book over what an earlier import of it left."""

import re
from collections import defaultdict
from collections.abc import Sequence

from combat.bestiary import library
from combat.bestiary.models import Creature
from combat.bestiary.sheet import Section, Sheet

_AFFLICTION_LINE = re.compile(r"(?m)^.{1,200} \(\w+\): .*; save .*$")


def store(gm_id: int, sheets: Sequence[Sheet]) -> int:
    """Bring the stored creatures up to date, add the rest, and count those that were added.

    One that the GM has edited gains only an affliction that was missing from it.
    """
    prints = {library.fingerprint(sheet): sheet for sheet in sheets}
    unmatched: dict[tuple[str, str], list[Creature]] = defaultdict(list)
    sources = {sheet.source for sheet in sheets}
    for row in library.creatures(gm_id).filter(source__in=sources).defer("sheet"):
        if row.fingerprint not in prints:
            unmatched[row.source, row.name].append(row)
    known = library.known(gm_id)
    unknown = [sheet for fingerprint, sheet in prints.items() if fingerprint not in known]
    new = []
    for batch in library.in_batches(unknown):
        with library.changing(gm_id):
            new += [
                sheet
                for sheet in batch
                if not _mend(gm_id, unmatched[sheet.source or "", sheet.name], sheet)
            ]
    return library.store(gm_id, new)


def _mend(gm_id: int, namesakes: list[Creature], sheet: Sheet) -> bool:
    """Mend the namesake that came from this sheet, if there is one."""
    for row in namesakes:
        now = library.creatures(gm_id).filter(pk=row.pk).first()
        if now and _came_from(stored := Sheet.model_validate(now.sheet), sheet):
            namesakes.remove(row)
            # A reference is the first fingerprint, so the two differ once it has been changed.
            mended = sheet if now.reference == now.fingerprint else _with_afflictions(stored, sheet)
            if mended != stored:
                library.change(gm_id, now.reference, mended)
            return True
    return False


def _came_from(stored: Sheet, sheet: Sheet) -> bool:
    """A GM's own creature can share a name and a source, but not half of the book's text."""
    printed = {_wording(section.text) for section in sheet.sections}
    shared = sum(_wording(section.text) in printed for section in stored.sections)
    return shared * 2 >= max(1, min(len(stored.sections), len(sheet.sections)))


def _with_afflictions(stored: Sheet, sheet: Sheet) -> Sheet:
    whole: dict[tuple[str, str], Section] = {
        (section.title, _wording(section.text)): section
        for section in sheet.sections
        if _AFFLICTION_LINE.search(section.text)
    }
    sections = tuple(
        each
        if _AFFLICTION_LINE.search(each.text)
        else whole.get((each.title, _wording(each.text)), each)
        for each in stored.sections
    )
    return stored.model_copy(update={"sections": sections})


def _wording(text: str) -> str:
    """The text without its afflictions, however it is spaced."""
    return " ".join(_AFFLICTION_LINE.sub("", text).split())

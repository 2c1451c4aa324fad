"""Completes an adventure's short entry, "Rats (3) CR 1/3; hp 6 each", from a whole stat block."""

import re
from collections.abc import Iterator

from combat.bestiary import library, search
from combat.bestiary.intake import Finding, Haul
from combat.bestiary.readers import STAT_BLOCK_TEXT
from combat.bestiary.sheet import MAX_SECTIONS, Sheet

_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"))
# The line under the name can say what it is: "Dire rat (Bestiary 232)".
_KIND = re.compile(r"([^(]{1,60}) \(")


def complete(gm_id: int, haul: Haul) -> None:
    """Give each short entry the numbers of its namesake, in the haul or else in the bestiary."""
    short = [
        (finding, at)
        for finding in haul.findings
        for at, sheet in enumerate(finding.sheets)
        if finding.format == STAT_BLOCK_TEXT and sheet.ac is None and sheet.modifier is None
    ]
    if not short:
        return
    beside = {search.name_words(sheet.name): sheet for sheet in haul.sheets if sheet.ac is not None}
    index = search.index(gm_id)
    for finding, at in short:
        for name in _names(finding.sheets[at]):
            whole = beside.get(search.name_words(name))
            if whole is None and (listing := index.named(name, finding.sheets[at].cr)):
                whole = library.find(gm_id, listing.reference)
            if whole:
                _fill_in(finding, at, whole)
                break


def _names(sheet: Sheet) -> Iterator[str]:
    kinds = (_KIND.match(part.text) for part in sheet.sections if part.title == "Description")
    for name in [sheet.name.lower(), *(kind[1].lower() for kind in kinds if kind)]:
        yield name
        yield from (name.removesuffix(end) + one for end, one in _PLURALS if name.endswith(end))


def _fill_in(finding: Finding, at: int, whole: Sheet) -> None:
    short = finding.sheets[at]
    sections = (*whole.sections, *short.sections)[:MAX_SECTIONS]
    own = {"xp": short.xp, **short.dump(), "sections": sections}
    finding.sheets[at] = Sheet.model_validate(whole.dump() | own)
    source = f" ({whole.source})" if whole.source else ""
    missing = f"{short.name}: AC not found."
    told = f"{short.name}: a short entry, so its other numbers are those of {whole.name}{source}."
    finding.problems = [told if each == missing else each for each in finding.problems]

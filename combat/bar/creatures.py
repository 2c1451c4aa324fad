"""`4 goblin hidden`: adding from the bestiary, or by a bare name."""

import re

from combat.bar.suggestions import LONGEST_LINE, Suggestion, Table, offer
from combat.bestiary.sheet import Sheet
from combat.rules.commands import Add

COUNT = re.compile(r"([0-9]+|[0-9]*d[0-9]+(?:[+-][0-9]+)?)x?", re.IGNORECASE)
OPTIONS: dict[str, dict[str, object]] = {
    "hidden": {"hidden": True},
    "group": {"group": True},
    "party": {"side": "party"},
    "ally": {"side": "party"},
}


def suggest_creatures(line: str, table: Table) -> list[Suggestion]:
    words = line[:LONGEST_LINE].split()
    count = COUNT.fullmatch(words[0]) if words else None
    before = [words.pop(0)] if count else []
    after: list[str] = []
    while len(words) > 1 and words[-1].lower() in OPTIONS:
        after.insert(0, words.pop().lower())
    fields = {field: value for word in after for field, value in OPTIONS[word].items()}
    fields["count"] = count[1] if count else 1
    name = " ".join(words)

    def adding(name: str, detail: str, /, **more: object) -> Suggestion:
        label = f"Add {f'{count[1]} × ' if count else ''}{', '.join([name, *after])}"
        text = " ".join([*before, name, *after])
        return offer(label, text, detail, **{"type": "add", "name": name, **more, **fields})

    creatures = table.creatures(name) or table.creatures(name.removesuffix("s"))
    found = [
        adding(sheet.name, summary(sheet), **numbers(sheet), creature=reference)
        for reference, sheet in creatures
    ]
    if not name:
        return found
    return [*found, adding(name[0].upper() + name[1:], "with no stat block")]


def numbers(sheet: Sheet) -> dict[str, object]:
    return Add.of(sheet.name, sheet.stats()).model_dump(exclude_unset=True)


def summary(sheet: Sheet) -> str:
    figures = {"CR": sheet.cr, "hp": sheet.hp, "AC": sheet.ac}
    known = [f"{label} {value}" for label, value in figures.items() if value is not None]
    return " · ".join(known) or "from the bestiary"

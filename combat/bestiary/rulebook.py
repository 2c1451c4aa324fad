"""A GM's copy of the reference's spells, feats and universal monster rules."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db.models import QuerySet
from rapidfuzz import fuzz, process

from combat.bestiary import library
from combat.bestiary.models import Bestiary, RuleEntry
from combat.bestiary.rule_text import RuleKind, RuleText
from combat.bestiary.sheet import MAX_NAME
from combat.rules.model.stat_block.spell_list import spell_key

MAX_WORDS = 8
CLOSE_ENOUGH = 75
# Mass hold monster is like hold monster, which is like hold person.
_LONGEST_CHAIN = 3


class RuleListing(NamedTuple):
    """An entry as a list shows it."""

    key: str
    name: str
    summary: str


def stored(gm_id: int) -> QuerySet[RuleEntry]:
    return RuleEntry.objects.filter(bestiary_id=gm_id)


def store(gm_id: int, rules: Sequence[RuleText]) -> None:
    """Store the rules, in place of any of the same names."""
    rows = list({(rule.kind, rule.key): _row(gm_id, rule) for rule in rules}.values())
    if rows:
        Bestiary.objects.get_or_create(pk=gm_id)
    for batch in library.in_batches(rows):
        RuleEntry.objects.bulk_create(
            batch,
            update_conflicts=True,
            unique_fields=["bestiary", "kind", "key"],
            update_fields=["name", "summary", "levels", "details"],
        )


def _row(gm_id: int, rule: RuleText) -> RuleEntry:
    return RuleEntry(
        bestiary_id=gm_id,
        kind=rule.kind,
        key=rule.key,
        name=rule.name,
        summary=rule.summary,
        levels="".join(f"|{caster}:{level}" for caster, level in rule.levels.items()),
        details=rule.model_dump(mode="json", exclude_defaults=True),
    )


def find(gm_id: int, name: str, kind: RuleKind = "spell") -> RuleText | None:
    """The entry of this name, however it is capitalised, and wherever its "greater" stands."""
    return find_all(gm_id, [name], kind).get(_key(name))


def find_all(gm_id: int, names: Iterable[str], kind: RuleKind = "spell") -> dict[str, RuleText]:
    """Those of these entries that there are, by their keys."""
    return _load(gm_id, {_key(name) for name in names}, kind, _LONGEST_CHAIN)


def _load(gm_id: int, keys: set[str], kind: RuleKind, depth: int) -> dict[str, RuleText]:
    if not keys or depth < 0:
        return {}
    rows = stored(gm_id).filter(kind=kind, key__in=keys).values_list("key", "details")
    found = {key: RuleText.model_validate(details) for key, details in rows}
    likes = {rule.like for key, rule in found.items() if rule.like not in ("", key)}
    bases = _load(gm_id, likes, kind, depth - 1)
    return {
        key: rule.based_on(bases[rule.like]) if rule.like in bases else rule
        for key, rule in found.items()
    }


def search(
    gm_id: int, text: str, kind: RuleKind = "spell", *, caster: str = "", level: int | None = None
) -> list[RuleListing]:
    """The best matches first. Misspelt ones count only if nothing is spelt as typed."""
    entries = stored(gm_id).filter(kind=kind).order_by("key")
    if caster or level is not None:
        who = f"|{_key(caster)}" if caster else ""
        entries = entries.filter(levels__contains=f"{who}:{'' if level is None else level}")
    listings = list(map(RuleListing._make, entries.values_list(*RuleListing._fields)))
    typed = _key(text)
    words = typed.split()[:MAX_WORDS]
    if not words:
        return listings
    if spelt := [each for each in listings if all(word in each.key for word in words)]:
        return sorted(spelt, key=lambda each: (not each.key.startswith(typed), len(each.key)))
    keys = [each.key for each in listings]
    close = process.extract(typed, keys, scorer=fuzz.ratio, score_cutoff=CLOSE_ENOUGH, limit=10)
    return [listings[at] for _, _, at in close]


def _key(name: str) -> str:
    return spell_key(name[:MAX_NAME].replace("\0", ""))  # PostgreSQL would fail on a NUL.

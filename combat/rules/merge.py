"""Taking one change back after others have been made: a three-way merge of the rules' values."""

from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

T = TypeVar("T")


def merge(now: T, old: T, new: T) -> T:
    """`now`, changed as `old` was to make `new`. Amounts add up; in other clashes `now` stands."""
    if old == new:
        return now
    if now == old:
        return new
    merged: T = _merge_parts(now, old, new) if type(now) is type(old) is type(new) else now
    return merged


def _merge_parts(now: Any, old: Any, new: Any) -> Any:
    if type(now) is int:
        return max(0, now + new - old)
    if isinstance(now, dict):
        return _merge_items(now, old, new)
    if type(now) in (list, tuple):
        keyed = ({_key(item): item for item in items} for items in (now, old, new))
        return type(now)(_merge_items(*keyed).values())
    if is_dataclass(now):
        names = (each.name for each in fields(now))
        return type(now)(**{n: merge(*(getattr(v, n) for v in (now, old, new))) for n in names})  # type: ignore[misc]
    return now


def _merge_items(now: dict[Any, T], old: dict[Any, T], new: dict[Any, T]) -> dict[Any, T]:
    """In the order of `now`. One that comes back follows the item that it follows in `new`."""
    keys, at = [key for key in now if key in new or key not in old], 0
    for key in new:
        if key in now:
            at = keys.index(key) + 1
        elif key not in old:
            keys.insert(at, key)
            at += 1
    either = new | now
    return {key: merge(now[key], old[key], new[key]) if key in old else either[key] for key in keys}


def _key(item: Any) -> object:
    """An item is known by its first field: an effect's id, a counter's name."""
    return getattr(item, fields(item)[0].name) if is_dataclass(item) else item

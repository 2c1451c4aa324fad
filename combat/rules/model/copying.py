"""`dataclasses.replace`, a few times quicker. A full attack or a spell on six calls it 80 times.

It does not call `__init__`, in which no value of the rules does more than set its fields.
"""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any

__all__ = ["replace"]


@cache
def _fields_of(kind: type) -> tuple[list[str], Callable[[Any], tuple[Any, ...]]]:
    names = [each.name for each in fields(kind)]
    return names, attrgetter(*names, names[0])  # Of one name, it would give no tuple.


if TYPE_CHECKING:
    from dataclasses import replace  # So that the names and types of the changes are checked.
else:

    def replace(value, /, **changes):
        names, values_of = _fields_of(type(value))
        copy = object.__new__(type(value))
        set_field = object.__setattr__.__get__(copy)
        any(map(set_field, names, values_of(value)))
        any(map(set_field, changes, changes.values()))
        return copy

"""Finding the commands that the packages declare, so that none has to be listed."""

from collections.abc import Iterable
from functools import cache, reduce
from importlib import import_module
from operator import or_
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from combat.rules.commands.base import Command

RULES = Path(__file__).parent.parent


def import_packages() -> None:
    for file in sorted(RULES.glob("*/**/[!_]*.py")):
        import_module(".".join(["combat.rules", *file.relative_to(RULES).with_suffix("").parts]))


def subclasses(base: type[Command]) -> set[type[Command]]:
    return {base}.union(*map(subclasses, base.__subclasses__()))


def commands_under(base: type[Command]) -> list[type[Command]]:
    import_packages()
    declared = (each for each in subclasses(base) if not each.model_fields["type"].is_required())
    return sorted(declared, key=lambda each: each.model_fields["type"].default)


def one_of(kinds: Iterable[type[Command]]) -> Any:
    """The type that pydantic reads any of them by."""
    return Annotated[reduce(or_, list[Any](kinds)), Field(discriminator="type")]


def any_of(base: type[Command]) -> Any:
    return one_of(commands_under(base))


@cache
def commands_of(base: type[Command]) -> TypeAdapter[Any]:
    """Not before it is wanted, since later packages declare some."""
    return TypeAdapter(any_of(base))

"""Results that are kept from one version of a fight to the next, while their inputs stay the same.

A fight is never changed in place, and shares every combatant that a command left alone. So `is`
tells whether an input has changed, and nobody has to list what a result depends on.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields
from operator import attrgetter, is_
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from combat.rules.model.combatant import NEVER, Combatant, only_aged
from combat.rules.model.copying import replace
from combat.rules.model.fight import Fight

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")

# What a turn changes merely by coming and going, each with its value in a fresh combatant.
TURN_FIELDS: dict[str, Any] = {
    each.name: each.default
    for each in fields(Combatant)
    if each.name in ("came_up", "upkept", "closed", "acted_at", "spent")
}
other_fields = attrgetter(
    *(each.name for each in fields(Combatant) if each.name not in (*TURN_FIELDS, "effects"))
)


class WatchedCombatants(Mapping[str, Combatant]):
    """It notes those who are looked up. Going through them all counts as reading the field."""

    def __init__(self, everyone: Mapping[str, Combatant], fields_read: dict[str, Any]) -> None:
        self.everyone, self.fields_read = everyone, fields_read
        self.read: dict[str, Combatant | None] = {}

    def __getitem__(self, id: str) -> Combatant:
        self.read[id] = self.everyone.get(id)
        return self.everyone[id]

    def get(self, id: str, default: Any = None) -> Any:
        self.read[id] = found = self.everyone.get(id)
        return found or default

    def __iter__(self) -> Iterator[str]:
        self.fields_read["combatants"] = self.everyone
        return iter(self.everyone)

    def __len__(self) -> int:
        return sum(1 for _ in self)


class WatchedFight(Fight):
    """It stands in for a fight, and notes each field that is read."""

    def __init__(self, fight: Fight) -> None:
        self.fight, self.read = fight, dict[str, Any]()
        self.watched = WatchedCombatants(fight.combatants, self.read)
        self.combatants = self.watched  # type: ignore[assignment]

    def __getattr__(self, name: str) -> Any:
        self.read[name] = value = getattr(self.fight, name)
        setattr(self, name, value)
        return value


class UntimedCombatants(Mapping[str, Combatant]):
    def __init__(self, everyone: Mapping[str, Combatant], memo: "Memo") -> None:
        self.everyone, self.memo = everyone, memo

    def __getitem__(self, id: str) -> Combatant:
        return self.memo.without_time(self.everyone[id])

    def get(self, id: str, default: Any = None) -> Any:
        found = self.everyone.get(id)
        return self.memo.without_time(found) if found else default

    def __iter__(self) -> Iterator[str]:
        return iter(self.everyone)

    def __len__(self) -> int:
        return len(self.everyone)


class UntimedFight(Fight):
    """Only the rules, and the combatants without time. Reading any other field is an error."""

    def __init__(self, fight: Fight, memo: "Memo") -> None:
        self.rules = fight.rules
        self.combatants = UntimedCombatants(fight.combatants, memo)  # type: ignore[assignment]


class Kept(NamedTuple):
    result: Any
    who: Combatant
    arguments: tuple[Any, ...]
    fields: Mapping[str, Any]
    combatants: Mapping[str, Combatant | None]

    def holds_in(self, fight: Fight) -> bool:
        for name, value in self.fields.items():
            if (now := getattr(fight, name)) is not value and (
                name == "combatants" or now != value
            ):
                return False
        return all(map(is_, map(fight.combatants.get, self.combatants), self.combatants.values()))


class Memo:
    """It holds the last result of each function for each combatant."""

    def __init__(self) -> None:
        self.kept: dict[tuple[object, str], Kept] = {}
        self.whole: dict[tuple[object, str], tuple[object, Any]] = {}
        self.untimed: dict[str, tuple[Combatant, Combatant]] = {}

    def result(
        self,
        work: Callable[[Fight, Combatant, *Arguments], T],
        fight: Fight,
        who: Combatant,
        *arguments: *Arguments,
    ) -> T:
        """`work` is called again only if its arguments, or what it read of the fight, changed."""
        kept = self.kept.get((work, who.id))
        if not (kept and kept.who is who and kept.arguments == arguments and kept.holds_in(fight)):
            seen = WatchedFight(fight)
            found = work(seen, who, *arguments)
            kept = self.kept[work, who.id] = Kept(
                found, who, arguments, seen.read, seen.watched.read
            )
        result: T = kept.result
        return result

    def untimed_result(
        self,
        work: Callable[[Fight, Combatant, *Arguments], T],
        fight: Fight,
        who: Combatant,
        *arguments: *Arguments,
    ) -> T:
        """For what does not depend on the time. It outlasts turns, and effects counting down."""
        return self.result(work, UntimedFight(fight, self), self.without_time(who), *arguments)

    def last(self, work: Callable[[*Arguments], T], *arguments: *Arguments, about: str = "") -> T:
        """For a function of its arguments alone. One result is kept for each `about`."""
        kept = self.whole.get((work, about))
        if not (kept and kept[0] == arguments):
            kept = self.whole[work, about] = arguments, work(*arguments)
        result: T = kept[1]
        return result

    def without_time(self, who: Combatant) -> Combatant:
        """With no record of turns, and no rounds on its effects.

        It is the same object until more than time has changed, so results made from it last.
        """
        last, untimed = self.untimed.get(who.id, (None, who))
        if last is who:
            return untimed
        if not (last and only_aged(last.effects, who.effects)):
            effects = tuple(replace(each, rounds=None, counted=NEVER) for each in who.effects)
            untimed = replace(who, effects=effects, **TURN_FIELDS)
        elif other_fields(last) != other_fields(who):
            untimed = replace(who, effects=untimed.effects, **TURN_FIELDS)
        self.untimed[who.id] = who, untimed
        return untimed

"""Sentences that are told twice: in full to the GM, and without secrets to the players."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from .combatant import Combatant


@dataclass(frozen=True, slots=True)
class Line:
    """`public` is None where players must not hear of it at all."""

    gm: str = ""
    public: str | None = None

    def tell(self, gm: bool) -> str | None:
        return self.gm if gm else self.public


Part = str | Combatant | Line


def line(*parts: Part) -> Line:
    """Join text, names and other lines. Naming a hidden combatant makes the whole line secret."""
    told = [_told(part) for part in parts]
    public = [each.public for each in told if each.public is not None]
    return Line(
        "".join(each.gm for each in told), "".join(public) if len(public) == len(told) else None
    )


def _told(part: Part) -> Line:
    if isinstance(part, Combatant):
        return Line(part.name, part.public_name if part.visible else None)
    return Line(part, part) if isinstance(part, str) else part


def private(*parts: Part, otherwise: str = "") -> Line:
    """A part of a sentence that only the GM reads."""
    return Line(line(*parts).gm, otherwise)


def party_only(about: Combatant, *parts: Part, otherwise: str = "") -> Line:
    """Numbers, which players read about the party and not about the GM's creatures."""
    return line(*parts) if about.in_party else private(*parts, otherwise=otherwise)


def if_seen(*parts: Part, otherwise: str = "") -> Line:
    """A part that is left out for players if it names someone hidden."""
    told = line(*parts)
    return told if told.public is not None else Line(told.gm, otherwise)


def names(combatants: Iterable[Combatant]) -> Line:
    """A list of names. Players get the visible ones; with none, the line is secret."""
    everyone = list(combatants)
    seen = [each.public_name for each in everyone if each.visible]
    return Line(listed(each.name for each in everyone), listed(seen) if seen else None)


def subject(combatants: Sequence[Combatant], one: str, many: str) -> Line:
    """Names and their verb, which agrees with as many of them as each audience sees."""
    everyone, seen = names(combatants), sum(each.visible for each in combatants)
    public = f"{everyone.public} {one if seen == 1 else many}" if seen else None
    return Line(f"{everyone.gm} {one if len(combatants) == 1 else many}", public)


def listed(items: Iterable[str]) -> str:
    """Such as "Ana", "Ana and Bo" or "Ana, Bo and Cy"."""
    *most, last = list(items) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def length(rounds: int) -> str:
    """A number of rounds in the largest units that say it exactly."""
    units = (("hour", rounds // 600), ("minute", rounds % 600 // 10), ("round", rounds % 10))
    if rounds < 20 and rounds != 10:
        return counted(rounds, "round")
    return " ".join(counted(number, unit) for unit, number in units if number)

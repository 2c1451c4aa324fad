"""What players may know. Nothing else decides it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from combat.rules.model.combatant import Combatant
from combat.rules.model.wording import listed


def can_be_seen(who: Combatant) -> bool:
    """The party knows where its own invisible members are."""
    return who.in_party or not any("invisible" in effect.conditions for effect in who.effects)


def in_sight(who: Combatant) -> bool:
    """Whether players see where it is and what it does."""
    return who.visible and can_be_seen(who)


def seen(whom: list[Combatant], gm: bool) -> list[Combatant]:
    return whom if gm else [who for who in whom if who.visible]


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


def name_for(who: Combatant, gm: bool) -> str:
    """It may have been hidden since the question was put."""
    return who.called(gm) if gm or who.visible else "Someone"

"""What players may know. The rest of the code says what happened and to whom, and asks here.

Wherever a function takes `gm`, false means anyone else: a player, the table screen or the overlay.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from combat.rules.model.combatant import Combatant, Effect, own_conditions
from combat.rules.model.copying import replace
from combat.rules.model.wording import listed

Topic = Literal["deed", "numbers", "position", "bookkeeping"]
"""What a line of the log is about: something done, a combatant's numbers, where it stands on the
board, or the GM's own preparations and dice."""


class Someone(Protocol):
    """All of a combatant that decides what players know of its effects."""

    @property
    def visible(self) -> bool: ...
    @property
    def in_party(self) -> bool: ...


def players_hear(topic: Topic, who: Combatant | None) -> bool:
    if topic == "bookkeeping" or who is None:
        return topic != "bookkeeping"
    if topic == "position":
        return in_sight(who)
    return sees(who, gm=False) and (topic == "deed" or knows_numbers(who, gm=False))


def sees(who: Someone, gm: bool) -> bool:
    """Whether this viewer knows that it is there."""
    return gm or who.visible


def knows_numbers(who: Someone, gm: bool) -> bool:
    """Its hit points, figures, counters and rolls."""
    return gm or who.in_party


def knows_looks(who: Combatant, gm: bool) -> bool:
    """Its picture and its kind, either of which would give a false name away."""
    return gm or (who.visible and not who.alias)


def knows_effect(everyone: Mapping[str, Someone], who: Someone, effect: Effect) -> bool:
    """Whether players know all about it, with its duration: it is on the party, or their doing."""
    return not (effect.secret or effect.guise) and (
        who.in_party or is_partys_doing(everyone.get(effect.source or ""))
    )


def sees_effect(everyone: Mapping[str, Someone], who: Someone, effect: Effect) -> bool:
    """Whether players know that it is there. Of an enemy's own, they see what anyone would."""
    shows = effect.conditions or effect.size_steps or effect.bleed or effect.partner or effect.role
    is_obvious = bool("obvious" in effect.flags or shows or who.in_party) and not effect.secret
    return is_obvious or knows_effect(everyone, who, effect)


def seen_effects(everyone: Mapping[str, Combatant], who: Combatant, gm: bool) -> list[Effect]:
    if gm:
        return list(who.effects)
    return [disguised(each) for each in who.effects if sees_effect(everyone, who, each)]


def disguised(effect: Effect) -> Effect:
    """An enemy's spell goes by what it looks like."""
    return replace(effect, name=effect.guise, reminder="", spell="") if effect.guise else effect


def as_seen(who: Combatant, gm: bool) -> Combatant:
    """Without its secret effects, so that no number that is worked out from it tells of them."""
    if gm or not any(effect.secret or effect.guise for effect in who.effects):
        return who
    return replace(who, effects=tuple(disguised(each) for each in who.effects if not each.secret))


def is_shown(secret: bool, gm: bool) -> bool:
    """For what the GM can mark as secret: a timed event, an effect, a roll."""
    return gm or not secret


def sees_token(who: Combatant, gm: bool) -> bool:
    return gm or in_sight(who)


def can_be_seen(who: Combatant) -> bool:
    """The party knows where its own invisible members are."""
    return who.in_party or "invisible" not in own_conditions(who)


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
    brief: str | None = None  # `public` without its small print, if it has any

    def tell(self, gm: bool) -> str | None:
        return self.gm if gm else self.public


Part = str | Combatant | Line


def line(*parts: Part) -> Line:
    """Join text, names and other lines. Naming a hidden combatant makes the whole line secret."""
    gm, public, brief, is_secret = "", "", "", False
    for part in parts:
        if isinstance(part, str):
            gm, public, brief = gm + part, public + part, brief + part
            continue
        told = part if isinstance(part, Line) else _named(part)
        gm, is_secret = gm + told.gm, is_secret or told.public is None
        public += told.public or ""
        brief += (told.public or "") if told.brief is None else told.brief
    return Line(gm) if is_secret else Line(gm, public, None if brief == public else brief)


def small_print(*parts: Part) -> Line:
    """A working or a duration, which is too much to read from across a room."""
    told = line(*parts)
    return Line(told.gm, told.public, brief="")


def _named(who: Combatant) -> Line:
    return Line(who.name, who.public_name if who.visible else None)


def gm_note(*parts: Part, otherwise: str = "") -> Line:
    """A part of a sentence that only the GM reads."""
    return Line(line(*parts).gm, otherwise)


def details(about: Combatant, *parts: Part, otherwise: str = "") -> Line:
    """Numbers, which players read about the party and not about the GM's creatures."""
    return line(*parts) if knows_numbers(about, gm=False) else gm_note(*parts, otherwise=otherwise)


def if_seen(*parts: Part, otherwise: str = "") -> Line:
    """A part that is left out for players if it names someone hidden."""
    told = line(*parts)
    return told if told.public is not None else Line(told.gm, otherwise)


def names(combatants: Iterable[Combatant]) -> Line:
    """A list of names. Players get the visible ones; with none, the line is secret."""
    everyone = list(combatants)
    seen = [each.public_name for each in everyone if each.visible]
    return Line(listed(each.name for each in everyone), listed(seen) if seen else None)


def names_under(
    everyone: Mapping[str, Combatant], whom: Sequence[Combatant], effect: Effect
) -> Line:
    """The names of those who bear an effect. With none on whom it is seen, the line is secret."""
    seen_on = names(who for who in whom if sees_effect(everyone, who, effect))
    return Line(names(whom).gm, seen_on.public)


def subject(combatants: Sequence[Combatant], one: str, many: str) -> Line:
    """Names and their verb, which agrees with as many of them as each audience sees."""
    everyone, seen = names(combatants), sum(each.visible for each in combatants)
    public = f"{everyone.public} {one if seen == 1 else many}" if seen else None
    return Line(f"{everyone.gm} {one if len(combatants) == 1 else many}", public)


def effect_called(effect: Effect) -> Line:
    return Line(effect.name, effect.guise or effect.name)


def name_for(who: Combatant, gm: bool) -> str:
    """It may have been hidden since the question was put."""
    return who.called(gm) if sees(who, gm) else "Someone"


def is_partys_doing(source: Someone | None) -> bool:
    return bool(source and source.in_party and source.visible)

"""What the dialogs offer to make of a creature."""

from typing import NamedTuple

from combat.rules.model.combatant import Combatant, TemplateName
from combat.rules.modifiers.templates import TEMPLATES

OPPOSITES = {"celestial": "fiendish", "fiendish": "celestial", "giant": "young", "young": "giant"}


class TemplateTick(NamedTuple):
    name: str
    summary: str
    on: bool
    then: list[TemplateName]  # all that it has after a tap on this one


def template_ticks(who: Combatant | None) -> list[TemplateTick]:
    has = who.templates if who else ()
    return [
        TemplateTick(
            name,
            template.summary,
            name in has,
            [each for each in has if each != name]
            if name in has
            else [*(each for each in has if each != OPPOSITES.get(name)), name],
        )
        for name, template in TEMPLATES.items()
    ]

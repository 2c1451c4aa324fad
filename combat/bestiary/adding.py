"""Bringing a stat block into a fight."""

from pydantic import ValidationError

from combat import error_messages
from combat.bestiary import notation
from combat.bestiary.sheet import Sheet
from combat.rules.model.refusals import Refusal
from combat.rules.roster.adding import Add


class Unfit(Refusal):
    """A stat block holds something that a fight cannot."""


def hit_dice(sheet: Sheet) -> str | None:
    return notation.dice(sheet.hit_dice or "")


def add_command(
    sheet: Sheet, reference: str | None, *, rolled_hp: bool = False, **fields: object
) -> Add:
    """The command that adds this creature. `fields` are `Add`'s own: count, side, arrives…

    It has the hit points on its sheet, or with `rolled_hp` each one rolls its hit dice.
    """
    if rolled_hp and (dice := hit_dice(sheet)):
        fields = {"hp": dice, **fields}
    try:
        return Add.of(sheet.name, sheet.stats(), creature=reference, **fields)
    except ValidationError as error:
        raise Unfit(
            f"{sheet.name} was not added. {error_messages.for_screens(error.errors())}"
        ) from error

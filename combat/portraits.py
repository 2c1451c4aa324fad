"""Storing portraits, and finding the one that shows a combatant.

A portrait's subject is a character, a stat block, or a name. The last serves for a combatant that
has no stat block, and for the one bandit who has been renamed.
"""

from base64 import b64decode
from collections.abc import Iterable, Mapping
from contextlib import suppress
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import GM
from combat.bestiary import library
from combat.bestiary.readers import Unreadable, pictures
from combat.bestiary.readers.pictures import Picture
from combat.bestiary.sheet import Sheet
from combat.models import Campaign, Portrait
from combat.rules.model.combatant import Combatant
from combat.rules.model.public_names import split_number

CHARACTER = "character:"


def of_character(id: UUID | str) -> str:
    return f"{CHARACTER}{id}"


def of_creature(reference: str) -> str:
    return f"creature:{reference}"


def of_name(name: str, in_party: bool = False) -> str:
    """Players choose names too, and must not find an enemy's picture by guessing its name."""
    return f"{'ally' if in_party else 'name'}:{split_number(name)[0]}"


def subjects(who: Combatant) -> list[str]:
    """Those whose portrait would do for it, the best first."""
    by_name = of_name(who.name, who.in_party)
    if who.character:
        return [of_character(who.character), by_name]
    return [by_name, *([of_creature(who.creature)] if who.creature else [])]


def subject_to_change(gm_id: int, who: Combatant) -> str:
    """While it goes by its stat block's name, the picture is for all of that kind."""
    best, *others = subjects(who)
    sheet = library.find(gm_id, who.creature)
    is_plain = sheet and split_number(who.name)[0] in (sheet.name, sheet.spoken_name)
    return others[0] if is_plain and not stored(gm_id).filter(subject=best).exists() else best


def find(ids: Mapping[str, UUID], who: Combatant) -> UUID | None:
    return next(filter(None, map(ids.get, subjects(who))), None) if ids else None


def stored(gm_id: int) -> QuerySet[Portrait]:
    return Portrait.objects.filter(owner_id=gm_id)


def ids_for(campaign: Campaign) -> dict[str, UUID]:
    """By subject: of its characters, and of all its GM's creatures."""
    usable = stored(campaign.owner_id).filter(Q(character=None) | Q(character__campaign=campaign))
    return dict(usable.values_list("subject", "id"))


def row(gm_id: int, subject: str, picture: Picture) -> Portrait:
    character = subject.removeprefix(CHARACTER) if subject.startswith(CHARACTER) else None
    return Portrait(owner_id=gm_id, subject=subject, character_id=character, **picture._asdict())


@transaction.atomic
def change(gm_id: int, subject: str, picture: Picture | None) -> None:
    GM.objects.select_for_update(no_key=True).get(pk=gm_id)  # Two at once would both insert.
    stored(gm_id).filter(subject=subject).delete()
    if picture:
        row(gm_id, subject, picture).save()


def copy(gm_id: int, subject: str, to: str) -> None:
    for sizes in stored(gm_id).filter(subject=subject).values_list("large", "small"):
        change(gm_id, to, Picture(*map(bytes, sizes)))


def from_text(text: str) -> Picture:
    """It has been outside the server, so it is read like any upload."""
    try:
        return pictures.read(b64decode(text))
    except ValueError as error:
        raise Unreadable("That picture is damaged.") from error


def keep_imported(gm_id: int, subject: str, sheet: Sheet) -> None:
    """The picture that came with a sheet, unless one has been chosen already."""
    if sheet.picture and not stored(gm_id).filter(subject=subject).exists():
        with suppress(Unreadable):  # It was read once, so only a preview that was altered fails.
            change(gm_id, subject, from_text(sheet.picture))


def keep_imported_creatures(gm_id: int, sheets: Iterable[Sheet]) -> None:
    for sheet in sheets:
        if sheet.picture:
            keep_imported(gm_id, of_creature(library.add(gm_id, sheet)), sheet)

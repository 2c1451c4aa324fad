"""Whose stat block a screen may read, and where it is kept."""

from combat.bestiary import library, rulebook
from combat.bestiary.sheet import Sheet
from combat.bestiary.stat_block.templated import templated_sheet
from combat.models import Campaign
from combat.rules.model.combatant import Combatant
from combat.rules.model.refusals import NotAllowed
from combat.screens.campaign_screens import Screen
from combat.screens.encounter_frames import EncounterFrames
from combat.screens.render import render


def stat_block(frames: EncounterFrames, screen: Screen, who: str) -> str:
    """It asks the database, so it must not run on the event loop."""
    view = frames.view(screen.viewer)
    found = view.find(who)
    if found is None or not (view.gm or found.character in screen.viewer.characters):
        raise NotAllowed("That stat block is not yours to read.")
    sheet = sheet_of(frames.campaign, found)
    if sheet is None:
        return ""
    rules = rulebook.mentioned(frames.campaign.owner_id, sheet)
    return render("bestiary/statblock.html", sheet=sheet, who=who, rules=rules)


def sheet_of(campaign: Campaign, who: Combatant) -> Sheet | None:
    if who.character is None:
        sheet = library.find(campaign.owner_id, who.creature)
        return sheet and templated_sheet(sheet, who.templates)
    character = campaign.party.filter(id=who.character).first()
    return character.stat_block if character else None

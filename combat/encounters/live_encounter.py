"""Which encounter is live: the one that the players and the table screen follow."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from combat import broadcast
from combat.encounters import undo
from combat.models import Encounter
from combat.rules.model.fight import Fight
from combat.rules.sequence.questions import open_questions


def should_be_live(fight: Fight) -> bool:
    if fight.phase == "setup":
        return any(not prompt.gm_only for prompt in open_questions(fight))
    return fight.phase not in ("camp", "ended")


def follow(encounter: Encounter, before: Fight, after: Fight) -> None:
    """Make the encounter live, or no longer live, as a step from `before` to `after` calls for."""
    wanted = should_be_live(after)
    if encounter.live and not wanted:
        encounter.live = False
        broadcast.campaign_changed(encounter.campaign_id)
    elif not encounter.live and wanted and may_go_live(encounter, before):
        make_live(encounter)
    elif not encounter.live and before.phase != after.phase:
        broadcast.campaign_changed(encounter.campaign_id)  # Dashboards list unfinished fights.


def may_go_live(encounter: Encounter, before: Fight) -> bool:
    if before.phase == "ended":
        return last_live_first(encounter).first() == encounter
    return before.phase == "setup"


def displaced_by(encounter: Encounter) -> Encounter | None:
    """The fight that was live before this one, if it is still under way."""
    previous = last_live_first(encounter).exclude(id=encounter.id).first()
    return previous if previous and previous.is_unfinished else None


def last_live_first(encounter: Encounter) -> QuerySet[Encounter]:
    played = encounter.campaign.encounters.exclude(went_live_at=None)
    return played.defer("state", "prepared").order_by("-went_live_at")


def make_live(encounter: Encounter) -> None:
    """Make this the encounter that the screens follow."""
    encounters = encounter.campaign.encounters
    encounters.filter(live=True).update(live=False)
    # Always later than the last, even if the computer's clock has been put back.
    last = last_live_first(encounter).values_list("went_live_at", flat=True).first()
    now = timezone.now()
    encounter.live = True
    encounter.went_live_at = max(now, last + timedelta(milliseconds=1)) if last else now
    encounter.save(update_fields=["went_live_at"])
    broadcast.campaign_changed(encounter.campaign_id)
    # A stray Undo after the fight must not take back last night's rest.
    for camp in encounters.filter(phase="camp").only("campaign"):
        undo.forget(camp)
        camp.save(update_fields=["undos", "redos"])

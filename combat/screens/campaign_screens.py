"""Everything that a campaign's screens are drawn from, read once and then kept up by pushes."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, Self
from uuid import UUID

from django.db.models import Q
from django.urls import reverse

from combat import encounters, links, portraits
from combat.access import Viewer
from combat.campaigns.people import Roster, roster
from combat.encounters import log
from combat.encounters.log import LoggedCommand
from combat.models import Campaign, Encounter
from combat.models.encounters import NOT_UNDER_WAY
from combat.rules.model.fight import Fight
from combat.rules.sequence.offers import can_surprise
from combat.screens.encounter_frames import EncounterFrames
from combat.screens.frames import Frame, element, joined
from combat.screens.panel import panel
from combat.screens.phone import own_part
from combat.screens.view_models.fight import EncounterView

Kind = Literal["dashboard", "lobby", "phone", "table", "overlay"]
UNFINISHED_SHOWN = 2
GMS_PORTRAITS = "/portraits/"


@dataclass
class Screen:
    """One open page. All but a dashboard show the live encounter, or else the camp."""

    kind: Kind
    viewer: Viewer
    encounter_id: UUID | None = None
    picked: str | None = None
    picked_in: str = ""

    def pick(self, frames: EncounterFrames) -> str | None:
        """The row that the GM picked. It lasts until the turn moves on."""
        stands = self.picked_in == frames.encounter.turn and frames.gm.find(self.picked)
        return self.picked if stands else None


def unfinished(campaign: Campaign) -> tuple[EncounterView, ...]:
    """The last few fights that a later one displaced, which the GM is offered to end."""
    left = campaign.encounters.filter(live=False, archived=False).exclude(phase__in=NOT_UNDER_WAY)
    rows = left.order_by("-went_live_at").values_list("id", "name", "campaign")[:UNFINISHED_SHOWN]
    return tuple(EncounterView(*row) for row in rows)


def portrait_paths(campaign: Campaign) -> dict[str, str]:
    pages = {
        "phone": reverse("phone", args=[campaign.id]),
        "table": links.path(campaign, "table") + "/",
        "overlay": links.path(campaign, "overlay") + "/",
    }
    paths = {screen: f"{page}portraits/" for screen, page in pages.items()}
    return paths | {"dashboard": GMS_PORTRAITS}


@dataclass
class CampaignScreens:
    campaign: Campaign
    roster: Roster
    by_encounter: dict[UUID, EncounterFrames]
    followed: UUID
    seat_url: str
    unfinished: tuple[EncounterView, ...]
    connected: frozenset[UUID] = frozenset()

    @classmethod
    def load(cls, campaign_id: UUID, open_screens: Iterable[Screen]) -> Self | None:
        campaign = Campaign.objects.filter(id=campaign_id).first()
        if campaign is None:
            return None
        watched = Q(live=True) | Q(id__in={screen.encounter_id for screen in open_screens} - {None})
        shown = list(campaign.encounters.defer("prepared").filter(watched))
        followed = next((each for each in shown if each.live), None) or encounters.camp(campaign)
        states = []
        for encounter in dict.fromkeys([*shown, followed]):
            with suppress(Encounter.DoesNotExist):  # Deleted just now; another reload will follow.
                states.append(encounters.current_state(encounter))
                # One that has just taken in the party was read again, without its notes.
                states[-1].encounter.notes = encounter.notes
        pictures, paths = portraits.ids_for(campaign), portrait_paths(campaign)
        by_encounter = {
            state.encounter.id: EncounterFrames(
                campaign,
                state.encounter,
                state.fight,
                log.recent(state.encounter),
                pictures,
                paths,
            )
            for state in states
        }
        seat_url = reverse("seat", args=[campaign_id])
        return cls(
            campaign,
            roster(campaign),
            by_encounter,
            followed.id,
            seat_url,
            unfinished(campaign),
        )

    def advance(self, encounter: Encounter, fight: Fight, recent: Sequence[LoggedCommand]) -> None:
        """Show a later version of one of its encounters."""
        earlier = self.by_encounter[encounter.id]
        self.by_encounter[encounter.id] = replace(
            earlier, encounter=encounter, fight=fight, log=recent
        )

    @property
    def versions(self) -> dict[UUID, int]:
        return {id: frames.encounter.version for id, frames in self.by_encounter.items()}

    def lags_behind(self, encounter: Encounter) -> bool:
        """Whether another encounter on show has yet to take in what this one did to the party."""
        shown = (frames.encounter for frames in self.by_encounter.values())
        revision = encounter.party_revision
        return any(each.phase != "ended" and each.party_revision < revision for each in shown)

    def lead(self, open_screens: Iterable[Screen], before: "CampaignScreens") -> None:
        """Take dashboards along to a fight that has just gone live, but not from one in setup."""
        followed = self.by_encounter.get(self.followed)
        if self.followed == before.followed or not (followed and followed.encounter.live):
            return
        for screen in open_screens:
            frames = self.by_encounter.get(screen.encounter_id) if screen.encounter_id else None
            if frames and frames.fight.phase != "setup":
                screen.encounter_id = self.followed

    def can_draw(self, screen: Screen) -> bool:
        return (screen.encounter_id or self.followed) in self.by_encounter

    def frames(self, screen: Screen) -> EncounterFrames:
        return self.by_encounter[screen.encounter_id or self.followed]

    def draw(self, screen: Screen) -> Frame:
        frames = self.frames(screen)
        match screen.kind:
            case "dashboard":
                side = panel(frames.gm, screen.pick(frames), can_surprise(frames.fight))
                return joined(frames.dashboard, side, self.seating(frames), self.people())
            case "lobby":
                return joined(self.people(), Frame(cues={"party": frames.encounter.party_revision}))
            case "phone":
                own = own_part(frames, screen.viewer.characters, self.seat_url)
                played = self.roster.played_by.get(screen.viewer.player_id, {})
                return joined(frames.phone, own, Frame(cues={"characters": played}))
            case "table":
                return frames.table
            case "overlay":
                return frames.overlay

    def people(self) -> Frame:
        people = element("campaigns/people.html", roster=self.roster, connected=self.connected)
        # Pages fetch sheets apart from their pushes, and again when the edition changes.
        return Frame({"people": people}, {"edition": self.campaign.changed_at.timestamp()})

    def seating(self, frames: EncounterFrames) -> Frame:
        players = len(self.connected)
        others = tuple(each for each in self.unfinished if each.id != frames.encounter.id)
        return Frame(
            {
                "player_count": element("dashboard/player_count.html", players=players),
                "unfinished": element("dashboard/unfinished.html", fights=others),
                "seating": element("dashboard/seating.html", roster=self.roster),
            }
        )

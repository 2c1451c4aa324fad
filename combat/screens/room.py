"""Everything that a campaign's screens are drawn from, read once and then kept up by pushes."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self
from uuid import UUID

from django.db.models import Q
from django.urls import reverse

from combat import play
from combat.access import Viewer
from combat.campaigns.people import Roster, roster
from combat.models import Campaign, Encounter
from combat.models.encounters import NOT_UNDER_WAY
from combat.play import story
from combat.play.story import Passage
from combat.rules.offers import can_surprise
from combat.screens.frames import Frame
from combat.screens.panel import panel
from combat.screens.render import Easel
from combat.screens.seat import seat
from combat.screens.stage import Stage

Kind = Literal["dashboard", "lobby", "phone", "table", "overlay"]
UNFINISHED_SHOWN = 2


@dataclass
class Screen:
    """One open page. All but a dashboard show whichever encounter is at the table."""

    kind: Kind
    viewer: Viewer
    encounter_id: UUID | None = None
    picked: str | None = None
    picked_in: str = ""

    def pick(self, stage: Stage) -> str | None:
        """The row that the GM picked. It lasts until the turn moves on."""
        stands = self.picked_in == stage.encounter.turn and stage.gm.find(self.picked)
        return self.picked if stands else None


class UnfinishedFight(NamedTuple):
    id: UUID
    name: str


def unfinished(campaign: Campaign) -> tuple[UnfinishedFight, ...]:
    """The last few fights that a later one displaced, which the GM is offered to end."""
    left = campaign.encounters.filter(live=False, archived=False).exclude(phase__in=NOT_UNDER_WAY)
    rows = left.order_by("-went_live_at").values_list("id", "name")[:UNFINISHED_SHOWN]
    return tuple(UnfinishedFight(*row) for row in rows)


@dataclass
class Room:
    campaign: Campaign
    roster: Roster
    stages: dict[UUID, Stage]
    at_table: UUID
    seat_url: str
    easel: Easel
    unfinished: tuple[UnfinishedFight, ...]
    connected: frozenset[UUID] = frozenset()

    @classmethod
    def load(cls, campaign_id: UUID, screens: Iterable[Screen]) -> Self | None:
        campaign = Campaign.objects.filter(id=campaign_id).first()
        if campaign is None:
            return None
        watched = Q(live=True) | Q(id__in={screen.encounter_id for screen in screens} - {None})
        encounters = list(campaign.encounters.defer("prepared").filter(watched))
        at_table = next((each for each in encounters if each.live), None) or play.camp(campaign)
        scenes = []
        for encounter in dict.fromkeys([*encounters, at_table]):
            with suppress(Encounter.DoesNotExist):  # Deleted just now; another reload will follow.
                scenes.append(play.open_scene(encounter))
        easel = Easel()
        stages = {
            scene.encounter.id: Stage(
                campaign, scene.encounter, scene.fight, story.recent(scene.encounter), easel
            )
            for scene in scenes
        }
        seat_url = reverse("seat", args=[campaign_id])
        return cls(
            campaign, roster(campaign), stages, at_table.id, seat_url, easel, unfinished(campaign)
        )

    def restage(self, encounter: Encounter, told: Sequence[Passage]) -> None:
        """Show a later version of one of its encounters."""
        self.easel.next_frame()
        fight = play.read(encounter)
        self.stages[encounter.id] = Stage(self.campaign, encounter, fight, told, self.easel)

    @property
    def versions(self) -> dict[UUID, int]:
        return {id: stage.encounter.version for id, stage in self.stages.items()}

    def lags_behind(self, encounter: Encounter) -> bool:
        """Whether another encounter on show has yet to take in what this one did to the party."""
        shown = (stage.encounter for stage in self.stages.values())
        revision = encounter.party_revision
        return any(each.phase != "ended" and each.party_revision < revision for each in shown)

    def lead(self, screens: Iterable[Screen], before: "Room") -> None:
        """Take dashboards along to a fight that has just gone live, but not from one in setup."""
        at_table = self.stages.get(self.at_table)
        if self.at_table == before.at_table or not (at_table and at_table.encounter.live):
            return
        for screen in screens:
            stage = self.stages.get(screen.encounter_id) if screen.encounter_id else None
            if stage and stage.fight.phase != "setup":
                screen.encounter_id = self.at_table

    def can_draw(self, screen: Screen) -> bool:
        return (screen.encounter_id or self.at_table) in self.stages

    def stage(self, screen: Screen) -> Stage:
        return self.stages[screen.encounter_id or self.at_table]

    def draw(self, screen: Screen) -> Frame:
        stage = self.stage(screen)
        match screen.kind:
            case "dashboard":
                side = panel(stage.gm, screen.pick(stage), can_surprise(stage.fight))
                return stage.dashboard | side | self.seating(stage) | self.people()
            case "lobby":
                return self.people() | Frame(cues={"party": stage.encounter.party_revision})
            case "phone":
                own = seat(stage, screen.viewer.characters, self.seat_url)
                played = self.roster.played_by(screen.viewer.player_id)
                return stage.phone | own | Frame(cues={"characters": played})
            case "table" | "overlay":
                return stage.table

    def people(self) -> Frame:
        html = self.easel("campaigns/people.html", roster=self.roster, connected=self.connected)
        # Pages fetch sheets apart from their pushes, and again when the edition changes.
        return Frame({"people": html}, {"edition": self.campaign.changed_at.timestamp()})

    def seating(self, stage: Stage) -> Frame:
        players = len(self.connected)
        others = tuple(each for each in self.unfinished if each.id != stage.encounter.id)
        return Frame(
            {
                "player_count": self.easel("dashboard/player_count.html", players=players),
                "unfinished": self.easel("dashboard/unfinished.html", fights=others),
                "seating": self.easel("dashboard/seating.html", roster=self.roster),
            }
        )

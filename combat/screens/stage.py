"""One version of one encounter, drawn at most once for each kind of screen."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from combat.access import Viewer
from combat.audience import Sight
from combat.audience.advice import advise
from combat.audience.asks import Ask
from combat.audience.log import announcement
from combat.audience.rows import EventRow, Row
from combat.models import Campaign, Encounter
from combat.play.story import Passage
from combat.rules.events import BANNERS
from combat.rules.state import Fight
from combat.screens.frames import Frame, Listing, Parts
from combat.screens.render import Easel

ENDINGS = ("effect_end", "lapse")


@dataclass(frozen=True)
class Stage:
    campaign: Campaign
    encounter: Encounter
    fight: Fight
    story: Sequence[Passage]
    easel: Easel

    @cached_property
    def gm(self) -> Sight:
        return Sight(self.fight, self.story, True, self.campaign.health_shown)

    @cached_property
    def public(self) -> Sight:
        return Sight(self.fight, self.story, False, self.campaign.health_shown)

    def sight(self, viewer: Viewer) -> Sight:
        return self.gm if viewer.role == "gm" else self.public

    @cached_property
    def dashboard(self) -> Frame:
        encounter, moment, advice = self.encounter, self.gm.moment.of_the_round, advise(self.fight)
        context: dict[str, Hashable] = {
            "encounter": encounter,
            "moment": moment,
            "advice": advice,
            "can_undo": encounter.undos > 0,
            "can_redo": encounter.redos > 0,
            "can_advance": advice.can_advance,
            "displaced": moment.timed and moment.phase != "ended" and not encounter.live,
        }
        parts: Parts = {
            "head": self.easel("dashboard/head.html", **context),
            "advice": self.easel("dashboard/advice.html", **context),
            "order": self.order(self.gm, "dashboard"),
            "prompts": self.prompts(self.gm.asks()),
            "log": self.log(self.gm),
            "tokens": self.tokens(self.gm, playable=True),
            "tray": self.easel("board/tray.html", unplaced=self.gm.unplaced()),
        }
        page = {"page": f"/encounters/{encounter.id}/", "title": f"{encounter.name} · Six Seconds"}
        seen = {"turn": encounter.turn, "version": encounter.version}
        return Frame(parts, self.cues(self.gm) | page | seen)

    @cached_property
    def phone(self) -> Frame:
        moment = self.public.moment
        parts: Parts = {
            "moment": self.easel("phone/moment.html", moment=moment.of_the_round),
            "order": self.order(self.public, "phone"),
            "log": self.log(self.public),
            "tokens": self.tokens(self.public, playable=True),
        }
        return Frame(parts, self.cues(self.public) | {"turn": self.encounter.turn})

    @cached_property
    def table(self) -> Frame:
        sight = self.public
        parts: Parts = {
            "now": self.easel("table/now.html", moment=sight.moment, campaign=self.campaign.name),
            "order": self.order(sight, "table"),
            "tokens": self.tokens(sight, playable=False),
        }
        return Frame(parts, self.cues(sight, news=ENDINGS) | {"banner": self.cry(sight, BANNERS)})

    def cry(self, sight: Sight, kinds: Collection[str]) -> dict[str, object] | None:
        latest = announcement(sight.lines, kinds)
        return {"fight": self.encounter.id.hex[:8], **latest._asdict()} if latest else None

    def cues(self, sight: Sight, news: Collection[str] = (*ENDINGS, "timed")) -> dict[str, object]:
        moment, allowed = sight.moment, self.campaign.turn_seconds
        began = self.encounter.turn_began_at.timestamp()
        return {
            "current": moment.current,
            "acting": moment.acting[1:],
            "deck": moment.deck,
            "says": moment.words,
            "news": self.cry(sight, news),
            "board": sight.board_size,
            "deadline": round(began + allowed) if allowed and moment.acting else None,
        }

    def order(self, sight: Sight, screen: str) -> Listing:
        templates = {
            Row: f"{screen}/row.html",
            EventRow: "dashboard/event.html" if sight.gm else "live/event.html",
        }
        return Listing({f"row-{r.id}": self.easel(templates[type(r)], row=r) for r in sight.rows})

    def tokens(self, sight: Sight, playable: bool) -> Listing:
        draw = partial(self.easel, "board/token.html", playable=playable)
        return Listing({f"token-{token.id}": draw(token=token) for token in sight.tokens})

    def log(self, sight: Sight) -> Listing:
        draw = partial(self.easel, "live/line.html")
        return Listing({f"l{line.version}-{line.number}": draw(line=line) for line in sight.lines})

    def prompts(self, asks: Sequence[Ask]) -> Listing:
        return Listing({f"ask-{ask.id}": self.easel("live/ask.html", ask=ask) for ask in asks})

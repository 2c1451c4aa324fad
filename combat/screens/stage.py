"""One version of one encounter, drawn at most once for each kind of screen."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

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
from combat.screens.render import render, render_once

ENDINGS = ("effect_end", "lapse")


@dataclass(frozen=True)
class Stage:
    campaign: Campaign
    encounter: Encounter
    fight: Fight
    story: Sequence[Passage]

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
        encounter, moment, advice = self.encounter, self.gm.moment, advise(self.fight)
        context = {
            "encounter": encounter,
            "moment": moment,
            "advice": advice,
            "can_undo": encounter.undos > 0,
            "can_redo": encounter.redos > 0,
            "can_advance": advice.can_advance,
            "displaced": moment.timed and moment.phase != "ended" and not encounter.live,
        }
        parts: Parts = {
            "head": render("dashboard/head.html", **context),
            "advice": render("dashboard/advice.html", **context),
            "order": order(self.gm, "dashboard"),
            "prompts": prompts(self.gm.asks()),
            "log": log(self.gm),
            "tokens": tokens(self.gm, playable=True),
            "tray": render_once("board/tray.html", unplaced=self.gm.unplaced()),
        }
        page = {"page": f"/encounters/{encounter.id}/", "title": f"{encounter.name} · Six Seconds"}
        return Frame(parts, self.cues(self.gm) | page | {"turn": encounter.turn})

    @cached_property
    def phone(self) -> Frame:
        moment = self.public.moment
        parts: Parts = {
            "moment": render("phone/moment.html", moment=moment),
            "order": order(self.public, "phone"),
            "log": log(self.public),
            "tokens": tokens(self.public, playable=True),
        }
        return Frame(parts, self.cues(self.public) | {"turn": self.encounter.turn})

    @cached_property
    def table(self) -> Frame:
        sight = self.public
        parts: Parts = {
            "now": render("table/now.html", moment=sight.moment, campaign=self.campaign.name),
            "order": order(sight, "table"),
            "tokens": tokens(sight, playable=False),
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


def order(sight: Sight, screen: str) -> Listing:
    templates = {
        Row: f"{screen}/row.html",
        EventRow: "dashboard/event.html" if sight.gm else "live/event.html",
    }
    return Listing({f"row-{r.id}": render_once(templates[type(r)], row=r) for r in sight.rows})


def tokens(sight: Sight, playable: bool) -> Listing:
    return Listing(
        {
            f"token-{token.id}": render_once("board/token.html", token=token, playable=playable)
            for token in sight.tokens
        }
    )


def log(sight: Sight) -> Listing:
    return Listing(
        {
            f"l{line.version}-{line.number}": render_once("live/line.html", line=line)
            for line in sight.lines
        }
    )


def prompts(asks: Sequence[Ask]) -> Listing:
    return Listing({f"ask-{ask.id}": render_once("live/ask.html", ask=ask) for ask in asks})

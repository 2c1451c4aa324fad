"""The whole fight as the API gives it to its GM."""

from pydantic import BaseModel

from . import lineup
from .combatant import Combatant, Cost, OutReason
from .explain import ending
from .health import Health, health, hp, is_flat_footed, max_hp
from .prompts import open_prompts, question
from .space import footprint
from .state import Fight, Phase, PromptKind
from .stats import Size


class EffectSummary(BaseModel):
    id: str
    name: str
    rounds: int | None
    ends: str


class ReadiedSummary(BaseModel):
    trigger: str
    action: str
    cost: Cost


class CombatantSummary(BaseModel):
    id: str
    name: str
    side: str
    count: int | None
    flat_footed: bool
    surprised: bool
    delaying: bool
    readied: ReadiedSummary | None
    out: OutReason | None
    hidden: bool
    effects: list[EffectSummary]
    hp: int | None
    max_hp: int | None
    temp_hp: int
    nonlethal: int
    health: Health
    size: Size
    space: int | float
    reach: int | float


class PromptSummary(BaseModel):
    id: str
    kind: PromptKind
    who: str
    text: str


class FightSummary(BaseModel):
    phase: Phase
    round: int
    seconds: int
    current: str | None
    interrupted: list[str]
    order: list[CombatantSummary]
    prompts: list[PromptSummary]


def _feet(feet: float) -> int | float:
    return int(feet) if feet == int(feet) else feet


def _combatant(fight: Fight, who: Combatant, count: int | None) -> CombatantSummary:
    body, readied = footprint(who), who.readied
    return CombatantSummary(
        id=who.id,
        name=who.name,
        side=who.side,
        count=count,
        flat_footed=is_flat_footed(who),
        surprised=who.surprised,
        delaying=who.delaying,
        readied=ReadiedSummary.model_validate(readied, from_attributes=True) if readied else None,
        out=who.out,
        hidden=who.hidden,
        effects=[
            EffectSummary(id=e.id, name=e.name, rounds=e.rounds, ends=ending(fight, e, gm=True))
            for e in who.effects
        ],
        hp=hp(who),
        max_hp=max_hp(who),
        temp_hp=who.temp_hp,
        nonlethal=who.nonlethal,
        health=health(fight.rules, who),
        size=body.size,
        space=_feet(body.space),
        reach=_feet(body.reach),
    )


def summarise(fight: Fight) -> FightSummary:
    return FightSummary(
        phase=fight.phase,
        round=fight.round,
        seconds=fight.seconds,
        current=fight.current.id if fight.current else None,
        interrupted=[who.id for who in lineup.interrupted(fight, gm=True)],
        order=[
            _combatant(fight, who, lineup.count_of(fight, place))
            for place in fight.order
            for who in fight.members(place)
        ],
        prompts=[
            PromptSummary(id=p.id, kind=p.kind, who=p.who, text=question(fight, p, gm=True).text)
            for p in open_prompts(fight)
        ],
    )

"""A combatant and what it carries. Every field holds an immutable value, so a copy is shallow."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Annotated, Literal

from pydantic import Field, InstanceOf, model_validator

from combat.rules.model.dice import Amount
from combat.rules.model.rule.active import ActiveRule
from combat.rules.model.rule.form import Course, Rule
from combat.rules.model.spells.spellbook import Buff, Spellbook, SpentUses
from combat.rules.model.stat_block import StatBlock
from combat.rules.model.stat_block.item import Item
from combat.rules.model.stats import Ability, Save, Stats
from combat.rules.model.upgrades import upgrade_combatant, upgrade_effect, upgrade_progress

PARTY = "party"
NO_BLOCK = StatBlock()
NO_SPELLS = Spellbook()
STAGES = ("shaken", "frightened", "panicked"), ("fatigued", "exhausted")
BUILDING_UP = frozenset(key for stages in STAGES for key in stages[:-1])
NEVER = -1  # a round before the surprise round, which is round 0

Cost = Literal[
    "standard", "move", "full", "swift", "immediate", "step", "bonus", "reaction", "free"
]
Deed = Literal["turn", "move", "attack", "cast", "reach"]
DEEDS: dict[Deed, str] = {
    "turn": "starts its turn",
    "move": "moves",
    "attack": "attacks",
    "cast": "casts a spell",
    "reach": "comes within reach",
}
Edge = Literal["start", "end"]
OutReason = Literal["dead", "captured", "fled"]
TemplateName = Literal["advanced", "giant", "young", "celestial", "fiendish"]


@dataclass(frozen=True, slots=True)
class Progress:
    """How far an affliction has run in one victim."""

    of: Rule
    dc: int  # with any further doses
    wait: int  # the rounds until the next save; 0 while that is due
    saves_left: int | None = None
    saves_made: int = 0  # in a row
    set_in: bool = False  # its onset is over
    struck: bool = False  # it has dealt its effect

    _upgrade = model_validator(mode="before")(staticmethod(upgrade_progress))

    @property
    def course(self) -> Course:
        return self.of.course or Course()


@dataclass(frozen=True, slots=True)
class Hold:
    """What the holder's side of a grapple remembers."""

    attack: str = ""  # the one that took hold, or whose damage it deals each round
    ac: int = 0  # of its inside, where that can be cut
    hp: int = 0  # left to cut through


@dataclass(frozen=True, slots=True)
class Effect(ActiveRule):
    """A rule in force on one combatant, for a time. All the targets of a casting share its `id`."""

    rounds: int | None = None  # left; None is open-ended
    clock: str = ""  # the id of the combatant, or of the place, that counts it down
    edge: Edge = "start"
    counted: int = NEVER  # the last round in which it counted down, or was excused from it
    source: str | None = None
    secret: bool = False
    guise: str = ""  # what players call it, where they do not know the spell
    reminder: str = ""  # of a GM's own rule or a choice; a built-in one's is looked up by name
    caster_level: int | None = None  # only a spell has one
    spell: str = ""  # that left it or that it holds, where that has another name

    images: int = 0  # mirror images left
    temp_hp: int = 0  # what is left of those that came with it, and go with it
    burn: Amount = 0
    burn_type: str = ""
    bleed: Amount = 0
    save: Save | None = None
    affliction: Progress | None = None  # of the poison or disease that it is
    paid: int = 0  # the rounds that a switch has been kept up
    foe: str | None = None  # whom a switch is against
    partner: str | None = None  # the other one in a grapple
    hold: Hold = Hold()
    role: Literal["casting", "summoned"] | None = None

    _upgrade = model_validator(mode="before")(staticmethod(upgrade_effect))

    @property
    def switch(self) -> bool:
        return "switch" in self.flags

    @property
    def bleeds(self) -> bool:
        return bool(self.bleed) or "bleed" in self.conditions

    def answers_to(self, name: str) -> bool:
        """By its id, or by its name in any letter case."""
        return name.casefold() in (self.id, self.name.casefold())


apart_from_time = attrgetter(
    *(f.name for f in fields(Effect) if f.name not in ("rounds", "counted"))
)
"""All of an effect that stays the same as it counts down."""


def only_aged(old: Sequence[Effect], new: Sequence[Effect]) -> bool:
    """Whether these are the same effects, though some may have counted down."""
    return len(old) == len(new) and all(
        was is now or apart_from_time(was) == apart_from_time(now)
        for was, now in zip(old, new, strict=True)
    )


@dataclass(frozen=True, slots=True)
class Watch:
    """What a readied action looks out for. `who` is an id, "enemy" or "anyone"."""

    who: str
    does: Deed


@dataclass(frozen=True, slots=True)
class Readied:
    trigger: str = ""
    action: str = ""
    cost: Cost = "standard"
    watch: Watch | None = None


@dataclass(frozen=True, slots=True)
class Spent:
    """What has been logged since a combatant's turn began."""

    costs: tuple[Cost, ...] = ()  # free actions aside
    feet: int = 0
    diagonals: int = 0
    swift_forfeit: bool = False  # an immediate action before this turn took it
    was_flat_footed: bool = False  # as the turn began, for a delay to put back
    casting: bool = False  # the last thing declared was a spell


@dataclass(frozen=True, slots=True)
class AbilityLoss:
    ability: Ability
    damage: int = 0
    drain: int = 0


@dataclass(frozen=True, slots=True)
class Counter:
    """Something to count: rounds of rage, uses of a breath weapon."""

    name: str
    value: int = 0
    maximum: int | None = None
    each_round: int = 0  # added at upkeep; -1 spends one a round
    recharge: Amount | None = None  # rounds until it refills, once empty
    refills_in: int | None = None


@dataclass(frozen=True, slots=True)
class Reached:
    """Whom one of a combatant's auras or abilities has reached."""

    name: str
    within: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()  # for the day
    settled: bool = False  # the GM has said who is within it, or has been asked
    asks: bool = True  # False rolls the party's saves against it too


@dataclass(slots=True)
class Combatant:
    id: str
    name: str
    side: str = "enemy"
    stats: Stats = Stats()  # noqa: RUF009 (frozen)
    joined: int = 0  # the order of adding
    character: str | None = None  # the hero that this is
    creature: str | None = None  # a stat block outside the fight
    typed_attacks: tuple[str, ...] = ()  # attack lines that were typed for it
    own_rules: tuple[Rule, ...] = ()  # that were written for it, besides its sheet's
    templates: tuple[TemplateName, ...] = ()  # `stats` and `block` already count them
    untemplated: Stats | None = None  # its stats without them
    # What its sheet says. It is never stored, but looked up again when a fight is read.
    block: Annotated[InstanceOf[StatBlock], Field(exclude=True)] = field(
        default=NO_BLOCK, compare=False, repr=False
    )
    master: str | None = None
    notes: str = ""

    hidden: bool = False
    until_turn: bool = False  # it shows itself as its turn begins
    owed_turn: bool = False  # while it was hidden, a player got in ahead of it
    waiting: bool = False  # a wave or a summons that has yet to arrive
    alias: str = ""  # the public name that the GM chose
    numbered: bool = False  # the number in its name came from `count`
    lone: bool = False  # and only from its namesakes, since it was added by itself
    started: bool = False  # the switches that it is printed with have been switched on
    public_name: str = ""  # what players call it; given when they first see it

    perception: int | None = None  # its total in the awareness check
    stealth: int | None = None  # what it took to notice it; None if it was not sneaking
    surprised: bool = False
    flat_footed: bool = False  # from the start of the fight; see also health.is_flat_footed
    out: OutReason | None = None
    delayed_in: int | None = None  # the round in which its delay began
    returning: bool = False  # it has come back from a delay, and is about to act
    readied: Readied | None = None
    at: tuple[int, int] | None = None  # its top left square on the board

    # The last round in which each of these happened: they make "once a round" hold.
    arrived: int = NEVER  # as a latecomer
    came_up: int = NEVER
    upkept: int = NEVER
    closed: int = NEVER
    acted_at: int = 0  # the fight's `marker` when it last began or went on acting

    spent: Spent = Spent()
    swift_owed: bool = False
    reacted: bool = False
    opportunities_used: int = 0

    wounds: int = 0  # hit points lost
    temp_hp: int = 0
    nonlethal: int = 0
    stable: bool = False
    regeneration: Literal["working", "stopped", "skipped"] = "working"
    ability_losses: tuple[AbilityLoss, ...] = ()
    negative_levels: int = 0
    effects: tuple[Effect, ...] = ()
    counters: tuple[Counter, ...] = ()
    spellbook: Spellbook = NO_SPELLS
    uses_spent: tuple[SpentUses, ...] = ()
    items: tuple[Item, ...] = ()  # those whose count is not the one on its sheet
    usual_buffs: tuple[Buff, ...] = ()
    last_weapon: str = ""  # of a hero, where it is not her usual one
    reached: tuple[Reached, ...] = ()

    _upgrade = model_validator(mode="before")(staticmethod(upgrade_combatant))

    @property
    def visible(self) -> bool:
        """Whether players know that it is there."""
        return not (self.hidden or self.waiting)

    @property
    def delaying(self) -> bool:
        return self.delayed_in is not None

    @property
    def unscathed(self) -> bool:
        """Most combatants are, and so need no closer look."""
        harmed = self.wounds or self.nonlethal or self.ability_losses or self.negative_levels
        return not (harmed or self.effects) and self.stats.hp != 0

    @property
    def in_party(self) -> bool:
        """Players see the numbers of their own side."""
        return self.side == PARTY or self.character is not None

    @property
    def is_player_character(self) -> bool:
        return self.character is not None or (self.side == PARTY and self.master is None)

    @property
    def summoned(self) -> bool:
        return any(effect.role == "summoned" for effect in self.effects)

    def hold_on(self, other: "Combatant") -> Effect | None:
        """Its own side of a grapple in which it holds the other."""
        return next((e for e in self.effects if (e.partner, e.source) == (other.id, self.id)), None)

    @property
    def inside(self) -> str | None:
        """The id of whoever has swallowed it."""
        return next((each.partner for each in self.effects if "inside" in each.flags), None)

    def reach_of(self, name: str) -> Reached:
        return next((each for each in self.reached if each.name == name), Reached(name))

    def set_reach(self, reach: Reached) -> None:
        self.reached = (*(each for each in self.reached if each.name != reach.name), reach)

    def replace_effect(self, effect: Effect) -> None:
        self.effects = tuple(effect if each.id == effect.id else each for each in self.effects)

    def drop_effect(self, effect_id: str | None) -> None:
        self.effects = tuple(each for each in self.effects if each.id != effect_id)

    def called(self, gm: bool) -> str:
        return self.name if gm else self.public_name


def alone(whom: Sequence[Combatant]) -> Combatant | None:
    """The only one, if there is only one."""
    return whom[0] if len(whom) == 1 else None


def id_of(who: Combatant | None) -> str | None:
    return who.id if who else None


def unsuppressed(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    words = {ward.against for e in effects for ward in e.wards if ward.kind == "suppression"}
    if not words:
        return effects
    return tuple(each for each in effects if words.isdisjoint((each.name.lower(), *each.flags)))


def own_conditions(who: Combatant) -> set[str]:
    """Those that its effects and its stat block give it, less any that they suspend."""
    rules = (*unsuppressed(who.effects), *who.block.rules)
    keys = {key for rule in rules for key in rule.conditions}
    if not BUILDING_UP.isdisjoint(keys):
        keys.update(built_up(who))
    return keys and keys - {key for rule in rules for key in rule.suspends}


def built_up(who: Combatant) -> list[str]:
    """The worse conditions that milder ones add up to. One cause counts once."""
    building = [each for each in who.effects if not BUILDING_UP.isdisjoint(each.conditions)]
    if not building:
        return []
    suspended = {key for each in who.effects for key in each.suspends}
    found = []
    for stages in STAGES:
        causes: dict[tuple[str, str | None], int] = {}
        for effect in building:
            for key in set(effect.conditions).intersection(stages) - suspended:
                cause = effect.name, effect.source
                causes[cause] = max(causes.get(cause, 0), stages.index(key) + 1)
        stage = min(sum(causes.values()), len(stages))
        found += [stages[stage - 1]] * (stage > max(causes.values(), default=0))
    return found

"""Adding combatants at any time: singly, in groups, in waves, or with a master."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import model_validator

from combat.rules.actions.economy import require_able
from combat.rules.commands.base import AboutOne, Command
from combat.rules.commands.fields import Who
from combat.rules.commands.sender import Sender
from combat.rules.commands.step import Step
from combat.rules.effects.durations import time_summons
from combat.rules.effects.long_casting import begin_casting
from combat.rules.effects.making import new_effect
from combat.rules.effects.putting_on import attach
from combat.rules.effects.switches import own_switches
from combat.rules.initiative.rolling import admit, set_first_round
from combat.rules.initiative.surprise import starts_flat_footed
from combat.rules.model import limits
from combat.rules.model.combatant import Combatant, alone, id_of
from combat.rules.model.copying import replace
from combat.rules.model.dice import Dice
from combat.rules.model.fields import Length, LongText, Name, Pasted, Text, Total
from combat.rules.model.fight import Fight, Place
from combat.rules.model.number_types import Positive
from combat.rules.model.public_names import introduce, numbers_of
from combat.rules.model.refusals import AgainstTheRules, NotAllowed, TooMany
from combat.rules.model.secrecy import names, subject
from combat.rules.model.sides import Side
from combat.rules.model.stats import Stats
from combat.rules.modifiers.facts import figures_of
from combat.rules.modifiers.templates import templated_name
from combat.rules.roster.stat_fields import StatFields, hit_points
from combat.rules.roster.templating import Templates, set_templates


class Add(StatFields, Command):
    """Add a combatant, or several alike, at any time."""

    type: Literal["add"] = "add"
    name: Name = ""
    """Required, unless a `statblock` gives it."""
    statblock: Pasted = ""
    """Its text, as it would be pasted. It is kept in the bestiary, and fields beside it win."""
    side: Side = "enemy"
    """`party` (or `ally`), `enemy` or any other word. Those with a `master` are on its side."""
    total: Total | None = None
    """Its initiative total."""
    count: Length | None = None
    """How many. They are numbered, carrying on from any of the same name."""
    group: bool = False
    """They share one initiative and one turn."""
    master: Who | None = None
    """A mount, companion or summons acts with its master."""
    rounds: Length | None = None
    """A summons leaves after this many rounds."""
    casting: bool = False
    """The master takes a round to summon it: it arrives just before their next turn."""
    arrives: Positive | None = None
    """The round in which it enters. Until then it is in no order."""
    hidden: bool = False
    until_turn: bool = False
    """Hidden until its first turn begins."""
    public_name: Text = ""
    """What players see instead of its name."""
    notes: LongText = ""
    creature: Name | None = None
    """The id of its stat block."""
    templates: Templates = ()
    """Simple templates. They rebuild the figures that are given here or in the stat block."""

    @model_validator(mode="after")
    def _one_way_in(self) -> Self:
        if not (self.name or self.statblock):
            raise ValueError("Give it a `name`.")
        if self.casting and not self.master:
            raise ValueError("A summons that takes a round to cast needs a `master`.")
        if self.master and self.arrives:
            raise ValueError("Give `master` or `arrives`, not both.")
        return self

    @classmethod
    def of(cls, name: str, creature_stats: Stats, /, **more: object) -> Self:
        """The command that adds a creature with these stats. `more` holds any other fields."""
        given = creature_stats.model_dump(exclude_defaults=True)
        return cls.model_validate({"name": name, **given, **more})

    def run(self, step: Step) -> None:
        step.in_a_fight()
        if self.statblock:
            creature, name, stats = step.lookup.keep_creature(self.statblock)
            name = self.name or templated_name(name, self.templates)
            given = self.as_given() | {"name": name, "statblock": ""}
            Add.of(name, stats, **given | {"creature": creature}).run(step)
            return
        master = step.find(self.master) if self.master else None
        whom = [new_combatant(step, self, name, master) for name in names_for(step, self)]
        if len(whom) == 1:
            whom[0].lone = whom[0].numbered
        lasts = None if self.rounds is None else max(1, step.dice.roll(self.rounds).total)
        if master:
            join_master(step, whom, master, lasts, self.casting)
        elif self.group:
            give_place(step, self, whom, lasts)
        else:
            for who in whom:
                give_place(step, self, [who], lasts)

    def for_player(self, sender: Sender) -> Command:
        if self.creature or self.statblock:
            raise NotAllowed("Only the GM can add from the bestiary.")
        if self.master is None:
            return super().for_player(sender)
        master = sender.own(self.master)
        require_able(sender.fight, master, "summon anything")
        return self.changed(master=master.id)


class Arrive(AboutOne):
    """Bring in a waiting wave now."""

    type: Literal["arrive"] = "arrive"

    def run(self, step: Step) -> None:
        who = step.find(self.who, waiting=True)
        if not (who.waiting and step.fight.place_of(who).arrives):
            raise AgainstTheRules(who, " is not waiting to arrive.")
        bring_in(step, step.fight.place_of(who))


def register(step: Step, who: Combatant) -> Combatant:
    fight = step.fight
    # There is always room for the party.
    if len(fight.combatants) >= limits.COMBATANTS and not who.character:
        raise TooMany(f"A fight can hold at most {limits.COMBATANTS:,} combatants.")
    fight.added += 1
    who.joined = fight.added
    who.block = step.lookup.stat_block(who)
    fight.combatants[who.id] = who
    return who


def names_for(step: Step, command: Add) -> list[str]:
    if command.count is None:
        return [command.name]
    rolled = step.dice.roll(command.count)
    if rolled.working:
        step.say("roll", f"How many: {rolled.total}{rolled.aside}.", topic="bookkeeping")
    count = min(max(1, rolled.total), limits.COMBATANTS + 1)
    present = (who.name for who in step.fight.combatants.values())
    last = max(numbers_of(command.name, present), default=0)
    if count == 1 and not last:
        return [command.name]
    return [f"{command.name} {last + number}" for number in range(1, count + 1)]


def new_combatant(step: Step, command: Add, name: str, master: Combatant | None) -> Combatant:
    who = Combatant(
        step.dice.new_id(),
        name,
        master.side if master else command.side,
        command.over(Stats(), hit_points(step, command, name)),
        creature=command.creature,
        master=id_of(master),
        notes=command.notes,
        hidden=command.hidden or command.until_turn,
        until_turn=command.until_turn,
        waiting=True,
        alias=command.public_name,
        numbered=name != command.name,
    )
    if command.templates:
        set_templates(step, who, command.templates)
    register(step, who)
    start_switches(who, step.dice)
    return who


def start_switches(who: Combatant, dice: Dice) -> None:
    """Switch on what its stat block is printed with."""
    who.started = True
    for switch in own_switches(who):
        rule, feature = switch.rule, switch.feature
        if "starts on" not in rule.flags or switch.effect_on(who):
            continue
        effect = new_effect(dice, rule.name, [rule], figures_of(who, feature.level))
        attach(who, replace(effect, flags=(*effect.flags, "switch"), clock=who.id, source=who.id))


def give_place(step: Step, command: Add, whom: list[Combatant], lasts: int | None) -> None:
    """Give them a place: in the order, or among the waves that are still to come."""
    place = Place(
        step.dice.new_id(), tuple(who.id for who in whom), lasts=lasts, grouped=command.group
    )
    if command.total is not None:
        place.count = step.dice.roll(command.total).total
    enter(step, place, command.arrives)


def enter(step: Step, place: Place, arrives: int | None) -> None:
    step.fight.waiting.append(place)
    if arrives and arrives > step.fight.round:
        place.arrives = arrives
        step.say("schedule", names(step.fight.members(place)), f" will arrive in round {arrives}.")
    else:
        bring_in(step, place)


def bring_in(step: Step, place: Place, at_the_top: bool = False) -> None:
    """From waiting into the order. A wave that comes as a round opens misses nothing of it."""
    fight, whom = step.fight, step.fight.members(place)
    fight.waiting = [each for each in fight.waiting if each is not place]
    for who in whom:
        who.waiting = False
        who.flat_footed = starts_flat_footed(fight, who)
        introduce(fight, who)
    step.say("join", subject(whom, "joins", "join"), f" {company(fight)}.", who=alone(whom))
    admit(step, place)
    if fight.running and not at_the_top:
        set_first_round(fight, place)
        for who in whom:
            who.arrived = fight.round
    time_summons(step, whom, fight.current or whom[0], place.lasts)
    place.arrives = place.lasts = None


def company(fight: Fight) -> str:
    return "the party" if fight.phase == "camp" else "the fight"


def join_master(
    step: Step, whom: Sequence[Combatant], master: Combatant, lasts: int | None, casting: bool
) -> None:
    """A mount, a companion or a summons shares its master's place and turn."""
    fight, ids = step.fight, tuple(who.id for who in whom)
    if casting:
        spell = begin_casting(step, master, "a summons")
        fight.waiting.append(Place(step.dice.new_id(), ids, casting=spell.id, lasts=lasts))
        return
    fight.place_of(master).members += ids
    turn = fight.turn_of(master)
    if turn and not turn.readied:
        turn.members += ids
    for who in whom:
        who.waiting = False
        who.came_up, who.upkept, who.closed = master.came_up, master.upkept, master.closed
        who.delayed_in, who.returning = master.delayed_in, master.returning
        who.surprised = master.surprised
        who.flat_footed = not turn and lasts is None and starts_flat_footed(fight, who)
        introduce(fight, who)
        step.say("join", who, f" joins {company(fight)}.")
    time_summons(step, whom, master, lasts)

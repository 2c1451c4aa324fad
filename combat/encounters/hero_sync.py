"""Keeping fights and characters in step. The `Character` row owns a hero; a fight has a copy.

A command that changes a hero writes her row, and raises the campaign's `party_revision`. An
encounter that has seen an earlier revision takes the party in before it is shown or commanded.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from combat import broadcast
from combat.encounters import sql
from combat.encounters.fight_cache import DICE, lookup_for
from combat.models import Campaign, Character, Encounter, heroes
from combat.rules.commands.lookup import Lookup
from combat.rules.engine import apply
from combat.rules.model.events import Event
from combat.rules.model.fight import Fight
from combat.rules.model.hero_between_fights import Hero
from combat.rules.model.refusals import Refusal
from combat.rules.roster import party
from combat.rules.roster.hero_changes import HeroChange, take_back
from combat.rules.roster.party import SyncParty


class NameTaken(Refusal):
    """Names are how the table tells characters apart."""


class Synced(NamedTuple):
    fight: Fight
    events: Sequence[Event] = ()
    changes: Sequence[HeroChange] = ()


def is_behind(encounter: Encounter, fight: Fight) -> bool:
    """A fight that is over stays as it ended, and one that has started keeps its rules."""
    if fight.phase == "ended":
        return False
    campaign = encounter.campaign
    new_rules = not fight.started and fight.rules != campaign.rule_set
    return new_rules or encounter.party_revision != campaign.party_revision


def catch_up(encounter: Encounter, fight: Fight) -> Synced:
    """The fight with the party as it is now, or the very same fight if nothing has changed."""
    return sync(encounter, fight) if is_behind(encounter, fight) else Synced(fight)


def stored_party(campaign: Campaign) -> list[Hero]:
    return [
        replace(heroes.read(each), master=str(each.master_id) if each.master_id else None)
        for each in campaign.party.all()
    ]


def step_back(
    encounter: Encounter, now: Fight, then: Fight, undoing: Sequence[HeroChange]
) -> Synced:
    """A fight that is up to date already holds its heroes, which spares reading their sheets."""
    here = party.present(now).keys()
    same_party = now.heroes == then.heroes and here == party.present(then).keys()
    up_to_date = now.phase != "ended" and not is_behind(encounter, now)
    known = same_party and up_to_date and all(each.character in here for each in undoing)
    return sync(encounter, then, undoing, party.as_in_fight(now, now.heroes) if known else None)


def sync(
    encounter: Encounter,
    fight: Fight,
    undoing: Iterable[HeroChange] = (),
    stored: Sequence[Hero] | None = None,
) -> Synced:
    """Take some changes back from the party, and bring the fight in line with the result."""
    campaign = encounter.campaign
    stored = stored_party(campaign) if stored is None else stored
    wanted = {hero.character: hero for hero in stored}
    for change in undoing:
        if change.character in wanted:
            wanted[change.character] = take_back(wanted[change.character], change)
    members = tuple(wanted.values())

    if not fight.started and fight.rules != campaign.rule_set:
        fight = replace(fight, rules=campaign.rule_set)
    lookup = lookup_for(encounter)
    fight, events = with_party(lookup.attach(fight), members, lookup)
    encounter.party_revision = campaign.party_revision
    pairs = zip(stored, party.as_in_fight(fight, members), strict=True)
    changes = [HeroChange(before, after) for before, after in pairs if before != after]
    save(encounter, changes)
    return Synced(fight, events, changes)


def with_party(
    fight: Fight, members: tuple[Hero, ...], lookup: Lookup
) -> tuple[Fight, Sequence[Event]]:
    if not party.needs_muster(fight, members):
        return fight, ()
    if fight.phase == "ended":
        return party.ended_with(fight, members), ()
    return apply(fight, SyncParty(members), DICE, lookup)


def save(encounter: Encounter, changes: Sequence[HeroChange]) -> None:
    """Write what an encounter that is up to date has done to the party."""
    vitals = {}
    for change in changes:
        before, after = change.before, change.after
        if (before.name, before.stats) == (after.name, after.stats):
            vitals[after.character] = heroes.VITALS.dump_json(after.vitals, exclude_defaults=True)
        else:
            save_sheet(encounter.campaign, after)
    if vitals:
        sql.save_vitals(vitals)
    if changes:
        encounter.party_revision = next_revision(encounter.campaign)


def save_sheet(campaign: Campaign, hero: Hero) -> None:
    character = campaign.party.get(id=hero.character)
    if hero.name != character.name and named(campaign, hero.name) not in (None, character):
        raise NameTaken(f"The party already has a character called {hero.name}.")
    heroes.write(character, hero)
    character.save()
    broadcast.campaign_changed(campaign.id)


def next_revision(campaign: Campaign) -> int:
    """The campaign must have been read under its lock."""
    campaign.party_revision += 1
    sql.save_revision(campaign)
    return campaign.party_revision


def named(campaign: Campaign, name: str) -> Character | None:
    # Not left to the database, since SQLite knows the case of English letters only.
    members = campaign.party.only("campaign", "name", "player")
    return next((each for each in members if each.name.casefold() == name.casefold()), None)

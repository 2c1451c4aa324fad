"""The log, and the explanations that the screens show."""

from dataclasses import replace

import pytest

from combat.rules import storage
from combat.rules.effects import endings
from combat.rules.initiative import explanations, turn_queries
from combat.rules.model.rule_sets import PATHFINDER
from combat.rules.storage import UnknownFormat
from tests.support.rules import Library


def test_the_log_reads_as_a_story(table):
    log = []
    for command in [
        {"type": "start"},
        {"type": "next"},
        {"type": "ready", "who": "Ana", "action": "shoot", "watch": {"does": "cast"}},
        {"type": "act", "who": "Orc", "kind": "cast", "spell_level": 2},
        {"type": "fire", "who": "Ana"},
        {"type": "damage", "who": "Orc", "amount": 6},
        {"type": "next"},
    ]:
        table.do(**command)
        log += table.told(gm=False)
    assert log == [
        "The fight begins.",
        "Round 1.",
        "Ana’s turn.",
        "Ana readies an action (shoot) for when an enemy casts a spell.",
        "Orc’s turn.",
        "Orc casts a spell as a standard action.",
        "Ana interrupts Orc: shoot.",
        "Orc is hit by Ana.",
        "Back to Orc.",
    ]
    assert table.read()["prompts"][0]["text"] == "Does Orc’s spell go on? Concentration DC 18."
    why = explanations.why_count(table.fight, table.fight.place_of(table["Ana"]), gm=True)
    assert why == "readied against Orc in round 1"


@pytest.mark.parametrize("rules", ["pathfinder", "basics", "core"])
@pytest.mark.parametrize("edge", ["start", "end"])
@pytest.mark.parametrize("clock", [None, "First", "Second", "Third"])
def test_an_effect_ends_in_the_round_that_it_names(rules, edge, clock):
    table = Library(rules)
    for name, total in ("First", 3), ("Second", 2), ("Third", 1):
        table.do("add", name=name, total=total)
    table.begin()
    table.do("next")
    table.do("effect", who="Third", name="Hex", rounds=2, clock=clock, edge=edge)
    promises = set()
    while table["Third"].effects:
        promises.add(endings.ending(table.fight, table["Third"].effects[0], gm=True))
        table.do("next")
    (promise,) = promises
    (ended,) = (event for event in table.events if event.kind == "effect_end")
    assert promise.endswith(f"round {ended.round}")


def test_timed_events_are_announced_when_reached(table):
    table.begin()
    table.do("timed", name="The lair stirs", count=12)
    table.do("timed", name="The bridge falls", rounds=1)
    announced = []
    for _ in range(8):
        table.do("next")
        announced += [(e.gm, table.fight.current.name) for e in table.events if e.kind == "timed"]
    assert announced == [
        ("The lair stirs.", "Bo"),
        ("The bridge falls.", "Ana"),
        ("The lair stirs.", "Bo"),
    ]


@pytest.mark.parametrize("seed", range(20))
def test_a_roll_off_is_rolled_once_and_repeated_only_between_those_still_tied(seed):
    table = Library(seed=seed)
    table.do("add", name="Imp", count=8, total=10)
    rolls = [place.roll_off for place in table.fight.order]
    assert rolls == sorted(rolls, reverse=True)
    assert sum(event.kind == "tie" for event in table.events) == sum(map(len, rolls))
    for own in rolls:
        assert sum(other[: len(own) - 1] == own[:-1] for other in rolls) > 1
    table.begin()
    assert [place.roll_off for place in table.fight.order] == rolls


def test_the_end_is_offered_with_the_names_of_those_at_risk(table):
    table.begin()
    table.do("out", who="Rat", reason="fled")
    table.do("effect", who="Bo", name="Bleed", bleed=1)
    assert turn_queries.last_side(table.fight) is None
    table.do("damage", who="Orc", amount=21)
    assert turn_queries.last_side(table.fight) == ("party", [table["Orc"], table["Bo"]])


def ambush(**house_rules):
    table = Library(replace(PATHFINDER, **house_rules))
    table.do("add", name="Ana", side="party", total=20, hp=5)
    table.do("add", name="Orc", total=15, hp=5)
    table.do("surprise", who="Orc")
    table.do("start")
    return table


def test_a_house_rule_lapses_a_readied_action_with_the_round():
    table = ambush(ready_lapses_with_round=True)
    table.do("ready", who="Ana")
    assert "Ana’s readied action lapses with the round." in table.told()


def test_a_house_rule_leaves_an_ambusher_flat_footed():
    table = ambush(surprise_keeps_flat_footed=True)
    table.do("next")
    assert table["Ana"].flat_footed
    table.do("next")
    assert not table["Ana"].flat_footed


def test_a_house_rule_counts_a_stun_on_the_ordinary_clock():
    table = ambush(disabling_uses_ordinary_clock=True)
    table.do("effect", who="Orc", name="Stunned", rounds=1)
    assert table["Orc"].effects[0].clock == table["Orc"].id


def test_a_house_rule_gives_fallen_creatures_their_turn_and_their_check():
    table = ambush(skip_fallen=False)
    table.do("next")
    table.do("damage", who="Orc", amount=6)
    table.do("next")
    table.do("next")
    assert (table.fight.current.name, table.fight.prompts[0].kind) == ("Orc", "dying")


def test_a_fight_from_a_newer_version_is_refused_by_name():
    with pytest.raises(UnknownFormat):
        storage.load('{"format": 99, "fight": {"phase": "siege"}}')

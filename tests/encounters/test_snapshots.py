"""A snapshot holds only what differs from the next state, and still gives back the whole."""

import zlib

import pytest
from zlib_ng import zlib_ng

from combat import encounters
from combat.encounters import snapshots, sql
from combat.models import Character


def test_a_step_in_a_large_fight_takes_little_room(fight):
    fight.send("add", name="Goblin", count=100, hp=9)
    fight.begin()
    encounter = fight.send("damage", who="Goblin 50", amount=1).encounter
    assert len(encounter.state) > 20_000
    assert len(sql.nearest_step(encounter, undone=False).snapshot) < 1000


def test_a_snapshot_opens_against_no_other_state():
    state, base = b"one\ntwo\n" + b"x" * 9000, b"one\nthree\n" + b"x" * 9000
    snapshot = snapshots.pack(state.split(b"\n"), base.split(b"\n"))
    assert snapshots.unpack(snapshot, base) == state
    with pytest.raises(zlib_ng.error):
        snapshots.unpack(snapshot, base.replace(b"one", b"six"))
    assert snapshots.unpack(zlib.compress(state), b"anything") == state


def test_history_reaches_both_ways_across_changes_to_the_party(fight, campaign):
    def join(name):
        Character.objects.create(campaign=campaign, name=name, sheet={})
        encounters.party_changed(campaign)

    def orc_after(type):
        fight.send(type)
        return fight.everyone()["Orc"].hp

    fight.begin()
    for _ in range(4):
        fight.send("damage", who="Orc", amount=1)
    assert [orc_after("undo"), orc_after("undo")] == [7, 8]
    join("Cy")
    assert [orc_after("undo"), orc_after("undo")] == [9, 10]
    join("Dara")
    assert [orc_after("redo") for _ in range(4)] == [9, 8, 7, 6]
    assert {"Cy", "Dara"} <= fight.everyone().keys()

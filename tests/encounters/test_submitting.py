import pytest

from combat import encounters
from combat.access import Viewer
from combat.encounters import snapshots, undo
from combat.encounters.log import read_log
from combat.rules.model.refusals import NotAllowed, Refusal


def told(fight):
    return [event.gm for logged in read_log(fight.encounter) for event in logged.events]


def test_a_key_lands_once_even_after_undo_and_with_a_stale_turn(fight):
    turn = fight.begin().encounter.turn
    fight.send("damage", who="Orc", amount=3, key="k", turn=turn)
    fight.send("damage", who="Orc", amount=3, key="k", turn=turn)
    assert fight.everyone()["Orc"].hp == 7
    version = fight.send("undo").encounter.version
    assert (
        fight.send("damage", who="Orc", amount=3, key="k", turn=turn).encounter.version == version
    )
    assert fight.everyone()["Orc"].hp == 10


def test_a_key_belongs_to_its_sender(fight, player):
    fight.begin()
    fight.send("damage", who="Ana", amount=1, key="k")
    fight.send("damage", who="Ana", amount=1, key="k", viewer=player)
    assert fight.everyone()["Ana"].hp == 18


def test_a_refused_command_does_not_use_up_its_key(fight):
    with pytest.raises(Refusal):
        fight.send("damage", who="Nobody", amount=1, key="k")
    fight.send("damage", who="Orc", amount=1, key="k")
    assert fight.everyone()["Orc"].hp == 9


def test_the_turn_changes_with_the_actor_and_with_undo_and_never_comes_back(fight):
    turns = [fight.encounter.turn]
    for type in "start", "next", "next", "undo", "redo", "next", "end", "undo":
        turns.append(fight.send(type).encounter.turn)
    assert len(set(turns)) == len(turns)
    assert fight.send("damage", who="Orc", amount=1).encounter.turn == turns[-1]


def test_two_taps_on_next_advance_once(fight):
    turn = fight.begin().encounter.turn
    fight.send("next", turn=turn)
    with pytest.raises(encounters.StaleTurn):
        fight.send("next", turn=turn)
    assert encounters.read(fight.encounter).current.name == "Orc"


def test_undo_and_redo_bring_back_the_very_state_and_log(fight):
    fight.begin()
    before, log_before = fight.encounter.state, told(fight)
    fight.send("damage", who="Ana", amount="3d6")
    after, log_after = fight.encounter.state, told(fight)
    assert "Ana" in fight.send("undo").retraced
    assert (fight.encounter.state, told(fight)) == (before, log_before)
    fight.send("redo")
    assert (fight.encounter.state, told(fight)) == (after, log_after)


def test_a_new_command_ends_redo(fight):
    fight.send("undo")
    fight.send("damage", who="Orc", amount=1)
    with pytest.raises(undo.NothingThere):
        fight.send("redo")
    fight.send("undo")
    fight.send("redo")
    assert fight.everyone()["Orc"].hp == 9


def test_history_is_bounded_and_keeps_its_stated_depth(fight, monkeypatch):
    monkeypatch.setattr(undo, "STEPS_KEPT", 10)
    monkeypatch.setattr(undo, "BATCH", 3)
    for _ in range(30):
        fight.send("roll")
    kept = snapshots.steps(fight.encounter).count()
    assert 10 <= kept == fight.encounter.undos <= 13
    for _ in range(kept):
        fight.send("undo")
    with pytest.raises(undo.NothingThere):
        fight.send("undo")


def test_a_turn_costs_a_fixed_number_of_queries(fight, django_assert_num_queries):
    fight.begin()
    # A savepoint and its release, the encounter with its key, the update and the entry.
    with django_assert_num_queries(5):
        fight.send("next", key="k")


def test_reset_goes_back_to_setup_with_a_fresh_log_and_can_be_undone(fight):
    fight.begin()
    fight.send("damage", who="Orc", amount=4)
    state = fight.send("reset")
    assert (state.fight.phase, state.encounter.live, told(fight)) == ("setup", False, [])
    assert fight.everyone()["Orc"].hp == 10
    state = fight.send("undo")
    assert (state.fight.phase, state.encounter.live) == ("round", True)
    assert fight.everyone()["Orc"].hp == 6


def test_an_encounter_keeps_the_rules_that_it_started_with(new_fight, campaign):
    started, prepared = new_fight(), new_fight()
    started.begin()
    campaign.rules = {"preset": "basics", "house": {}}
    campaign.save()
    assert started.send("next").fight.rules.turn == "actions"
    assert prepared.begin().fight.rules.turn == "movement"


def test_a_screen_commands_nothing_and_a_player_only_the_live_fight(fight, campaign, player):
    with pytest.raises(NotAllowed):
        fight.send("heal", who="Ana", amount=1, viewer=player)
    fight.begin()
    with pytest.raises(NotAllowed):
        fight.send("roll", viewer=Viewer("table", campaign.id, "table"))
    with pytest.raises(NotAllowed):
        fight.send("undo", viewer=player)


def test_a_wound_to_a_hero_costs_two_more_queries(fight, django_assert_num_queries):
    fight.begin()
    with django_assert_num_queries(5):
        fight.send("damage", who="Orc", amount=1)
    with django_assert_num_queries(7):  # Her row, and the party's revision.
        fight.send("damage", who="Ana", amount=1)


def test_undo_does_not_take_back_a_players_command_that_the_gm_has_not_seen(fight, player):
    fight.begin()
    seen = fight.send("damage", who="Orc", amount=3).encounter.version
    now = fight.send("damage", who="Ana", amount=2, viewer=player).encounter.version
    with pytest.raises(Refusal, match="A player has just acted: “Ana takes 2"):
        fight.send("undo", version=seen)
    # The GM's own quick taps need not wait for the screen.
    fight.send("undo", version=now)
    fight.send("undo", version=now)
    assert [each.hp for each in fight.everyone().values()] == [20, 10]


def test_a_players_roll_neither_ends_redo_nor_is_undone(fight, player):
    fight.begin()
    seen = fight.send("damage", who="Orc", amount=3).encounter.version
    fight.send("roll", viewer=player)
    fight.send("undo", version=seen)
    assert fight.everyone()["Orc"].hp == 10
    fight.send("roll", viewer=player)
    fight.send("redo")
    assert fight.everyone()["Orc"].hp == 7

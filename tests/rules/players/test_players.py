"""What a player may command, and what they hear."""

import pytest

from combat.rules.initiative import turn_queries
from combat.rules.model.refusals import NotAllowed, Refusal, Unknown
from combat.rules.sequence import questions


def public_names(table):
    return [who.public_name for who in table.fight.in_order() if who.visible and not who.in_party]


@pytest.mark.parametrize(
    "command",
    [
        {"type": "end"},
        {"type": "delay", "who": "Bo"},
        {"type": "next", "who": "Orc"},
        {"type": "remove", "who": "Ana"},
        {"type": "add", "name": "Dragon"},
        {"type": "add", "name": "Imp", "master": "Orc"},
        {"type": "out", "who": "Orc"},
        {"type": "move", "who": "Ana"},
        {"type": "edit", "who": "Ana", "hp": 99},
        {"type": "initiative", "who": "Ana", "total": 30},
        {"type": "act", "who": "Ana", "overrule": True},
        {"type": "effect", "who": "Ana", "name": "Hex", "secret": True},
        {"type": "heal", "who": "Ana", "amount": 1, "source": "Bo"},
    ],
)
def test_what_is_not_a_players_to_do(table, command):
    table.begin()
    with pytest.raises(NotAllowed):
        table.player("ana", **command)


def test_players_look_after_their_allies_and_run_their_summons(table):
    table.begin()
    table.player("bo", "hp", who="Bo", entry="7")
    table.player("ana", "hp", who="Bo", entry="+5")
    table.player("ana", "effect", who=["Ana", "Bo"], preset="bless")
    assert (table["Bo"].wounds, table["Bo"].effects[0].rounds) == (2, 30)
    table.player("ana", "end_effect", effect="Bless")
    table.player("ana", "add", name="Wolf", master="Ana")
    table.player("ana", "act", who="Wolf")
    table.player("ana", "next")
    assert (table["Bo"].effects, table.fight.current.name) == ((), "Orc")


@pytest.mark.parametrize(
    ("answer", "wounds"), [({}, 7), ({"amount": 3}, 3), ({"accept": False}, 0)]
)
@pytest.mark.parametrize("target", ["Orc", "Bo"])
def test_damage_on_another_waits_for_the_gm(table, target, answer, wounds):
    table.begin()
    table.player("ana", "damage", who=target, amount=7)
    table.do("next")
    assert table[target].wounds == 0
    with pytest.raises(Unknown):
        table.player("ana", "answer", prompt=table.fight.prompts[0].id)
    table.answer(**answer)
    assert table[target].wounds == wounds


def test_the_gm_sees_all_that_a_proposed_effect_brings(table):
    table.player("ana", "effect", who="Orc", name="Tickle", rounds=1, conditions="stunned", bleed=9)
    assert table.told() == ["Ana proposes Tickle (1 round, stunned, bleed 9) on Orc."]


def test_a_players_own_trigger_asks_the_gm(table):
    table.begin()
    table.player("ana", "ready", who="Ana", trigger="the door opens")
    table.player("ana", "fire", who="Ana")
    assert table.fight.current.name == "Orc"
    table.answer()
    assert table.told(gm=False) == ["Ana interrupts Orc."]


def test_to_a_player_someone_hidden_is_the_same_as_nobody(table):
    def refusal(name):
        with pytest.raises(Refusal) as refused:
            table.player("ana", "damage", who=name, amount=1)
        return str(refused.value).replace(name, "")

    table.do("hide", who="Orc")
    assert refusal("Orc") == refusal(table["Orc"].id) == refusal("Nemo")


def test_a_hidden_creatures_action_asks_only_the_gm(table):
    table.do("hide", who="Orc")
    table.begin()
    assert turn_queries.turns_away(table.fight, gm=False)[table["Bo"].id] == 1
    table.do("ready", who="Ana", watch={"does": "attack"})
    table.do("act", who="Orc", kind="attack")
    assert table.told(gm=False) == []
    assert questions.questions_for(table.fight, {table["Ana"].id}) == []
    table.answer()
    assert table.told(gm=False) == ["Ana takes a readied action."]


def test_a_hidden_interrupt_leaves_no_trace_for_players(table):
    table.do("hide", who="Orc")
    table.begin()
    table.do("next")
    table.do("ready", who="Orc", watch={"does": "cast"})
    table.player("bo", "act", who="Bo", kind="cast")
    for step in table.answer, lambda: table.do("next"), table.answer:
        step()
        assert table.told()
        assert table.told(gm=False) == []
        assert questions.questions_for(table.fight, {table["Bo"].id}) == []


def test_players_hear_that_a_creature_readies_but_not_for_what(table):
    table.do("edit", who="Orc", public_name="Hooded figure")
    table.begin()
    table.do("next")
    table.do("ready", who="Orc", trigger="Bo casts", action="shoot")
    assert table.told()[0] == "Orc readies an action (shoot) for when Bo casts."
    assert table.told(gm=False)[0] == "Hooded figure readies an action."


def test_public_numbers_leave_no_gap(table):
    table.do("add", name="Imp", count=3, total=1)
    table.do("hide", who=["Orc", "Rat", "Imp 1", "Imp 2"])
    table.begin()
    assert public_names(table) == ["Imp 1"]
    table.do("reveal", who="Imp 1")
    assert (table["Imp 3"].public_name, table["Imp 1"].public_name) == ("Imp 1", "Imp 2")


def test_a_number_does_not_tell_of_a_hidden_namesake(table):
    table.do("hide", who=["Orc", "Rat"])
    table.do("add", name="Orc 2", total=1)
    table.begin()
    assert public_names(table) == ["Orc 1"]


def test_a_lone_arrival_has_no_number_while_its_namesakes_are_hidden(table):
    table.do("hide", who=["Orc", "Rat"])
    table.begin()
    table.do("add", name="Orc", count=1, total=1)
    assert (table["Orc 2"].public_name, table.told(gm=False)[0]) == ("Orc", "Orc joins the fight.")


def test_one_hidden_until_its_turn_shows_itself_then(table):
    table.do("hide", who="Orc", until_turn=True)
    table.begin()
    table.do("next")
    assert table.told(gm=False) == ["Orc joins the fight.", "Orc’s turn."]


def test_an_ending_does_not_name_a_hidden_clock(table):
    table.do("hide", who="Orc")
    table.begin()
    table.do("effect", who="Ana", name="Hex", rounds=2, clock="Orc")
    assert table.told() == ["Hex on Ana: ends as Orc’s turn starts, round 2."]
    assert table.told(gm=False) == ["Hex on Ana: ends in about 2 rounds."]


def test_a_refusal_does_not_name_a_secret_condition(table):
    table.begin()
    table.do("effect", who="Ana", name="Dazed", secret=True)
    with pytest.raises(Refusal, match="held back"):
        table.player("ana", "act", who="Ana")

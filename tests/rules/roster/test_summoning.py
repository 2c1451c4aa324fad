import pytest

from combat.rules.model.refusals import Refusal
from tests.scenarios.runner import STAT_BLOCKS
from tests.support.rules import Library

CONJURER = STAT_BLOCKS["mage"].replace("blur,", "summon monster II,") + "Feats Augment Summoning\n"


def casting(rules="pathfinder"):
    table = Library(rules)
    table.do("add", statblock=CONJURER, total=20)
    table.do("add", statblock=STAT_BLOCKS["mage"], name="Ana", side="party", total=10)
    table.begin()
    table.do("spell", who="Mage", name="summon monster ii", creature="Bug", templates="fiendish")
    return table


def present(table):
    return {each["name"]: each for each in table.read()["order"]}


@pytest.mark.parametrize("rules", ["pathfinder", "core"])
def test_a_summons_comes_in_a_round_acts_at_once_and_has_a_turn_for_each_caster_level(rules):
    table, turns = casting(rules), []
    assert list(present(table)) == ["Mage", "Ana"]
    assert "Bug" not in " ".join(table.told(gm=False))
    table.do("next")
    table.do("next")
    bug = present(table)["Fiendish Bug"]
    assert (bug["flat_footed"], bug["hp"], bug["attacks"][0]["bonuses"]) == (False, 38, [10])
    with pytest.raises(Refusal, match="no summon monster ii left"):
        table.do("spell", who="Mage", name="summon monster ii", creature="Bug")
    while "Fiendish Bug" in present(table):
        turns += [table.fight.round] * table.fight.is_acting(table["Fiendish Bug"])
        table.do("next")
    assert turns == [2, 3, 4, 5, 6, 7, 8]


def test_a_summoner_who_is_hurt_can_lose_the_spell():
    table = casting()
    table.do("next")
    table.do("damage", who="Mage", amount=5)
    table.answer(total=1)
    table.do("next")
    assert list(present(table)) == ["Mage", "Ana"]


def test_a_summons_can_be_dispelled():
    table = casting()
    for _ in range(3):
        table.do("next")
    table.do("spell", who="Ana", name="dispel magic", targets="Fiendish Bug", rolls=[{"die": 11}])
    assert list(present(table)) == ["Mage", "Ana"]


def test_a_delayer_steps_in_before_a_summons_arrives():
    table = casting("core")
    table.do("next")
    table.do("delay", who="Ana")
    while table.fight.round == 1:
        table.do("next")
    assert "Fiendish Bug" in present(table)
    table.do("resume", who="Ana", when="now")
    assert list(present(table)) == ["Ana", "Mage"]
    table.do("next")
    assert table.fight.is_acting(table["Fiendish Bug"])

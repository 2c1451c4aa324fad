import pytest
from pydantic import ValidationError

from combat.bestiary.sheet import Sheet
from combat.rules.model.stats import Reduction, Resistance, Stats


def test_a_name_alone_fights_with_the_rules_defaults():
    assert Sheet(name="Ash").stats() == Stats()


def test_a_blank_form_field_is_not_given():
    assert Sheet(name="Ash", cr="", size="", melee="  ") == Sheet(name="Ash")


@pytest.mark.parametrize(
    "wrong",
    [
        {"name": " "},
        {"name": "n" * 201},
        {"name": "a\0"},
        {"ac": 100_000},
        {"hp": -1},
        {"cr": "1/0"},
    ],
)
def test_limits(wrong):
    with pytest.raises(ValidationError):
        Sheet(**{"name": "Ash", **wrong})


def test_defences_are_parsed_for_the_fight():
    stats = Sheet(
        name="Ash",
        hit_dice="3d8+2d6+5",
        dr="10/good and silver, 5/—",
        resistances="acid 5, Cold 10, fear",
        immunities="Fire, poison and sleep",
        weaknesses="light blindness, vulnerable to cold and sonic",
        regeneration=5,
        regeneration_stopped_by="acid or fire",
    ).stats()

    assert stats.hit_dice == 5
    assert stats.dr == (Reduction(10, "good and silver"), Reduction(5, ""))
    assert stats.resistances == (Resistance("acid", 5), Resistance("cold", 10))
    assert stats.immunities == ("fire", "poison", "sleep")
    assert stats.vulnerabilities == ("cold", "sonic")
    assert (stats.regeneration, stats.regeneration_stopped_by) == (5, ("acid", "fire"))


def test_an_immunity_with_a_condition_is_not_applied():
    line = "poison; bludgeoning, piercing, and slashing from nonmagical attacks"
    assert Sheet(name="Ash", immunities=line).stats().immunities == ("poison",)


@pytest.mark.parametrize(
    ("given", "con"),
    [
        ({}, 10),
        ({"no_con": True}, None),
        ({"type": "undead"}, None),
        ({"type": "undead", "con": 15}, 15),
    ],
)
def test_no_con_score_differs_from_one_not_given(given, con):
    assert Sheet(name="Ash", **given).stats().con == con


def test_skills():
    line = "Knowledge (bogs, fens) +3, Stealth –1 (+4 in fog); Racial Modifiers Stealth +4"
    bonuses = Sheet(name="Ash", skills=line).skill_bonuses
    assert bonuses == {"Knowledge (bogs, fens)": 3, "Stealth": -1}

import pytest

from tests.support.rules import Library

DEMON = {
    "hp": 200,
    "dr": [
        {"amount": 10, "bypass": "Cold iron and good"},
        {"amount": 5, "bypass": "magic or silver"},
    ],
    "resistances": [{"energy": "fire", "amount": 10}],
    "immunities": ["electricity"],
    "vulnerabilities": ["cold"],
}


@pytest.fixture
def demon():
    table = Library()
    table.do("add", name="Demon", **DEMON)
    return table


@pytest.mark.parametrize(
    ("entry", "told"),
    [
        ("12", "12 damage"),
        (
            "12,9,14 slashing",
            "6 slashing damage (12 − 10, 9 − 9, 14 − 10: DR 10/cold iron and good)",
        ),
        ("12 s cold iron", "2 slashing cold iron damage (12 − 10: DR 10/cold iron and good)"),
        ("12 s cold iron good", "7 slashing cold iron good damage (12 − 5: DR 5/magic or silver)"),
        ("12 cold iron good magic", "12 cold iron good magic damage"),
        ("7 fire", "0 fire damage (7 − 7: resist fire 10)"),
        ("7 acid", "7 acid damage"),
        ("30 lightning", "0 electricity damage (30 − 30: immune)"),
        ("7 cold", "10 cold damage (half as much again: vulnerable)"),
    ],
)
def test_typed_damage_meets_the_defences_hit_by_hit(demon, entry, told):
    demon.do("hp", who="Demon", entry=entry)
    assert demon.told() == [f"Demon takes {told}."]
    assert demon["Demon"].wounds == int(told.split()[0])
    assert demon.told(gm=False) == ["Demon is hit."]


def test_defences_can_be_bypassed(demon):
    demon.do("damage", who="Demon", amount=9, types="electricity", bypass=True)
    assert demon["Demon"].wounds == 9


def test_a_save_halves_before_resistance(demon):
    demon.do("area", who="Demon", amount=25, types="fire", saved="Demon")
    assert demon["Demon"].wounds == 2


def test_the_helpless_have_no_evasion(demon):
    demon.do("edit", who="Demon", evasion=True)
    demon.do("effect", who="Demon", name="Paralyzed")
    demon.do("area", who="Demon", amount=9, saved="Demon")
    assert demon["Demon"].wounds == 4


@pytest.mark.parametrize(("die", "dc", "wounds"), [(20, 99, 4), (1, -5, 9)])
def test_a_natural_20_saves_and_a_natural_1_fails(table, die, dc, wounds):
    table.do("area", who="Ana", amount=9, dc=dc)
    table.answer(die=die)
    assert table["Ana"].wounds == wounds

import pytest

from combat.rules.model.dice import Dice
from combat.rules.model.refusals import Refusal
from tests.support.rules import Library


class Faces(Dice):
    """Falls as it is told to, and makes ids as usual."""

    def __init__(self, table, *faces):
        self._source, self.faces = table.dice._source, list(faces)

    def die(self, sides):
        return self.faces.pop(0)


@pytest.fixture
def table():
    table = Library()
    table.do("add", name="Ana", side="party", hp=60, ac=20, touch=12, total=15, evasion=True)
    table.do("add", name="Orc", hp=60, ac=13, ref=0, total=5, dr=[{"amount": 2}])
    table.begin()
    return table


@pytest.mark.parametrize(
    ("fields", "faces", "wounds"),
    [
        ({}, [9], 0),
        ({}, [10, 4], 6),
        ({"touch": True}, [2, 4], 6),
        ({"attack": 40}, [1], 0),
        ({"threat": 19, "multiplier": 3}, [19, 10, 1, 2, 3], 12),
        ({}, [20, 9, 4], 6),
    ],
)
def test_an_attack(table, fields, faces, wounds):
    table.do("trap", name="Scythe", **{"attack": 10, "damage": "1d6+2", **fields})
    table.dice = Faces(table, *faces)
    table.do("spring", trap="Scythe", who="Ana")
    assert (table["Ana"].wounds, table.dice.faces) == (wounds, [])


def test_a_weapon_meets_damage_reduction_and_nobody_gets_the_credit(table):
    table.do("trap", name="Spear", attack=30, damage=7, types="weapon")
    table.dice = Faces(table, 10)
    table.do("spring", trap="Spear", who="Orc")
    [damage] = [event for event in table.events if event.kind == "damage"]
    assert (damage.amount, damage.source) == (5, None)


@pytest.mark.parametrize(("half", "orc"), [(True, 10), (False, 0)])
def test_players_are_asked_for_their_saves(table, half, orc):
    table.do("trap", name="Flare", damage=21, types="fire", save="ref", dc=15, half=half)
    table.dice = Faces(table, 15)
    table.do("spring", trap="Flare", who=["Ana", "Orc"])
    assert (table["Ana"].wounds, table["Orc"].wounds) == (0, orc)
    table.answer(total=14)
    assert table["Ana"].wounds == 21


def test_a_hit_brings_the_save_against_what_else_it_does(table):
    table.do("trap", name="Needle", attack=30, damage=1, save="fort", dc=15)
    table.dice = Faces(table, 10)
    table.do("spring", trap="Needle", who="Ana")
    assert table["Ana"].wounds == 1
    assert table.read()["prompts"][0]["text"] == "Ana: Fortitude against Needle, DC 15"


def test_players_hear_nothing_until_it_goes_off_and_never_its_numbers(table):
    table.do("trap", name="Pit", count=10, attack=17, effect="It leads to the vault.")
    assert table.told(gm=False) == []
    table.do("next")
    assert "Pit acts." in table.told()
    assert "Pit" not in " ".join(table.told(gm=False))
    table.dice = Faces(table, 10)
    table.do("spring", trap="Pit", who="Ana")
    assert table.told(gm=False) == ["Pit goes off.", "Pit attacks Ana with its attack: hit."]


@pytest.mark.parametrize(
    ("repeats", "then", "stays"),
    [(False, "spring", False), (True, "spring", True), (True, "disable_trap", False)],
)
def test_only_one_that_repeats_stays_in_the_order(table, repeats, then, stays):
    table.do("trap", name="Blades", count=10, repeats=repeats)
    assert [place.count for place in table.fight.order] == [15, 10, 5]
    table.do(then, trap="Blades")
    assert any(place.event for place in table.fight.order) == stays


def test_one_is_restated_and_removed(table):
    table.do("trap", name="Pit", count=10)
    table.do("trap", name="Deep pit", replaces="Pit", count=2)
    assert [place.count for place in table.fight.order] == [15, 5, 2]
    table.do("remove_trap", trap="Deep pit")
    assert (table.fight.traps, len(table.fight.order)) == ((), 2)
    with pytest.raises(Refusal):
        table.do("spring", trap="Deep pit")

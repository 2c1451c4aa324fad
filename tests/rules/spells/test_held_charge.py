"""A touch spell that misses is held, and can be tried again without spending another use."""

import pytest

from combat.rules.model.refusals import AgainstTheRules
from combat.rules.model.secrecy import as_seen
from tests.rules.duel import attack, block, fight
from tests.rules.spells.test_outcomes import cast, lost

MISS, HIT = [{"die": 1}], [{"die": 19, "confirm": 1}]


def held(table):
    return [each.name for each in table["Mage"].effects]


def test_it_is_held_with_its_metamagic_and_its_level_until_it_hits(duel):
    cast(duel, "maximized shocking grasp", "Brute", rolls=MISS, caster_level=3)
    cast(duel, "maximized shocking grasp", "Brute", rolls=MISS, again=True)
    assert held(duel) == ["Holding maximized shocking grasp"]
    cast(duel, "maximized shocking grasp", "Brute", rolls=HIT, again=True)
    assert (lost(duel, "Brute"), held(duel)) == (18, [])
    with pytest.raises(AgainstTheRules):
        cast(duel, "shocking grasp", "Brute", rolls=HIT, again=True)


def test_another_spell_ends_it(duel):
    cast(duel, "shocking grasp", "Brute", rolls=MISS)
    cast(duel, "magic missile", "Brute")
    assert held(duel) == []


def test_a_ray_that_misses_is_lost(duel):
    cast(duel, "ray of frost", "Brute", rolls=MISS)
    assert held(duel) == []


def test_a_miss_that_is_changed_to_a_hit_holds_nothing(duel):
    cast(duel, "shocking grasp", "Brute", rolls=MISS, amount=7)
    duel.do("revise_spell", casting=duel.fight.castings[-1].id, who="Brute", stopped=False)
    assert (lost(duel, "Brute"), held(duel)) == (7, [])


def test_the_second_try_is_the_spell_as_it_was_cast(duel):
    cast(duel, "bestow curse", "Brute", rolls=MISS, choice="str")
    cast(duel, "maximized bestow curse", "Brute", rolls=HIT, again=True, choice="con")
    assert [(each.to, each.amount) for each in duel["Brute"].effects[0].bonuses] == [("str", -6)]
    assert duel.fight.castings[-1].metamagic == ()


@pytest.mark.parametrize(("weapon", "taken"), [("claw", 1 + 4 * 6), ("dagger", 1)])
def test_a_natural_attack_delivers_it_and_a_weapon_does_not(weapon, taken):
    table = fight(block(f"{weapon} +9 (1)"))
    table.do("spell", who="Beast", name="maximized shocking grasp", targets="Ana", rolls=MISS)
    attack(table, 15, overrule=True)
    assert (lost(table, "Ana"), bool(table["Beast"].effects)) == (taken, weapon == "dagger")


def test_a_wands_touch_takes_its_place_and_a_wands_missile_does_not(duel):
    cast(duel, "vampiric touch", "Brute", rolls=MISS)
    for name in "wand of magic missile", "wand of shocking grasp":
        assert held(duel) == ["Holding vampiric touch"]
        duel.do("item", who="Mage", name=name)
        cast(duel, name, "Brute", rolls=MISS)
    assert held(duel) == ["Holding shocking grasp"]


def test_players_do_not_learn_which_spell_an_enemy_holds(duel):
    cast(duel, "shocking grasp", "Ana", rolls=MISS)
    assert [each.name for each in as_seen(duel["Mage"], gm=False).effects] == ["Holding a spell"]
    cast(duel, "magic missile", "Ana")
    assert "shocking" not in " ".join(duel.told(gm=False))

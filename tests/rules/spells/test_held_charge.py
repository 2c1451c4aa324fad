"""A touch spell that misses is held, and can be tried again without spending another use."""

import pytest

from combat.rules.model.refusals import AgainstTheRules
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

"""A touch spell that misses is held, and can be tried again without spending another use."""

import pytest

from combat.rules.model.refusals import AgainstTheRules
from combat.rules.model.secrecy import as_seen
from combat.rules.roster.party import vitals_of
from tests.rules.duel import asked, attack, block, fight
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


def holding(melee="claw +0 (1)"):
    table = fight(block(melee))
    table.do("spell", who="Beast", name="shocking grasp", targets="Ana", rolls=MISS, amount=5)
    return table


def test_a_touch_or_a_claw_that_destroys_an_image_spends_it():
    table = holding()
    table.do("effect", who="Ana", preset="mirror image", caster_level=9)
    attack(table, 12, overrule=True)
    assert not table["Beast"].effects
    cast(table, "shocking grasp", "Ana", who="Beast", rolls=[{"total": 9}])
    assert "An image of Ana is destroyed" in " ".join(table.told())
    assert not table["Beast"].effects


def test_the_second_try_is_an_attack_for_one_who_has_readied():
    table = holding()
    table.do("next")
    table.do("ready", who="Ana", watch={"who": "Beast", "does": "attack"})
    table.do("next")
    cast(table, "shocking grasp", "Ana", who="Beast", save=None, rolls=HIT, again=True, amount=5)
    assert (asked(table), lost(table, "Ana")) == (["watch"], 0)
    table.answer(accept=False)
    assert lost(table, "Ana") == 5


def test_what_cannot_apply_to_a_held_charge_is_refused():
    table = holding()
    with pytest.raises(AgainstTheRules, match="rod"):
        cast(table, "shocking grasp", "Ana", who="Beast", again=True, rod="empower")
    attack(table, 19, overrule=True)
    with pytest.raises(AgainstTheRules, match="that attack"):
        table.do("revise_spell", casting=table.fight.castings[-1].id, who="Ana", die=1)


def test_a_hero_does_not_carry_it_into_another_fight():
    holder = holding()["Beast"]
    assert (len(holder.effects), vitals_of(holder).effects) == (1, ())

"""Dispelling and breaking a spell ends all that it left, and the check can be changed."""

import pytest

from combat.rules.model.refusals import AgainstTheRules
from tests.rules.duel import attack, block, fight
from tests.rules.spells.test_outcomes import cast

ENDERS = pytest.mark.parametrize("ender", ["dispel magic", "break enchantment"])


def borne(table):
    return [each.name for each in table["Ana"].effects]


def end_with(table, ender, die):
    cast(table, ender, "Ana", save=None, caster_level=11, rolls=[{"die": die}])
    while table.fight.castings[-1].stage == "casting":
        table.do("next")
    return next(each.id for each in table.fight.castings if each.key == ender)


@ENDERS
def test_baleful_polymorph_takes_the_animals_mind_with_it(duel, ender):
    cast(duel, "baleful polymorph", "Ana", who="Brute", caster_level=9)
    duel.answer(total=-20)
    assert borne(duel) == ["Baleful polymorph", "An animal's mind"]
    end_with(duel, ender, 20)
    assert borne(duel) == []


@ENDERS
def test_an_effect_with_a_name_of_its_own_is_known_by_its_spell(duel, ender):
    cast(duel, "irresistible dance", "Ana", who="Brute", caster_level=15, rolls=[{"die": 19}])
    assert borne(duel) == ["Dancing"]
    end_with(duel, ender, 20)
    assert "Dancing ends on Ana." in duel.told()


def test_what_a_spells_second_save_leaves_for_a_time_can_be_dispelled(duel):
    cast(duel, "pyrotechnics", "Brute", dc=60)
    assert [each.conditions for each in duel["Brute"].effects] == [("blinded",)]
    cast(duel, "dispel magic", "Brute", save=None, rolls=[{"total": 40}])
    assert not duel["Brute"].effects


@pytest.mark.parametrize("name", ["sunburst", "shout", "greater shout", "sound burst", "flare"])
def test_what_an_instantaneous_spell_leaves_cannot_be(duel, name):
    cast(duel, name, "Ana", amount=1)
    left = borne(duel)
    cast(duel, "greater dispel magic", "Ana", save=None, rolls=[{"total": 60}])
    assert borne(duel) == left != []


def test_a_printed_ward_has_its_casters_level():
    spells = "Immune fire (60 points)\nWizard Spells Prepared (CL 16th)\n1st—magic missile"
    table = fight(block("bite +5 (1d6)", spells))
    assert [each.caster_level for each in table["Beast"].effects] == [16]


def test_neutralize_poison_ends_what_the_poison_has_brought_for_a_time():
    poison = "Injury; save Fort DC 13; frequency 1/minute; effect unconscious for 1 minute"
    table = fight(block("sting +9 (1 plus poison)") + f"SPECIAL ABILITIES\nPoison (Ex) {poison}")
    attack(table, 15)
    table.answer(total=1)
    assert len(borne(table)) == 2
    cast(table, "neutralize poison", "Ana", who="Bo", save=None)
    assert borne(table) == []


@ENDERS
@pytest.mark.parametrize(
    ("die", "change", "left"),
    [(2, {"die": 20}, []), (2, {"saved": False}, []), (20, {"die": 2}, ["Slow"])],
)
def test_the_check_can_be_changed(duel, ender, die, change, left):
    cast(duel, "slow", "Ana", who="Brute", caster_level=11)
    casting = end_with(duel, ender, die)
    assert borne(duel) != left
    duel.do("revise_spell", casting=casting, who="Ana", **change)
    assert borne(duel) == left


@pytest.mark.parametrize("change", [{"die": 5}, {"total": 5}])
def test_a_roll_that_the_spell_never_made_cannot_be_changed(duel, change):
    cast(duel, "magic missile", "Brute", save=None)
    with pytest.raises(AgainstTheRules):
        duel.do("revise_spell", casting=duel.fight.castings[-1].id, who="Brute", **change)

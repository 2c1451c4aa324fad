"""Two rules that bear on the same thing."""

import pytest

from combat.rules.modifiers import status
from tests.rules.duel import block, fight, hp
from tests.rules.spells.test_outcomes import cast, lost

BARBARIAN = block(
    "greataxe +9 (1d12+3)",
    "Special Attacks rage (12 rounds/day)\nTACTICS\n"
    "Base Statistics When not raging, the barbarian's statistics are hp 22.\nSTATISTICS",
    "Human barbarian 4\nCN Medium humanoid (human)",
)


def conditions(table, name):
    return status.conditions_of(table.fight.rules, table[name])


def test_temporary_hit_points_that_are_spent_do_not_come_back(duel):
    cast(duel, "false life", amount=11)
    duel.do("damage", who="Mage", amount=7)
    cast(duel, "aid", "Mage", amount=15)
    duel.do("end_effect", effect="Aid")
    assert duel["Mage"].temp_hp == 4


def test_the_rage_spell_adds_nothing_to_a_printed_rage():
    table = fight(BARBARIAN)
    raging = table["Beast"].effects[0].id
    cast(table, "rage", "Beast", who="Beast")
    assert hp(table, "Beast") == 30
    table.do("end_effect", effect=raging)
    assert hp(table, "Beast") == 30 - 8 + 4


@pytest.mark.parametrize(
    ("name", "slot", "taken"), [("heightened fireball", 4, 9), ("empowered fireball", None, 0)]
)
def test_only_a_heightened_spell_passes_a_globe(name, slot, taken):
    listed = "Sorcerer Spells Known (CL 10th)\n5th (3/day)—cone of cold\n4th (3/day)—fear\n"
    listed += "3rd (3/day)—fireball\nFeats Empower Spell, Heighten Spell"
    table = fight(block("bite +5 (1d6)", listed))
    table.do("effect", who="Ana", preset="lesser globe of invulnerability")
    cast(table, name, "Ana", who="Beast", slot=slot, amount=9)
    assert lost(table, "Ana") == taken


def test_freedom_of_movement_holds_off_slow_only_while_it_lasts(duel):
    cast(duel, "slow", "Ana", who="Brute", caster_level=9)
    cast(duel, "freedom of movement", "Ana")
    assert "staggered" not in conditions(duel, "Ana")
    duel.do("end_effect", effect="Freedom of movement")
    assert "staggered" in conditions(duel, "Ana")


def test_calm_emotions_holds_off_a_fear_that_paralyses(duel):
    duel.do("effect", who="Ana", name="Dread", conditions=["paralyzed"], flags=["fear"])
    cast(duel, "calm emotions", "Ana")
    assert "paralyzed" not in conditions(duel, "Ana")
    duel.do("end_effect", effect="Calm emotions")
    assert "paralyzed" in conditions(duel, "Ana")


def test_life_sight_that_is_counted_in_rounds_is_a_switch():
    sight = "SQ life sight (10 feet, 11 rounds/day)"
    table = fight(block("dagger +5 (1d4)", sight, "Human necromancer 11\nNE Medium humanoid"))
    assert table["Beast"].block.feature("life sight").rule.works == "switch"

import pytest

from combat.rules.model.stat_block import (
    EnergyDrain,
    ManoeuvreNumber,
    Paralysis,
    Smite,
    SpecialAbility,
    StatBlock,
)
from tests.bestiary.stat_block.test_attacks import block


def test_a_name_alone_says_nothing():
    assert block() == StatBlock(name="Ash")


def test_identity():
    found = block(
        {"Feats": "DodgeB, Weapon Focus (bite, claw), Power\nAttack"},
        classes="Half-orc cleric of Rust 3/rogue (thug) 4",
        alignment="chaotic evil",
    )
    assert (found.alignment, found.classes) == ("CE", (("cleric", 3), ("rogue", 4)))
    assert found.feats == ("dodge", "weapon focus (bite, claw)", "power attack")
    assert found.sneak_attack == "2d6"


@pytest.mark.parametrize(
    "printed",
    [
        "17, touch 11 (+4 armor, +2 Dex, +2 natural, –1 size; +2 deflection vs. evil)",
        "17 (armor +4, dex +2, natural +2, size -1)",
        "17 (+4 chain shirt, +2 Dex, +2 natural armor, -1 size), touch 11",
    ],
)
def test_the_bonuses_in_an_armor_class(printed):
    expected = (("armor", 4), ("dex", 2), ("natural", 2), ("size", -1))
    assert block({"AC": printed}).ac_bonuses == expected


def test_what_is_not_printed_is_worked_out():
    found = block(type="animal", size="large", ac=14, touch=10, dex=12, strength=18, cmb=8)
    assert found.ac_bonuses == (("natural", 4), ("dex", 1), ("size", -1))
    assert found.base_attack == 3


def test_figures_for_single_manoeuvres():
    found = block(
        {"CMB": "+6 (+8 bull rush or disarm)", "CMD": "9 (11 vs. drag, can’t be tripped)"}
    )
    assert found.cmb_for == (ManoeuvreNumber("bull rush", 8), ManoeuvreNumber("disarm", 8))
    assert found.cmd_against == (ManoeuvreNumber("drag", 11),)
    assert found.immune_to_manoeuvres == ("trip",)


def test_class_features():
    listed = (
        "greater rage (24 rounds/day), rage powers (scent), sneak attack +3d6, smite evil 2/day "
        "(+3 attack and AC, +5 damage), bardic performance 9 rounds/day (inspire courage +2)"
    )
    found = block({"Special Attacks": listed})
    assert (found.rage_bonus, found.rage_rounds, found.sneak_attack) == (6, 24, "3d6")
    assert found.smite == Smite("evil", uses=2, attack=3, damage=5, deflection=3)
    assert (found.inspire_courage, found.performance_rounds) == (2, 9)


def test_effects_that_the_figures_already_count():
    found = block(
        {
            "AC": "15 (+4 armor, +3 Dex, –2 rage)",
            "Spells Known": "1st (4/day)—sleep, extended mage armor (1 already cast)",
            "Base Statistics": "Without barkskin and bull’s strength, her statistics are AC 12.",
        }
    )
    assert set(found.included) == {"mage armor", "barkskin", "bull's strength", "rage"}


def test_riders():
    listed = (
        "bleed (1d4), constrict (tail, 2d6+4 plus 1d6 acid), energy drain (2 levels, DC 18), "
        "paralysis (1d4+1 minutes, DC 13)"
    )
    found = block({"Special Attacks": listed}, melee="bite +3 (1d6 plus bleed)")
    assert (found.attacks[0].bleed, found.constrict.damage) == ("1d4", "2d6+4")
    assert (found.energy_drain, found.paralysis) == (EnergyDrain(2, 18), Paralysis("1d4+1", 10, 13))


def test_special_abilities():
    text = "Howl (Su) It howls.\nOnce. Thick Hide (Ex): It is thick."
    assert block({"Special Abilities": text, "Leap (Ex)": "Far.", "Lore": "Old."}).abilities == (
        SpecialAbility("Howl", "It howls.\nOnce."),
        SpecialAbility("Thick Hide", "It is thick."),
        SpecialAbility("Leap", "Far."),
    )


@pytest.mark.parametrize(
    ("given", "immune"),
    [
        ({"type": "ooze"}, (True, True)),
        ({"subtypes": "earth, elemental"}, (True, True)),
        ({"immunities": "critical hits"}, (True, False)),
        ({"type": "undead"}, (False, False)),
    ],
)
def test_immunity_to_criticals_and_precision(given, immune):
    found = block(**given)
    assert (found.immune_to_criticals, found.immune_to_precision) == immune

from combat.rules.model.stat_block.affliction import InflictedCondition, TimeSpan
from combat.rules.model.stat_block.attack import AbilityHarm, ExtraDamage
from tests.bestiary.stat_block.test_attacks import block


def affliction(text):
    [found] = block({"Special Abilities": text}).afflictions
    return found


def test_a_poison():
    found = affliction(
        "Poison (Ex) Sting—injury; save Fort DC 14; frequency 1/round for 4 rounds; "
        "effect 1d2 Str\n"
        "and 1 Con drain plus 2d6 acid and nausea for 1d4 minutes; cure 2 consecutive saves. So."
    )
    assert (found.name, found.kind, found.save, found.dc) == ("Poison", "poison", "fort", 14)
    assert (found.onset, found.frequency, found.limit, found.cure) == (None, 1, 4, 2)
    assert found.effect.ability_losses == (AbilityHarm("1d2", "str"), AbilityHarm("1", "con", True))
    assert found.effect.damage == (ExtraDamage("2d6", "acid"),)
    assert found.effect.conditions == (InflictedCondition("nauseated", TimeSpan("1d4", 10)),)


def test_a_disease():
    found = affliction(
        "Disease (Ex) Bog ague: Bite—injury; save Fortitude DC 11; onset 1d3 days; "
        "frequency 1/day; effect 1d3 Dex damage (2d6 fire if it is a troll); cure —."
    )
    assert (found.name, found.kind, found.onset) == ("Bog ague", "disease", TimeSpan("1d3", 14_400))
    assert (found.frequency, found.limit, found.cure) == (14_400, None, None)
    assert (found.effect.damage, "if it is a troll" in found.effect.text) == ((), True)


def test_an_initial_and_a_secondary_effect():
    found = affliction(
        "Poison (Ex) Injury; save Fort DC 13; frequency 1/minute for 2 minutes; "
        "initial effect sleep for 1 minute; secondary effect 1d3 Wis; cure 1 save."
    )
    assert found.initial_effect.conditions == (
        InflictedCondition("unconscious", TimeSpan("1", 10)),
    )
    assert (found.frequency, found.limit) == (10, 2)
    assert found.effect.ability_losses == (AbilityHarm("1d3", "wis"),)


def test_a_dc_that_is_a_formula_is_not_guessed():
    assert affliction("Rot (Su) Save Fort DC 10 + 1/2 its Hit Dice; effect 1 Con.").dc is None


def test_each_attack_passes_on_its_own_poison():
    found = block(
        {
            "Poison": "Bite—injury; save Fort DC 11; frequency once; effect 1 Str. "
            "Sting—injury; save Fort DC 19; frequency once; effect 1 Dex."
        },
        melee="2 stings +4 (1d4 plus poison), bite +4 (1d6 plus poison and grab)",
    )
    stings, bite = found.attacks
    assert [found.affliction_of(each, "poison").dc for each in (stings, bite)] == [19, 11]
    assert found.affliction_of(bite, "grab") is None

"""What still follows from a roll once the GM has typed over it, or lifted what stopped it."""

import pytest

from tests.rules.duel import asked, attack, block, fight, hp, revise
from tests.scenarios.runner import STAT_BLOCKS

BEAST = block("bite +20 (1d6)")


def cast(table, name, target, **more):
    table.do("spell", who="Beast", name=name, targets=[target], overrule=True, **more)


def rule_on(table, who, **change):
    table.do("revise_spell", casting=table.fight.castings[0].id, who=who, **change)


def with_a_troll(statblock=BEAST):
    table = fight(statblock)
    table.do("add", name="Troll", hp=60, ac=5, regeneration=5, regeneration_stopped_by=["fire"])
    return table


@pytest.mark.parametrize(("amount", "regeneration"), [(12, "stopped"), (0, "working")])
def test_a_fireball_that_is_typed_over_is_still_fire(amount, regeneration):
    table = with_a_troll()
    cast(table, "fireball", "Troll", amount=20, saves={"Troll": 1})
    rule_on(table, "Troll", amount=amount)
    assert (hp(table, "Troll"), table["Troll"].regeneration) == (60 - amount, regeneration)


def test_a_flaming_bite_that_is_typed_over_still_burns():
    table = with_a_troll(block("bite +20 (1d6 plus 1d6 fire)"))
    attack(table, 15, target="Troll")
    revise(table, damage=13)
    assert (hp(table, "Troll"), table["Troll"].regeneration) == (47, "stopped")


def test_stoneskin_stays_worn_by_a_hit_that_is_typed_over():
    table = fight(BEAST)
    table.do("effect", who="Ana", preset="stoneskin", caster_level=7)
    attack(table, {"die": 15, "damage": 20})
    revise(table, damage=15)
    assert (hp(table), table["Ana"].effects[0].wards[0].absorbs) == (25, 60)


def test_the_amount_of_an_energy_that_heals_is_healed():
    table = fight(BEAST)
    mends = {"name": "Forge", "works": "always"}
    mends["wards"] = [{"kind": "healing", "against": "fire", "amount": 3}]
    table.do("keep_rule", who="Ana", rule=mends)
    table.do("damage", who="Ana", amount=30)
    cast(table, "fireball", "Ana", amount=30, saves={"Ana": 1})
    rule_on(table, "Ana", amount=5)
    assert hp(table) == 15


def test_the_amount_of_false_life_is_its_temporary_hp():
    table = fight(BEAST)
    cast(table, "false life", "Beast", amount=12)
    rule_on(table, "Beast", amount=18)
    assert (hp(table, "Beast"), table["Beast"].temp_hp) == (30, 18)


def test_an_amount_leaves_a_save_open_that_decides_more_than_damage():
    table = fight(BEAST)
    cast(table, "sound burst", "Ana", dc=15, amount=3)
    rule_on(table, "Ana", amount=7)
    table.answer(die=19)
    assert (hp(table), table["Ana"].effects) == (33, ())


def with_a_resister():
    table = fight(BEAST)
    table.do("add", name="Imp", hp=90, ac=10, touch=10, sr=25, level=9)
    return table


def test_lifting_spell_resistance_turns_no_miss_into_a_hit():
    table, rolls = with_a_resister(), [{"die": 1}, {"die": 15, "damage": 16}]
    cast(table, "scorching ray", "Imp", caster_level=7, resistance={"Imp": 1}, rolls=rolls)
    rule_on(table, "Imp", stopped=False)
    assert hp(table, "Imp") == 74


def test_a_miss_that_is_lifted_still_meets_spell_resistance():
    table = with_a_resister()
    cast(table, "enervation", "Imp", caster_level=7, resistance={"Imp": 1}, rolls=[{"die": 1}])
    rule_on(table, "Imp", stopped=False)
    assert table.fight.castings[0].targets[0].stopped == "resisted"
    rule_on(table, "Imp", stopped=False)
    assert table["Imp"].negative_levels > 0


def test_a_save_that_is_ruled_made_still_spends_what_lasts_for_one_save():
    table, luck = fight(BEAST), {"name": "Luck", "flags": ["ends after a save"], "harmless": True}
    table.do("keep_rule", who="Ana", rule=luck | {"supernatural": True, "rounds": 10})
    table.do("spell", who="Ana", name="Luck", overrule=True)
    assert [each.name for each in table["Ana"].effects] == ["Luck"]
    cast(table, "fireball", "Ana", amount=8)
    table.answer(die=1)
    table.do("revise_spell", casting=table.fight.castings[-1].id, who="Ana", saved=True)
    assert (hp(table), table["Ana"].effects) == (36, ())


def test_shaking_off_hold_person_by_a_ruling_takes_the_turn():
    table = fight(BEAST)
    table.do("add", name="Cy", statblock=STAT_BLOCKS["p_guard"], side="party", total=15)
    cast(table, "hold person", "Cy", dc=15, caster_level=5, saves={"Cy": 1})
    table.do("next")
    table.answer(die=1)
    rule_on(table, "Cy", saved=True)
    assert (asked(table), table["Cy"].effects, table["Cy"].spent.costs) == ([], (), ("full",))


def test_changing_the_last_of_several_saves_leaves_the_others():
    table = fight(block("bite +5 (1d6)"))
    table.do("spell", who="Beast", name="meteor swarm", targets="Ana", dc=20, amount=40)
    for total in 30, 30, 2, 2:
        table.answer(total=total)
    assert hp(table) == 10
    table.do("revise_spell", casting=table.fight.castings[0].id, who="Ana", total=25)
    assert hp(table) == 15


def test_a_near_miss_that_is_ruled_a_miss_still_destroys_an_image():
    table = fight(block("bite +5 (1d6)"))
    table.do("effect", who="Ana", preset="mirror image", caster_level=9)
    images = table["Ana"].effects[0].images
    attack(table, 8)
    table.do("revise", attack=table.fight.attacks[0].id, verdict="miss")
    assert table["Ana"].effects[0].images == images - 1


def test_a_poison_that_was_ended_stays_so_when_its_first_dose_is_taken_back():
    poison = "Poison (Ex) Injury; save Fort DC 17; frequency 1/round for 6 rounds; effect 1 Str"
    table = fight(block("2 stings +9 (1 plus poison)") + f"SPECIAL ABILITIES\n{poison}")
    attack(table, 15, 15, full=True)
    table.answer(total=1)
    table.answer(total=1)
    table.do("end_effect", effect=table["Ana"].effects[0].id)
    table.do("revise", attack=table.fight.attacks[0].id, verdict="miss")
    assert (table["Ana"].effects, table["Ana"].ability_losses[0].damage) == ((), 1)

"""The parts of a spell that hang on its target, and what the GM is told of them."""

import pytest

from combat.rules.model.refusals import NoSuchAction
from combat.rules.model.stat_block.attack import Attack
from combat.rules.model.swings import Situation
from combat.rules.modifiers.numbers import Modifiers
from combat.rules.swings.matchup import Matchup
from tests.scenarios.runner import STAT_BLOCKS
from tests.support.rules import Library

DRAGON = """{} Dragon CR 5
CE Medium dragon
Init +0; Senses Perception +0
AC 15, touch 10, flat-footed 15
hp 50 (6d12)
Fort +5, Ref +5, Will +5
Speed 40 ft.
Melee bite +8 (1d8+3)
Str 16, Dex 10, Con 14, Int 10, Wis 10, Cha 10
Base Atk +6; CMB +9; CMD 19"""


def names(who):
    return [each.name for each in who.effects]


@pytest.mark.parametrize(("total", "charmed"), [(12, False), (11, True)])
def test_a_foe_has_5_more_to_save_against_a_charm_in_a_fight(duel, total, charmed):
    duel.do("spell", who="Mage", name="charm person", dc=17, saves={"Ana": total})
    assert ("Charm person" in names(duel["Ana"])) is charmed
    assert "DC 12, which counts its +5" in " ".join(duel.told())
    assert "+5" not in " ".join(duel.told(gm=False))


def test_a_charm_has_its_whole_dc_before_the_fight():
    table = Library()
    table.do("add", name="Adept", statblock=STAT_BLOCKS["s_adept"], side="third")
    table.do("add", name="Bo", statblock=STAT_BLOCKS["s_ranger"])
    table.do("spell", who="Adept", name="charm person", dc=17, saves={"Bo": 16})
    assert names(table["Bo"]) == ["Charm person"]


def test_spell_turning_is_named_to_the_gm_when_a_spell_meets_it(duel):
    duel.do("effect", who="Ana", preset="Spell turning")
    duel.do("spell", who="Mage", name="magic missile", targets="Ana")
    assert "yours to apply: spell turning" in duel.fight.castings[-1].targets[0].notes
    assert "turning" not in " ".join(duel.told(gm=False))


def test_a_shape_with_no_creature_says_that_its_figures_are_left(duel):
    duel.do("spell", who="Mage", name="alter self")
    assert "since no creature was named" in " ".join(duel.told())


@pytest.mark.parametrize(("colour", "fire", "cold"), [("Red", 2, 15), ("White", 48, 0)])
def test_a_dragons_shape_has_the_defences_of_its_colour(duel, monkeypatch, colour, fire, cold):
    monkeypatch.setitem(STAT_BLOCKS, "dragon", DRAGON.format(colour))
    duel.do("spell", who="Mage", name="form of the dragon i", creature="dragon")
    for energy, amount, taken in ("fire", 32, fire), ("cold", 10, cold):
        duel.do("damage", who="Mage", amount=amount, types=[energy])
        assert duel["Mage"].wounds == taken
        duel.do("undo")


def test_disintegrate_leaves_nothing_of_one_who_would_fight_on(duel):
    block = STAT_BLOCKS["s_ranger"].replace("Speed", "Defensive Abilities ferocity\nSpeed")
    duel.do("add", name="Bo", statblock=block, total=0)
    ray = {"who": "Mage", "name": "disintegrate", "rolls": [{"die": 19}], "saves": {"Bo": 1}}
    duel.do("spell", amount=79, **ray)
    assert duel["Bo"].out is None
    duel.do("undo")
    duel.do("spell", amount=83, **ray)
    assert duel["Bo"].out == "dead"


def test_dispel_magic_is_for_one_creature(duel):
    with pytest.raises(NoSuchAction, match="one target"):
        duel.do("spell", who="Mage", name="dispel magic", targets=["Ana", "Brute"])


def test_bleed_costs_the_stable_no_hit_point_until_their_turn(duel):
    duel.do("damage", who="Ana", amount=62)
    duel.do("effect", who="Ana", name="Stable")
    duel.do("spell", who="Mage", name="bleed", saves={"Ana": 1})
    assert (duel["Ana"].wounds, duel["Ana"].stable) == (62, False)


def test_one_commanded_to_flee_cannot_attack(duel):
    duel.do("add", name="Bo", statblock=STAT_BLOCKS["s_ranger"], total=19, side="third")
    duel.do("spell", who="Mage", name="command", choice="flee", saves={"Bo": 1})
    duel.do("next")
    assert "attack" in duel.send({"type": "attack", "who": "Bo", "target": "Mage"})


def test_a_players_disjunction_ends_spells_once_the_gm_accepts_it(duel):
    duel.do("effect", who="Mage", preset="Mage armor")
    duel.do("next")
    duel.do("spell", who="Ana", name="mage's disjunction", targets="Mage", propose=True)
    assert "Mage armor ends" in duel.read()["prompts"][0]["text"]
    assert names(duel["Mage"]) == ["Mage armor"]
    duel.answer()
    assert names(duel["Mage"]) == []


def test_fly_gives_its_speed_when_it_is_put_on_with_no_casting(duel):
    duel.do("effect", who="Ana", preset="Fly")
    assert Modifiers(duel.fight.rules, duel["Ana"]).speed.value == 60


def test_players_are_not_told_the_spell_in_an_enemys_potion(duel):
    duel.do("item", who="Mage", name="potion of blur")
    duel.do("spell", who="Mage", name="potion of blur")
    assert [each.guise for each in duel["Mage"].effects] == ["Hard to see"]
    assert "blur" not in " ".join(duel.told(gm=False)).lower()


@pytest.mark.parametrize(
    ("on", "spell", "chance"), [("Mage", "Faerie fire", 50), ("Ana", "True seeing", 20)]
)
def test_blink_is_no_illusion(duel, on, spell, chance):
    duel.do("effect", who="Mage", preset="Blink")
    duel.do("effect", who=on, preset=spell)
    swing = Matchup(duel.fight, Situation(), duel["Ana"], duel["Mage"], Attack())
    assert swing.miss_chance == chance

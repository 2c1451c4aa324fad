"""Spells and weapon properties against defences, and against dispelling."""

import pytest

from combat.rules.data import CONDITIONS, spell_named
from combat.rules.model.dice import Dice
from tests.support.rules import Library


@pytest.fixture(autouse=True)
def dice_fall_on_2(monkeypatch):
    monkeypatch.setattr(Dice, "die", lambda self, sides: min(sides, 2))


def creature(kind="humanoid", melee="club +5 (1d6)", defence=""):
    return (
        f"Thing CR 5\nN Medium {kind}\nInit +0\nAC 12, touch 10, flat-footed 12\nhp 90 (9d10)\n"
        f"Fort +0, Ref +0, Will +0\n{defence}\nSpeed 30 ft.\nMelee {melee}\n"
        "Str 10, Dex 10, Con 10, Int 10, Wis 10, Cha 10\nBase Atk +5; CMB +5; CMD 15\n"
    )


def meeting(melee="club +5 (1d6)", **foe):
    table = Library()
    table.do("add", name="Ana", statblock=creature(melee=melee), side="party", total=20)
    table.do("add", name="Foe", statblock=creature(**foe), total=10)
    table.begin()
    return table


def cast(table, name, at="Foe", who="Ana", **more):
    how = {"caster_level": 11, "rolls": [{"die": 19}], "overrule": True}
    table.do("spell", who=who, name=name, targets=[at], **how | more)


def effects(table, who="Foe"):
    return [each.name for each in table[who].effects]


@pytest.mark.parametrize(("spell", "wounds"), [("ice storm", 10), ("black tentacles", 6)])
def test_spells_ignore_damage_reduction(spell, wounds):
    table = meeting(defence="DR 10/adamantine")
    cast(table, spell)
    assert table["Foe"].wounds == wounds


@pytest.mark.parametrize(
    ("kind", "confirm", "wounds"), [("ooze", 19, 7), ("ooze", 1, 5), ("humanoid", 19, 10)]
)
def test_a_burst_needs_only_the_second_roll(kind, confirm, wounds):
    table = meeting("+1 icy burst club +9 (1d6+1)", kind=kind)
    table.do("attack", who="Ana", target="Foe", rolls=[{"die": 20, "confirm": confirm}])
    assert table["Foe"].wounds == wounds


def test_a_dispel_ends_all_of_one_spell():
    table = meeting()
    cast(table, "glitterdust")
    cast(table, "slow")
    cast(table, "dispel magic")
    assert effects(table) == ["Slow"]


def test_dispelling_a_place_frees_those_whom_it_holds():
    table = meeting()
    cast(table, "black tentacles")
    assert effects(table)
    cast(table, "dispel magic", at="Ana")
    assert effects(table) == effects(table, "Ana") == []


@pytest.mark.parametrize("spell", ["grease", "waves of fatigue"])
def test_a_dispel_passes_over_what_no_magic_holds(spell):
    table = meeting()
    cast(table, spell)
    cast(table, "slow")
    cast(table, "dispel magic")
    assert effects(table) == [spell.capitalize()]


@pytest.mark.parametrize("spell", ["chill touch", "waves of fatigue", "waves of exhaustion"])
def test_death_ward_stops_negative_energy(spell):
    table = meeting()
    cast(table, "death ward", who="Foe")
    cast(table, spell)
    assert (effects(table), table["Foe"].ability_losses) == (["Death ward"], ())


@pytest.mark.parametrize("kind", ["vermin (swarm)", "undead (incorporeal)"])
@pytest.mark.parametrize("spell", ["web", "black tentacles"])
def test_no_spell_grapples_what_cannot_be_grappled(kind, spell):
    table = meeting(kind=kind)
    cast(table, spell)
    assert not effects(table)
    assert "immune" in " ".join(table.told())


def test_what_is_not_run_is_named():
    assert "touch spell" in spell_named("fire shield").left_to_table
    assert "Blind-Fight" in spell_named("blink").left_to_table
    assert "attacks back" in CONDITIONS["confused"].reminder


@pytest.mark.parametrize(("immune", "wounds"), [("weapon damage", 10), ("bludgeoning", 4)])
def test_a_spells_hail_is_no_weapon(immune, wounds):
    table = meeting(defence=f"Immune {immune}")
    cast(table, "ice storm")
    assert table["Foe"].wounds == wounds

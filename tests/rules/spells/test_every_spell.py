"""No built-in spell is cast to no effect."""

from itertools import product

import pytest

from combat.rules.data import SPELLS
from tests.support.rules import Library

KINDS = {
    "Saint": "LG Small humanoid (human)",
    "Imp": "CE Medium outsider (extraplanar, fire)",
    "Ghoul": "NE Medium undead",
    "Wolf": "N Medium animal",
    "Shrub": "N Medium plant",
    "Wasp": "N Medium vermin",
    "Statue": "N Medium construct",
}
# What a spell that only mends, or only dispels, needs to find.
TROUBLES = ("Shaken", "Blinded", "Paralyzed", "Petrified", "Fatigued")


def block(name, kind):
    return f"""{name} CR 2
{kind}
Init +0; Senses Perception +0
AC 10, touch 10, flat-footed 10
hp 40 (2d8)
Fort +0, Ref +0, Will +0
Speed 30 ft.
Melee bite +2 (1d6), club +2 (1d6), dagger +2 (1d4)
Str 30, Dex 10, Con 30, Int 10, Wis 10, Cha 10
Base Atk +1; CMB +1; CMD 11"""


@pytest.fixture(scope="module")
def table():
    table = Library()
    table.do("add", statblock=block("Caster", KINDS["Saint"]))
    for name, kind in KINDS.items():
        table.do("add", statblock=block(name, kind), side="third")
    table.do("damage", who=["Caster", *KINDS], amount=9)
    for name in "Patient", "Dying", "Stable", "Dead":
        table.do("add", statblock=block(name, KINDS["Saint"]))
    for trouble in TROUBLES:
        table.do("effect", who="Patient", name=trouble)
    for name in "filth fever", "arsenic":
        table.do("afflict", who="Patient", name=name, total=-20)
    table.do("spell", who="Imp", name="bestow curse", targets="Patient", **certain("Patient"))
    table.do("effect", who="Patient", preset="Bless", caster_level=1)
    table.do("damage", who=["Dying", "Stable"], amount=41)
    table.do("effect", who="Stable", name="Stable")
    table.do("damage", who="Dead", amount=99)
    return table


def certain(target):
    return {"rolls": [{"die": 19}], "saves": {target: -20}, "caster_level": 15}


def state(table):
    return [
        (
            who.wounds,
            who.nonlethal,
            who.temp_hp,
            who.effects,
            who.ability_losses,
            who.out,
            who.stable,
            who.negative_levels,
        )
        for who in table.fight.combatants.values()
    ]


def changes_someone(table, name):
    start, before = table.fight, state(table)
    targets = *KINDS, "Patient", "Dying", "Stable", "Dead"
    for choice, target in product(SPELLS[name].choices[:2] or [None], targets):
        table.do("spell", who="Caster", name=name, choice=choice, targets=target, **certain(target))
        after, table.fight = state(table), start
        if after != before:
            return True
    return False


def only_frees(rule):
    """Nobody here is held, or under a spell."""
    does = {each.does for each in rule.outcomes} | {each.what for each in rule.outcomes}
    return not does.isdisjoint(["spell breaking", ("holds",), ("all spells",)])


def test_each_changes_someone_or_says_what_is_left_to_the_table(table):
    said = {name for name, rule in SPELLS.items() if rule.is_open and rule.left_to_table}
    said |= {name for name, rule in SPELLS.items() if only_frees(rule)}
    assert [name for name in SPELLS.keys() - said if not changes_someone(table, name)] == []
    start = table.fight
    for name in said:
        table.do("spell", who="Caster", name=name, targets="Wolf", **certain("Wolf"))
        table.fight = start
        left = [line for line in table.told() if line.startswith("Left to the table: ")]
        assert left[0].endswith(SPELLS[name].left_to_table), name


def test_each_says_in_a_line_what_it_does():
    assert [name for name, rule in SPELLS.items() if not rule.reminder] == []


def test_what_is_left_to_the_table_is_logged_for_the_gm_alone(table):
    start = table.fight
    table.do("spell", who="Caster", name="hydraulic push", targets="Wolf")
    table.fight = start
    assert "How far the target goes" in " ".join(table.told())
    assert "How far the target goes" not in " ".join(table.told(gm=False))


def test_no_ally_saves_against_a_harmless_spell_or_resists_it(table):
    start = table.fight
    for name in (name for name, rule in SPELLS.items() if rule.harmless):
        table.do("spell", who="Caster", name=name, targets="Patient", caster_level=15)
        casting = [each for each in table.fight.castings if each.cause == "spell"][-1]
        [target], table.fight = casting.targets, start
        assert (target.willing, target.save_total) == (True, None), name


def test_what_an_enemys_spell_does_to_a_hero_each_round_does_not_name_it(duel):
    duel.do("spell", who="Mage", name="terrible remorse", targets="Ana", saves={"Ana": 1})
    duel.do("next")
    duel.answer(total=1)
    assert duel["Ana"].wounds
    assert "against a spell" in " ".join(duel.told(gm=False))
    assert "remorse" not in " ".join(duel.told(gm=False))

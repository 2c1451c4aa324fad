"""A corrected attack, spell or trap gives the same fight as that result typed at first.

Each seed plays one story twice: once with a wrong result that
is corrected after other commands, and once with the right one. The creatures are the scenarios',
and the reference books' where SIXSECONDS_SAMPLES names them.
"""

import os
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import pytest

from combat.bestiary.readers import read
from combat.rules.model.dice import Dice
from combat.rules.model.hero_between_fights import Hero
from combat.rules.model.refusals import Unknown
from combat.rules.model.stats import Stats
from tests.rules import duel
from tests.scenarios.runner import STAT_BLOCKS
from tests.support.rules import Library
from tests.support.soak import batches

SAMPLES = os.environ.get("SIXSECONDS_SAMPLES")
SEEDS = batches(60, in_a_soak=900)
SPELLS = (
    "fireball",
    "hold person",
    "slow",
    "cone of cold",
    "fear",
    "finger of death",
    "glitterdust",
)
BEFORE = ("Stoneskin", "Sleep", "Rage", "Aid", "Blur", "Haste", "Bless")
BETWEEN = (
    {"type": "heal", "who": "Ana", "amount": 18},
    {"type": "damage", "who": "Ana", "amount": 9},
    {"type": "damage", "who": "Foe", "amount": 4},
    {"type": "temp_hp", "who": "Ana", "amount": 5},
    {"type": "effect", "who": "Ana", "name": "Sickened", "rounds": 2},
    {"type": "effect", "who": "Foe", "name": "Shaken"},
)


class Flat(Dice):
    """Every die shows its middle face, so two tellings agree however many dice each rolls."""

    def die(self, sides):
        return sides // 2 + 1


@cache
def sheets():
    books = sorted(Path(SAMPLES).glob("prd/book-b1.db")) if SAMPLES else []
    files = [each.read_bytes() for each in books] + [each.encode() for each in STAT_BLOCKS.values()]
    return [sheet for file in files for sheet in read(file).sheets]


def begun(seed):
    chance, table = Random(seed), Library()
    table.dice = Flat(Random(seed))
    creature, _, stats = table.lookup.keep(chance.choice(sheets()))
    table.do("add", name="Foe", creature=creature, total=20, **stats.model_dump(exclude_none=True))
    hero = chance.choice(["p_barbarian", "p_guard", "p_rogue", "m_dwarf"])
    table.do("add", name="Ana", statblock=STAT_BLOCKS[hero], side="party", total=10)
    table.begin()
    for preset in chance.sample(BEFORE, 2):
        table.send({"type": "effect", "who": "Ana", "preset": preset, "caster_level": 7})
    settle(table, 19)  # An aura that landed later would change a save that is asked for later.
    return chance, table


def settle(table, die):
    for _ in range(9):
        if table.read()["prompts"]:
            table.answer(die=die)


def outcome(table):
    """Without the ids, which differ between tellings."""
    return [
        who | {"id": None, "effects": sorted((e["name"], e["rounds"] or 0) for e in who["effects"])}
        for who in table.read()["order"]
    ]


def an_attack(chance, table, corrected):
    wrong, right = chance.sample([1, 8, 19, 20], 2)
    rolls = [{"die": wrong if corrected else right}]
    if table.send({"type": "attack", "who": "Foe", "target": "Ana", "rolls": rolls}) is None:
        return {"type": "revise", "attack": table.fight.attacks[0].id, "die": right}
    return None  # It has no attack.


def a_spell(chance, table, corrected):
    (wrong, right), name = chance.sample([3, 30], 2), chance.choice(SPELLS)
    if name == "fear" and table["Foe"].block.feature("fear aura"):
        return None  # For this creature, that name means its aura.
    saves = {"Ana": wrong if corrected else right}
    table.do(
        "spell",
        who="Foe",
        name=name,
        targets=["Ana"],
        saves=saves,
        caster_level=9,
        dc=15,
        overrule=True,
    )
    casting = next(each.id for each in table.fight.castings if each.name.lower() == name)
    return {"type": "revise_spell", "casting": casting, "who": "Ana", "total": right}


def a_trap(chance, table, corrected):
    wrong, right = chance.sample([3, 30], 2)
    table.do("trap", name="Pit", damage="9d6", save="ref", dc=15, half=chance.random() < 0.5)
    table.do("spring", trap="Pit", who="Ana")
    asked = [each["id"] for each in table.read()["prompts"] if "Pit" in each["text"]]
    table.do("answer", prompt=asked[0], total=wrong if corrected else right)
    casting = next(each.id for each in table.fight.castings if each.name == "Pit")
    return {"type": "revise_spell", "casting": casting, "who": "Ana", "total": right}


def a_readied_attack(chance, table, corrected):
    """It interrupts Ana's spell, and is corrected either before that goes on or after."""
    ready = {"type": "ready", "who": "Foe", "watch": {"who": "Ana", "does": "cast"}}
    if table.send(ready):
        return None
    settle(table, 19)
    spell = {"type": "spell", "who": "Ana", "name": "fireball", "targets": ["Foe"], "dc": 15}
    if table.send(spell | {"caster_level": 9}) or table.send({"type": "fire", "who": "Foe"}):
        return None
    correction = an_attack(chance, table, corrected)
    if chance.random() < 0.5:
        table.do("next")
    return correction


def told(seed, deed, corrected):
    chance, table = begun(seed)
    correction, die = deed(chance, table, corrected), chance.choice([2, 19])
    if correction is None:
        return None
    for command in chance.sample(BETWEEN, 3):
        table.send(command)
    settle(table, die)
    if corrected:
        table.do(**correction)
        settle(table, die)
    return outcome(table)


@pytest.mark.soak
@pytest.mark.parametrize("seeds", SEEDS, ids=str)
@pytest.mark.parametrize("deed", [an_attack, a_spell, a_trap, a_readied_attack])
def test_a_correction_gives_the_fight_that_the_right_result_would_have(deed, seeds):
    played = 0
    for seed in seeds:
        right = told(seed, deed, corrected=False)
        assert told(seed, deed, corrected=True) == right, seed
        played += right is not None
    assert played > len(seeds) / 2


def test_a_result_stands_once_a_hero_has_joined_and_later_ones_can_be_changed():
    table = duel.fight("p_orc")
    duel.attack(table, 19)
    table.do("add", name="Imp", count=2, total=3)
    table.sync_party(Hero("c", "Cy", Stats(hp=10)))
    with pytest.raises(Unknown, match="can no longer be changed"):
        duel.revise(table, verdict="miss")
    duel.attack(table, 19, target="Bo", overrule=True)
    duel.revise(table, verdict="miss")
    assert (duel.hp(table) < 40, duel.hp(table, "Bo")) == (True, 40)
    names = sorted(who.name for who in table.fight.combatants.values())
    assert names == ["Ana", "Beast", "Bo", "Cy", "Imp 1", "Imp 2"]


def test_a_result_stands_once_a_hero_who_was_removed_since_is_marked_absent():
    table, cy = duel.fight("p_orc"), Hero("c", "Cy", Stats(hp=10))
    table.sync_party(cy)
    duel.attack(table, 19, target="Cy")
    table.do("remove", who="Cy")
    duel.attack(table, 19, overrule=True)
    table.sync_party(replace(cy, absent=True))
    with pytest.raises(Unknown, match="can no longer be changed"):
        table.do("revise", attack=table.fight.attacks[-1].id, verdict="miss")


def test_changing_a_save_of_the_next_turn_keeps_the_ruling_on_a_swing_that_next_finished():
    table = duel.fight(duel.block("2 claws +5 (1d4)"))
    table.do("afflict", who="Ana", name="Deathblade", total=1)
    table.do("edit", who="Ana", side="enemy")  # So her saves are rolled as her turn starts.
    table.do("attack", who="Beast", target="Bo", full=True, real_dice=True)
    duel.revise(table, verdict="hit", damage=20)
    table.do("next")
    left = duel.hp(table, "Bo")
    table.do("revise_spell", casting=table.fight.castings[-1].id, who="Ana", total=40)
    assert duel.hp(table, "Bo") == left <= 20


def test_the_save_of_a_delayer_who_steps_in_ahead_can_be_changed():
    table = Library("core")
    table.do("add", name="Ana", side="party", total=20, hp=9)
    table.do("add", name="Orc", total=10, hp=90, con=30)
    table.begin()
    table.do("next")
    table.do("afflict", who="Orc", name="Deathblade", total=1)
    lost = table["Orc"].ability_losses
    table.do("delay", who="Orc")
    table.do("resume", who="Orc", when="now")  # Ahead of Ana, in round 2.
    assert table["Orc"].ability_losses != lost
    table.do("revise_spell", casting=table.fight.castings[-1].id, who="Orc", total=40)
    assert (table["Orc"].ability_losses, table.fight.current.name) == (lost, "Orc")


def test_damage_whose_save_was_open_as_a_delayer_stepped_in_ahead_can_be_changed():
    table = Library()
    table.do("add", name="Orc", total=20, hp=9)
    table.do("add", name="Ana", side="party", total=10, hp=90)
    table.begin()
    table.do("delay", who="Orc")
    table.do("area", who="Ana", amount=10, dc=15)
    table.do("resume", who="Orc", when="now")
    table.do("answer", prompt=table.fight.prompts[0].id, total=1)
    table.do("revise_spell", casting=table.fight.castings[-1].id, who="Ana", amount=4)
    assert (table["Ana"].wounds, table.fight.current.name) == (4, "Orc")

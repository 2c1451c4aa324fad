from dataclasses import replace

import pytest

from combat.rules.model.hero_between_fights import Hero
from combat.rules.model.refusals import WrongPhase
from combat.rules.model.stats import Stats
from combat.rules.roster.party import vitals_of
from tests.support.rules import Library

ANA = Hero("ana", "Ana", Stats(hp=20, ac=15, level=3))
BO = Hero("bo", "Bo", ANA.stats)


@pytest.fixture
def camp(table):
    """Ana, after a fight that left its marks."""
    table.begin()
    table.do("damage", who="Ana", amount=8)
    table.do("damage", who="Ana", amount=5, nonlethal=True)
    table.do("ability", who="Ana", ability="str", amount=3)
    table.do("negative_levels", who="Ana")
    table.do("counter", who="Ana", name="Rage", maximum=9, value=2)
    table.do("effect", who="Ana", name="Ward", minutes=90, clock="Orc")
    table.do("grapple", who="Orc", target="Ana")
    camp = Library(phase="camp")
    camp.sync_party(Hero("ana", "Ana", ANA.stats, vitals_of(table["Ana"])))
    return camp


def test_wounds_and_lasting_effects_outlast_a_fight(camp):
    ana = camp["Ana"]
    assert (ana.wounds, ana.nonlethal, ana.negative_levels) == (8, 5, 1)
    assert [effect.name for effect in ana.effects] == ["Ward"]


def test_time_runs_effects_down_and_heals_nonlethal_damage(camp):
    camp.do("pass_time", hours=1)
    assert (camp["Ana"].effects[0].rounds, camp["Ana"].nonlethal) == (300, 2)
    camp.do("pass_time", minutes=30)
    assert camp.told() == ["Time passes: 30 minutes.", "Ward ends on Ana."]


@pytest.mark.parametrize(("full", "wounds", "weakness"), [(False, 5, [2]), (True, 0, [])])
def test_a_nights_rest(camp, full, wounds, weakness):
    camp.do("rest", full=full)
    ana = camp["Ana"]
    assert (ana.wounds, [loss.damage for loss in ana.ability_losses]) == (wounds, weakness)
    assert (ana.counters[0].value, ana.negative_levels) == (9, 1)


def test_rest_is_for_camp_and_turns_are_for_fights(camp, table):
    with pytest.raises(WrongPhase):
        camp.do("start")
    with pytest.raises(WrongPhase):
        table.do("rest")


def test_a_hero_who_steps_out_keeps_her_wounds_and_count_and_gets_no_second_turn(table):
    table.begin()
    table.do("damage", who="Ana", amount=4)
    table.do("move", who="Ana")
    wounded = replace(ANA, vitals=vitals_of(table["Ana"]))
    table.sync_party(replace(wounded, absent=True), BO)
    assert table.fight.current.name == "Orc"
    table.sync_party(wounded, BO)
    assert (table["Ana"].wounds, table.fight.place_of(table["Ana"]).count) == (4, 5)
    for _ in range(3):
        table.do("next")
    assert table.fight.round == 2


def test_a_hero_takes_over_the_row_that_the_gm_made_for_her(table):
    table.do("add", name="cy", side="party", total=1)
    table.sync_party(ANA, BO, Hero("cy", "Cy"))
    assert [who.character for who in table.fight.in_order()] == ["ana", None, "bo", None, "cy"]

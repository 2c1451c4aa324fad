import pytest
from pydantic import ValidationError

from combat.rules.model.refusals import Refusal
from combat.rules.modifiers.numbers import Modifiers
from tests.support.rules import Library

GOBLIN = {"hp": 6, "dex": 15, "ac": 16, "touch": 13, "flat_footed_ac": 14, "cmd": 12}


@pytest.fixture
def table():
    table = Library()
    table.do("add", name="Goblin", regeneration=2, **GOBLIN)
    return table


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ({"ac": 20}, (20, 13, 18, 12)),
        ({"ac": 14}, (14, 13, 12, 12)),
        ({"ac": 11}, (11, 11, 9, 10)),
        ({"ac": 18, "touch": 15}, (18, 15, 16, 14)),
        ({"ac": 17, "touch": 14, "flat_footed_ac": 14, "cmd": 12}, (17, 14, 14, 12)),
        ({"hp": 9}, (16, 13, 14, 12)),
    ],
)
def test_touch_flat_footed_and_cmd_keep_in_step_with_ac(table, edit, expected):
    table.do("edit", who="Goblin", **edit)
    stats = table["Goblin"].stats
    assert (stats.ac, stats.touch, stats.flat_footed_ac, stats.cmd) == expected


def test_better_armour_costs_a_flat_footed_creature_no_touch_ac(table):
    table.do("edit", who="Goblin", ac=24)
    table.do("effect", who="Goblin", name="Flat-footed")
    figures = Modifiers(table.fight.rules, table["Goblin"])
    assert (
        figures.ac.value,
        figures.armor_class(touch=True).value,
        figures.cmd_against().value,
    ) == (
        22,
        11,
        10,
    )


def test_a_blank_field_is_cleared(table):
    table.do("edit", who="Goblin", hp="", cmd="", con="", regeneration="")
    stats = table["Goblin"].stats
    assert (stats.hp, stats.cmd, stats.con, stats.regeneration) == (None, None, None, 0)
    assert stats.ac == 16


@pytest.mark.parametrize("field", ["name", "side"])
def test_what_cannot_be_cleared_is_refused(table, field):
    with pytest.raises(ValidationError):
        table.do("edit", who="Goblin", **{field: ""})


def test_a_batch_is_carried_out_whole_or_not_at_all(table):
    table.do("add", name="Orc")
    removals = [{"type": "remove", "who": name} for name in ("Goblin", "Orc", "Nobody")]
    with pytest.raises(Refusal):
        table.do("batch", commands=removals)
    assert len(table.fight.combatants) == 2
    table.do("batch", commands=removals[:2])
    assert not table.fight.combatants

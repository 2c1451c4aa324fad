import pytest
from pydantic import ValidationError

from combat.bestiary.adding import one_pasted
from combat.bestiary.stat_block.templated import templated_sheet
from combat.rules.modifiers.templates import TEMPLATES
from tests.scenarios.runner import STAT_BLOCKS
from tests.support.rules import Library


def added(creature, *templates, **fields):
    table = Library()
    table.do("add", statblock=STAT_BLOCKS[creature], templates=templates, **fields)
    return table, next(table.fight.in_order())


@pytest.mark.parametrize(
    ("creature", "templates", "cr", "xp"),
    [
        ("prowler", ["advanced"], "5", 1600),
        ("prowler", ["advanced", "giant"], "6", 2400),
        ("prowler", ["young"], "3", 800),
        ("prowler", ["fiendish"], "5", 1600),
        ("stinger", ["fiendish"], "3", None),
    ],
)
def test_challenge_rating_and_experience_follow(creature, templates, cr, xp):
    _, who = added(creature, *templates)
    assert (who.stats.cr, who.stats.xp) == (cr, xp)


def test_a_young_creature_of_challenge_rating_one_is_a_half():
    assert added("prowler", "young", cr="1")[1].stats.cr == "1/2"


def test_spell_resistance_is_five_over_the_final_challenge_rating():
    assert added("prowler", "celestial", "advanced")[1].stats.sr == 11
    assert added("warden", "celestial")[1].stats.sr == 18


def test_an_animals_intelligence_stays():
    assert added("prowler", "advanced")[1].stats.intelligence == 2
    assert added("raider", "advanced")[1].stats.intelligence == 12


def test_save_dcs_and_single_manoeuvres_follow():
    stinger, mage = added("stinger", "giant")[1].block, added("mage", "advanced")[1].block
    assert (stinger.afflictions[0].dc, stinger.cmb_for[0].figure) == (16, 13)
    assert {each.name: each.dc for each in mage.spell_lists[1].spells}["fireball"] == 19


def test_flat_footed_ac_gains_the_armor_and_not_the_dexterity():
    assert added("prowler", "advanced")[1].stats.flat_footed_ac == 16
    assert added("cutpurse", "young")[1].stats.flat_footed_ac == 13  # It has no hide to lose.


def test_the_name_shows_the_templates_unless_it_was_given_one():
    table, _ = added("prowler", "advanced", count=2)
    table.do("add", statblock=STAT_BLOCKS["prowler"])
    table.do("add", statblock=STAT_BLOCKS["prowler"], name="Tibbs", templates="young")
    table.do("edit", who="Advanced Prowler 1", templates=[])
    table.do("edit", who="Tibbs", templates=["giant"])
    names = {each.name for each in table.fight.in_order()}
    assert names == {"Prowler 2", "Advanced Prowler 2", "Prowler", "Tibbs"}


def test_a_creature_that_is_filed_under_its_family_is_renamed_as_it_is_spoken():
    table = Library()
    table.do("add", statblock=STAT_BLOCKS["prowler"].replace("Prowler", "Rat, Dire"))
    table.do("edit", who="Dire rat", templates="giant")
    assert table["Giant Dire rat"].templates == ("giant",)


def test_players_are_not_told_that_a_creature_is_advanced():
    table, first = added("prowler", "advanced", count=2)
    table.begin()
    table.do("edit", who=first.id, templates=[])
    assert table.told(gm=False) == []
    table.do("add", statblock=STAT_BLOCKS["prowler"], templates=["advanced", "giant"])
    seen_as = {each.public_name for each in table.fight.in_order()}
    assert seen_as == {"Prowler 1", "Prowler 2", "Giant Prowler"}


@pytest.mark.parametrize("template", TEMPLATES)
@pytest.mark.parametrize("creature", ["raider", "husk", "stinger"])
def test_taking_a_template_off_leaves_no_trace(creature, template):
    table, plain = added(creature)
    table.do("edit", who=plain.id, templates=[template])
    assert table[plain.id].stats != plain.stats
    table.do("edit", who=plain.id, templates=[])
    assert (table[plain.id], table[plain.id].block) == (plain, plain.block)


def test_nothing_is_both_celestial_and_fiendish():
    with pytest.raises(ValidationError, match="not both"):
        added("prowler", "celestial", "fiendish")


def test_the_sheet_that_is_shown_has_the_new_figures():
    sheet = templated_sheet(one_pasted(STAT_BLOCKS["stinger"]), ["giant"])
    sections = {each.title: each.text for each in sheet.sections}
    assert (sheet.name, sheet.size, sheet.hit_dice) == ("Giant Stinger", "large", "4d8+20")
    assert sections["AC"] == "15 (+7 natural, -1 Dex, -1 size)"
    assert sections["CMB"] == "+9 (+13 grapple)"
    assert "Poison DC 16" in sections["With templates"]

"""Where a creature's own lines depart from what usually happens."""

import pytest

from combat.bestiary.notation.conditional_bonuses import conditional_bonuses
from combat.bestiary.sheet import Section, Sheet
from combat.bestiary.stat_block import read_stat_block
from combat.rules.modifiers.numbers import Modifiers
from combat.screens.class_dialogs import printed_shapes
from combat.screens.view_models.log import LogLine, without_repeats
from tests.rules.duel import asked, attack, block, fight, hp

VAMPIRE = block("slam +5 (3)", "SQ gaseous form, shadowless", "CE Medium undead")


def test_a_vampire_at_0_hp_escapes_and_is_hurt_no_further():
    table = fight(VAMPIRE.replace("Con 16", "Con —"))
    table.do("damage", who="Beast", amount=50)
    assert "Beast escapes in gaseous form." in table.told()
    table.do("damage", who="Beast", amount=50)
    assert (table["Beast"].out, hp(table, "Beast")) == ("fled", 0)


def test_another_mist_dies():
    table = fight(VAMPIRE.replace(", shadowless", ""))
    table.do("damage", who="Beast", amount=50)
    assert table["Beast"].out == "dead"


@pytest.mark.parametrize(
    ("save", "total", "lost"),
    [("Fort. DC 18 half", 17, 8), ("Fort. DC 18 half", 18, 4), ("DC 18 Will negates", 18, 0)],
)
def test_a_save_in_an_attacks_brackets_lessens_its_damage(save, total, lost):
    table = fight(block(f"withering touch +6 (8d1, {save})"))
    attack(table, 15)
    assert (hp(table), asked(table)) == (40, ["save"])
    table.do("answer", prompt=table.fight.prompts[0].id, total=total)
    assert hp(table) == 40 - lost


@pytest.mark.parametrize(
    ("inside", "shapes"),
    [
        ("dire bat or wolf, beast shape ii", {"dire bat", "wolf"}),
        ("2 of the following forms: bat, toad, or wolf; polymorph", {"bat", "toad", "wolf"}),
        ("beast shape ii", set()),
    ],
)
def test_change_shape_names_its_shapes(inside, shapes):
    assert printed_shapes(f"change shape ({inside})") == shapes


def test_a_lost_space_does_not_hide_what_a_bonus_is_against():
    [(_, rule)] = conditional_bonuses(
        "+4 vs. spells and spell-like orsupernatural abilities", "saves"
    )
    assert rule.bonuses[0].only == ("spell or spell-like or supernatural",)
    [(_, rule)] = conditional_bonuses("+2 vs. ordinary cold", "saves")
    assert rule.name == "vs. ordinary cold"


def test_a_note_about_a_line_is_no_ability():
    about = Section(title="About Domains", text="Your touch deals 1d6 damage.")
    assert not read_stat_block(Sheet(name="Zeph", sections=[about])).feature("about domains")


@pytest.mark.parametrize(("ac", "left"), [("", ["increased damage reduction"]), (", -2 rage", [])])
def test_a_rage_power_that_the_figures_count_is_not_left_to_the_table(ac, left):
    sections = [
        Section(title="AC", text=f"12, touch 10, flat-footed 12 (+4 armor{ac})"),
        Section(title="Special Attacks", text="rage powers (increased damage reduction +1)"),
    ]
    sheet = Sheet(name="Fury", classes="human barbarian 11", sections=sections)
    assert read_stat_block(sheet).yours_to_apply("damage") == left


def test_the_log_reminds_once_a_turn_and_tells_a_doubled_effect_once():
    plain, reminder = "Ana takes 3 damage (3).", " Yours to apply: hide."
    reminding = plain + reminder
    hit = LogLine("", 1, "damage", reminding, about="ana", reminder=reminder)
    drained = LogLine("", 1, "effect", "Drained.", about="ana")
    told = [drained, drained, hit, hit, LogLine("", 1, "turn", "Orc’s turn.")] * 2
    kept = [each.text for each in reversed(without_repeats(told))]
    assert kept == ["Orc’s turn.", reminding, plain, "Drained."] * 2


def test_a_card_says_which_score_was_lost():
    table = fight(block("touch +6 (1d1 plus 3 Con damage)"))
    attack(table, 15)
    assert [t.result for each in table.fight.castings for t in each.targets] == ["-3 Con"]


@pytest.mark.parametrize("flat_footed", [12, 16])
def test_uncanny_dodge_keeps_neither_dex_nor_dodge_for_the_stunned(flat_footed):
    """Books print its flat-footed AC with those bonuses, or without."""
    armor = f"AC 16, touch 14, flat-footed {flat_footed} (+3 Dex, +1 dodge, +2 natural)"
    text = block("bite +5 (1)", "Defensive Abilities uncanny dodge").replace("Dex 10", "Dex 16")
    table = fight(text.replace("AC 12, touch 10, flat-footed 12 (+2 natural)", armor))
    table.do("effect", who="Beast", name="Stunned")
    assert Modifiers(table.fight.rules, table["Beast"]).ac.value == 16 - 3 - 1 - 2


@pytest.mark.parametrize(("age", "feet"), [("Adult", 5), ("Old", 10), ("Very Old", 10)])
def test_a_chromatic_dragons_aura_grows_when_it_is_old(age, feet):
    text = (
        "All creatures within 5 feet take 1d6 points of fire damage as its turn begins. "
        "An old dragon's aura extends to 10 feet."
    )
    sections = [Section(title="Aura", text="fire"), Section(title="Fire Aura", text=text)]
    sheet = Sheet(name=f"{age} Red Dragon", type="dragon", sections=sections)
    assert [each.aura for each in read_stat_block(sheet).auras] == [feet]

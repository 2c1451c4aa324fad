import html
import re

from django.template.loader import render_to_string

from combat import access, encounters
from combat.bestiary import adding, shipped
from combat.bestiary.sheet import Sheet
from combat.bestiary.stat_block import read_stat_block
from combat.rules.registry import COMMAND


def draw(sheet, **context):
    return render_to_string("bestiary/statblock.html", {"sheet": sheet, **context})


def rolls(page):
    sent = re.findall(r"data-send='([^']*)'", page)
    return [COMMAND.validate_json(html.unescape(command)) for command in sent]


def test_attacks_damage_saves_and_skills_roll():
    sheet = Sheet(name="Imp", melee="cook's fork +6/-1 (1d4+2)", will=0, skills="Fly +9", stealth=3)
    assert [(each.check, each.dice, each.secret) for each in rolls(draw(sheet, who="x"))] == [
        (None, "1d20+6", False),
        (None, "1d20-1", False),
        (None, "1d4+2", False),
        ("will", None, False),
        (None, "1d20+9", True),
        ("stealth", None, True),
    ]
    assert "<button" not in draw(sheet)


def test_in_a_fight_an_attack_rolls_its_true_bonus_and_adds_nothing():
    sheet, shaken = (Sheet(name="Imp", melee=f"fork {bonus} (1d4)") for bonus in ("+6", "+4"))
    attack, _ = rolls(draw(sheet, who="x", true_block=read_stat_block(shaken)))
    assert (attack.check, attack.dice) == (None, "1d20+4")


def test_the_rules_accept_every_button(encounter):
    gm, sheet = access.gm_viewer(encounter.campaign), shipped.monsters()["shipped-ledger-devil"]
    encounters.submit(encounter.id, adding.add_command(sheet, None), gm)
    buttons = rolls(draw(sheet, who=sheet.name))
    assert len(buttons) == 14
    for command in buttons:
        assert [event.kind for event in encounters.submit(encounter.id, command, gm).events] == [
            "roll"
        ]


def test_an_attack_that_cannot_be_read_stays_as_text_and_says_so():
    page = draw(Sheet(name="Imp", melee="axe +4 (1d8), a withering look"))
    assert re.search("a withering look.*could not be read", page)
    assert "could not be read" not in draw(Sheet(name="Imp", melee="axe +4 (1d8) or club +4 (1d6)"))


def test_all_that_an_attack_does_is_shown():
    page = draw(
        Sheet(name="Imp", melee="2 claws +4 (1d8/19-20/x3 plus 1d6 cold, 1 Con, grab; DC 9)")
    )
    assert "2 claws" in page
    assert "19–20/×3 plus 1d6 cold, 1 Con damage, grab (dc 9)" in page


def test_text_stays_text():
    nasty = "<i>x</i>"
    sheet = Sheet(name=nasty, melee=f"{nasty} +1 (1d4)", sections=[{"title": nasty, "text": nasty}])
    assert nasty not in draw(sheet, who="x", named=True)

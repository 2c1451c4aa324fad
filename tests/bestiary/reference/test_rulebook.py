import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from combat.bestiary import library
from combat.bestiary.readers.formats.prd import read_rules
from combat.bestiary.reference import rulebook
from combat.bestiary.sheet import Sheet
from tests.bestiary.books import RULE_BOOK


@pytest.fixture
def book(gm):
    for _ in range(2):
        rulebook.store(gm.pk, read_rules(RULE_BOOK))


def test_a_spell(gm, book):
    spark = rulebook.find(gm.pk, " SPARK ")
    assert (spark.school, spark.levels) == ("evocation", {"wizard": 1, "cleric": 2})
    assert (spark.save, spark.spell_resistance, spark.range) == ("Reflex half", "yes", "touch")
    assert (spark.targets, spark.text) == ({"Target": "one oven"}, "A <b>coal glows.")
    assert rulebook.stored(gm.pk).count() == 4
    assert rulebook.find(gm.pk + 1, "spark") is None


def test_a_mass_spell_takes_what_it_does_not_print_from_the_plain_one(gm, book):
    mass = rulebook.find(gm.pk, "mass spark")
    assert (mass.name, mass.range, mass.save) == ("Spark, Mass", "close", "Reflex half")
    assert [base.name for base in mass.bases] == ["Spark"]


@pytest.mark.parametrize(
    ("text", "filters", "names"),
    [
        ("spa", {}, ["Spark", "Spark, Mass"]),
        ("spark mass", {}, ["Spark, Mass"]),
        ("sprak", {}, ["Spark"]),
        ("", {"caster": "cleric"}, ["Spark"]),
        ("", {"caster": "wizard", "level": 5}, ["Spark, Mass"]),
        ("", {"caster": "wizard", "level": 2}, []),
        ("", {"kind": "feat"}, ["Oven Focus"]),
        ("%\0", {}, []),
    ],
)
def test_search(gm, book, text, filters, names):
    assert [each.name for each in rulebook.search(gm.pk, text, **filters)] == names


def test_the_page_searches_and_shows(gm_client, book):
    found = gm_client.get(reverse("rules"), {"text": "mass"}, HTTP_HX_REQUEST="true")
    assertContains(found, "Spark, Mass")
    assertNotContains(found, "Lights an oven.")
    assertContains(gm_client.get(reverse("rule"), {"show": "spark"}), "A &lt;b&gt;coal glows.")
    feat = gm_client.get(reverse("rules"), {"kind": "feat", "show": "oven focus"})
    assertContains(feat, "Benefit: Bread never burns.")


def test_before_the_download_the_page_points_to_it(gm_client):
    assertContains(gm_client.get(reverse("rules")), "the download of the Pathfinder reference")


def test_a_rule_book_can_be_uploaded(gm, gm_client):
    page = gm_client.post(reverse("import"), {"uploads": SimpleUploadedFile("rules.db", RULE_BOOK)})
    gm_client.post(reverse("import_keep", args=[page.context["preview"].id]))
    assert rulebook.find(gm.pk, "grab", "rule").text == "It holds the loaf."


def test_names_in_a_stat_block_open_their_text(gm, gm_client, book):
    sections = {
        "Feats": "Oven\nFocus (<rye>), Unknown Feat",
        "Spells Known": "(CL 9th) 5th (1/day)-mass spark 1st (2/day)—quickened sparkD",
        "Lore": "They grab at a spark.",
    }
    sheet = Sheet(
        name="Baker",
        melee="mitt +1 (1d4 plus grab)",
        sections=[{"title": title, "text": text} for title, text in sections.items()],
    )
    page = gm_client.get(reverse("creature", args=[library.add(gm.pk, sheet)])).text
    buttons = re.findall(r'class="rule-name" popovertarget="([^"]*)">([^<]*)', page)
    assert [name for _, name in buttons] == ["grab", "Oven\nFocus", "mass spark", "spark"]
    assert all(f'id="{target}"' in page for target, _ in buttons)
    assert "<rye>" not in page

import pytest
from django.urls import reverse

from combat import encounters
from combat.models import Encounter


@pytest.fixture
def fought(fight):
    fight.send("add", name="<b>*Imp*</b>", hp=6, total=1, cr="1/2", hidden=True)
    fight.begin()
    fight.send("damage", who="Orc", amount=5)
    fight.send("next")
    fight.send("damage", who="Ana", amount=10)
    fight.send("damage", who="Ana", amount=3)
    fight.send("undo")
    fight.send("next")
    fight.send("next")
    fight.send("damage", who="Orc", amount=8)
    fight.send("remove", who="Orc")
    return fight


def test_the_recap_counts_what_stood_and_those_who_were_removed(fought, gm_client):
    fought.send("end")
    page = gm_client.get(reverse("recap", args=[fought.id]))
    recap = page.context["recap"]
    assert {each.name: (each.dealt, each.taken) for each in recap.tallies} == {
        "Ana": (13, 10),
        "Orc": (10, 13),
        "<b>*Imp*</b>": (0, 0),
    }
    assert (recap.rounds, page.context["form"].total) == ([1, 2], 400)
    assert dict(recap.courses) == {"party": [100, 50, 50], "enemy": [100, 69, 38]}


def test_bleed_is_counted_once_when_a_turn_is_put_back(fight, gm_client):
    fight.begin()
    fight.send("effect", who="Orc", name="Bleed", bleed=2)
    fight.send("add", name="Imp", total=1, hp=9, hidden=True)
    fight.send("delay", who="Ana")
    fight.send("damage", who="Imp", amount=3)
    fight.send("resume", who="Ana", when="now")
    fight.send("next")
    recap = gm_client.get(reverse("recap", args=[fight.id])).context["recap"]
    assert {each.name: each.taken for each in recap.tallies} == {"Ana": 0, "Orc": 2, "Imp": 3}


def test_the_log_downloads_with_names_as_text_and_secrets_only_for_the_gm(fought, gm_client):
    whole = gm_client.get(reverse("log", args=[fought.id]))
    assert whole["Content-Disposition"] == 'attachment; filename="ambush.md"'
    assert "## Round 2" in whole.text
    assert r"\<b\>\*Imp\*\</b\>" in whole.text
    shared = gm_client.get(reverse("log", args=[fought.id]), {"for": "players"}).text
    assert "Ana" in shared
    assert "Imp" not in shared


def test_an_unfinished_fight_prints_with_its_effects_in_words(fight, gm_client):
    fight.begin()
    fight.send("effect", who="Orc", name="Hex", rounds=2)
    page = gm_client.get(reverse("sheet", args=[fight.id])).text
    assert "Round 1: Ana acts" in page
    assert "round 2" in page.partition("Hex")[2]


def test_hits_and_criticals_are_counted_as_the_gm_left_them(fight, gm_client):
    fight.send("add", statblock="Imp CR 1\nInit +0\nAC 12\nhp 9\nMelee 3 claws +4 (1)", total=99)
    fight.send("edit", who="Orc", ac=15)
    fight.begin()
    rolls = [{"die": 20, "confirm": 20}, {"die": 15}, {"die": 2}]
    fight.send("attack", who="Imp", target="Orc", full=True, rolls=rolls)

    def counted():
        recap = gm_client.get(reverse("recap", args=[fight.id])).context["recap"]
        [imp] = (each for each in recap.tallies if each.name == "Imp")
        return imp.swings, imp.hits, imp.criticals, imp.dealt

    assert counted() == (3, 2, 1, 3)
    [attack] = encounters.read(Encounter.objects.get(id=fight.id)).attacks
    fight.send("revise", attack=attack.id, verdict="miss")
    assert counted() == (3, 1, 0, 1)


def test_a_spell_is_counted_once_however_many_it_reaches(fight, gm_client):
    fight.begin()
    fight.send("spell", who="Ana", name="bless", targets=["Ana", "Orc"], overrule=True)
    recap = gm_client.get(reverse("recap", args=[fight.id])).context["recap"]
    assert {each.name: each.spells for each in recap.tallies} == {"Ana": 1, "Orc": 0}

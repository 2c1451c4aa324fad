import pytest
from django.urls import reverse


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
    recap = gm_client.get(reverse("recap", args=[fought.id])).context["recap"]
    assert {each.name: (each.dealt, each.taken) for each in recap.tallies} == {
        "Ana": (13, 10),
        "Orc": (10, 13),
        "<b>*Imp*</b>": (0, 0),
    }
    assert (recap.rounds, recap.xp) == ([1, 2], 400)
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

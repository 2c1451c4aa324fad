import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from combat.bestiary import library
from combat.bestiary.sheet import Sheet

NIX = Sheet(name="Nix <b>", cr="2", hp=11, type="fey")


@pytest.fixture
def reference(gm):
    return library.add(gm.pk, NIX)


def names(gm):
    return sorted(library.creatures(gm.pk).values_list("name", flat=True))


def test_searching_answers_with_the_list_alone(gm_client, reference):
    found = gm_client.get(reverse("bestiary"), {"q": "nxi", "type": "fey"}, HTTP_HX_REQUEST="true")
    assertContains(found, "Nix &lt;b&gt;")
    assertNotContains(found, "Goblin")
    assertNotContains(found, "<html")


def test_writing_editing_and_deleting(gm, gm_client):
    shown = gm_client.post(reverse("creature_new"), {"name": "Imp", "hp": "7"}, follow=True)
    reference = shown.context["reference"]
    gm_client.post(reverse("creature_edit", args=[reference]), {"name": "Imp", "hp": "9"})
    assert library.find(gm.pk, reference) == Sheet(name="Imp", hp=9)
    gm_client.post(reverse("creature_delete", args=[reference]))
    assert names(gm) == []


def test_a_mistake_in_the_editor_loses_nothing(gm, gm_client):
    page = gm_client.post(reverse("creature_new"), {"name": "Imp", "cr": "half", "dr": "5/magic"})
    assertContains(page, "Write it like 3 or 1/2.")
    assertContains(page, 'value="5/magic"')
    assert names(gm) == []


def test_a_shipped_monster_is_copied_and_never_changed(gm, gm_client):
    edit, copy, delete = (
        reverse(f"creature_{action}", args=["shipped-fen-troll"])
        for action in ("edit", "copy", "delete")
    )
    assertRedirects(gm_client.post(edit, {"name": "Changed"}), copy)
    assert gm_client.post(delete).status_code == 404
    assertContains(gm_client.get(copy), 'value="Fen Troll (copy)"')
    gm_client.post(copy, {"name": "Old Troll"})
    assert names(gm) == ["Old Troll"]


def test_deleting_what_a_search_finds(gm, gm_client, reference):
    library.store(gm.pk, [Sheet(name="Goblin A"), Sheet(name="Goblin B")])
    url = reverse("creatures_delete", query={"q": "goblin"})
    assertContains(gm_client.post(url, {"count": 1}, follow=True), "nothing was deleted")
    gm_client.post(url, {"count": 2})
    assert names(gm) == [NIX.name]


def test_queries_do_not_grow_with_the_bestiary(gm, gm_client, encounter, reference):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            for url in reverse("bestiary"), reverse("builder", args=[encounter.id]):
                assert gm_client.get(url).status_code == 200
        return len(captured)

    queries()  # The first visit reads the stat blocks of those in the fight.
    library.add(gm.pk, Sheet(name="Imp"))
    few = queries()
    library.store(gm.pk, [Sheet(name=f"Imp {number}") for number in range(100)])
    assert queries() == few


def test_saving_a_creature_keeps_the_search(gm, gm_client):
    reference = library.add(gm.pk, Sheet(name="Imp"))
    shown = gm_client.get(reverse("creature", args=[reference]), {"q": "im"})
    edit = reverse("creature_edit", args=[reference], query={"q": "im"})
    assertContains(shown, edit)

    saved = gm_client.post(edit, {"name": "Imp", "hp": "9"})
    assert saved.url == reverse("bestiary", query={"q": "im", "show": reference})

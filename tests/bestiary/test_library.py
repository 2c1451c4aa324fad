from combat.bestiary import library
from combat.bestiary.sheet import Sheet


def test_storing_again_makes_no_duplicates(gm):
    sheets = [Sheet(name=f"Imp {number}") for number in range(library.BATCH + 1)]
    assert library.store(gm.pk, sheets * 2) == len(sheets)
    elsewhere = [sheet.model_copy(update={"source": "Another file"}) for sheet in sheets]
    assert library.store(gm.pk, elsewhere) == 0


def test_different_creatures_of_one_name_both_survive(gm):
    assert library.store(gm.pk, [Sheet(name="Imp", hp=3), Sheet(name="Imp", hp=30)]) == 2


def test_an_import_leaves_an_edit_alone(gm):
    edited = library.add(gm.pk, Sheet(name="Imp", hp=3))
    library.change(gm.pk, edited, Sheet(name="Imp", hp=9))
    original = library.add(gm.pk, Sheet(name="Imp", hp=3))
    assert (library.find(gm.pk, edited).hp, library.find(gm.pk, original).hp) == (9, 3)


def test_a_creature_deleted_and_imported_again_keeps_its_reference(gm):
    reference = library.add(gm.pk, Sheet(name="Imp"))
    library.delete(gm.pk, [reference])
    assert library.find(gm.pk, reference) is None
    assert library.add(gm.pk, Sheet(name="Imp")) == reference


def test_restoring_keeps_both_versions_of_a_changed_creature(gm):
    reference = library.add(gm.pk, Sheet(name="Imp", hp=9))
    exported = {reference: Sheet(name="Imp", hp=3), "theirs": Sheet(name="Nix")}
    assert library.restore(gm.pk, exported) == 2
    assert library.restore(gm.pk, exported) == 0
    assert library.find(gm.pk, reference).hp == 9
    assert library.find(gm.pk, "theirs").name == "Nix"

import pytest

from combat.bestiary.difficulty import XP, assess, award, party_level, rating


@pytest.mark.parametrize(
    ("cr", "xp"),
    [("1/3", 135), ("1", 400), ("2", 600), ("7", 3_200), ("20", 307_200), ("25", 1_638_400)],
)
def test_the_award_for_a_cr(cr, xp):
    assert award(cr) == xp


def test_a_sheets_own_figure_wins():
    assert (award("1", 0), award(None, 70), award(None), award("99")) == (0, 70, None, None)


def test_an_award_rates_as_its_own_cr():
    assert [rating(xp) for xp in XP.values()] == list(XP)
    assert rating(0) is None


@pytest.mark.parametrize(("count", "cr"), [(2, "5"), (3, "6"), (4, "7"), (6, "8"), (16, "11")])
def test_several_of_one_cr(count, cr):
    assert rating(count * award("3")) == cr


@pytest.mark.parametrize(
    ("levels", "level"),
    [([4, 4, 5, 5], 5), ([4] * 6, 5), ([4] * 3, 3), ([2, None, None, None], 2), ([None], None)],
)
def test_party_level(levels, level):
    assert party_level(levels) == level


@pytest.mark.parametrize(
    ("cr", "levels", "grade"),
    [
        ("1", [5] * 4, "Trivial"),
        ("4", [5] * 4, "Easy"),
        ("5", [5] * 4, "Average"),
        ("6", [5] * 4, "Challenging"),
        ("7", [5] * 4, "Hard"),
        ("8", [5] * 4, "Epic"),
        ("20", [5] * 4, "Beyond epic"),
        ("1/2", [1] * 4, "Easy"),
        ("1/2", [1] * 3, "Average"),
        ("5", [], None),
    ],
)
def test_grade(cr, levels, grade):
    assert assess([award(cr)], levels).grade == grade


def test_creatures_without_a_rating_are_counted_apart():
    difficulty = assess([400, None, None], [1])
    assert (difficulty.xp, difficulty.unrated) == (400, 2)

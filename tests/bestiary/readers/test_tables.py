import csv
import io

import pytest

from combat.bestiary.readers import read
from combat.bestiary.sheet import Sheet
from tests.bestiary.readers.made_up import PARTY_CSV, workbook

ROWS = list(csv.reader(PARTY_CSV.splitlines()))
PARTY = [
    Sheet(
        name="Maëlle", level=5, modifier=7, dex=17, hp=38, ac=19, flat_footed_ac=15, size="medium"
    ),
    Sheet(
        name="Tock, the Elder", level=4, modifier=-1, dex=8, hp=31, ac=11, flat_footed_ac=11,
        size="small",
    ),
]  # fmt: skip


def saved(rows, delimiter=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode(encoding)


FILES = {
    "commas": saved(ROWS),
    "semicolons from Windows": saved(ROWS, ";", "cp1252"),
    "Unicode text from Excel": saved(ROWS, "\t", "utf-16"),
    "a title and empty rows": saved([["Our party"], [], ROWS[0], [""] * 9, *ROWS[1:]]),
    "capitals": saved([[cell.upper() for cell in ROWS[0]], *ROWS[1:]]),
    "another column order": saved([row[::-1] for row in ROWS]),
    "headings repeated": saved([*ROWS[:2], ROWS[0], ROWS[2]]),
    "a column for each character": saved(zip(*ROWS, strict=True)),
    "Markdown": "\n".join(
        f"| {' | '.join(row)} |" for row in [ROWS[0], ["---"] * 9, *ROWS[1:]]
    ).encode(),
    "XLSX": workbook([[float(c) if c[-1:].isdigit() else c for c in row] for row in ROWS]),
}


@pytest.mark.parametrize("data", FILES.values(), ids=FILES)
def test_a_party_reads_the_same_however_it_was_saved(data):
    reading = read(data)
    assert (reading.sheets, reading.problems) == (PARTY, [])


def test_a_list_without_headings_is_names_and_modifiers():
    reading = read(b"ash, -3, 0\nbirch, 2, 0")

    assert [(each.name, each.modifier) for each in reading.sheets] == [("ash", -3), ("birch", 2)]
    assert "read as its initiative modifier" in reading.problems[0]
    assert reading.problems[1] == "Not read, and kept as text: column 3."


def test_a_list_of_names():
    assert read(b"Name\nAsh\nBirch").sheets == [Sheet(name="Ash"), Sheet(name="Birch")]


def test_the_most_exact_heading_wins_and_the_others_are_named():
    reading = read(b"Player,Name,HP,Max HP,Snack\nSam,Ash,4,20,figs")

    kept = {"title": "Not read", "text": "Player: Sam\nHP: 4\nSnack: figs"}
    assert reading.sheets == [Sheet(name="Ash", hp=20, sections=[kept])]
    assert reading.problems == ["Not read, and kept as text: Player, HP, Snack."]


def test_rows_that_are_not_creatures_are_named():
    reading = read(b"Name,HP\nAsh,4\nBirch,the,5\n,6\nSee the notes\nTotal,15")

    assert reading.sheets == [Sheet(name="Ash", hp=4)]
    assert [problem[:5] for problem in reading.problems] == ["Row 3", "Row 4", "Row 5", "Row 6"]


@pytest.mark.parametrize(
    ("heading", "cell", "field", "value"),
    [
        ("CR", "0.33", "cr", "1/3"),
        ("CR", "½", "cr", "1/2"),
        ("CR", "0,25", "cr", "1/4"),
        ("CR", "0", "cr", "0"),
        ("CR", "10/MR 4", "cr", "10"),
        ("XP", "1.600", "xp", 1600),
        ("HP", "1,200", "hp", 1200),
        ("HP", "12.0", "hp", 12),
        ("HP", "n/a", "hp", None),
        ("Init", "'+3", "modifier", 3),
        ("Init", "– 2", "modifier", -2),
        ("Speed (ft)", "30", "speed", 30),
        ("Speed", "0 ft., fly 50 ft.", "speed", 50),
        ("Space", "2½ ft.", "space", 2.5),
        ("Size", "L", "size", "large"),
        ("Con", "—", "no_con", True),
    ],
)
def test_ways_to_write_a_value(heading, cell, field, value):
    reading = read(saved([["Name", "AC", heading], ["Ash", "10", cell]]))
    assert (getattr(reading.sheets[0], field), reading.problems) == (value, [])


@pytest.mark.parametrize(
    ("heading", "cell", "why"),
    [
        ("HP", "31/38", "not a whole number"),
        ("HP", "4-7", "not a whole number"),
        ("HP", "12.5", "not a whole number"),
        ("HP", "#REF!", "not a whole number"),
        ("Init", "1-", "not a whole number"),
        ("Dex", "+3", "a modifier, not a score"),
        ("CR", "2-Jan", "is a date"),
        ("CR", "1/2/2024", "is a date"),
        ("CR", "2.5", "not a challenge rating"),
        ("Speed", "9 m", "not in feet"),
        ("Size", "roomy", "not a size"),
    ],
)
def test_a_doubtful_value_is_reported_and_never_guessed(heading, cell, why):
    reading = read(saved([["Name", "AC", heading], ["Ash", "10", cell]]))

    assert reading.sheets[0].model_copy(update={"movement": None}) == Sheet(name="Ash", ac=10)
    [problem] = reading.problems
    assert why in problem
    assert cell in problem

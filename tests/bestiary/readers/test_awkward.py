"""Made-up files in shapes that are easy to misread, and others of each kind."""

import json
from pathlib import Path

import pytest
import yaml

from combat.bestiary.readers import Unreadable, read
from combat.bestiary.stat_block import read_stat_block
from tests.bestiary.readers.made_up import BOG_LURKER, FIVE_E_TEXT, WISP, only

FOLDER = Path(__file__).parent / "awkward"


def text_of(name):
    return (FOLDER / name).read_text("utf-8")


def sheets(text):
    return read(text.encode()).sheets


def brief(sheet):
    return sheet.name, sheet.cr, sheet.modifier, sheet.hp, sheet.ac, sheet.touch


HOUNDS = [("Cinder Hound", "5", 5, 85, 16, None), ("Frost Hound", "2", 1, 44, 13, None)]
DOGS = [("Mire Dog", None, 2, 13, 14, 12), ("Great Mire Dog", None, 1, 51, 16, 10)]
WIGHT = ("Reed Wight", "3", 3, 26, 16, 13)
FILES = {
    "5e-2024-two-blocks.txt": HOUNDS,
    "srd35-two-columns.txt": DOGS,
    "srd35-attack-cr-dr.txt": [("Slate Lurker", "3", 1, 32, 17, 11)],
    "markdown-with-html-table.md": [("Slate Lurker", None, 1, 32, 17, 11)],
    "html-fragment-td.html": [("Quay Guard", "1", 1, 15, 16, 11)],
    "homebrewery-v3.md": [("Reed Stalker", "1", 3, 33, 14, None)],
    "front-matter-nested.md": [WIGHT],
    "flat-yaml.yaml": [WIGHT],
    "mythic-no-spaces.txt": [("Salt Titan", "24", 14, 520, 41, 12)],
    "ac-in-prose-above.txt": [("Drover", "1/2", 0, 9, 10, 10)],
    "fight-club.xml": [("Reed Warden", "3", 4, 52, 17, None)],
    "sheet-no-init-column.csv": [("Fen Runner", "2", 6, 19, 14, 12)],
    "short-block.txt": [
        ("Mud Hound", "1", 2, 13, 14, 12),
        ("Reed Rats", "1/3", None, 6, None, None),
        ("Bog Elder", "2", 0, 22, 13, 10),
    ],
    "stray-quote.csv": [
        (name, None, None, 10 + at, 15 + at, None)
        for at, name in enumerate(["Ana", "Bo", "Cy", "Di"])
    ],
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("name", FILES)
def test_each_file_gives_its_creatures(name, line_end):
    assert list(map(brief, sheets(text_of(name).replace("\n", line_end)))) == FILES[name]


@pytest.mark.parametrize(
    ("name", "format_name"),
    [
        ("pf2e-text.txt", "Second Edition"),
        ("pathbuilder.json", "Pathbuilder"),
        ("foundry-actor.json", "Foundry"),
    ],
)
def test_a_format_that_is_not_read_is_named(name, format_name):
    with pytest.raises(Unreadable, match=f"{format_name}.* instead"):
        sheets(text_of(name))


@pytest.mark.parametrize("under", ["Speed 30 ft.", "Ranged rock +1 (1d4)", "Space 10 ft."])
@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("DR 5/slashing", "dr", "5/slashing"),
        ("Immune fire", "immunities", "fire"),
        ("Resist cold 10", "resistances", "cold 10"),
        ("Weaknesses vulnerable to fire", "weaknesses", "vulnerable to fire"),
    ],
)
def test_a_heading_does_not_join_the_last_defence(line, field, value, under):
    text = text_of("herolab-rules-dr.txt").replace("DR 5/slashing", line)
    reading = read(text.replace("Speed 30 ft.", under).encode())
    assert (getattr(reading.sheets[0], field), reading.problems) == (value, [])


def test_scores_beside_negative_modifiers():
    [hound] = sheets(text_of("5e-2024-negative-scores.txt"))
    assert (hound.strength, hound.intelligence, hound.charisma, hound.xp) == (18, 6, 8, 1800)
    assert ("Saving Throws", "Str +7, Con +6") in [(s.title, s.text) for s in hound.sections]


def test_blocks_whose_cr_comes_last_need_no_blank_line_between_them():
    text = text_of("5e-2024-two-blocks.txt").replace("\n\n", "\n")
    assert list(map(brief, sheets(text))) == HOUNDS
    editions = [text, BOG_LURKER, text_of("srd35-attack-cr-dr.txt"), FIVE_E_TEXT, WISP]
    assert sheets("\n".join(editions)) == [sheet for each in editions for sheet in sheets(each)]


def test_a_2024_block_in_markdown():
    scores = "\n".join(
        f"| {name} | 8 | -1 | -1 |" for name in ("Str", "Dex", "Con", "Int", "Wis", "Cha")
    )
    reading = read(
        f"## Imp\n*Medium or Small Fey, Neutral*\n- **AC** 12\n- **HP** 9\n- **Speed** 30 ft.\n"
        f"|STAT|SCORE|MOD|SAVE|\n|---|---|---|---|\n{scores}\n- **CR** 1 (XP 200)\n### Actions\n"
        "***Dart.*** *Melee or Ranged Attack Roll:* +4, reach 5 ft. *Hit:* 3 (1d4 + 1) Piercing "
        "damage, plus 2 (1d4) Poison damage if the roll had Advantage.".encode()
    )
    [imp] = reading.sheets
    assert (imp.name, imp.charisma, imp.movement, reading.problems) == ("Imp", 8, "30 ft.", [])
    assert imp.melee == imp.ranged == "Dart +4 (1d4+1 Piercing)"


def rows_of_dogs():
    return [line.split("\t") for line in text_of("srd35-two-columns.txt").splitlines()[2:]]


@pytest.mark.parametrize(
    "row",
    [
        lambda cells: f"| {' | '.join(cells)} |\n",
        lambda cells: "<tr>\n" + "".join(f"  <td>{cell}</td>\n" for cell in cells) + "</tr>\n",
        lambda cells: "    ".join(cells) + "\n",
    ],
    ids=["Markdown", "HTML", "spaces"],
)
def test_columns_in_other_kinds_of_table(row):
    assert list(map(brief, sheets("".join(map(row, rows_of_dogs()))))) == DOGS


def test_columns_that_have_run_together_are_reported():
    reading = read(text_of("srd35-two-columns.txt").replace("\t", " ").encode())
    assert any("side by side" in problem for problem in reading.problems)


def test_a_third_edition_block_has_its_full_attack_and_its_defences_among_its_qualities():
    qualities = (
        "DR 5/magic, immunity to acid, cold, and sleep, low-light vision, fast healing 2, "
        "resistance to electricity 10 and sonic 5, spell resistance 14, vulnerability to fire"
    )
    text = text_of("srd35-attack-cr-dr.txt").replace("Damage reduction 5/magic", qualities)
    [lurker] = sheets(text.replace("(1d4+1)", "(1d4+1); or rock +6 ranged (1d8+3)"))

    attacks = read_stat_block(lurker).attacks
    assert [(each.count, each.bonuses, each.damage, each.ranged) for each in attacks] == [
        (2, (8,), "1d6+3", False),
        (1, (3,), "1d4+1", False),
        (1, (6,), "1d8+3", True),
    ]
    stats = lurker.stats()
    assert [str(each) for each in (*stats.dr, *stats.resistances)] == [
        "DR 5/magic", "resist electricity 10", "resist sonic 5",
    ]  # fmt: skip
    assert (stats.immunities, stats.vulnerabilities) == (("acid", "cold", "sleep"), ("fire",))
    assert (stats.sr, stats.fast_healing) == (14, 2)


DATABASE_EXTRAS = """\
DR:
- amount: 5
  weakness: silver
resistances:
  cold: 10
attacks:
  melee:
  - - text: 2 claws +5 (1d4+1)
  - - text: reed +4 (1d6)
spell_like_abilities:
  entries:
  - {name: fog cloud, source: default, freq: 1/day, DC: 13}
  sources:
  - {name: default, CL: 4}
"""


@pytest.mark.parametrize("as_json", [False, True])
def test_the_monster_database(as_json):
    entry = text_of("front-matter-nested.md").strip("-\n") + "\n" + DATABASE_EXTRAS
    note = f"---\n{entry}---\n\n# Reed Wight\n**AC** 16\n**hp** 26"
    [wight] = sheets(json.dumps({"a page": yaml.safe_load(entry)}) if as_json else note)

    expected = {
        "name": "Reed Wight", "dex": 16, "flat_footed_ac": 13, "dr": "5/silver",
        "resistances": "cold 10", "melee": "2 claws +5 (1d4+1) or reed +4 (1d6)",
    }  # fmt: skip
    assert only(wight, expected) == expected
    assert wight.sections[-1].text == "(CL 4)\n1/day—fog cloud (DC 13)"


@pytest.mark.parametrize(
    "text",
    [
        "```yaml\nname: Rat\nac: 15\nhp: 6\n\nname: Bat\nac: 16\nhp: 2\n```",
        "---\nname: Rat\nac: 15\nhp: 6\n---\nname: Bat\nac: 16\nhp: 2",
        "- name: Rat\n  ac: 15\n  hp: 6\n- name: Bat\n  ac: {value: 16, touch: 16}\n  hp: 2",
    ],
)
def test_several_creatures_in_yaml(text):
    found = [(sheet.name, sheet.ac, sheet.hp) for sheet in sheets(text)]
    assert found == [("Rat", 15, 6), ("Bat", 16, 2)]


def test_initiative_from_a_feat_is_said():
    [problem] = read(text_of("sheet-no-init-column.csv").encode()).problems
    assert "+6, from Dex and Improved Initiative" in problem


def test_a_cell_may_still_hold_several_lines():
    [ana, bo] = sheets('Name,HP,Notes\nAna,10,"quiet,\nshy, and kind"\nBo,11,')
    assert (ana.sections[0].text, bo.hp) == ("quiet,\nshy, and kind", 11)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (WISP.replace("OFFENSE", "DR 5/magic\nWax Points 3/day\nOFFENSE"), "Wax Points 3/day"),
        (WISP.replace("Will +0", "Will +0 and see below"), "and see below"),
        (f"Room 12\n\n{WISP}", "Room 12"),
        ("name: Wisp\nhp: 5\nac: 14\nwax: 3", "wax: 3"),
        ('{"name": "Wisp", "hp": 5, "wax": 3}', "wax: 3"),
    ],
)
def test_text_that_no_field_took_is_kept_and_listed(text, left):
    reading = read(text.encode())

    [wisp], [problem] = reading.sheets, reading.problems
    assert (wisp.sections[-1].title, wisp.sections[-1].text) == ("Not read", left)
    assert left in problem
    assert wisp.dr in (None, "5/magic")


@pytest.mark.parametrize(
    "above", ["Statistics", "Senses scent", "title2: Wisp", "It drips as it drifts along the hall."]
)
def test_a_label_or_a_sentence_is_not_a_name(above):
    reading = read(f"{above}\n{WISP.partition('XP 135')[2].lstrip()}".encode())

    assert [sheet.name for sheet in reading.sheets] == ["Unnamed creature"]
    assert "no name" in reading.problems[0]


def test_a_name_is_found_above_a_description():
    text = WISP.replace("CR 1/3", "It drips as it drifts along the hall.")
    assert sheets(text)[0].name == "Tallow Wisp"


def test_a_familys_heading_is_left_out():
    heading = "<Monster><Name>Wisps</Name><Type>construct</Type></Monster>"
    wisp = "<Monster><Name>Wisp</Name><AC>14</AC><HP>5</HP></Monster>"
    reading = read(f"<ArrayOfMonster>{heading}{wisp}</ArrayOfMonster>".encode())

    assert [sheet.name for sheet in reading.sheets] == ["Wisp"]
    assert reading.problems == ["Wisps has no AC and no hit points, and was left out."]

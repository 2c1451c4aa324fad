"""Checks on real files, whose licences keep them out of this repository.

SIXSECONDS_SAMPLES names the folder that holds them.
"""

import json
import os
import re
import textwrap
from pathlib import Path

import pytest

from combat.bestiary.notation import plain_minus
from combat.bestiary.readers import read
from combat.bestiary.readers.formats.prd import licence
from tests.bestiary.readers.made_up import only

SAMPLES = Path(os.environ.get("SIXSECONDS_SAMPLES", ""))
pytestmark = pytest.mark.skipif(not SAMPLES.name, reason="SIXSECONDS_SAMPLES is not set")


@pytest.mark.parametrize(
    ("path", "name", "numbers"),
    [
        ("prd/book-b1.db", "Goblin", (6, 6, 16, 13, 14)),
        ("prd/book-b1.db", "Ogre", (-1, 30, 17, 8, 17, 10, 10)),
        ("prd/book-b1.db", "Troll", (2, 63, 16, 11, 14, 10, 10, 5)),
        ("combat-manager/BestiaryShort.xml", "Goblin", (6, 6, 16, 13, 14)),
        ("combat-manager/BestiaryShort.xml", "Ogre", (-1, 30, 17, 8, 17, 10, 10)),
        ("combat-manager/BestiaryShort.xml", "Troll", (2, 63, 16, 11, 14, 10, 10, 5)),
        ("statblocks/d20pfsrd-rune-guardian.txt", "Rune Guardian", (6, 11, 14, 14, 12)),
        (
            "statblocks/d20pfsrd-clockwork-reliquary.txt",
            "Clockwork Reliquary",
            (6, 442, 40, 23, 37),
        ),
        ("statblocks/herolab-1_Zanoki.txt", "Zanoki", (5, 53, 15, 12, 13)),
        ("herolab/Zanoki7.por", "Zanoki", (5, 53, 15, 12, 13)),
        ("herolab/Bronn_Skyfall_L7.xml", "Bronn Skyfall L7", (4, 59, 25, 14, 21)),
        ("herolab/Bronn_Skyfall_L7.xml", "Pony the Warpony", (1, 13, 13, 11, 12)),
        ("pcgen/pf_Cleric.xml", "PFRPG Cleric", (0, 25, 16, 10, 16)),
        ("pcgen/pf_Paladin.xml", "Florian Syrkov", (3, 52, 22, 12, 21)),
        ("improved-initiative/ogl_creatures.json", "Goblin", (2, 7, 15)),
        ("5e/5e-SRD-Monsters.json", "Goblin", (2, 7, 15)),
        ("5e/5e-SRD-Monsters.json", "Aboleth", (-1, 135, 17)),
        ("5e/bestiary-srd.json", "Goblin", (2, 7, 15)),
        ("5e/bestiary-srd.json", "Aboleth", (-1, 135, 17)),
        ("obsidian/goblin.md", "Goblin", (6, 6, 16, 13, 14)),
        ("obsidian/npc-guard.md", "NPC Guard", (-1, 22, 13, 9, 13)),
        ("spreadsheets/party.csv", "Old Marrow", (-1, 31, 11, 9, 11)),
        ("spreadsheets/players-no-header.csv", "george", (-3,)),
    ],
)
def test_known_values(path, name, numbers):
    fields = ("modifier", "hp", "ac", "touch", "flat_footed_ac", "space", "reach", "regeneration")
    expected = dict(zip(fields, numbers, strict=False))

    [sheet] = [each for each in read((SAMPLES / path).read_bytes()).sheets if each.name == name]
    assert only(sheet, expected) == expected


def test_the_whole_reference_document():
    books = {path.name: path.read_bytes() for path in (SAMPLES / "prd").glob("*.db")}

    assert "COPYRIGHT NOTICE" in licence(books.pop("book-ogl.db"))
    assert sum(len(read(book).sheets) for book in books.values()) == 1830 - 33  # family headings


PASTES = {
    "as given": lambda text: text,
    "en dashes and CRLF": lambda text: re.sub(r"-(?=\d)", "–", text).replace("\n", "\r\n"),
    "en dashes from Windows": lambda text: text.replace("-", "–").encode("cp1252", "replace"),
    "minus signs": lambda text: text.replace("—", "-").replace("-", "−"),
    "a narrow column": lambda text: textwrap.fill(text, 40),
    "one line": lambda text: " ".join(text.split()),
}


@pytest.mark.parametrize("paste", PASTES.values(), ids=PASTES)
def test_pasted_stat_blocks(paste):
    for line in (SAMPLES / "statblocks/blocks.jsonl").read_text("utf-8").splitlines():
        block = json.loads(line)
        expected = {"name": block["name"], **block["values"]}
        pasted = paste(block["text"])

        [sheet] = read(pasted if isinstance(pasted, bytes) else pasted.encode()).sheets
        assert {**only(sheet, expected), "name": plain_minus(sheet.name)} == expected

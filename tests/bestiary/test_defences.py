"""A sheet's defences, as they reach a fight."""

from importlib import import_module

import pytest
from django.apps import apps

from combat import access, encounters
from combat.bestiary import library
from combat.bestiary.adding import add_command
from combat.bestiary.models import Creature
from combat.bestiary.readers import read
from combat.bestiary.sheet import Sheet
from combat.rules import storage
from combat.rules.commands.step import find
from combat.rules.roster.adding import Add
from tests.bestiary.readers.test_awkward import FOLDER
from tests.support.rules import Library

MUNDANE = "bludgeoning, piercing, and slashing from nonmagical attacks"


@pytest.mark.parametrize(
    ("printed", "meant"),
    [
        ("20/epic, good, and silver", ["20/epic and good and silver"]),
        ("5/cold iron, good, or silver", ["5/cold iron or good or silver"]),
        ("10/magic and silver, DR 1/—", ["10/magic and silver", "1/—"]),
        ("10/adamantine, evasion", ["10/adamantine"]),
        ("15/adamantine and law", ["15/adamantine and lawful"]),
        ("5/magic slashing or piercing", ["5/magic and slashing or magic and piercing"]),
        ("5/slashing Offense", ["5/slashing"]),
    ],
)
def test_damage_reduction(printed, meant):
    assert [str(each)[3:] for each in Sheet(name="x", dr=printed).stats().dr] == meant


@pytest.mark.parametrize(
    ("given", "field", "meant"),
    [
        ({"immunities": "Lightning, thunder"}, "immunities", ("electricity", "sonic")),
        ({"immunities": "slashing and piercing damage"}, "immunities", ("slashing", "piercing")),
        ({"immunities": "negative energy, force effects"}, "immunities", ("negative", "force")),
        ({"subtypes": "swarm", "size": "fine"}, "immunities", ("weapon damage",)),
        ({"subtypes": "swarm", "size": "tiny"}, "immunities", ()),
        (
            {"weaknesses": "cold, vulnerable to fire and acid"},
            "vulnerabilities",
            ("cold", "fire", "acid"),
        ),
        ({"weaknesses": "vulnerability to magic"}, "vulnerabilities", ()),
        (
            {"regeneration_stopped_by": "good weapons and spells, silver weapons"},
            "regeneration_stopped_by",
            ("good", "silver"),
        ),
    ],
)
def test_words_become_damage_types(given, field, meant):
    assert getattr(Sheet(name="x", **given).stats(), field) == meant


@pytest.mark.parametrize(
    ("given", "entry", "taken"),
    [
        ("herolab-rules-dr.txt", "10 slashing", 10),
        ("herolab-rules-dr.txt", "10 piercing", 5),
        ("dr-three-part.txt", "30 slashing epic", 10),
        ("dr-three-part.txt", "30 slashing epic good silver", 30),
        ("immune-weapon-damage.txt", "10 slashing", 0),
        ("5e-lightning-immunity.txt", "10 lightning", 0),
        ("5e-lightning-immunity.txt", "10 thunder", 0),
        ({"resistances": f"necrotic; {MUNDANE}"}, "9 necrotic", 4),
        ({"resistances": f"necrotic, {MUNDANE}"}, "9 necrotic magic", 4),
        ({"resistances": MUNDANE}, "9 slashing", 4),
        ({"resistances": MUNDANE}, "9 slashing magic", 9),
        ({"immunities": f"{MUNDANE} that aren't silvered"}, "9 weapon", 0),
        ({"immunities": f"{MUNDANE} that aren't silvered"}, "9 piercing silver", 9),
    ],
)
def test_damage_meets_the_defences_that_were_read(given, entry, taken):
    if isinstance(given, str):
        [sheet] = read((FOLDER / given).read_bytes()).sheets
    else:
        sheet = Sheet(name="Wraith", hp=50, **given)
    table = Library()
    table.apply(add_command(sheet, None))
    table.do("hp", who=sheet.name, entry=entry)
    assert table[sheet.name].wounds == taken


def test_resistances_without_their_commas():
    stats = Sheet(name="x", resistances="acid 5 cold and negative energy 10").stats()
    assert [(each.energy, each.amount) for each in stats.resistances] == [
        ("acid", 5), ("cold", 10), ("negative", 10),
    ]  # fmt: skip


def test_stored_creatures_lose_a_stuck_heading_on_upgrade(gm):
    feats = [{"title": "Feats", "text": "Dodge, Total Defense"}]
    right = Sheet(name="Walker", dr="5/slashing", melee="slam +5 (1d6)", sections=feats)
    stuck = {"dr": "5/slashing Offense", "melee": "slam +5 (1d6) Statistics"}
    reference = library.add(gm.pk, right.model_copy(update=stuck))

    import_module("combat.bestiary.migrations.0003_mend_stuck_headings").mend_creatures(apps, None)

    assert library.find(gm.pk, reference) == right
    assert Creature.objects.get().fingerprint == library.fingerprint(right)


def test_so_do_characters_and_prepared_encounters(campaign, encounter):
    campaign.party.update(sheet={"name": "Ana", "immunities": "fire Offense"})
    stuck = {"dr": [{"amount": 5, "bypass": "slashing offense"}], "immunities": ["cold offense"]}
    encounters.submit(encounter.id, Add(name="Walker", **stuck), access.gm_viewer(campaign))

    migration = import_module("combat.migrations.0007_mend_stuck_headings")
    migration.mend_characters(apps, None)
    migration.mend_encounters(apps, None)

    assert campaign.party.first().stat_block.immunities == "fire"
    encounter.refresh_from_db()
    stats = find(storage.load(bytes(encounter.state)), "Walker").stats
    assert (str(*stats.dr), stats.immunities) == ("DR 5/slashing", ("cold",))

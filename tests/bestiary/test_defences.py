"""A sheet's defences, as they reach a fight."""

from importlib import import_module

import pytest
from django.apps import apps

from combat.bestiary import library
from combat.bestiary.models import Creature
from combat.bestiary.sheet import Sheet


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
        ({"immunities": "Lightning, thunder"}, "immunities", ("electricity", "thunder")),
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

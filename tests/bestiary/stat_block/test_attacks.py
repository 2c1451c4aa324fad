import pytest

from combat.bestiary.notation import attack_line, typed_attacks
from combat.bestiary.sheet import Sheet
from combat.bestiary.stat_block import read_stat_block
from combat.rules.model.stat_block.attack import AbilityHarm, ExtraDamage


def block(sections=None, **given):
    listed = [{"title": title, "text": text} for title, text in (sections or {}).items()]
    return read_stat_block(Sheet(name="Ash", sections=listed, **given))


def one(line):
    [[attack]] = typed_attacks(line)
    return attack


def names(routines):
    return [[(attack.count, attack.name) for attack in routine] for routine in routines]


def test_routines_are_parted_by_or():
    line = "mwk net +10/+5 or bite +9 (1d8+4 plus 2d6 cold), sting +4 (1 plus 1d4 acid)"
    [net], [bite, sting] = block(melee=line).routines

    assert (net.name, net.bonuses, net.damage) == ("mwk net", (10, 5), None)
    assert (bite.damage, bite.extras) == ("1d8+4", (ExtraDamage("2d6", "cold"),))
    assert (sting.dice, sting.damage, sting.extras) == ("", "1", (ExtraDamage("1d4", "acid"),))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "2 claws –1 (1d4–1/19–20)",
            {"name": "claws", "swings": (-1, -1), "damage": "1d4-1", "threat": 19, "natural": True},
        ),
        ("2 kukris +6/+6 (1d4)", {"swings": (6, 6), "finessable": True}),
        (
            "flail +1 (heavy) +12/+7 (1d10+4 plus trip/19- 20/ x3)",
            {"bonuses": (12, 7), "threat": 19, "multiplier": 3, "riders": ("trip",)},
        ),
        ("touch +9 (7 negative energy)", {"touch": True, "damage": "7", "types": ("negative",)}),
        ("+1 ghost touch mace +9 (1d8)", {"touch": False, "qualities": ("magic",)}),
        ("+3 holy spear +9 (1d8)", {"qualities": ("magic", "cold iron", "silver", "good")}),
        ("web +5 ranged touch", {"ranged": True, "touch": True, "has_damage": False}),
        ("swarm (2d6 plus poison)", {"bonuses": (), "damage": "2d6", "riders": ("poison",)}),
        ("sap +2 (1d6 nonlethal)", {"nonlethal": True, "types": ("bludgeoning",)}),
        ("bite +2 (1d6 plus 1d4 bleed and grab)", {"bleed": "1d4", "riders": ("bleed", "grab")}),
        ("axe +2 (1d6 plus 2d6 vs. good)", {"extras": (), "notes": ("2d6 vs. good",)}),
        ("axe +2 (1d6+4+1d6 cold)", {"damage": "1d6+4", "extras": (ExtraDamage("1d6", "cold"),)}),
        (
            "touch +4 (1d6 Con drain)",
            {"has_damage": False, "ability_losses": (AbilityHarm("1d6", "con", drain=True),)},
        ),
        ("light crossbow +4 1d8/19-20", {"ranged": True, "crossbow": True, "threat": 19}),
        ("longsword+7 (d8 + 3)", {"name": "longsword", "damage": "1d8+3", "types": ("slashing",)}),
    ],
)
def test_an_attack(line, expected):
    attack = one(line)
    assert {field: getattr(attack, field) for field in expected} == expected


@pytest.mark.parametrize(
    "line",
    [
        "",
        "slam (1d6+2)",
        "4 talons 33 (2d6+13)",
        "bite +5 (1d6 +2",
        "bite +5 (1d0)",
        "bite +5 (1d8+16.5)",
        "bite +5 (1d8/19-2)",
        "99 bites +5 (1d8)",
        "+5 (1d8)",
    ],
)
def test_what_cannot_be_read_is_never_guessed(line):
    assert attack_line(line) == ((), (line,) if line else ())
    with pytest.raises(ValueError, match="could not be read"):
        typed_attacks(line)


@pytest.mark.parametrize(
    ("line", "uses"),
    [
        ("greataxe +9 (1d12+6) or longsword +9 (1d8+4)", ["one and a half", "full"]),
        ("longsword +9 (1d8+4), dagger +9 (1d4+2), bite +4 (3)", ["full", "half", "half"]),
        ("slam +8 (4)", ["one and a half"]),
        ("2 slams +8 (4)", ["full"]),
        ("bite +8 (4), 2 claws +8 (4), tail slap +3 (2)", ["full", "full", "half"]),
        ("bite +8 (1d6+4), 4 tentacles +8 (1d4+4)", ["full", "full"]),
        ("touch +8 (2d6)", ["none"]),
        ("javelin +4 (1d6+4) or sling +4 (1d4+4)", ["thrown", "full"]),
        ("longbow +4 (1d8) or composite longbow +4 (1d8+4)", ["bow", "composite bow"]),
        ("heavy crossbow +4 (1d10)", ["none"]),
    ],
)
def test_how_strength_applies(line, uses):
    assert [attack.strength for attack in block(melee=line, strength=18).attacks] == uses


def test_a_creature_lends_its_qualities_to_its_attacks():
    fiend = block(melee="glaive +9 (1d10) or 2 claws +9 (1d6)", subtypes="evil", dr="5/magic")
    assert [attack.qualities for attack in fiend.attacks] == [("evil",), ("evil", "magic")]


def test_commas_that_a_book_left_out():
    line = "axe +5 (1d8) or2 claws +5 (1d4) bite +5 (1d6) Ranged sling +2 (1d4)"
    assert names(block(melee=line).routines) == [
        [(1, "axe")], [(2, "claws"), (1, "bite")], [(1, "sling")],
    ]  # fmt: skip


def test_a_character_builders_weapons_are_choices():
    line = "Dagger +5 (1d4/19-20/×2), Warhammer +6 (1d8/20/x3)"
    assert names(block(melee=line).routines) == [[(1, "Dagger")], [(1, "Warhammer")]]


def test_a_3_5_line():
    line = "javelin +3 ranged (1d6+3); or 2 claws +8 melee (1d6+3) and bite +3 melee (1d4+1)"
    expected = [[(2, "claws"), (1, "bite")], [(1, "javelin")]]
    assert names(block(melee=line).routines) == expected
    assert names(block({"AC": f"17 (+7 natural) Full Attack: {line}"}).routines) == expected


@pytest.mark.parametrize(
    ("multiattack", "expected"),
    [
        ("It makes three attacks: one with its bite and two with its claws.", [[1, 2], [1]]),
        ("It makes two claw attacks.", [[2], [1], [1]]),
        ("It makes two melee attacks or three ranged attacks.", [[2], [2], [3]]),
        ("It makes as many bite attacks as it has heads.", [[1], [1], [1]]),
    ],
)
def test_5e_multiattack(multiattack, expected):
    found = block(
        {"Multiattack": multiattack, "Bite": "Melee Weapon Attack: +4 to hit."},
        melee="Bite +4 (1d8+2 piercing), Claw +4 (1d6+2 slashing)",
        ranged="Spit +4 (2d6 acid)",
    )
    assert [[attack.count for attack in routine] for routine in found.routines] == expected

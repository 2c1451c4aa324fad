"""What spells do to those whom they reach."""

import pytest

from combat.rules.data import SPELLS
from combat.rules.model.refusals import AgainstTheRules
from combat.rules.model.rule.amounts import amount_at, read_formula
from combat.rules.modifiers import status
from combat.rules.roster.party import vitals_of
from tests.scenarios.runner import STAT_BLOCKS

HIT = {"rolls": [{"die": 19}]}
OTHERS = ("Ana", "Husk", "Warden", "Brute")


def cast(table, name, *targets, who="Mage", save=-20, **more):
    saves = dict.fromkeys(targets, save) if save is not None else {}
    table.do("spell", who=who, name=name, targets=targets, saves=saves, overrule=True, **more)


def lost(table, name):
    return table[name].wounds


def effects(table, name):
    return [(each.name, each.conditions, each.rounds) for each in table[name].effects]


@pytest.mark.parametrize(
    ("formula", "level", "amount"),
    [
        ("1d6 per level up to 10d6", 7, "7d6"),
        ("1d6 per level up to 10d6", 15, "10d6"),
        ("1d8 per 2 levels up to 5d8", 1, "1d8"),
        ("2d8 + 1 per level up to 10", 12, "2d8+10"),
        ("1 + 1 per 2 levels above 1 up to 4", 7, 4),
        ("10 + 10 per 4 levels above 3 up to 20", 11, 30),
        ("2 minutes", 1, 20),
    ],
)
def test_an_amount_grows_with_the_caster_level(formula, level, amount):
    assert amount_at(formula, {"level": level}) == amount


@pytest.mark.parametrize(
    "wrong", ["lots", "1d6 per", "1d6 per level up to 10d8", "99d6 per level", "1)", "1)+2"]
)
def test_an_amount_that_cannot_be_rolled_is_refused(wrong):
    with pytest.raises(ValueError, match=r"is not an amount|at most 500 dice|closes a bracket"):
        read_formula(wrong)


def test_at_least_150_spells_do_more_than_leave_a_name():
    assert sum(bool(each.outcomes) or not each.is_blank for each in SPELLS.values()) >= 150


@pytest.mark.parametrize("save", [-20, 99])
def test_every_spell_can_be_cast_and_then_taken_back_whole(duel, save):
    duel.do("damage", who=OTHERS, amount=9)
    duel.do("effect", who=OTHERS, preset="Slow", overrule=True)
    duel.do("end_effect", effect="Slow", who="Ana")
    start = duel.fight
    for name, preset in SPELLS.items():
        duel.fight = start
        if preset.time == "round":
            name = f"quickened {name}"
        cast(
            duel,
            name,
            *OTHERS[: 1 if preset.shots or preset.attack else None],
            save=save,
            caster_level=17,
        )
        casting = duel.fight.castings[0]
        assert all(each.impact for each in casting.targets), name
        for target in casting.targets:
            duel.do("revise_spell", casting=casting.id, who=target.who, stopped=True)
        for who in map(duel.__getitem__, OTHERS):
            assert vitals_of(who) == vitals_of(start.combatants[who.id]), name


def test_one_roll_serves_all_and_evasion_counts(duel):
    duel.do("edit", who="Ana", evasion=True)
    duel.do(
        "spell",
        who="Mage",
        name="fireball",
        targets=OTHERS,
        saves={"Ana": 17, "Husk": 1, "Brute": 17},
    )
    whole = lost(duel, "Husk") + 2
    assert 7 <= whole <= 42
    assert (lost(duel, "Ana"), lost(duel, "Brute")) == (0, whole // 2)


def test_metamagic_changes_the_roll_the_length_and_the_action(duel):
    cast(duel, "maximized fireball", "Brute")
    assert lost(duel, "Brute") == 42
    duel.do("spell", who="Mage", name="quickened extended haste")
    assert effects(duel, "Mage") == [("Haste", (), 14)]


def test_rays_are_rolled_one_by_one_and_meet_resistance_each(duel):
    rolls = [{"die": 19, "damage": 14}, {"die": 2}, {"die": 19, "damage": 11}]
    cast(duel, "scorching ray", "Husk", caster_level=11, rolls=rolls)
    assert lost(duel, "Husk") == 12 + 9


def test_missiles_are_shared_out_and_a_shield_stops_them(duel):
    duel.do("effect", who="Ana", preset="Shield")
    cast(duel, "magic missile", "Brute", "Husk", "Brute", "Ana", amount=16)
    assert [lost(duel, name) for name in ("Brute", "Husk", "Ana")] == [8, 4, 0]
    with pytest.raises(AgainstTheRules, match="at most 1 target"):
        cast(duel, "magic missile", "Brute", "Husk", caster_level=1)


def test_a_critical_ray_rolls_twice(duel):
    cast(
        duel, "maximized disintegrate", "Brute", caster_level=1, rolls=[{"die": 20, "confirm": 20}]
    )
    assert lost(duel, "Brute") == 24


def test_half_of_a_flame_strike_is_beyond_resistance(duel):
    duel.do("edit", who="Brute", immunities="fire")
    cast(duel, "flame strike", "Brute", "Ana", amount=25)
    assert (lost(duel, "Brute"), lost(duel, "Ana")) == (13, 25)


def test_a_smite_goes_by_alignment(duel):
    cast(duel, "holy smite", "Brute", "Warden", "Ana", amount=20, resistance={"Warden": 20})
    assert [lost(duel, name) for name in ("Brute", "Warden", "Ana")] == [20, 10, 0]
    assert (effects(duel, "Brute"), effects(duel, "Warden")) == (
        [("Holy smite", ("blinded",), 1)],
        [],
    )
    assert "alignment unknown: taken as good" in duel.fight.castings[0].targets[2].notes


def test_a_save_can_leave_a_lesser_outcome(duel):
    cast(duel, "fear", "Brute", "Husk")
    cast(duel, "fear", "Ana", save=99)
    assert effects(duel, "Brute") == [("Fear", ("panicked",), 7)]
    assert effects(duel, "Ana") == [("Fear", ("shaken",), 1)]
    assert effects(duel, "Husk") == []


def test_sleep_takes_the_weakest_first_and_a_wound_wakes_them(duel):
    for name, hit_dice in ("Cub", 1), ("Ox", 3), ("Pup", 2):
        duel.do("add", name=name, hit_dice=hit_dice, hp=20, total=0)
    cast(duel, "quickened sleep", "Ox", "Pup", "Cub")
    assert [bool(duel[name].effects) for name in ("Cub", "Pup", "Ox")] == [True, True, False]
    duel.do("damage", who="Cub", amount=1)
    assert (effects(duel, "Cub"), len(effects(duel, "Pup"))) == ([], 1)


def test_hold_person_holds_only_humanoids_and_is_saved_against_again(duel):
    cast(duel, "hold person", "Ana", "Warden")
    assert effects(duel, "Warden") == []
    duel.do("next")
    duel.answer(total=17)
    assert effects(duel, "Ana") == []


def test_harm_leaves_one_hit_point_and_heal_cures(duel):
    cast(duel, "harm", "Ana", caster_level=11, **HIT)
    assert status.hp(duel["Ana"]) == 1
    duel.do("effect", who="Ana", name="Blinded")
    duel.do("afflict", who="Ana", name="Arsenic", total=1)
    duel.do("edit", who="Mage", side="party")
    cast(duel, "heal", "Ana", caster_level=11)
    assert (lost(duel, "Ana"), effects(duel, "Ana"), duel["Ana"].ability_losses) == (0, [], ())


def test_inflict_heals_an_undead_ally_with_no_roll(duel):
    duel.do("damage", who="Husk", amount=10)
    cast(duel, "inflict light wounds", "Husk", who="Brute", amount=7, save=None)
    assert lost(duel, "Husk") == 3


def test_life_that_is_drained_goes_to_the_caster_for_an_hour(duel):
    cast(duel, "vampiric touch", "Brute", amount=12, **HIT)
    assert (duel["Mage"].temp_hp, effects(duel, "Mage")) == (12, [("Vampiric touch", (), 600)])
    duel.do("end_effect", effect="Vampiric touch")
    assert duel["Mage"].temp_hp == 0


def test_wards_take_damage_until_they_are_used_up(duel):
    cast(duel, "protection from energy", choice="cold", caster_level=2)
    cast(duel, "stoneskin", caster_level=2)
    duel.do("damage", who="Mage", amount=20, types="cold")
    duel.do("damage", who="Mage", amount=13, types="slashing")
    assert lost(duel, "Mage") == 3
    duel.do("damage", who="Mage", amount=10, types="cold")
    duel.do("damage", who="Mage", amount=13, types="slashing")
    assert (lost(duel, "Mage"), effects(duel, "Mage")) == (3 + 6 + 3, [])


def points_left(duel):
    return [ward.absorbs for each in duel["Mage"].effects for ward in each.wards if ward.absorbs]


@pytest.mark.parametrize(("amount", "left", "taken"), [(35, [85], 0), (5, [115], 0), (130, [], 10)])
def test_protection_from_energy_is_used_up_before_resist_energy_counts(duel, amount, left, taken):
    cast(duel, "resist energy", choice="fire", caster_level=11)
    cast(duel, "protection from energy", choice="fire", caster_level=11)
    duel.do("damage", who="Mage", amount=amount, types="fire")
    assert (points_left(duel), lost(duel, "Mage")) == (left, taken)


def test_of_two_wards_that_are_alike_one_wears_out(duel):
    cast(duel, "stoneskin", caster_level=7)
    cast(duel, "communal stoneskin", caster_level=7)
    duel.do("damage", who="Mage", amount=13, types="slashing")
    assert (sorted(points_left(duel)), lost(duel, "Mage")) == ([60, 70], 3)


@pytest.mark.parametrize(("own", "left"), [(5, 60), (10, 70), (15, 70)])
def test_stoneskin_wears_by_all_that_it_stops_where_it_is_the_better_reduction(duel, own, left):
    duel.do("add", name="Monk", side="party", hp=50, dr=[{"amount": own}], total=1)
    duel.do("effect", who="Monk", preset="stoneskin", caster_level=7)
    duel.do("damage", who="Monk", amount=20, types="slashing")
    assert duel["Monk"].effects[0].wards[0].absorbs == left


def test_a_ward_runs_out_between_hits_that_are_typed_together(duel):
    cast(duel, "protection from energy", choice="fire", caster_level=2)
    duel.do("hp", who="Mage", entry="14, 14 fire")
    assert (points_left(duel), lost(duel, "Mage")) == ([], 4)


def test_a_globe_stops_low_spells_and_a_death_ward_drain(duel):
    cast(duel, "globe of invulnerability", who="Brute")
    cast(duel, "death ward", "Warden", who="Brute")
    cast(duel, "fireball", "Brute", amount=9)
    cast(duel, "cone of cold", "Brute", amount=5)
    cast(duel, "enervation", "Warden", resistance={"Warden": 20}, **HIT)
    cast(duel, "enervation", "Ana", amount=2, **HIT)
    assert lost(duel, "Brute") == 5
    assert (duel["Warden"].negative_levels, duel["Ana"].negative_levels) == (0, 2)


def test_an_acid_arrow_burns_on(duel):
    cast(duel, "acid arrow", "Ana", amount=5, caster_level=3, **HIT)
    duel.do("next")
    burnt = lost(duel, "Ana")
    assert 7 <= burnt <= 13
    for _ in range(5):
        duel.do("next")
    assert (lost(duel, "Ana"), effects(duel, "Ana")) == (burnt, [])


def test_a_spell_that_is_still_going_is_used_again_for_nothing(duel):
    duel.do(
        "spell", who="Mage", name="flaming sphere", targets="Brute", amount=8, saves={"Brute": 1}
    )
    duel.do(
        "spell",
        who="Mage",
        name="flaming sphere",
        again=True,
        targets="Brute",
        amount=8,
        saves={"Brute": 1},
    )
    assert (lost(duel, "Brute"), effects(duel, "Mage")) == (16, [("Flaming sphere", (), 7)])
    assert duel["Mage"].spent.costs == ("standard", "move")


def test_a_phantasmal_killer_needs_two_failed_saves(duel):
    cast(duel, "phantasmal killer", "Ana")
    duel.answer(total=1)
    assert duel["Ana"].out == "dead"
    duel.do("undo")
    duel.answer(total=40)
    assert 3 <= lost(duel, "Ana") <= 18


def test_prayer_helps_friends_and_hinders_foes(duel):
    cast(duel, "prayer", "Mage", "Brute")
    assert [row["fort"] for row in duel.read()["order"] if row["name"] in ("Mage", "Brute")] == [
        4,
        7,
    ]


BREATHER = STAT_BLOCKS["warden"].replace(
    "Str 18",
    "Special Attacks breath weapon (30-ft. cone, 6d6 fire, Reflex DC 19 half, usable every 1d4 "
    "rounds), channel negative energy 2/day (DC 15, 3d6)\nStr 18",
)


def test_a_breath_has_its_dc_and_must_recharge(duel):
    duel.do("add", name="Wyrm", statblock=BREATHER, total=19)
    duel.do("next")
    breath = {"who": "Wyrm", "name": "breath", "targets": ["Ana", "Brute"], "amount": 20}
    duel.do("spell", **breath, saves={"Ana": 19, "Brute": 18})
    assert (lost(duel, "Ana"), lost(duel, "Brute")) == (10, 20)
    assert duel.told(gm=False)[0] == "Wyrm uses breath weapon on Ana and Brute."
    assert "breath weapon is ready in" in duel.send({"type": "spell", **breath})
    for _ in range(4 * 6):
        duel.do("next")
    duel.do("spell", **breath)


def test_channelling_counts_its_uses_and_channel_resistance(duel):
    duel.do("add", name="Wyrm", statblock=BREATHER, total=0, side="third")
    duel.do("damage", who="Husk", amount=20)
    cast(duel, "channel negative energy", "Husk", "Mage", who="Wyrm", amount=9)
    assert (lost(duel, "Husk"), lost(duel, "Mage")) == (11, 9)
    assert duel["Wyrm"].counters[0].value == 1
    stubborn = STAT_BLOCKS["husk"].replace(
        "DR 5", "Defensive Abilities channel resistance +4; DR 5"
    )
    duel.do("add", name="Wight", statblock=stubborn, total=0)
    cast(duel, "channel positive energy", "Wight", who="Ana", save=None)
    assert any("] + 12) for Will" in line for line in duel.told())


def test_the_poison_spell_runs_at_the_spells_dc(duel):
    cast(duel, "poison", "Ana", dc=21, **HIT)
    assert 1 <= duel["Ana"].ability_losses[0].damage <= 3
    duel.do("next")
    assert duel.read()["prompts"][0]["text"].endswith("DC 21")


@pytest.mark.parametrize(
    ("sight", "trick", "verdict"),
    [
        ("Bless", "Greater invisibility", "concealed"),
        ("See invisibility", "Greater invisibility", "hit"),
        ("See invisibility", "Blur", "concealed"),
        ("True seeing", "Blur", "hit"),
        ("True strike", "Greater invisibility", "hit"),
    ],
)
def test_a_spell_of_sight_takes_a_miss_chance_away(duel, sight, trick, verdict):
    duel.do("effect", who="Mage", preset=sight)
    duel.do("effect", who="Brute", preset=trick)
    duel.do("attack", who="Mage", target="Brute", rolls=[{"die": 18, "chance": 1}])
    assert duel.fight.attacks[0].swings[0].verdict == verdict

"""An infernal wound, a cursed wound and mummy rot each make a healing spell need a check."""

import pytest

from combat.rules.model.dice import Dice
from tests.rules.duel import attack, block, fight, hp

CHECK = "a DC 16 caster level check, or the spell does not function."
WOUNDS = {
    "infernal wound": f"It deals 2 points of bleed. Any attempt to heal it must make {CHECK}",
    "cursed wound": f"Whoever uses magical healing on it must make {CHECK}",
    "mummy rot": "Curse and disease—slam; save Fort DC 40; onset 1 minute; frequency 1/day; "
    f"effect 1d6 Con; cure —. Anyone who casts a conjuration (healing) spell on it "
    f"must make {CHECK}",
}


@pytest.fixture(params=WOUNDS)
def wounded(request):
    """Ana has 30 of 40 hp, and it is Bo's turn."""
    name = request.param
    text = f"SPECIAL ABILITIES\n{name.title()} (Su) {WOUNDS[name]}\n"
    table = fight(block(f"slam +9 (1 plus {name})") + text)
    attack(table, 15)
    if table.read()["prompts"]:
        table.answer(total=1)
    table.do("next")
    table.do("next")
    table.do("damage", who="Ana", amount=hp(table) - 30)
    return table


def cure(table, die, name="cure light wounds"):
    spell = {"name": name, "targets": "Ana", "caster_level": 5, "amount": 8}
    table.do("spell", who="Bo", resistance={"Ana": die}, **spell)


@pytest.mark.parametrize("name", ["cure light wounds", "breath of life"])
@pytest.mark.parametrize(("die", "left"), [(10, 30), (11, 38)])
def test_a_cure_needs_a_caster_level_check(wounded, die, left, name):
    cure(wounded, die, name)
    assert hp(wounded) == left
    assert "DC 16" in " ".join(wounded.told())
    assert "16" not in " ".join(wounded.told(gm=False))


def test_only_mummy_rot_resists_a_healing_spell_that_restores_no_hit_points(wounded):
    wounded.do("effect", who="Ana", name="Blinded")
    cure(wounded, 1, "remove blindness/deafness")
    names = {each.name for each in wounded["Ana"].effects}
    assert ("Blinded" in names) == ("Mummy Rot" in names)


def test_the_gm_can_let_a_failed_cure_through(wounded):
    cure(wounded, 1)
    wounded.do("revise_spell", casting=wounded.fight.castings[-1].id, who="Ana", stopped=False)
    assert hp(wounded) == 38


def test_typed_healing_lands_and_names_the_wound(wounded):
    wounded.do("heal", who="Ana", amount=3)
    assert hp(wounded) == 33
    assert "(DC 16)." in " ".join(wounded.told()).partition("Yours to apply: ")[2]


def test_healing_up_wastes_the_charges_that_fail(wounded, monkeypatch):
    d20s = iter([14, 15, 15])
    monkeypatch.setattr(Dice, "die", lambda _, sides: next(d20s) if sides == 20 else 4)
    wounded.do("item", who="Bo", name="wand of cure light wounds (50 charges)")
    wounded.do("heal_up", who="Bo", targets="Ana", overrule=True)
    assert (hp(wounded), wounded["Bo"].items[0].count) == (40, 47)


def test_healing_up_the_party_passes_over_such_wounds_and_says_so(wounded):
    wounded.do("item", who="Bo", name="wand of cure light wounds (50 charges)")
    wounded.do("damage", who="Bo", amount=2)
    wounded.do("heal_up", who="Bo", overrule=True)
    assert (hp(wounded), hp(wounded, "Bo"), wounded["Bo"].items[0].count) == (30, 40, 49)
    assert "The wounds of Ana resist cures" in wounded.told()[-1]

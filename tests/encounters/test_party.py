import pytest

from combat import encounters
from combat.bestiary.sheet import Sheet
from combat.models import Character
from combat.rules.model.refusals import Refusal


def wounded(fight, amount=7):
    fight.begin()
    fight.send("damage", who="Ana", amount=amount)
    fight.send("end")


def test_wounds_and_lasting_effects_carry_into_a_fight_that_was_prepared_earlier(new_fight):
    first, second = new_fight(), new_fight()
    first.send("effect", who="Ana", name="Barkskin", minutes=30)
    wounded(first)
    second.begin()
    ana = second.everyone()["Ana"]
    assert (ana.hp, [effect.name for effect in ana.effects]) == (13, ["Barkskin"])


def test_damage_dealt_in_setup_is_still_there_at_the_start(fight):
    fight.send("damage", who="Ana", amount=4)
    fight.begin()
    assert fight.everyone()["Ana"].hp == 16


def test_undoing_the_end_brings_the_screens_back(fight, camp):
    wounded(fight)
    assert fight.send("undo").encounter.live
    assert fight.everyone()["Ana"].hp == camp.everyone()["Ana"].hp == 13


def test_an_old_fight_that_is_opened_again_leaves_the_screens_alone(new_fight, camp):
    first, second = new_fight(), new_fight()
    wounded(first)
    wounded(second, 3)
    assert not first.send("undo").encounter.live
    first.send("end")
    assert camp.everyone()["Ana"].hp == 10


def test_healing_and_rest_between_fights_carry_on_and_can_be_undone(new_fight, camp):
    wounded(new_fight())
    camp.send("heal", who="Ana", amount=2)
    camp.send("rest")
    assert camp.everyone()["Ana"].hp == 18
    camp.send("undo")
    assert new_fight().everyone()["Ana"].hp == 15


def test_undo_in_camp_never_reaches_back_past_a_fight(fight, camp):
    camp.send("damage", who="Ana", amount=1)
    wounded(fight)
    with pytest.raises(Refusal, match="nothing to undo"):
        camp.send("undo")
    assert camp.everyone()["Ana"].hp == 12


def test_camp_waits_while_the_party_fights(fight, camp):
    fight.begin()
    with pytest.raises(Refusal, match="in a fight"):
        camp.send("heal", who="Ana", amount=1)


def test_a_late_player_joins_the_live_fight_and_undo_does_not_send_them_away(fight, campaign):
    fight.begin()
    fight.send("damage", who="Orc", amount=4)
    Character(campaign=campaign, stat_block=Sheet(name="Bo", hp=9)).save()
    encounters.party_changed(campaign)
    fight.send("undo")
    everyone = fight.everyone()
    assert (everyone["Orc"].hp, everyone["Bo"].hp) == (10, 9)


def test_a_second_start_displaces_the_first_fight_until_it_is_brought_back(new_fight, campaign):
    first, second = new_fight(), new_fight()
    first.begin()
    second.begin()
    assert campaign.encounters.get(live=True).id == second.id
    encounters.go_live(first.encounter)
    assert campaign.encounters.get(live=True).id == first.id


def test_asking_for_a_roll_in_setup_takes_the_table(fight):
    assert not fight.encounter.live
    assert fight.send("awareness", dc={"enemy": 15}, ask=True).encounter.live

"""Whatever happens to a hero, in any fight, in setup or between fights, stays until undone."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from combat import campaigns, encounters
from combat.bestiary.sheet import Sheet
from combat.campaigns import party
from combat.models import Character, heroes
from combat.rules.model import limits
from combat.rules.model.refusals import Refusal


@pytest.fixture
def campaign(campaign):
    party.save(campaign.party.get(), Sheet(name="Ana", hp=40, con=14, ac=15))
    return campaign


@pytest.fixture
def first(new_fight):
    """Under way, and Ana has taken 30 of her 40."""
    fight = new_fight("The ford")
    fight.begin()
    fight.send("damage", who="Ana", amount=30)
    return fight


def hp(encounter):
    ana = encounter.everyone()["Ana"]
    return f"{ana.hp}/{ana.max_hp}"


def effects(encounter):
    return [effect.name for effect in encounter.everyone()["Ana"].effects]


def join(campaign, name):
    party.save(Character(campaign=campaign), Sheet(name=name, hp=9))


def test_the_next_fight_has_her_wounds_her_effects_and_the_dead(campaign, first, new_fight):
    join(campaign, "Bo")
    second = new_fight()
    first.send("effect", who="Ana", name="Barkskin", minutes=30)
    first.send("damage", who="Bo", amount=50)
    second.begin()
    assert (hp(second), effects(second)) == ("10/40", ["Barkskin"])
    assert second.everyone()["Bo"].out == "dead"


def test_the_gm_is_offered_to_end_the_old_fight(gm_client, campaign, first, new_fight):
    second, end = new_fight(), reverse("encounter_end", args=[first.id])
    second.begin()
    pages = second.encounter.get_absolute_url(), campaign.get_absolute_url()
    assert [end in gm_client.get(page).text for page in pages] == [True, True]
    gm_client.post(end)
    assert [end in gm_client.get(page).text for page in pages] == [False, False]
    assert (first.encounter.phase, second.encounter.live, hp(second)) == ("ended", True, "10/40")


def test_going_back_to_the_first_fight_brings_the_seconds_wounds(first, new_fight):
    second = new_fight()
    second.begin()
    second.send("damage", who="Ana", amount=1)
    second.send("end")
    encounters.go_live(first.encounter)
    assert hp(first) == "9/40"
    first.send("undo")
    assert hp(first) == "39/40"


def test_starting_the_wrong_encounter_and_undoing_it_costs_nothing(first, new_fight, camp):
    wrong = new_fight()
    wrong.send("start")
    wrong.send("undo")
    assert first.send("next").encounter.live
    first.send("end")
    assert hp(camp) == "10/40"


def test_asking_for_a_roll_in_a_prepared_encounter_costs_nothing(first, new_fight, camp):
    prepared = new_fight()
    [prompt] = prepared.send("awareness", dc={"enemy": 15}, ask=True).fight.prompts
    prepared.send("answer", prompt=prompt.id, total=12)
    assert first.send("end").fight.phase == "ended"
    assert hp(camp) == "10/40"


def test_a_hero_who_is_removed_keeps_her_wounds(first, camp):
    first.send("remove", who="Ana")
    first.send("end")
    assert hp(camp) == "10/40"


def test_a_fight_that_is_deleted_leaves_its_wounds(first, camp):
    campaigns.delete_fight(first.encounter)
    assert hp(camp) == "10/40"


def test_a_new_maximum_lasts(first, camp):
    first.send("edit", who="Ana", hp=60)
    first.send("damage", who="Ana", amount=25)
    first.send("end")
    assert (hp(camp), camp.everyone()["Ana"].health) == ("5/60", "up")


@pytest.mark.parametrize("where", ["fight", "camp"])
def test_every_edit_reaches_the_sheet_and_the_next_fight(request, where, campaign, new_fight):
    here, before = request.getfixturevalue(where), heroes.read(campaign.party.get())
    numbers = {"ac": 21, "dr": [{"amount": 5, "bypass": "magic"}], "con": None, "hit_dice": 4}
    words = {"name": "Anna", "notes": "Cursed", "public_name": "The Mask", "side": "watch"}
    state = here.send("edit", who="Ana", reach_weapon=True, **numbers, **words)
    [edited] = [who for who in state.fight.in_order() if who.character]
    sheet = campaign.party.get().stat_block
    assert (sheet.name, sheet.ac, sheet.dr, sheet.no_con) == ("Anna", 21, "5/magic", True)
    [anna] = encounters.read(encounters.create_encounter(campaign, "Next")).in_order()
    assert anna.stats == edited.stats
    assert (anna.notes, anna.public_name, anna.side) == ("Cursed", "The Mask", "watch")
    here.send("undo")
    assert heroes.read(campaign.party.get()) == before


def test_a_sheet_that_restates_a_number_overrides_the_fights_edit(campaign, fight):
    fight.send("edit", who="Ana", hit_dice=4, reach_weapon=True)
    party.save(campaign.party.get(), Sheet(name="Ana", hit_dice="6d8"))
    stats = heroes.read(campaign.party.get()).stats
    assert (stats.hit_dice, stats.reach_weapon) == (6, True)


def test_an_edit_cannot_give_two_characters_one_name(campaign, fight):
    join(campaign, "Bo")
    with pytest.raises(Refusal, match="already has a character called BO"):
        fight.send("edit", who="Ana", name="BO")
    assert set(fight.everyone()) == {"Ana", "Bo", "Orc"}


def test_healing_between_fights_outlasts_undoing_and_redoing_the_end(first, camp):
    first.send("end")
    camp.send("heal", who="Ana", amount=15)
    for step in "undo", "redo":
        first.send(step)
        assert hp(first) == hp(camp) == "25/40"


def test_undoing_and_redoing_a_wound_that_has_healed_changes_nothing(first, camp):
    first.send("end")
    camp.send("heal", who="Ana", amount=25)
    for step in "undo", "undo", "redo", "redo":
        first.send(step)
    assert hp(camp) == "35/40"


def test_what_happens_in_setup_and_between_fights_both_stay(fight, camp):
    fight.send("damage", who="Ana", amount=4)
    fight.send("effect", who="Ana", preset="Bless", minutes=5)
    camp.send("damage", who="Ana", amount=3)
    camp.send("effect", who="Ana", name="Barkskin", minutes=30)
    fight.begin()
    assert (hp(fight), effects(fight)) == ("33/40", ["Bless", "Barkskin"])


def test_a_wound_in_setup_reaches_the_live_fight_at_once(first, new_fight):
    new_fight().send("damage", who="Ana", amount=2)
    assert encounters.read(first.encounter).current.wounds == 32


def test_the_clock_going_back_makes_no_difference(first, new_fight, camp, monkeypatch):
    first.send("end")
    earlier = timezone.now() - timedelta(hours=1)
    monkeypatch.setattr(timezone, "now", lambda: earlier)
    second = new_fight()
    second.begin()
    second.send("damage", who="Ana", amount=1)
    second.send("end")
    assert second.send("undo").encounter.live
    second.send("end")
    assert hp(camp) == "9/40"


def test_reset_takes_back_this_fights_wounds_and_no_others(first, new_fight):
    first.send("edit", who="Ana", hp=50)
    new_fight().send("damage", who="Ana", amount=2)
    first.send("reset")
    assert hp(first) == "48/50"
    first.send("undo")
    assert hp(first) == "18/50"


def test_a_fight_that_was_played_to_its_end_is_reset_with_its_wounds(first):
    first.send("end")
    first.send("reset")
    assert hp(first) == "10/40"


def test_a_guest_who_becomes_a_hero_keeps_her_wounds_until_they_are_undone(campaign, first):
    first.send("add", name="Cy", side="party", hp=12)
    first.send("damage", who="Cy", amount=5)
    party.save(Character(campaign=campaign), Sheet(name="Cy"))
    assert [each.hp for each in party.standing(campaign)] == [10, 7]
    first.send("undo")
    assert [each.hp for each in party.standing(campaign)] == [10, 12]
    first.send("redo")
    assert [each.hp for each in party.standing(campaign)] == [10, 7]


def test_there_is_room_for_a_hero_in_the_fullest_encounter(gm_client, campaign, fight):
    fight.send("add", name="Rat", count=limits.COMBATANTS - 2)
    join(campaign, "Bo")
    assert "Bo" in fight.everyone()
    assert gm_client.get(reverse("builder", args=[fight.id])).status_code == 200

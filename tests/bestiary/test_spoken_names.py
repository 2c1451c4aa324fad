import pytest

from combat.bestiary.adding import add_command
from combat.bestiary.sheet import Sheet


@pytest.mark.parametrize(
    ("filed", "said"),
    [
        ("Dragon, Chromatic, Black, Young", "Young black dragon"),
        ("Elemental, Fire, Huge", "Huge fire elemental"),
        ("Giant, Hill", "Hill giant"),
        ("Ant, Giant", "Giant ant"),
        ("Demon, Balor", "Balor"),
        ("Demon, Shadow", "Shadow demon"),
        ("Devil, Imp", "Imp"),
        ("Devil, Bearded", "Bearded devil"),
        ("Familiar, Squirrel, Flying", "Flying squirrel"),
        ("Sphinx, Androsphinx", "Androsphinx"),
        ("Swarm, Parasite, Rot Grub", "Rot grub swarm"),
        ("Werewolf, Hybrid Form", "Werewolf (hybrid form)"),
        ("Goblin Raider", "Goblin Raider"),
        ("Vex, the Red", "Vex, the Red"),
        ("Mab, Queen of Air", "Mab, Queen of Air"),
    ],
)
def test_a_creature_joins_a_fight_under_the_name_that_people_say(filed, said):
    assert add_command(Sheet(name=filed), None).name == said


def test_a_person_keeps_a_title():
    sheet = Sheet(name="Orsk, Bandit Chief", type="humanoid", classes="human fighter 5")
    assert sheet.spoken_name == sheet.name

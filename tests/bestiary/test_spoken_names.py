import html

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


def test_the_command_bar_adds_it_under_that_name(game):
    file = {"file": ("a.csv", b'name,hp,ac\n"Dragon, Chromatic, Black, Young",76,21\n')}
    game.server.api.post(f"/api/campaigns/{game.campaign['id']}/imports", files=file)
    with game.gm_socket() as gm:
        offered = gm.ask("suggest", text="add black dragon")["html"]
    assert '"name":"Young black dragon"' in html.unescape(offered).replace('": "', '":"')

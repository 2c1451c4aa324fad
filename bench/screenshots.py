"""Takes the pictures in the docs, in the middle of the demo campaign's first fight."""

import re
import sys
from pathlib import Path
from urllib.parse import urlsplit

from bench.timing import running
from combat.bestiary import shipped
from combat.bestiary.adding import add_command
from tests.support.browser import Screens, chromium
from tests.support.game import Game, ok
from tests.support.pages import button, connected


class Demo(Game):
    def __init__(self, server):
        self.server = server
        self.gm_path = urlsplit(server.gm.post("/demo/").headers["Location"]).path
        self.api_path = f"/api{self.gm_path}".rstrip("/")
        self.take(ok(server.api.get("/api/campaigns"))[0])


ORDER = (
    "Brannoc", "Ogre Bruiser", "Ilsabet", "Moor Wolf", "Pim", "Goblin Raider 1", "Orc Reaver",
    "Saevel", "Goblin Hexer", "Rafter Spider", "Goblin Raider 2",
)  # fmt: skip


def stage(game):
    """Round 2, with a little of everything going on. Gives the name of the acting hero."""
    game.send("reset")
    for place, name in enumerate(ORDER):
        game.send("initiative", who=name, total=23 - 2 * place)
    game.send("add", name="Shadow in the reeds", total=2, hp=19, ac=15, hidden=True)
    game.begin()
    game.send("effect", who=["Brannoc", "Ilsabet", "Pim", "Saevel"], preset="Bless", caster_level=1)
    game.send("damage", who="Goblin Raider 1", amount=20)
    while game.send("next")["round"] < 2:
        pass
    game.send("effect", who="Orc Reaver", preset="Rage")
    game.send("ready", who="Brannoc", trigger="an enemy casts", watch={"does": "cast"})
    game.send("damage", who="Pim", amount=13, types="piercing")
    game.send("next")
    game.send("act", who="Ilsabet", cost="move", feet=20)
    game.send("damage", who="Moor Wolf", amount=4, types="slashing")
    game.send("effect", who="Moor Wolf", name="Shaken", rounds=2)
    return "Ilsabet"


def stage_a_boss(game, hero):
    """A dragon joins, and goes for the hero who is acting."""
    reference = shipped.PREFIX + "saltglass-dragon"
    dragon = add_command(shipped.monsters()[reference], reference).as_given()
    game.send(dragon.pop("type"), **dragon, total=game.who(hero)["count"] - 1)
    game.send("next")
    rolls = [{"die": 12, "damage": 14}, {"die": 1}, {"die": 20, "confirm": 18, "damage": 25}]
    game.send("attack", who=dragon["name"], target=hero, full=True, rolls=[*rolls, {"die": 1}])


def shoot(folder):
    folder.mkdir(parents=True, exist_ok=True)
    with running() as server, chromium() as browser, Screens(browser, server) as screens:
        game = Demo(server)
        hero = stage(game)
        phone = screens.phone(game.join_path, device_scale_factor=2)
        button(phone, re.compile(hero)).tap()
        pages = {
            "phone": phone,
            "dashboard": screens.gm(game.gm_path),
            "table": screens.table(game.table_path),
        }
        for name, page in pages.items():
            if name == "dashboard":
                stage_a_boss(game, hero)
            connected(page).wait_for_timeout(2500)
            page.screenshot(path=folder / f"{name}.png")


if __name__ == "__main__":
    shoot(Path(sys.argv[1] if sys.argv[1:] else "docs/images"))

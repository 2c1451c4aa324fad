"""A campaign on a real server, played through its API and watched through its sockets."""

import itertools
import json
import re
from urllib.parse import urlsplit
from uuid import UUID

from websockets.sync.client import connect

CAST = (
    {"name": "Ana", "side": "party", "total": 20, "hp": 10},
    {"name": "Orc", "total": 15, "hp": 10},
    {"name": "Bo", "side": "party", "total": 10, "hp": 10},
    {"name": "Rat", "total": 5, "hp": 10},
)


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def cookie_header(client):
    return {"Cookie": "; ".join(f"{name}={value}" for name, value in client.cookies.items())}


class Game:
    def __init__(self, server, rules="pathfinder", cast=CAST, name="The Salt Road"):
        self.server = server
        self.take(ok(server.api.post("/api/campaigns", json={"name": name, "rules": rules})))
        self.new_encounter(cast)

    def take(self, campaign):
        self.campaign = campaign
        self.join_path, self.table_path, self.overlay_path = (
            urlsplit(self.campaign[f"{kind}_url"]).path for kind in ("join", "table", "overlay")
        )
        self.phone_path = f"/play/{self.campaign['id']}/"
        self.lobby_path = f"/campaigns/{self.campaign['id']}/"

    def new_encounter(self, cast=(), name="Ambush at the ford"):
        path = f"/api/campaigns/{self.campaign['id']}/encounters"
        self.turn_to(ok(self.server.api.post(path, json={"name": name}))["id"])
        for combatant in cast:
            self.send("add", **combatant)

    def make_camp(self):
        dashboard = self.server.gm.get(f"{self.lobby_path}camp/").headers["Location"]
        self.turn_to(dashboard.split("/")[2])

    def turn_to(self, encounter_id):
        self.encounter_id = encounter_id
        self.api_path = f"/api/encounters/{encounter_id}"
        self.gm_path = f"/encounters/{encounter_id}/"

    def post(self, type, /, **fields):
        return self.server.api.post(f"{self.api_path}/commands", json={"type": type, **fields})

    def send(self, type, /, **fields):
        """The fight, after a command that must be accepted."""
        return ok(self.post(type, **fields))

    def begin(self):
        self.send("start")
        return self.send("next")

    def read(self):
        return ok(self.server.api.get(self.api_path))

    def stored(self):
        """The encounter's row: a much quicker way than `read` to see that nothing has changed."""
        id = UUID(self.encounter_id).hex
        return self.server.query(f"SELECT * FROM combat_encounter WHERE id = '{id}'")

    def who(self, name):
        return next(each for each in self.read()["order"] if each["name"] == name)

    def join(self, name):
        """An HTTP client that holds the seat of this character."""
        phone = self.server.client()
        phone.get(self.join_path)
        phone.headers["X-CSRFToken"] = phone.cookies["csrftoken"]
        joined = phone.post(self.join_path, data={"name": name})
        assert joined.status_code == 302, joined.text
        return phone

    def remove_players(self):
        page = self.server.gm.get(self.lobby_path).text
        for path in set(re.findall(r"/players/[\w-]+/remove/", page)):
            assert self.server.gm.post(path).is_success

    def everyone(self):
        """A client for each kind of person who might come to this table. The seat is Ana's."""
        server, removed = self.server, self.join("Cy")
        self.remove_players()
        people = {
            "the GM": server.gm,
            "another GM": server.other_gm,
            "the seat's player": self.join("Ana"),
            "another player": self.join("Bo"),
            "a removed player": removed,
            "the table screen": server.client(),
            "a stranger": server.client(),
        }
        people["the table screen"].get(self.table_path)
        for client in people["the table screen"], people["a stranger"]:
            # So that it is their rights that are tested, and not the CSRF check.
            client.headers["X-CSRFToken"] = client.cookies["csrftoken"] = "x" * 32
        return people

    def gm_socket(self):
        return Socket(self.server, self.gm_path, self.server.gm)

    def phone_socket(self, phone):
        return Socket(self.server, self.phone_path, phone)

    def table_socket(self):
        return Socket(self.server, self.table_path)


class Socket:
    """A screen's socket, for a `with` block. `pushes` holds the text of each push that was read."""

    def __init__(self, server, page, client=None):
        self.link = connect(
            f"{server.socket_url}/ws{page}",
            additional_headers=cookie_header(client) if client else None,
            proxy=None,
            max_size=None,
        )
        self.ids = itertools.count(1)
        self.pushes, self.cues = [], {}

    def __enter__(self):
        self.link.__enter__()
        self.until(lambda message: message)
        return self

    def __exit__(self, *exception):
        self.link.close()

    def until(self, wanted, messages=1000):
        """Reads until a message is as wanted. Heartbeats count, so this cannot wait for ever."""
        quiet = 0
        for _ in range(messages):
            text = self.link.recv(timeout=15)
            message = json.loads(text)
            quiet = 0 if message else quiet + 1
            assert quiet < 5, "Only heartbeats came."
            if message and "id" not in message:
                self.pushes.append(text)
                self.cues |= message.get("cues", {})
            if wanted(message):
                return message
        raise AssertionError("The message never came.")

    def sees(self, text):
        """Waits for a push that holds this text."""
        return self.until(lambda m: "id" not in m and text in json.dumps(m, ensure_ascii=False))

    def ask(self, ask, **fields):
        id = next(self.ids)
        self.link.send(json.dumps({"id": id, "ask": ask, **fields}))
        return self.until(lambda message: message.get("id") == id)

    def send(self, type, /, **fields):
        return self.ask("command", command={"type": type, **fields})

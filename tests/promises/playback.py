"""Plays a script on a real server, and notes all that the players and the table screen are sent."""

import json
import re
from contextlib import ExitStack
from uuid import UUID

from combat.rules import storage
from combat.rules.sequence.questions import open_questions
from combat.screens import dialogs
from tests.promises.secret_fights import HEROES, SECRET
from tests.support.game import Game, Socket

NAMING_FIELDS = "who", "target", "before", "saved"
IDS = re.compile(r"\bid\d{13}\b|\bl\d+-\d+|[0-9a-f]{8}-[0-9a-f-]{27}|/[jto]/[\w-]{8,}")
# Versions, the clock, CSRF tokens and the QR code of a link.
NOISE = re.compile(
    r'\\?"(now|turn|fight|version)\\?": ?[^,}]+|\b[A-Za-z0-9]{64}\b|<svg[^>]*qr.*?</svg>'
)


def normalised(texts):
    """The texts with their ids numbered in the order of their first appearance."""
    seen = {}
    texts = (NOISE.sub(r"\1", text) for text in texts)
    return [IDS.sub(lambda m: f"#{seen.setdefault(m[0], len(seen))}", text) for text in texts]


class Playback(ExitStack):
    """`pauses` holds the lines after which something hidden acted, in either playback."""

    def __init__(self, server, rules, hidden_turn, pauses, with_secrets):
        super().__init__()
        self.hidden_turn, self.pauses, self.with_secrets = hidden_turn, pauses, with_secrets
        self.game = game = Game(server, rules, cast=[])
        self.phones = {name: game.join(name) for name in HEROES}
        self.pages = dict.fromkeys(HEROES, game.phone_path)
        self.pages |= {"table": game.table_path, "overlay": game.overlay_path}
        self.screens = {name: self.enter_context(self.socket(name)) for name in self.pages}
        self.recorded, self.fight = [], self.read()

    def socket(self, name):
        return Socket(self.game.server, self.pages[name], self.phones.get(name))

    def read(self):
        """The API would not say which questions are secret."""
        id = UUID(self.game.encounter_id).hex
        [[(state,)]] = self.game.server.query(
            f"SELECT state FROM combat_encounter WHERE id = '{id}'"
        )
        return storage.load(state)

    def record(self, script):
        for number, line in enumerate(script):
            if line is script[-1]:
                self.open_every_dialog("Ana")
                self.open_every_page()
            self.play(number, line)
        self.open_every_page()
        return normalised(self.recorded)

    def play(self, number, line):
        if self.with_secrets or not line.secret:
            answer = self.send(line)
            if not line.secret:
                self.recorded.append(f"{line.sender} sends {line.command}: {answer}")
        pushes = self.new_pushes()
        if self.play_hidden_turns():
            self.pauses.add(number)
        self.recorded += self.fresh_screens() if number in self.pauses else pushes

    def send(self, line):
        command = line.command | (line.secrets if self.with_secrets else {})
        acting = self.fight.current.public_name if self.fight.current else "Nobody"
        phone = self.screens.get(acting if line.sender == "acting" else line.sender)
        names = {"acting": acting}
        if phone is None:
            names |= {each.public_name: each.id for each in self.fight.in_order() if each.visible}
            names |= {"acting": names.get(acting, acting)}
        for field in command.keys() & NAMING_FIELDS:
            given = command[field]
            command[field] = (
                names.get(given, given)
                if isinstance(given, str)
                else [names.get(n, n) for n in given]
            )
        type = command.pop("type")
        if phone:
            answer = phone.send(type, **command) | {"id": None}
        else:
            answer = self.game.post(type, **command).status_code
        self.fight = self.read()
        return answer

    def new_pushes(self):
        """The pushes since the last call. Even in a hidden turn, none may name anything hidden."""
        with self.socket("table"):  # A newcomer is drawn only after all that came before it.
            pass
        hidden = [each.id for each in self.fight.combatants.values() if not each.visible]
        heard = []
        for name, screen in self.screens.items():
            screen.ask("pick")
            heard += [f"{name} gets {push}" for push in screen.pushes]
            screen.pushes.clear()
        assert [word for word in (SECRET, *hidden) if word in "".join(heard)] == []
        return heard

    def play_hidden_turns(self):
        """Until players could see something again. Returns whether anything hidden acted."""
        for steps in range(50):
            asked = [each for each in open_questions(self.fight) if each.gm_only]
            actor = self.fight.current
            if asked:
                self.game.send("answer", prompt=asked[0].id, accept=asked[0].kind == "held")
            elif actor and not actor.visible:
                for line in self.hidden_turn:
                    self.send(line)
                if self.fight.current and self.fight.current.id == actor.id:
                    self.game.send("next", who=actor.id)
            else:
                return steps > 0
            self.fight = self.read()
            self.new_pushes()
        raise AssertionError("The pause never ends.")

    def fresh_screens(self):
        for name in self.pages:
            with self.socket(name) as screen:
                whole = json.loads(screen.pushes[0])
            for sign in filter(None, map(whole["cues"].get, ["banner", "news"])):
                sign["words"] = sign["words"].rpartition(" · ")[2]  # A pause can part one into two.
            yield f"{name} shows {json.dumps(whole)}"

    def open_every_dialog(self, name):
        everyone = list(self.fight.in_order())
        hidden = next((each.id for each in everyone if not each.visible), "nobody")
        for who in *(each.id for each in everyone if each.visible), hidden:
            with self.socket(name) as phone:
                answers = [
                    phone.ask("dialog", name=d, who=who) for d in sorted(dialogs.FOR_PLAYERS)
                ]
                answers.append(phone.ask("route", who=who, stops=[(3, 2), (5, 2)]))
                answers.append(phone.ask("statblock", who=who))
            self.recorded += map(json.dumps, answers)

    def open_every_page(self):
        game = self.game
        paths = game.phone_path, f"{game.phone_path}seat/", game.table_path, game.overlay_path
        answers = [
            *map(self.phones["Ana"].get, paths),
            game.server.client().get(game.join_path),
            game.server.gm.get(f"{game.gm_path}log.md", params={"for": "players"}),
        ]
        assert {answer.status_code for answer in answers} == {200}
        self.recorded += [answer.text for answer in answers]

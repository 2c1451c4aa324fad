"""Plays a plot on a real server, and notes all that the players and the table screen are sent."""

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


def anonymous(texts):
    """The texts with their ids numbered in the order of their first appearance."""
    seen = {}
    texts = (NOISE.sub(r"\1", text) for text in texts)
    return [IDS.sub(lambda m: f"#{seen.setdefault(m[0], len(seen))}", text) for text in texts]


class Playback(ExitStack):
    """`pauses` holds the beats after which something hidden acted, in either telling."""

    def __init__(self, server, rules, lurkers_turn, pauses, with_secrets):
        super().__init__()
        self.lurkers_turn, self.pauses, self.with_secrets = lurkers_turn, pauses, with_secrets
        self.game = game = Game(server, rules, cast=[])
        self.phones = {name: game.join(name) for name in HEROES}
        self.pages = dict.fromkeys(HEROES, game.phone_path)
        self.pages |= {"table": game.table_path, "overlay": game.overlay_path}
        self.screens = {name: self.enter_context(self.socket(name)) for name in self.pages}
        self.told, self.fight = [], self.read()

    def socket(self, name):
        return Socket(self.game.server, self.pages[name], self.phones.get(name))

    def read(self):
        """The API would not say which questions are secret."""
        id = UUID(self.game.encounter_id).hex
        [[(state,)]] = self.game.server.query(
            f"SELECT state FROM combat_encounter WHERE id = '{id}'"
        )
        return storage.load(state)

    def tell(self, plot):
        for number, beat in enumerate(plot):
            if beat is plot[-1]:
                self.open_every_dialog("Ana")
                self.open_every_page()
            self.play(number, beat)
        self.open_every_page()
        return anonymous(self.told)

    def play(self, number, beat):
        if self.with_secrets or not beat.secret:
            answer = self.send(beat)
            if not beat.secret:
                self.told.append(f"{beat.sender} sends {beat.command}: {answer}")
        pushes = self.hear()
        if self.sit_out_the_pause():
            self.pauses.add(number)
        self.told += self.look_afresh() if number in self.pauses else pushes

    def send(self, beat):
        command = beat.command | (beat.secrets if self.with_secrets else {})
        acting = self.fight.current.public_name if self.fight.current else "Nobody"
        phone = self.screens.get(acting if beat.sender == "acting" else beat.sender)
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

    def hear(self):
        """The pushes since it last listened, which even in a pause name nothing hidden."""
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

    def sit_out_the_pause(self):
        """Whether there was one."""
        for steps in range(50):
            asked = [each for each in open_questions(self.fight) if each.gm_only]
            actor = self.fight.current
            if asked:
                self.game.send("answer", prompt=asked[0].id, accept=asked[0].kind == "held")
            elif actor and not actor.visible:
                for beat in self.lurkers_turn:
                    self.send(beat)
                if self.fight.current and self.fight.current.id == actor.id:
                    self.game.send("next", who=actor.id)
            else:
                return steps > 0
            self.fight = self.read()
            self.hear()
        raise AssertionError("The pause never ends.")

    def look_afresh(self):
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
            self.told += map(json.dumps, answers)

    def open_every_page(self):
        game = self.game
        paths = game.phone_path, f"{game.phone_path}seat/", game.table_path, game.overlay_path
        answers = [
            *map(self.phones["Ana"].get, paths),
            game.server.client().get(game.join_path),
            game.server.gm.get(f"{game.gm_path}log.md", params={"for": "players"}),
        ]
        assert {answer.status_code for answer in answers} == {200}
        self.told += [answer.text for answer in answers]
